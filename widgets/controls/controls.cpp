#include "widgets/controls/controls.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QEvent>
#include <QProgressBar>
#include <QScrollArea>
#include <QStyle>
#include <QStyledItemDelegate>
#include <QTimer>
#include <QToolButton>
#include <utility>

namespace fabricscape {

QLabel* plainLabel(const QString& text, const char* look)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setProperty("look", look);
    return label;
}

QLabel* wrappedLabel(const QString& text, const char* look)
{
    QLabel* label = plainLabel(text, look);
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    return label;
}

void appendNote(QBoxLayout& layout, std::string_view text)
{
    layout.addWidget(wrappedLabel(qText(text), "muted"));
}

QPushButton* button(const QString& text, std::function<void()> clicked, const char* look)
{
    auto* made = new QPushButton(plainCaption(text));
    made->setProperty("look", look);
    made->setAutoDefault(false);
    made->setFocusPolicy(Qt::TabFocus);
    made->setCursor(Qt::PointingHandCursor);
    QObject::connect(made, &QPushButton::clicked, made, std::move(clicked));
    return made;
}

QWidget* actionButton(QAction* action, const char* look)
{
    auto* made = new QToolButton;
    made->setDefaultAction(action);
    made->setProperty("look", look);
    made->setFocusPolicy(Qt::TabFocus);
    // The checked button is bold, and must not push its neighbors aside.
    made->setMinimumWidth(QFontMetrics(uiFont(13, QFont::DemiBold)).horizontalAdvance(action->iconText()) + 26);
    return made;
}

QComboBox* choiceBox(const QString& name, const QStringList& choices, int current, std::function<void(int)> chosen)
{
    auto* box = new QComboBox;
    box->setAccessibleName(name);
    box->setToolTip(name);
    box->setItemDelegate(new QStyledItemDelegate(box));
    box->addItems(choices);
    box->setCurrentIndex(current);
    box->setFocusPolicy(Qt::TabFocus);
    QObject::connect(box, &QComboBox::activated, box, std::move(chosen));
    return box;
}

QFrame* frame(const char* look)
{
    auto* made = new QFrame;
    made->setProperty("look", look);
    return made;
}

void setLook(QWidget* widget, const char* look)
{
    widget->setProperty("look", look);
    widget->style()->unpolish(widget);
    widget->style()->polish(widget);
}

QString plainTip(const QString& text)
{
    constexpr int longestUnwrapped = 70;
    const bool wraps =
        std::ranges::any_of(text.split('\n'), [](const QString& line) { return line.size() > longestUnwrapped; });
    const QString paragraph("<p style='white-space:%1'>%2</p>");
    return text.isEmpty() ? text : paragraph.arg(wraps ? "pre-wrap" : "pre", text.toHtmlEscaped());
}

QString plainCaption(QString text)
{
    return text.replace('&', "&&");
}

QVBoxLayout* column(QWidget* owner, int margin, int spacing)
{
    auto* layout = new QVBoxLayout(owner);
    layout->setContentsMargins(margin, margin, margin, margin);
    layout->setSpacing(spacing);
    return layout;
}

QHBoxLayout* rowOf(std::initializer_list<QWidget*> widgets, int spacing)
{
    auto* layout = new QHBoxLayout;
    layout->setSpacing(spacing);
    for (QWidget* widget : widgets) {
        if (widget)
            layout->addWidget(widget);
        else
            layout->addStretch();
    }
    return layout;
}

void clearLayout(QLayout* layout)
{
    while (QLayoutItem* item = layout->takeAt(0)) {
        if (QWidget* widget = item->widget()) {
            widget->hide();
            widget->deleteLater();
        } else if (item->layout()) {
            clearLayout(item->layout());
        }
        delete item;
    }
}

QWidget* scrolling(QWidget* content)
{
    auto* area = new QScrollArea;
    area->setWidgetResizable(true);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setFocusPolicy(Qt::NoFocus);
    area->viewport()->setProperty("look", "clear");
    content->setProperty("look", "clear");
    area->setWidget(content);
    return area;
}

