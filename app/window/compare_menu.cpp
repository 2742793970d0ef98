#include "app/window/menu_builder.h"

#include "widgets/files/design_files.h"
#include "widgets/open/gallery_dialog.h"
#include "widgets/options/options_feature.h"
#include "widgets/workload/workload_feature.h"

namespace fabricscape {

void addCompareMenu(MenuBuilder& menus)
{
    QMenu* menu = menus.addMenu("&Compare");
    Editor& editor = menus.editor;
    MainWindow& window = menus.window;
    OptionsView& view = window.stage().options();
    const MenuBuilder::Condition hasGpus = [&editor] { return editor.snapshot().cluster->bill.gpus > 0; };
    menus.addShelf(menu, ShelfKind::WhatIf, "&What if", "Ctrl+I", "Try one option, beside the design as it is");
    menus.add(menu, "Var&y settings…", {}, "Weigh every combination of some settings", editor.handler(varySettings),
              hasGpus);
    menus.add(
        menu, "Find a &better network", {}, "Try switches, tiers, planes, ratios and optics on this workload",
        [&view] { view.findBetterNetwork(); }, hasGpus);
    const auto takeFrom = [&window](const QString& source) {
        window.files().load(
            "Opening…", [source] { return loadOrImport(source); },
            [&](const Design& design) { showOtherDesign(window.editor(), design); }, "That design cannot be opened.");
    };
    const auto ends = [&editor] { return editor.snapshot().second && editor.navigation().view() != ViewKind::Options; };
    view.addMenu().addActions(
        {menus.add(
             menu, "&Compare with this design as it is now", {{"Ctrl+K"}},
             "Make it an option, and edit the design beside it; again to end",
             [&editor, ends] { editor.run(ends() ? endShowingOption : showDesignAsItIs); }, hasGpus),
         menus.add(menu, "Compare with a &file…", {}, "Take another design as an option",
                   [=, &window] {
                       if (const QString path = askWhatToOpen(&window, "The other design", designFilter);
                           !path.isEmpty())
                           takeFrom(path);
                   }),
         menus.add(menu, "Compare with a k&nown cluster…", {}, "Take one from the gallery as an option",
                   [=, &window] { (new GalleryDialog(&window, takeFrom))->open(); })});
    QObject::connect(&view, &OptionsView::jobRequested, &window, editor.handler(addJob));
    QObject::connect(&view, &OptionsView::sceneRequested, &window.scenePlayer(), &ScenePlayer::addScene);
}

} // namespace fabricscape
