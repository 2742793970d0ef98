#pragma once

#include "model/base/progress.h"
#include "model/bill/cluster.h"
#include "widgets/controls/form.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace fabricscape {

/// A form beside a picture of the design that it describes, which is made anew, off the GUI thread, as the user types.
/// It deletes itself when closed.
class PreviewDialog : public QDialog {
    Q_OBJECT

public:
    /// A button that is shown with a refusal: its text, and a function that changes the values behind the form.
    using Offer = std::pair<QString, std::function<void()>>;

    /// The work for one preview. Its functions run on another thread, so they must hold copies of the form's values.
    struct Job {
        std::function<Design()> make;                        ///< Makes the design, or refuses.
        std::function<std::string(const Cluster&)> describe; ///< Describes the result, or refuses.
        std::function<std::vector<Offer>()> offersOnRefusal; ///< Suggests fixes after a refusal. Optional.
    };

    /// `prepare` is called after each edit, once the fields have been read. `take` gets the design on OK, and returns
    /// true to close the dialog.
    PreviewDialog(QWidget* parent, const QString& title, const QString& okText, FieldVisitor::Visit visit,
                  std::function<Job()> prepare, std::function<bool(const Design&)> take);

    /// Hides every field that is not in `keys` under "More settings".
    void showFirst(const std::set<std::string>& keys);

private:
    struct Preview;
    void refresh();
    void showPreview(const Preview& preview);

    std::function<Job()> m_prepare;
    Form* m_form;
    QVBoxLayout* m_fields;
    QLabel* m_picture;
    QLabel* m_figures;
    QHBoxLayout* m_offers;
    QPushButton* m_ok;
    std::shared_ptr<const Design> m_design;
    std::shared_ptr<Progress> m_underWay; ///< The preview being computed. Null once the preview matches the form.
    bool m_takeWhenReady = false;
};

} // namespace fabricscape
