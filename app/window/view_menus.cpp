#include "app/window/menu_builder.h"

#include "app/window/command_search.h"
#include "widgets/learn/learn_feature.h"

#include <QApplication>
#include <QMessageBox>
#include <QSettings>

namespace fabricscape {

namespace {

QList<QKeySequence> keysOf(ViewKind view)
{
    if (view > ViewKind::Options)
        return {};
    return {view == ViewKind::Options ? "Ctrl+T" : QString::number(indexOf(view) + 1)};
}

/// Switches to a view. For the Options and Memory views it first selects the design's first job if none is selected:
/// options are best compared on a whole job rather than one collective, and the Memory view needs a job.
void turnTo(Editor& editor, ViewKind view)
{
    const std::vector<Job>& jobs = editor.design().jobs;
    if ((view == ViewKind::Options || view == ViewKind::Memory) && editor.navigation().view() != view &&
        !jobs.empty() && editor.analysis().settings().job.empty())
        editor.analysis().set(&ShowSettings::job, jobs.front().name);
    editor.navigation().setView(view);
}

} // namespace

void addViewMenu(MenuBuilder& menus)
{
    Editor& editor = menus.editor;
    Stage& stage = menus.window.stage();
    QMenu* menu = menus.addMenu("&View");
    const std::array tips{"The halls from above",
                          "The tiers of the network",
                          "One rack from the front",
                          "Every part, with its cost and power",
                          "A collective on a few GPUs, a step at a time",
                          "The three speeds at which a GPU gets at data",
                          "A server or rack opened up: GPUs, scale-up switches, copper and fiber",
                          "Who sends to whom: a ring, a tree, a mesh or a chain",
                          "How the job's model is cut into slices, and its pipeline's bubble",
                          "Many designs weighed at once: which is the cheapest that is fast enough?",
                          "Where the money goes: GPUs, network, buildings and energy",
                          "The site after each phase, and what each adds",
                          "How many GPUs it takes to hold the job's model",
                          "One optical link opened up, and how far copper and glass reach"};
    for (const ViewKind view : allOf<ViewKind>())
        if (!isMadeOfWords(view))
            menus.checkedWhen(menus.add(menu, titlesOf<ViewKind>()[static_cast<int>(view)], keysOf(view),
                                        tips[indexOf(view)], [&editor, view] { turnTo(editor, view); }),
                              [&editor, view] { return editor.navigation().view() == view; });
    stage.setTabs(menu->actions());
    menu->addSeparator();
    const MenuBuilder::Condition isSolid = [&editor] {
        return editor.analysis().settings().options.camera == CameraKind::Solid;
    };
    const auto look = [&editor](CameraKind camera, int turnDegrees) {
        editor.navigation().setView(ViewKind::Floor);
        if (camera == CameraKind::Solid && editor.navigation().tool() != ToolKind::Break)
            editor.navigation().setTool(ToolKind::Pan);
        ViewOptions options = editor.analysis().settings().options;
        options.camera = camera;
        options.turnDegrees = (options.turnDegrees + turnDegrees + 360) % 360;
        editor.analysis().set(&ShowSettings::options, options);
    };
    QAction* solid = menus.add(menu, "3D", {{"0"}}, "See the floor with its heights, or go back to the plan",
                               [=] { look(isSolid() ? CameraKind::Plan : CameraKind::Solid, 0); });
    menus.checkedWhen(solid, isSolid);
    stage.addFloorButton(solid, false);
    for (const int degrees : {45, -45})
        stage.addFloorButton(menus.add(menu, degrees > 0 ? "Turn left" : "Turn right", {{degrees > 0 ? "," : "."}},
                                       "Walk around the floor in 3D", [=] { look(CameraKind::Solid, degrees); }),
                             true);
    menu->addSeparator();
    menus.addShelf(menu, ShelfKind::Layers, "La&yers and colors", "Y", "What is drawn, and what its colors show");
    QMenu* pages = menu->addMenu("Results &panel");
    for (const PanelKind panel : {PanelKind::Traffic, PanelKind::Cost, PanelKind::Risks, PanelKind::Uptime})
        menus.add(pages, titlesOf<PanelKind>()[static_cast<int>(panel)], {QString("Ctrl+%1").arg(indexOf(panel) + 1)},
                  meaningOf(panel), [&editor, panel] { editor.navigation().setPanel(panel); });
    menus.checkedWhen(
        menus.add(pages, "&Hide it", {{"F9"}}, "Give its room to the drawing, until it has something to say",
                  [&editor] { editor.navigation().setPanelHidden(!editor.navigation().isPanelHidden()); }),
        [&editor] { return editor.navigation().isPanelHidden(); });
    menu->addSeparator();
    const MenuBuilder::Condition hasCanvas = [&stage] { return stage.canvas() != nullptr; };
    MenuBuilder::forStudents(menus.add(
        menu, "Fit", {{"F"}, {"Ctrl+0"}}, "Show the whole drawing", [&stage] { stage.canvas()->fit(); }, hasCanvas));
    const auto zoomBy = [&stage](double factor) { return [&stage, factor] { stage.canvas()->zoomBy(factor); }; };
    MenuBuilder::forStudents(
        menus.add(menu, "Zoom in", {{"+"}, {"="}, {"Ctrl++"}}, "Look closer", zoomBy(1.5), hasCanvas));
    MenuBuilder::forStudents(
        menus.add(menu, "Zoom out", {{"-"}, {"Ctrl+-"}}, "Look from farther", zoomBy(1 / 1.5), hasCanvas));
    QMenu* colors = menu->addMenu("Color by");
    for (const Coloring coloring : allOf<Coloring>())
        menus.checkedWhen(
            menus.add(
                colors, qText(titleOf(coloring)), {}, "What the colors show",
                [&editor, coloring] { editor.analysis().setOption(&ViewOptions::coloring, coloring); },
                [&editor, coloring] { return coloring != Coloring::Change || !editor.snapshot().damage->empty(); }),
            [&editor, coloring] { return editor.analysis().settings().options.coloring == coloring; });
    menu->addSeparator();
    menus.checkedWhen(menus.add(menu, "A football field, to &scale", {}, "Lay one beside the halls",
                                [&editor] {
                                    ViewOptions options = editor.analysis().settings().options;
                                    options.showsField = !options.showsField;
                                    editor.analysis().set(&ShowSettings::options, options);
                                    editor.fitWhenShown();
                                }),
                      [&editor] { return editor.analysis().settings().options.showsField; });
    menus.checkedWhen(MenuBuilder::forStudents(
                          menus.add(menu, "&Light theme", {{"Ctrl+Shift+L"}}, "For bright rooms and for print",
                                    [] {
                                        setTheme(theme().kind == ThemeKind::Dark ? ThemeKind::Light : ThemeKind::Dark);
                                        QSettings().setValue("lightTheme", theme().kind == ThemeKind::Light);
                                    })),
                      [] { return theme().kind == ThemeKind::Light; });
    QAction* still = menus.add(menu, "&Reduce motion", {}, "Start paused, and jump instead of gliding",
                               [&playback = menus.window.playback()] {
                                   QSettings().setValue("reducedMotion", !QSettings().value("reducedMotion").toBool());
                                   playback.setPlaying(!QSettings().value("reducedMotion").toBool());
                               });
    still->setCheckable(true);
    still->setChecked(QSettings().value("reducedMotion").toBool());
}

void addHelpMenu(MenuBuilder& menus)
{
    QMenu* menu = menus.addMenu("&Help");
    menus.addToCorner(menus.add(menu, "&Find a command…", {{"Ctrl+P"}}, "Search everything that the menus can do",
                                [&window = menus.window, bar = menus.bar] { openCommandSearch(&window, *bar); }),
                      "Search");
    menus.add(menu, "&Manual", {{"F1"}}, "A ten-minute tutorial, and the reference pages",
              [&window = menus.window] { showManual(&window); });
    menus.add(menu, "&About Fabricscape", {}, "Version and license", [&window = menus.window] {
        QMessageBox::about(&window, "About Fabricscape",
                           "Fabricscape " + QApplication::applicationVersion() +
                               "\n\nAn explorer for AI training clusters. Prices are estimates, and traffic is a "
                               "flow-level model.\n\nBuilt with Qt and Qt Charts, which makes a distributed copy "
                               "of this program subject to the GPL, version 3.");
    });
}

} // namespace fabricscape
