#include "widgets/controls/form.h"

#include "model/base/error.h"
#include "model/base/quantity.h"
#include "widgets/controls/controls.h"

#include "model/base/mapped.h"
#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QRegularExpression>
#include <QScopedValueRollback>
#include <QScreen>
#include <QStyledItemDelegate>
#include <fmt/ranges.h>

namespace fabricscape {
namespace {

QString textOf(const QWidget* editor)
{
    if (const auto* line = qobject_cast<const QLineEdit*>(editor))
        return line->text();
    const auto* combo = qobject_cast<const QComboBox*>(editor);
    return QString::number(combo ? combo->currentIndex() : static_cast<const QCheckBox*>(editor)->checkState());
}

/// Formats a choice for display. Keywords become capitalized words, and abbreviations such as "fp8" go to uppercase.
QString shownChoice(std::string_view choice)
{
    static const QRegularExpression abbreviation("^[a-z]{2}[0-9]+$");
    if (abbreviation.match(qText(choice)).hasMatch())
        return qText(choice).toUpper();
    return qText(choice == lowercase(choice) ? capitalized(spoken(choice)) : std::string(choice));
}

int fieldsRoomPx(const QWidget& dialog)
{
    return dialog.screen()->availableGeometry().height() - 300;
}

QString numberText(double value)
{
    return qText(value == std::floor(value) && std::abs(value) < 1e15 ? formatCount(value) : fmt::to_string(value));
}

} // namespace

/// Makes each field's editor the first time, and puts the field's value in it.
class Form::Loader : public FieldVisitor {
public:
    explicit Loader(Form& form) : m_form(form) {}

    void text(const Field& field, std::string& value) override { show(field, qText(value)); }

    void integer(const Field& field, int& value, Bounds bounds) override { showNumber(field, value, bounds); }

    void number(const Field& field, double& value, Bounds bounds) override { showNumber(field, value, bounds); }

    void optionalNumber(const Field& field, std::optional<double>& value, Bounds) override
    {
        show(field, value ? numberText(*value) : "", "not known");
    }

    void numbers(const Field& field, std::vector<double>& values, Bounds) override
    {
        show(field, qText(fmt::format("{}", fmt::join(values, " "))), "numbers, with spaces between");
    }

    void object(const Field& field, const Visit& visit) override
    {
        if (!field.label.empty())
            visit(*this);
    }

    void flag(const Field& field, bool& value) override
    {
        if (auto* box = editorFor<QCheckBox>(field, &QCheckBox::clicked))
            box->setChecked(value);
    }

    void choiceIndex(const Field& field, std::size_t& index, std::span<const std::string_view> choices) override
    {
        auto* combo = editorFor<QComboBox>(field, &QComboBox::activated);
        if (!combo)
            return;
        combo->setItemDelegate(new QStyledItemDelegate(combo));
        combo->setMaxVisibleItems(20);
        combo->clear();
        for (const std::string_view choice : choices)
            combo->addItem(shownChoice(choice));
        combo->setCurrentIndex(static_cast<int>(index));
    }

private:
    template <class Editor, class Signal>
    Editor* editorFor(const Field& field, Signal edited)
    {
        if (field.label.empty())
            return nullptr;
        QWidget*& editor = m_form.m_editors[std::string(field.key)];
        if (!editor) {
            editor = new Editor;
            editor->setObjectName(qText(field.key));
            editor->setAccessibleName(qText(field.label));
            m_form.m_layout->addRow(plainLabel(qText(field.label)), editor);
            connect(static_cast<Editor*>(editor), edited, &m_form,
                    [form = &m_form, key = qText(field.key)] { Q_EMIT form->edited(key); });
        }
        return static_cast<Editor*>(editor);
    }

    void show(const Field& field, const QString& text, const QString& placeholder = {})
    {
        if (auto* line = editorFor<QLineEdit>(field, &QLineEdit::textEdited)) {
            line->setText(text);
            line->setCursorPosition(0);
            line->setPlaceholderText(placeholder);
        }
    }

