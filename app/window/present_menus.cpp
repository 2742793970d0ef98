#include "app/window/menu_builder.h"

#include "widgets/files/design_files.h"
#include "widgets/learn/learn_feature.h"

namespace fabricscape {

namespace {

void addSceneActions(MenuBuilder& menus, QMenu* menu)
{
    ScenePlayer& scenePlayer = menus.window.scenePlayer();
    const MenuBuilder::Condition hasScenes = [&scenePlayer] { return !scenePlayer.scenes().empty(); };
    const MenuBuilder::Condition hasCurrent = [&scenePlayer] { return scenePlayer.current() != nullptr; };
    menus.add(menu, "Make a &tour", {},
              "Write this design's story for a board: its size, money, network, failures and a choice",
              menus.editor.handler([&scenePlayer](Editor&) { scenePlayer.addTour(); }));
    menus.add(menu, "&Add a scene…", {{"Ctrl+Shift+A"}}, "Keep what the window shows, with a caption",
              menus.editor.handler([&scenePlayer](Editor&) { scenePlayer.addScene(); }));
    QMenu* slides = menu->addMenu("A&dd a slide of");
    for (const auto& [view, text, tip] :
         {std::tuple(ViewKind::Title, "A &title…", "The first slide"),
          {ViewKind::Text, "Te&xt…", "A few points in large type"},
          {ViewKind::Money, "The &money…", "From the total to GPUs, network, buildings and energy"},
          {ViewKind::BuildOut, "The &build-out…", "The site after each phase"},
          {ViewKind::Options, "The &options…", "The card of the option that is chosen, or else the whole list"}})
        menus.add(slides, text, {}, tip,
                  menus.editor.handler([&scenePlayer, kind = view](Editor&) { scenePlayer.addSceneOf(kind); }));
    menus.context->addAction(menus.add(menu, "Add a call&out…", {}, "Pin a few words to the selection",
                                       [&scenePlayer] { scenePlayer.addCallout(); }));
    QMenu* scene = menu->addMenu("This &scene");
    const auto addForScene = [&](const QString& text, const QString& tip, void (ScenePlayer::*act)()) {
        menus.add(scene, text, {}, tip, std::bind_front(act, &scenePlayer), hasCurrent);
    };
    menus.add(scene, "&Edit…", {}, "Its name, caption, notes and task",
              menus.editor.handler([&scenePlayer](Editor&) { scenePlayer.editScene(); }), hasCurrent);
    addForScene("&Update", "Make it what the window shows now", &ScenePlayer::updateScene);
    for (const int by : {-1, 1})
        menus.add(
            scene, by < 0 ? "Move ea&rlier" : "Move &later", {{by < 0 ? "Ctrl+Shift+PgUp" : "Ctrl+Shift+PgDown"}},
            "Change its place in the strip",
            [&scenePlayer, by] { scenePlayer.moveScene(scenePlayer.current()->name, by); }, hasCurrent);
    addForScene("Re&move", "Take it out of the design", &ScenePlayer::removeScene);
    addForScene("Put its caption awa&y", "Go on without a current scene", &ScenePlayer::leave);
    const auto stepBy = [&scenePlayer](int scenes) {
        return std::bind_front(&ScenePlayer::step, &scenePlayer, scenes);
    };
    QAction* next = menus.add(menu, "Ne&xt scene", {Qt::Key_PageDown}, "As a clicker does", stepBy(1), hasScenes);
    QAction* previous =
        menus.add(menu, "Pre&vious scene", {Qt::Key_PageUp}, "As a clicker does", stepBy(-1), hasScenes);
    for (QAction* action : {next, previous})
        MenuBuilder::forStudents(action);
    // In front of an audience the arrows turn scenes too, except where they step through a collective.
    const auto setKeys = [=, &scenePlayer, &editor = menus.editor] {
        const bool takesArrows = scenePlayer.isPresenting() && editor.navigation().view() != ViewKind::Steps;
        next->setShortcuts(takesArrows
                               ? QList<QKeySequence>{Qt::Key_PageDown, Qt::Key_Right, Qt::Key_Down, Qt::Key_Space}
                               : QList<QKeySequence>{Qt::Key_PageDown});
        previous->setShortcuts(takesArrows ? QList<QKeySequence>{Qt::Key_PageUp, Qt::Key_Left, Qt::Key_Up}
                                           : QList<QKeySequence>{Qt::Key_PageUp});
    };
    QObject::connect(&scenePlayer, &ScenePlayer::presentingChanged, next, setKeys);
    QObject::connect(&menus.editor.navigation(), &Navigation::viewChanged, next, setKeys);
}

} // namespace

void addPresentMenu(MenuBuilder& menus)
{
    ScenePlayer& scenePlayer = menus.window.scenePlayer();
    Analysis& analysis = menus.editor.analysis();
    QMenu* menu = menus.addMenu("&Present");

    addSceneActions(menus, menu);
    menus.add(menu, "Always open on this view", {},
              "Keep this view, with its colors and camera, as the one that the design opens on",
              menus.editor.handler([](Editor& editor) {
                  const ViewOptions& options = editor.analysis().settings().options;
                  const Opening opening{editor.navigation().view(),
                                        options.coloring == Coloring::Change ? Coloring::Load : options.coloring,
                                        options.camera};
                  editor.edit("Set the opening view", [&](Design& design) { design.opening = opening; });
              }));
    menu->addSeparator();
    const auto addSwitch = [&](const QString& text, const QKeySequence& key, const QString& tip, bool Audience::*flag) {
        menus.checkedWhen(menus.add(menu, text, {key}, tip,
                                    [&analysis, flag] {
                                        Audience audience = analysis.settings().audience;
                                        audience.*flag = !(audience.*flag);
                                        analysis.set(&ShowSettings::audience, audience);
                                    }),
                          [&analysis, flag] { return analysis.settings().audience.*flag; });
    };
    addSwitch("&Hide prices", {"Ctrl+Shift+H"}, "In the window and in everything exported", &Audience::hidesPrices);
    addSwitch("P&lain words", {"Ctrl+Shift+P"}, "Labels without jargon, and figures that people can feel",
              &Audience::plainWords);
    menus.addToCorner(menus.add(menu, "Slide sho&w", {{"F5"}, {"Shift+F5"}}, "Full screen, in large type; Esc ends it",
                                [&scenePlayer] { scenePlayer.setPresenting(!scenePlayer.isPresenting()); }),
                      "Slide show");
}

void addLearnMenu(MenuBuilder& menus)
{
    Editor& editor = menus.editor;
    QMenu* menu = menus.addMenu("&Learn");
    for (const QString& name : lessonNames())
        menus.add(menu, QString("%1  %2").arg(name.section('-', 0, 0), plainCaption(qText(lessonTitle(name)))), {},
                  "Take this lesson", [&files = menus.window.files(), name] { files.open(lessonPrefix + name); });
    ScenePlayer& player = menus.window.scenePlayer();
    const auto study = [&player](Editor&) {
        player.setStudying(true);
        player.step(0);
    };
    menus.add(menu, "&Write a task…", {}, "A question on what the window shows, which the model checks",
              editor.handler([&player](Editor&) { player.addTask(); }));
    menus.add(menu, "&Take this design as a lesson", {}, "See its scenes and tasks as a student does",
              editor.handler(study), [&player] { return !player.scenes().empty(); });
    menu->addSeparator();
    menus.add(menu, "&Glossary", {}, "The trade's words", [&window = menus.window] { showGlossary(&window); });
}

} // namespace fabricscape
