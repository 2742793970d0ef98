#include "widgets/views/section.h"

#include <QApplication>
#include <QGridLayout>
#include <QPainter>

namespace fabricscape {

Section::Section(Editor& editor, std::optional<PanelKind> page)
    : m_editor(editor), m_body(column(this, 0, 4)), m_page(page)
{
    if (page)
        connect(&editor.navigation(), &Navigation::panelsChanged, this, &Section::refill);
    onThemeChange(this, [this] { refill(); });
    setProperty("look", "section");
    m_body->setContentsMargins(0, 10, 0, 10);
    connect(&editor.analysis(), &Analysis::snapshotChanged, this, &Section::refill);
    refill();
}

void Section::refill()
{
    if (std::exchange(m_refillIsDue, true))
        return;
    QMetaObject::invokeMethod(
        this,
        [this] {
            m_refillIsDue = false;
            // The keyboard keeps its place: focus goes to the new control of the same name.
            const QWidget* focused = QApplication::focusWidget();
            const QString focusName = focused && isAncestorOf(focused) ? focused->accessibleName() : QString();
            clearLayout(m_body);
            if (!m_page || m_page == editor().navigation().panel())
                fill();
            setVisible(m_body->count() > 0);
            for (QWidget* child : findChildren<QWidget*>()) {
                if (!child->isWindow() && !child->testAttribute(Qt::WA_WState_ExplicitShowHide))
                    child->show();
                if (!focusName.isEmpty() && child->accessibleName() == focusName && child->isVisible())
                    child->setFocus();
            }
        },
        Qt::QueuedConnection);
}

QPushButton* Section::commandButton(const QString& text, Editor::Command command, const char* look) const
{
    return button(text, m_editor.handler(std::move(command)), look);
}

void Section::addTitle(const QString& title, QWidget* aside)
{
    auto* label = new ElidedLabel("title");
    label->setFullText(title);
    QHBoxLayout* row = rowOf({label});
    row->setStretch(0, 1);
    if (aside)
        row->addWidget(aside);
    m_body->addLayout(row);
}

void Section::addFacts(const std::vector<std::pair<std::string, std::string>>& facts)
{
    auto* grid = new QGridLayout;
    grid->setSpacing(3);
    grid->setColumnStretch(1, 1);
    for (const auto& [name, value] : facts) {
        QLabel* label = wrappedLabel(qText(value));
        label->setAlignment(Qt::AlignRight);
        label->setMinimumWidth(1); // A long name without spaces must not widen the panel.
        grid->addWidget(plainLabel(qText(name), "muted"), grid->rowCount(), 0, Qt::AlignTop);
        grid->addWidget(label, grid->rowCount() - 1, 1);
    }
    m_body->addLayout(grid);
}

PaintedButton* Section::addEntry(const QString& text, const QString& aside, std::function<void()> clicked)
{
    auto* entry = new PaintedButton(text, 20, [=](QPainter& painter, const QRectF& area) {
        drawLine(painter, area, aside, uiFont(12), theme().muted, Qt::AlignRight);
        drawLine(painter, area.adjusted(0, 0, -QFontMetricsF(uiFont(12)).horizontalAdvance(aside) - 8, 0), text,
                 uiFont(12), theme().text);
    });
    entry->setToolTip(plainTip(text));
    connect(entry, &QAbstractButton::clicked, this, std::move(clicked));
    m_body->addWidget(entry);
    return entry;
}

} // namespace fabricscape