    /// A zero that means "use the default" shows as an empty box.
    void showNumber(const Field& field, double value, Bounds bounds)
    {
        const bool isUnset = field.presence == Presence::IfSet && bounds.lowest == 0;
        show(field, isUnset && value == 0 ? "" : numberText(value), isUnset ? "default" : "");
    }

    Form& m_form;
};

class Form::Collector : public FieldVisitor {
public:
    explicit Collector(const Form& form) : m_form(form) {}

    void text(const Field& field, std::string& value) override
    {
        take(field, [&](const std::string& typed) { value = typed; });
    }

    void flag(const Field& field, bool& value) override
    {
        take(field, [&](const std::string& typed) { value = typed != "0"; });
    }

    void choiceIndex(const Field& field, std::size_t& index, std::span<const std::string_view>) override
    {
        take(field, [&](const std::string& typed) { index = std::max(0, std::stoi(typed)); });
    }

    void integer(const Field& field, int& value, Bounds bounds) override
    {
        take(field, [&](const std::string& typed) {
            value = isUnset(field, typed) ? 0 : static_cast<int>(parseCount(typed, bounds.lowest, bounds.highest));
        });
    }

    void number(const Field& field, double& value, Bounds bounds) override
    {
        take(field, [&](const std::string& typed) {
            value =
                isUnset(field, typed) && bounds.lowest <= 0 ? 0 : parseBetween(typed, bounds.lowest, bounds.highest);
        });
    }

    void optionalNumber(const Field& field, std::optional<double>& value, Bounds bounds) override
    {
        take(field, [&](const std::string& typed) {
            value = typed.empty() ? std::nullopt : std::optional(parseBetween(typed, bounds.lowest, bounds.highest));
        });
    }

    void numbers(const Field& field, std::vector<double>& values, Bounds bounds) override
    {
        take(field, [&](const std::string& typed) {
            values = mapped(splitAt(typed, " ,;"),
                            [&](std::string_view word) { return parseBetween(word, bounds.lowest, bounds.highest); });
        });
    }

    void object(const Field& field, const Visit& visit) override
    {
        if (!field.label.empty())
            visit(*this);
    }

private:
    static bool isUnset(const Field& field, const std::string& typed)
    {
        return typed.empty() && field.presence == Presence::IfSet;
    }

    template <class Use>
    void take(const Field& field, Use use)
    {
        if (const auto editor = m_form.m_editors.find(field.key); editor != m_form.m_editors.end())
            within(field.label, [&] { use(textOf(editor->second).trimmed().toStdString()); });
    }

