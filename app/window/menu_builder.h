#pragma once

#include "app/window/main_window.h"

#include <QMenu>
#include <QMenuBar>

namespace fabricscape {

/// Makes the window's actions. Their handlers outlive the builder, so they must never capture it.
class MenuBuilder {
public:
    using Condition = std::function<bool()>;

    explicit MenuBuilder(MainWindow& owner);

    QMenu* addMenu(const QString& title) const { return bar->addMenu(title); }

    /// Adds an action to `menu`. If `enabled` is given, it is checked again whenever the window's state changes.
    QAction* add(QMenu* menu, const QString& text, const QList<QKeySequence>& keys, const QString& tip,
                 std::function<void()> act, const Condition& enabled = {});
    /// Marks an action as usable during a lesson, when all unmarked actions do nothing. Returns the action.
    static QAction* forStudents(QAction* action);
    QAction* checkedWhen(QAction* action, const Condition& checked);
    QAction* addTool(QMenu* menu, ToolKind tool, const QString& name, const QString& key, const QString& tip);
    /// Adds an action that opens a page of the left panel, or closes it again.
    void addShelf(QMenu* menu, ShelfKind shelf, const QString& name, const QString& key, const QString& tip);
    /// Gives the action a button at the right of the strip.
    void addToCorner(QAction* action, const QString& text);

    MainWindow& window;
    Editor& editor;
    QMenuBar* bar;
    QMenu* context;
    std::map<ShelfKind, QAction*> shelfButtons;
    QList<QAction*> toolButtons;
    QList<QAction*> drawingTools;
    QList<QAction*> cornerButtons;

private:
    void follow(QAction* action, const std::function<void()>& update);
};

void addFileMenu(MenuBuilder& menus);
void addEditMenu(MenuBuilder& menus);
void addBuildMenu(MenuBuilder& menus);
void addSimulateMenu(MenuBuilder& menus);
void addCompareMenu(MenuBuilder& menus);
void addViewMenu(MenuBuilder& menus);
void addPresentMenu(MenuBuilder& menus);
void addLearnMenu(MenuBuilder& menus);
/// `addHandOver` and `addExportMenu` add parts of the File menu.
void addHandOver(MenuBuilder& menus, QMenu* menu);
void addExportMenu(MenuBuilder& menus, QMenu* menu);
void addHelpMenu(MenuBuilder& menus);

struct MenusAndTools {
    QWidget* strip = nullptr; ///< The menus, and the buttons that are always at hand.
    QList<QAction*> drawingTools;
};

/// Makes every action of the window.
MenusAndTools makeMenusAndTools(MainWindow& window);

} // namespace fabricscape
