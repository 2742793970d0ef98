#pragma once

#include "model/base/fields.h"

#include <QDialog>
#include <QFormLayout>
#include <QLabel>

#include <QAbstractButton>
#include <set>

namespace fabricscape {

/// Editors for the labeled fields that `visit` lists. Each editor's object name is its field's key.
class Form : public QWidget {
    Q_OBJECT

public:
    explicit Form(FieldVisitor::Visit visit);

    /// Writes what is typed into the fields. Refuses, naming the field, what cannot be read.
    void collect();
    /// Shows the fields' present values.
    void reload();
    /// Returns the keys of the fields that have changed since the form opened.
    std::set<std::string> changedKeys() const;
    void setFieldVisible(const char* key, bool visible);
    /// Hides every field that is not in `keys`. Returns the check box that shows them again, for the caller to place.
    QAbstractButton* showFirst(const std::set<std::string>& keys);

Q_SIGNALS:
    void edited(const QString& key);

private:
    void showRows();

    class Loader;
    class Collector;

    FieldVisitor::Visit m_visit;
    QFormLayout* m_layout;
    std::map<std::string, QWidget*, std::less<>> m_editors;
    std::set<std::string> m_hiddenKeys;
    std::set<std::string> m_firstKeys; ///< The only fields shown until "More settings" is checked.
    std::map<std::string, QString> m_firstTexts;
};

/// A form with a note under it, OK and Cancel. It deletes itself when closed.
class FormDialog : public QDialog {
    Q_OBJECT

public:
    /// `apply` runs on OK, once the fields are filled. If it throws InputError, the dialog stays open and shows why.
    FormDialog(QWidget* parent, const QString& title, FieldVisitor::Visit visit, std::function<void()> apply,
               const QString& okText = "OK");

    Form& form() { return *m_form; }

    /// Hides every field that is not in `keys` under "More settings", which opens by itself if OK is refused.
    void showFirst(const std::set<std::string>& keys);
    void setNote(const QString& text, bool isError = false);
    /// Collects the fields and runs `work`; a refusal from either becomes the note. True if there was none.
    bool attempt(const std::function<void()>& work);
    /// Adds a button at the left that runs `apply` and closes the dialog, as OK does.
    void addChoice(const QString& text, std::function<void()> apply);

    /// Whether a call to `attempt` is in progress.
    bool isAttempting() const { return m_isAttempting; }

    /// Adds a button at the left that leaves the dialog open.
    void addButton(QWidget* control) { m_buttons->insertWidget(0, control); }

protected:
    /// Moves the dialog up if a longer note would push its buttons off the screen.
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitFields();

    Form* m_form;
    QWidget* m_fields = nullptr; ///< The form, or the area that scrolls it.
    QAbstractButton* m_more = nullptr;
    QLabel* m_note;
    bool m_isAttempting = false;
    QHBoxLayout* m_buttons;
};

/// A field that picks one of several texts.
void visitChoiceOf(FieldVisitor& fields, const Field& field, std::size_t& index,
                   const std::vector<std::string>& choices);

/// Visits a number that is shown in a larger unit than it is stored in: the field shows `value / unit`.
void visitScaled(FieldVisitor& fields, const Field& field, double& value, double unit, Bounds bounds);

} // namespace fabricscape
