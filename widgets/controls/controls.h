#pragma once

#include "model/base/progress.h"
#include "widgets/controls/painting.h"
#include "widgets/controls/theme.h"

#include <QAbstractButton>
#include <QBoxLayout>
#include <QButtonGroup>
#include <QComboBox>
#include <QFrame>
#include <QLabel>
#include <QPushButton>

/// Small pieces that every panel uses. A `look` is a style in resources/style.qss.
namespace fabricscape {

/// Makes a label that never treats its text as rich text, whatever a user has typed.
QLabel* plainLabel(const QString& text, const char* look = nullptr);
QLabel* wrappedLabel(const QString& text, const char* look = nullptr);
/// Adds a remark in muted type, which wraps.
void appendNote(QBoxLayout& layout, std::string_view text);
QPushButton* button(const QString& text, std::function<void()> clicked, const char* look = nullptr);
QWidget* actionButton(QAction* action, const char* look = nullptr);
/// Makes a combo box. `chosen` runs only when the user picks an entry, not when code sets one.
QComboBox* choiceBox(const QString& name, const QStringList& choices, int current, std::function<void(int)> chosen);

template <class Enum>
QStringList titlesOf()
{
    QStringList titles;
    for (const std::string_view name : enumNames(Enum{}))
        titles << qText(capitalized(spoken(name)));
    return titles;
}

QFrame* frame(const char* look);
void setLook(QWidget* widget, const char* look);

/// Escapes text for a tooltip or message box, which would otherwise read it as HTML.
QString plainTip(const QString& text);
/// Escapes text for a button or menu, which would otherwise read "&" as a shortcut.
QString plainCaption(QString text);

QVBoxLayout* column(QWidget* owner, int margin, int spacing);
/// Lays widgets out in a row. A null entry adds a stretch.
QHBoxLayout* rowOf(std::initializer_list<QWidget*> widgets, int spacing = 6);
/// Empties a layout. Its widgets are deleted later, so one of their own handlers may safely call this.
void clearLayout(QLayout* layout);
/// Wraps `content` in an area that scrolls only vertically.
QWidget* scrolling(QWidget* content);

/// A bar that follows `progress`, with a button that cancels it and then calls `cancelled`.
QWidget* progressRow(const QString& what, const std::shared_ptr<Progress>& progress, std::function<void()> cancelled);
/// Adds a row of tab buttons, of which exactly one is checked. `chosen` runs only when the user clicks one.
QButtonGroup* addTabs(QBoxLayout* row, const QStringList& titles, const QStringList& tips,
                      std::function<void(int)> chosen);

/// Text that never widens its window: it wraps if it has the height for that, and otherwise is cut short.
class ElidedLabel : public QLabel {
public:
    explicit ElidedLabel(const char* look = nullptr);
    void setFullText(const QString& text);

protected:
    void paintEvent(QPaintEvent* event) override;
};

/// A button that paints itself and still works from the keyboard and with a screen reader.
class PaintedButton : public QAbstractButton {
public:
    using Paint = std::function<void(QPainter&, const QRectF&)>;
    PaintedButton(const QString& name, int height, Paint paint);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Paint m_paint;
};

/// While `owner` lives, `filter` sees each event of `watched` first, and returns true to stop it. Watching the
/// application shows it the events of every object.
void filterEvents(QObject* owner, QObject* watched, std::function<bool(QObject*, QEvent*)> filter);

/// Calls `changed` whenever the window's theme changes, for as long as `owner` lives.
void onThemeChange(QWidget* owner, std::function<void()> changed);

/// From now on, the wheel scrolls a panel instead of turning the choice or number that passes under the pointer.
void keepWheelForScrolling(QObject* owner);

} // namespace fabricscape
