#include "app/window/menu_builder.h"

#include "widgets/dialogs/manual_dialog.h"
#include "widgets/style/controls.h"

#include <QApplication>
#include <QMessageBox>
#include <QSettings>

namespace fabricscape {

void addViewMenu(MenuBuilder& menus)
{
    Workspace& workspace = menus.workspace;
    Stage& stage = menus.window.stage();
    QMenu* menu = menus.addMenu("&View");
    const std::array tips{"The halls from above",
                          "The tiers of the network",
                          "One rack from the front",
                          "Every part, with its cost and power",
                          "A collective on a few GPUs, a step at a time",
                          "The three speeds at which a GPU gets at data"};
    for (const ViewKind view : allOf<ViewKind>())
        menus.checkedWhen(menus.add(menu, titlesOf<ViewKind>()[static_cast<int>(view)],
                                    {QString::number(indexOf(view) + 1)}, tips[indexOf(view)],
                                    [&workspace, view] { workspace.setView(view); }),
                          [&workspace, view] { return workspace.view() == view; });
    stage.setTabs(menu->actions());
    menu->addSeparator();
    menus.addShelf(menu, ShelfKind::Layers, "La&yers and colors", "Y", "What is drawn, and what its colors show");
    QMenu* pages = menu->addMenu("Results &panel");
    for (const PanelKind panel : {PanelKind::Traffic, PanelKind::Cost, PanelKind::Risks, PanelKind::Uptime})
        menus.add(pages, titlesOf<PanelKind>()[static_cast<int>(panel)], {QString("Ctrl+%1").arg(indexOf(panel) + 1)},
                  meaningOf(panel), [&workspace, panel] { workspace.setPanel(panel); });
    menus.checkedWhen(menus.add(pages, "&Hide it", {{"F9"}},
                                "Give its room to the drawing, until it has something to say",
                                [&workspace] { workspace.setPanelHidden(!workspace.isPanelHidden()); }),
                      [&workspace] { return workspace.isPanelHidden(); });
    menu->addSeparator();
    const MenuBuilder::Condition hasCanvas = [&stage] { return stage.canvas() != nullptr; };
    menus.add(
        menu, "Fit", {{"F"}, {"Ctrl+0"}}, "Show the whole drawing", [&stage] { stage.canvas()->fit(); }, hasCanvas);
    menus.add(
        menu, "Zoom in", {{"+"}, {"="}, {"Ctrl++"}}, "Look closer", [&stage] { stage.canvas()->zoomBy(1.5); },
        hasCanvas);
    menus.add(
        menu, "Zoom out", {{"-"}, {"Ctrl+-"}}, "Look from farther", [&stage] { stage.canvas()->zoomBy(1 / 1.5); },
        hasCanvas);
    QMenu* colors = menu->addMenu("Color by");
    for (const Coloring coloring : allOf<Coloring>())
        menus.checkedWhen(
            menus.add(
                colors, qText(titleOf(coloring)), {}, "What the colors show",
                [&workspace, coloring] { workspace.analysis().setColoring(coloring); },
                [&workspace, coloring] {
                    return coloring != Coloring::Change || !workspace.results().damage->empty();
                }),
            [&workspace, coloring] { return workspace.analysis().inputs().options.coloring == coloring; });
    menu->addSeparator();
    menus.checkedWhen(menus.add(menu, "A football field, to &scale", {}, "Lay one beside the halls",
                                [&workspace] {
                                    ViewOptions options = workspace.analysis().inputs().options;
                                    options.showsField = !options.showsField;
                                    workspace.analysis().setViewOptions(options);
                                    Q_EMIT workspace.fitRequested();
                                }),
                      [&workspace] { return workspace.analysis().inputs().options.showsField; });
    menus.checkedWhen(menus.add(menu, "&Light theme", {{"Ctrl+Shift+L"}}, "For bright rooms and for print",
                                [] {
                                    setTheme(theme().kind == ThemeKind::Dark ? ThemeKind::Light : ThemeKind::Dark);
                                    QSettings().setValue("lightTheme", theme().kind == ThemeKind::Light);
                                }),
                      [] { return theme().kind == ThemeKind::Light; });
    QAction* still = menus.add(menu, "&Reduce motion", {}, "Start paused, and jump instead of gliding", [&workspace] {
        QSettings().setValue("reducedMotion", !QSettings().value("reducedMotion").toBool());
        workspace.setPlaying(!QSettings().value("reducedMotion").toBool());
    });
    still->setCheckable(true);
    still->setChecked(QSettings().value("reducedMotion").toBool());
}

void addHelpMenu(MenuBuilder& menus)
{
    QMenu* menu = menus.addMenu("&Help");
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
