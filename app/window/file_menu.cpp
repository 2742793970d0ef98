#include "app/window/menu_builder.h"

#include "app/window/start_screen.h"
#include "widgets/controls/controls.h"

namespace fabricscape {

void addFileMenu(MenuBuilder& menus)
{
    FileCommands& files = menus.window.files();
    QMenu* menu = menus.addMenu("&File");
    menus.add(menu, "S&tart…", {}, "The three ways in: plan a site, present a design, or teach",
              [&window = menus.window] { openStartScreen(window); });
    menus.add(menu, "New &empty floor", {QKeySequence::New}, "Start from nothing", [&files] { files.newEmpty(); });
    QAction* fromNumbers = menus.add(menu, "New from &numbers…", {{"Ctrl+Shift+N"}},
                                     "Make a whole cluster from a GPU count", [&files] { files.newFromNumbers(); });
    QAction* gallery =
        menus.add(menu, "&Gallery…", {{"Ctrl+Shift+O"}}, "Open a known cluster", [&files] { files.showGallery(); });
    menus.addToCorner(gallery, "Gallery");
    menus.addToCorner(fromNumbers, "New");
    MenuBuilder::forStudents(
        menus.add(menu, "&Open…", {QKeySequence::Open}, "Open a design file", [&files] { files.chooseAndOpen(); }));
    QMenu* recent = menu->addMenu("Open &recent");
    QObject::connect(menu, &QMenu::aboutToShow, recent, [recent, &files] {
        recent->clear();
        for (const QString& path : FileCommands::recentFiles())
            recent->addAction(plainCaption(path), recent, [&files, path] { files.open(path); });
        recent->setEnabled(!recent->isEmpty());
    });
    menus.add(menu, "Reco&ver unsaved changes…", {},
              "List the edits that were left when the program ended without saving",
              [&files] { files.offerRecovery(); });
    menus.add(menu, "&Import…", {{"Ctrl+Shift+I"}},
              "Make a design from a DXF floor plan, ibnetdiscover, DOT, containerlab, Slurm, SimAI or a cable list",
              [&files] { files.chooseAndImport(); });
    menus.add(menu, "&Check against a capture…", {},
              "Show the cables that are missing, extra or moved in what was built",
              [&files] { files.chooseCapture(); });
    menu->addSeparator();
    menus.add(menu, "&Save", {QKeySequence::Save}, "Save the design", [&files] { files.save(); });
    menus.add(menu, "Save &as…", {{"Ctrl+Shift+S"}}, "Save the design under another name",
              [&files] { files.saveAs(); });
    addExportMenu(menus, menu->addMenu("E&xport"));
    addHandOver(menus, menu);
    menu->addSeparator();
    MenuBuilder::forStudents(
        menus.add(menu, "&Quit", {{"Ctrl+Q"}}, "Close the window", [&window = menus.window] { window.close(); }));
}

} // namespace fabricscape
