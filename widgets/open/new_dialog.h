#pragma once

#include "model/recipe/recipe.h"
#include "widgets/controls/form.h"

#include <QPushButton>

namespace fabricscape {

/// New from numbers: a recipe, with a picture and the figures of what it would make.
class NewDialog : public QDialog {
    Q_OBJECT

public:
    /// `create` returns false to keep the dialog open.
    NewDialog(QWidget* parent, std::function<bool(const Design&)> create);

private:
    struct Preview;

    void refresh();
    void showPreview(const Preview& preview);

    Recipe m_recipe;
    Form* m_form;
    QLabel* m_picture;
    QLabel* m_figures;
    QHBoxLayout* m_offers;
    QPushButton* m_create;
    std::shared_ptr<const Design> m_design;
    bool m_busy = false;
    bool m_overtaken = false;
    bool m_createWhenReady = false;
};

} // namespace fabricscape
