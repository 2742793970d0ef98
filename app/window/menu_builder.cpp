#include "app/window/menu_builder.h"

#include "widgets/style/controls.h"

namespace fabricscape {

MenuBuilder::MenuBuilder(MainWindow& owner)
    : window(owner), workspace(owner.workspace()), editor(owner.editor()), bar(new QMenuBar), context(new QMenu(&owner))
{
}

QAction* MenuBuilder::add(QMenu* menu, const QString& text, const QList<QKeySequence>& keys, const QString& tip,
                          std::function<void()> act, const Condition& enabled)
{
    QAction* action = menu->addAction(text);
    action->setShortcuts(keys);
    window.addAction(action); // Its keys work while the menus are hidden.
    action->setToolTip(keys.empty() ? tip
                                    : QString("%1 (%2)").arg(tip, keys.front().toString(QKeySequence::NativeText)));
    menu->setToolTipsVisible(true);
    QObject::connect(action, &QAction::triggered, &window, std::move(act));
    if (enabled)
        follow(action, [action, enabled] { action->setEnabled(enabled()); });
    return action;
}

void MenuBuilder::follow(QAction* action, const std::function<void()>& update)
{
    for (const auto signal :
         {&Workspace::selectionChanged, &Workspace::toolChanged, &Workspace::viewChanged, &Workspace::playingChanged})
        QObject::connect(&workspace, signal, action, update);
    QObject::connect(&workspace.analysis(), &Analysis::resultsChanged, action, update);
    for (const auto signal : {&Director::currentChanged, &Director::presentingChanged})
        QObject::connect(&window.director(), signal, action, update);
    QObject::connect(&window.stage().comparison(), &ComparisonPane::changed, action, update);
    update();
}

QAction* MenuBuilder::checkedWhen(QAction* action, const Condition& checked)
{
    action->setCheckable(true);
    const auto update = [action, checked] { action->setChecked(checked()); };
    follow(action, update);
    QObject::connect(action, &QAction::triggered, action, update);
    return action;
}

void MenuBuilder::addTool(QMenu* menu, ToolKind tool, const QString& name, const QString& key, const QString& tip,
                          bool hasButton)
{
    QAction* action = add(menu, name + " tool", {key}, tip, [&owner = editor, tool] { owner.chooseTool(tool); });
    action->setIconText(name);
    checkedWhen(action, [&shown = workspace, tool] { return shown.tool() == tool; });
    if (hasButton)
        toolButtons << action;
}

void MenuBuilder::addToCorner(QAction* action, const QString& text)
{
    action->setIconText(text);
    cornerButtons << action;
}

QWidget* makeMenusAndTools(MainWindow& window)
{
    MenuBuilder menus(window);
    for (const auto addMenu : {addFileMenu, addEditMenu, addBuildMenu, addSimulateMenu, addViewMenu, addPresentMenu,
                               addLearnMenu, addHelpMenu})
        addMenu(menus);
    for (const Canvas* canvas : std::initializer_list<Canvas*>{&window.stage().floor(), &window.stage().topology()})
        QObject::connect(canvas, &Canvas::contextMenuRequested, menus.context,
                         [menu = menus.context](QPoint place) { menu->popup(place); });

    menus.bar->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    QHBoxLayout* row = rowOf({menus.bar}, 4);
    for (const QList<QAction*>& actions : {menus.toolButtons, menus.cornerButtons}) {
        row->addStretch();
        for (QAction* action : actions)
            row->addWidget(actionButton(action));
    }
    row->setContentsMargins(6, 5, 8, 6);
    QFrame* header = frame("header");
    header->setLayout(row);
    return header;
}

} // namespace fabricscape
