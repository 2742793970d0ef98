#include "app/window/menu_builder.h"

#include "widgets/controls/controls.h"

namespace fabricscape {

namespace {

constexpr auto forStudentsProperty = "isForStudents";

/// The strip of menus and buttons. It hides its last buttons in a narrow window, since the menus have them all.
class Strip : public QFrame {
public:
    Strip()
    {
        setProperty("look", "header");
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        setMinimumWidth(1);
    }

    QList<QWidget*> buttons;

protected:
    void resizeEvent(QResizeEvent*) override
    {
        int neededPx = layout()->itemAt(0)->sizeHint().width() + 24;
        for (QWidget* each : buttons) {
            neededPx += std::max(each->minimumWidth(), each->sizeHint().width()) + layout()->spacing();
            each->setVisible(neededPx <= width());
        }
    }
};

} // namespace

MenuBuilder::MenuBuilder(MainWindow& owner)
    : window(owner), editor(owner.editor()), bar(new QMenuBar), context(new QMenu(&owner))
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
    QObject::connect(action, &QAction::triggered, &window,
                     [&owner = editor, &player = window.scenePlayer(), action, act = std::move(act), enabled] {
                         if ((!enabled || enabled()) &&
                             (!player.isStudying() || action->property(forStudentsProperty).toBool()))
                             owner.attempt(act);
                     });
    if (enabled)
        follow(action, [action, enabled] { action->setEnabled(enabled()); });
    return action;
}

QAction* MenuBuilder::forStudents(QAction* action)
{
    action->setProperty(forStudentsProperty, true);
    return action;
}

void MenuBuilder::follow(QAction* action, const std::function<void()>& update)
{
    for (const auto signal : {&Navigation::toolChanged, &Navigation::viewChanged, &Navigation::panelsChanged})
        QObject::connect(&editor.navigation(), signal, action, update);
    QObject::connect(&editor.selection(), &Selection::changed, action, update);
    QObject::connect(&window.playback(), &Playback::changed, action, update);
    QObject::connect(&editor.analysis(), &Analysis::snapshotChanged, action, update);
    for (const auto signal : {&ScenePlayer::currentChanged, &ScenePlayer::presentingChanged})
        QObject::connect(&window.scenePlayer(), signal, action, update);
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

QAction* MenuBuilder::addTool(QMenu* menu, ToolKind tool, const QString& name, const QString& key, const QString& tip)
{
    QAction* action =
        add(menu, name + " tool", {key}, tip, [&shown = editor.navigation(), tool] { shown.chooseTool(tool); });
    action->setIconText(name);
    return checkedWhen(action, [&shown = editor.navigation(), tool] { return shown.tool() == tool; });
}

void MenuBuilder::addShelf(QMenu* menu, ShelfKind shelf, const QString& name, const QString& key, const QString& tip)
{
    QAction* action = add(menu, name, {key}, tip, [&shown = editor.navigation(), shelf] {
        shown.setShelf(shown.shelf() == shelf ? ShelfKind::Closed : shelf);
    });
    action->setIconText(titlesOf<ShelfKind>()[static_cast<int>(shelf)]);
    shelfButtons[shelf] = checkedWhen(action, [&shown = editor.navigation(), shelf] { return shown.shelf() == shelf; });
}

void MenuBuilder::addToCorner(QAction* action, const QString& text)
{
    action->setIconText(text);
    cornerButtons << action;
}

MenusAndTools makeMenusAndTools(MainWindow& window)
{
    MenuBuilder menus(window);
    for (const auto addMenu : {addFileMenu, addEditMenu, addBuildMenu, addSimulateMenu, addCompareMenu, addViewMenu,
                               addPresentMenu, addLearnMenu, addHelpMenu})
        addMenu(menus);
    for (const Canvas* canvas : std::initializer_list<Canvas*>{&window.stage().floor(), &window.stage().topology()})
        QObject::connect(canvas, &Canvas::contextMenuRequested, menus.context,
                         [menu = menus.context, &player = window.scenePlayer()](QPoint place) {
                             if (!player.isStudying())
                                 menu->popup(place);
                         });

    menus.bar->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    QHBoxLayout* row = rowOf({menus.bar}, 4);
    auto* header = new Strip;
    QList<QAction*> shelves;
    for (const auto& entry : menus.shelfButtons)
        shelves << entry.second;
    for (const auto& [actions, look] : {std::pair<QList<QAction*>, const char*>(shelves, nullptr),
                                        {menus.toolButtons, "tab"},
                                        {menus.cornerButtons, nullptr}}) {
        row->addStretch();
        for (QAction* action : actions)
            row->addWidget(header->buttons.emplace_back(actionButton(action, look)));
    }
    row->setContentsMargins(6, 5, 8, 6);

    header->setLayout(row);
    return {header, menus.drawingTools};
}

} // namespace fabricscape