QWidget* progressRow(const QString& what, const std::shared_ptr<Progress>& progress, std::function<void()> cancelled)
{
    auto* row = new QWidget;
    auto* bar = new QProgressBar;
    bar->setTextVisible(false);
    bar->setAccessibleName(what);
    auto* timer = new QTimer(bar);
    QLabel* left = plainLabel({}, "muted");
    QElapsedTimer clock;
    clock.start();
    QObject::connect(timer, &QTimer::timeout, bar, [=, first = std::max(0.0, progress->share())] {
        const double share = progress->share();
        const double leftS =
            share > first + 0.03 ? static_cast<double>(clock.elapsed()) / 1e3 * (1 - share) / (share - first) : 0;
        left->setText(leftS > 90  ? QString("%1 min").arg(qRound(leftS / 60))
                      : leftS > 5 ? QString("%1 s").arg(5 * qRound(leftS / 5))
                                  : "");
        bar->setMaximum(progress->share() < 0 ? 0 : 1000);
        bar->setValue(qRound(1000 * progress->share()));
    });
    timer->start(100);
    const auto cancel = [progress, cancelled = std::move(cancelled)] {
        progress->cancel();
        cancelled();
    };
    QVBoxLayout* layout = column(row, 0, 2);
    layout->addLayout(rowOf({plainLabel(what, "muted"), nullptr, left, button("Cancel", cancel, "link")}));
    layout->addWidget(bar);
    return row;
}

QButtonGroup* addTabs(QBoxLayout* row, const QStringList& titles, const QStringList& tips,
                      std::function<void(int)> chosen)
{
    auto* tabs = new QButtonGroup(row);
    for (int index = 0; index < titles.size(); ++index) {
        auto* tab = new QToolButton;
        tab->setText(titles[index]);
        tab->setToolTip(tips.value(index));
        tab->setProperty("look", "tab");
        tab->setFocusPolicy(Qt::TabFocus);
        tab->setCheckable(true);
        tab->setChecked(index == 0);
        tabs->addButton(tab, index);
        row->addWidget(tab);
    }
    row->addStretch();
    QObject::connect(tabs, &QButtonGroup::idClicked, tabs, std::move(chosen));
    return tabs;
}

ElidedLabel::ElidedLabel(const char* look)
{
    setTextFormat(Qt::PlainText);
    setProperty("look", look);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
}

void ElidedLabel::setFullText(const QString& text)
{
    setText(text.simplified());
    setToolTip(plainTip(text));
}

void ElidedLabel::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    const QRectF area = contentsRect();
    const Qt::Alignment side = alignment() & Qt::AlignHorizontal_Mask;
    const QColor ink = palette().color(foregroundRole());
    if (area.height() >= 2 * fontMetrics().height() &&
        fontMetrics().boundingRect(contentsRect(), Qt::TextWordWrap, text()).height() <= area.height())
        drawWrapped(painter, area, text(), font(), ink, side | Qt::AlignVCenter);
    else
        drawLine(painter, area, text(), font(), ink, side);
}

PaintedButton::PaintedButton(const QString& name, int height, Paint paint) : m_paint(std::move(paint))
{
    setAccessibleName(name);
    setFixedHeight(height);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
    setAttribute(Qt::WA_Hover);
}

void PaintedButton::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    m_paint(painter, rect());
    if (underMouse() && isEnabled())
        fillRounded(painter, rect(), withAlpha(theme().muted, 0.1), 6);
    if (hasFocus()) {
        painter.setPen(theme().accent);
        painter.setBrush(Qt::NoBrush);
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
    }
}

void filterEvents(QObject* owner, QObject* watched, std::function<bool(QObject*, QEvent*)> filter)
{
    struct Filter : QObject {
        using QObject::QObject;

        bool eventFilter(QObject* target, QEvent* event) override { return stops(target, event); }

        std::function<bool(QObject*, QEvent*)> stops;
    };

    auto* installed = new Filter(owner);
    installed->stops = std::move(filter);
    watched->installEventFilter(installed);
}

void onThemeChange(QWidget* owner, std::function<void()> changed)
{
    filterEvents(owner, owner, [changed = std::move(changed), seen = theme().kind](QObject*, QEvent* event) mutable {
        if (event->type() == QEvent::StyleChange && std::exchange(seen, theme().kind) != theme().kind)
            changed();
        return false;
    });
}

void keepWheelForScrolling(QObject* owner)
{
    filterEvents(owner, QCoreApplication::instance(), [](QObject* target, QEvent* event) {
        if (event->type() != QEvent::Wheel ||
            !(target->inherits("QComboBox") || target->inherits("QSpinBox") || target->inherits("QSlider")))
            return false;
        event->ignore();
        return true;
    });
}

} // namespace fabricscape
