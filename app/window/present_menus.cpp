#include "app/window/menu_builder.h"

#include "model/design/design_file.h"
#include "widgets/dialogs/gallery_dialog.h"
#include "widgets/dialogs/report_dialog.h"
#include "widgets/document/files.h"
#include "widgets/present/sweep_dialog.h"
#include "widgets/views/teaching_views.h"

namespace fabricscape {

namespace {

void addCompareActions(MenuBuilder& menus, QMenu* menu)
{
    Workspace& workspace = menus.workspace;
    MainWindow& window = menus.window;
    ComparisonPane& comparison = window.stage().comparison();
    const MenuBuilder::Condition hasGpus = [&workspace] { return workspace.results().cluster->bill.gpus > 0; };
    const auto pinFrom = [&workspace, &window, &comparison](const QString& source) {
        workspace.runTask(
            "Opening…", [source] { return loadOrImport(source); },
            [&](const Design& design) { comparison.pin(design); },
            [&](const QString& message) { complain(&window, "That design cannot be opened.", message); });
    };
    menus.addToCorner(menus.checkedWhen(menus.add(
                                            menu, "&Compare with this design as it is now", {{"Ctrl+K"}},
                                            "Pin it as the baseline, and change the copy beside it; again to end",
                                            [&] {
                                                if (comparison.pinned())
                                                    return comparison.unpin();
                                                comparison.pinCurrent();
                                                workspace.setShelf(ShelfKind::WhatIf);
                                            },
                                            hasGpus),
                                        [&comparison] { return comparison.baseline() != nullptr; }),
                      "Compare");
    menus.add(menu, "Compare with a &file…", {}, "Open another design as the baseline", [=, &window] {
        if (const QString path = askWhatToOpen(&window, "The baseline", designFilter); !path.isEmpty())
            pinFrom(path);
    });
    menus.add(menu, "Compare with a k&nown cluster…", {}, "Take the baseline from the gallery",
              [=, &window] { (new GalleryDialog(&window, pinFrom))->open(); });
    menus.addShelf(menu, ShelfKind::WhatIf, "&What if", "Ctrl+I", "Change the design by its numbers");
    menus.add(
        menu, "Swee&p…", {}, "Chart cost against time over one or two of those numbers",
        [&window] { showSweep(window.editor(), window.whatIf()); }, hasGpus);
}

void addSceneActions(MenuBuilder& menus, QMenu* menu)
{
    Director& director = menus.window.director();
    const MenuBuilder::Condition hasScenes = [&director] { return !director.scenes().empty(); };
    const MenuBuilder::Condition hasCurrent = [&director] { return director.current() != nullptr; };
    menus.add(menu, "Make a &tour", {}, "Write a first set of scenes from this design's figures",
              [&director] { director.addTour(); });
    menus.add(menu, "&Add a scene…", {{"Ctrl+Shift+A"}}, "Keep what the window shows, with a caption",
              [&director] { director.addScene(); });
    menus.context->addAction(menus.add(menu, "Add a call&out…", {}, "Pin a few words to the selection",
                                       [&director] { director.addCallout(); }));
    QMenu* scene = menu->addMenu("This &scene");
    menus.add(
        scene, "&Edit its words…", {}, "Its name, caption and something to try", [&director] { director.editScene(); },
        hasCurrent);
    menus.add(
        scene, "&Update", {}, "Make it what the window shows now", [&director] { director.updateScene(); }, hasCurrent);
    for (const int by : {-1, 1})
        menus.add(
            scene, by < 0 ? "Move ea&rlier" : "Move &later", {{by < 0 ? "Ctrl+Shift+PgUp" : "Ctrl+Shift+PgDown"}},
            "Change its place in the strip",
            [&director, by] {
                const std::size_t from = director.current() - director.scenes().data();
                director.moveScene(from, from + by);
            },
            hasCurrent);
    menus.add(
        scene, "Re&move", {}, "Take it out of the design", [&director] { director.removeScene(); }, hasCurrent);
    menus.add(
        scene, "Put its caption awa&y", {}, "Go on without a current scene", [&director] { director.leave(); },
        hasCurrent);
    QAction* next = menus.add(
        menu, "Ne&xt scene", {Qt::Key_PageDown}, "As a clicker does", [&director] { director.step(1); }, hasScenes);
    QAction* previous = menus.add(
        menu, "Pre&vious scene", {Qt::Key_PageUp}, "As a clicker does", [&director] { director.step(-1); }, hasScenes);
    // In front of an audience the arrows turn scenes too, except where they step through a collective.
    const auto setKeys = [=, &director, &workspace = menus.workspace] {
        const bool takesArrows = director.isPresenting() && workspace.view() != ViewKind::Steps;
        next->setShortcuts(takesArrows
                               ? QList<QKeySequence>{Qt::Key_PageDown, Qt::Key_Right, Qt::Key_Down, Qt::Key_Space}
                               : QList<QKeySequence>{Qt::Key_PageDown});
        previous->setShortcuts(takesArrows ? QList<QKeySequence>{Qt::Key_PageUp, Qt::Key_Left, Qt::Key_Up}
                                           : QList<QKeySequence>{Qt::Key_PageUp});
    };
    QObject::connect(&director, &Director::presentingChanged, next, setKeys);
    QObject::connect(&menus.workspace, &Workspace::viewChanged, next, setKeys);
}

} // namespace

void addPresentMenu(MenuBuilder& menus)
{
    Director& director = menus.window.director();
    Analysis& analysis = menus.workspace.analysis();
    QMenu* menu = menus.addMenu("&Present");
    addCompareActions(menus, menu);
    menu->addSeparator();
    addSceneActions(menus, menu);
    menu->addSeparator();
    const auto addSwitch = [&](const QString& text, const QKeySequence& key, const QString& tip, bool Audience::*flag) {
        menus.checkedWhen(menus.add(menu, text, {key}, tip,
                                    [&analysis, flag] {
                                        Audience audience = analysis.inputs().audience;
                                        audience.*flag = !(audience.*flag);
                                        analysis.setAudience(audience);
                                    }),
                          [&analysis, flag] { return analysis.inputs().audience.*flag; });
    };
    addSwitch("&Hide prices", {"Ctrl+Shift+H"}, "In the window and in everything exported", &Audience::hidesPrices);
    addSwitch("P&lain words", {"Ctrl+Shift+P"}, "Labels without jargon, and figures that people can feel",
              &Audience::plainWords);
    menus.addToCorner(menus.add(menu, "P&resent", {{"F5"}, {"Shift+F5"}}, "Full screen, in large type; Esc ends it",
                                [&director] { director.setPresenting(!director.isPresenting()); }),
                      "Present");
}

void addLearnMenu(MenuBuilder& menus)
{
    Workspace& workspace = menus.workspace;
    QMenu* menu = menus.addMenu("&Learn");
    for (const QString& name : lessonNames()) {
        // Only the name is wanted here, so the lesson is not drawn.
        const Design lesson = readDesign(readTextFile(lessonsFolder + name + designSuffix), shippedCatalog());
        menus.add(menu, QString("&%1  %2").arg(name.section('-', 0, 0), plainCaption(qText(lesson.name))), {},
                  "Open this lesson", [&files = menus.window.files(), name] { files.open(lessonPrefix + name); });
    }
    menu->addSeparator();
    menus.add(menu, "&Step through a collective", {}, "Ring, tree and all-to-all on a few GPUs",
              [&workspace] { workspace.setView(ViewKind::Steps); });
    menus.add(menu, "The bandwidth &pyramid", {}, "Memory, scale-up and scale-out in this design",
              [&workspace] { workspace.setView(ViewKind::Pyramid); });
    menus.add(menu, "&Glossary", {}, "The trade's words", [&window = menus.window] { showGlossary(&window); });
}

} // namespace fabricscape