    const Form& m_form;
};

Form::Form(FieldVisitor::Visit visit) : m_visit(std::move(visit)), m_layout(new QFormLayout(this))
{
    m_layout->setContentsMargins(0, 0, 6, 0);
    m_layout->setHorizontalSpacing(14);
    m_layout->setLabelAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    reload();
    for (const auto& [key, editor] : m_editors)
        m_firstTexts[key] = textOf(editor);
}

void Form::reload()
{
    Loader loader(*this);
    m_visit(loader);
}

void Form::collect()
{
    Collector collector(*this);
    m_visit(collector);
}

std::set<std::string> Form::changedKeys() const
{
    std::set<std::string> keys;
    for (const auto& [key, editor] : m_editors)
        if (textOf(editor) != m_firstTexts.at(key))
            keys.insert(key);
    return keys;
}

void Form::setFieldVisible(const char* key, bool visible)
{
    if (visible)
        m_hiddenKeys.erase(key);
    else
        m_hiddenKeys.insert(key);
    showRows();
}

void Form::showRows()
{
    for (const auto& [key, editor] : m_editors)
        m_layout->setRowVisible(editor,
                                !m_hiddenKeys.contains(key) && (m_firstKeys.empty() || m_firstKeys.contains(key)));
}

QAbstractButton* Form::showFirst(const std::set<std::string>& keys)
{
    auto* more = new QCheckBox("More settings");
    more->setAccessibleName(more->text());
    const auto showAll = [this, keys](bool all) {
        m_firstKeys = all ? std::set<std::string>() : keys;
        showRows();
    };
    connect(more, &QCheckBox::toggled, this, showAll);
    showAll(false);
    return more;
}

FormDialog::FormDialog(QWidget* parent, const QString& title, FieldVisitor::Visit visit, std::function<void()> apply,
                       const QString& okText)
    : QDialog(parent), m_form(new Form(std::move(visit))), m_note(wrappedLabel({}))
{
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);
    QPushButton* ok = button(okText, [this, apply = std::move(apply)] {
        if (attempt(apply))
            accept();
        else if (m_more)
            m_more->setChecked(true);
    });
    ok->setDefault(true);
    m_buttons = rowOf({nullptr, button("Cancel", [this] { reject(); }), ok});
    QVBoxLayout* layout = column(this, 18, 12);
    layout->addWidget(wrappedLabel(title, "heading"));
    m_fields = m_form->sizeHint().height() > fieldsRoomPx(*this) ? scrolling(m_form) : m_form;
    m_fields->setMinimumWidth(440);
    fitFields();
    layout->addWidget(m_fields);
    layout->addWidget(m_note);
    layout->addLayout(m_buttons);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    m_note->setFixedWidth(std::max(440, m_form->sizeHint().width()));
    m_note->hide();
    if (auto* first = m_form->findChild<QLineEdit*>()) {
        first->setFocus();
        first->selectAll();
    }
}

void FormDialog::fitFields()
{
    m_form->layout()->activate();
    if (m_fields != m_form)
        m_fields->setFixedHeight(std::min(m_form->sizeHint().height(), fieldsRoomPx(*this)));
}

void FormDialog::showFirst(const std::set<std::string>& keys)
{
    m_more = m_form->showFirst(keys);
    connect(m_more, &QAbstractButton::toggled, this, &FormDialog::fitFields);
    static_cast<QBoxLayout*>(layout())->insertWidget(layout()->indexOf(m_fields) + 1, m_more);
    fitFields();
    for (QLineEdit* line : m_form->findChildren<QLineEdit*>()) {
        if (keys.contains(line->objectName().toStdString())) {
            line->setFocus();
            return line->selectAll();
        }
    }
}

void FormDialog::resizeEvent(QResizeEvent* event)
{
    QDialog::resizeEvent(event);
    const QRect room = screen()->availableGeometry();
    if (const int overPx = frameGeometry().bottom() - room.bottom(); isVisible() && overPx > 0)
        move(x(), std::max(room.top(), y() - overPx));
}

void FormDialog::setNote(const QString& text, bool isError)
{
    m_note->setText(text);
    m_note->setVisible(!text.isEmpty());
    setLook(m_note, isError ? "error" : nullptr);
}

bool FormDialog::attempt(const std::function<void()>& work)
{
    const QScopedValueRollback attempting(m_isAttempting, true);
    try {
        m_form->collect();
        work();
        return true;
    } catch (const InputError& error) {
        setNote(qText(capitalized(error.what())) + ".", true);
        return false;
    }
}

void FormDialog::addChoice(const QString& text, std::function<void()> apply)
{
    m_buttons->insertWidget(0, button(text, [this, apply = std::move(apply)] {
                                if (attempt(apply))
                                    accept();
                            }));
}

void visitChoiceOf(FieldVisitor& fields, const Field& field, std::size_t& index,
                   const std::vector<std::string>& choices)
{
    fields.choiceIndex(field, index, std::vector<std::string_view>(choices.begin(), choices.end()));
}

void visitScaled(FieldVisitor& fields, const Field& field, double& value, double unit, Bounds bounds)
{
    double shown = value / unit;
    fields.number(field, shown, bounds);
    value = shown == value / unit ? value : shown * unit;
}

} // namespace fabricscape
