#include "app/window/menu_builder.h"

#include "widgets/build/build_dialogs.h"
#include "widgets/build/layer_dialog.h"
#include "widgets/build/property_dialogs.h"
#include "widgets/build/selection_commands.h"
#include "widgets/build/site_dialogs.h"
#include "widgets/controls/controls.h"
#include "widgets/phases/phases_feature.h"

namespace fabricscape {

void addEditMenu(MenuBuilder& menus)
{
    Editor& editor = menus.editor;
    Stage& stage = menus.window.stage();
    const MenuBuilder::Condition hasRacks = [&editor] { return editor.selection().item().kind == ItemKind::Racks; };
    const MenuBuilder::Condition canCopy = [&editor, hasRacks] {
        return hasRacks() || editor.selection().item().kind == ItemKind::Markings;
    };
    const MenuBuilder::Condition canRepeat = [&editor, canCopy] { return canCopy() || editor.selection().hall(); };
    QMenu* menu = menus.addMenu("&Edit");
    menu->addActions({menus.window.document().undoStack().createUndoAction(&menus.window),
                      menus.window.document().undoStack().createRedoAction(&menus.window)});
    menu->actions()[0]->setToolTip("Take back the last change (Ctrl+Z)");
    menu->actions()[1]->setToolTip("Make it again (Ctrl+Y)");
    menu->actions()[0]->setShortcuts(QKeySequence::Undo);
    menu->actions()[1]->setShortcuts({{"Ctrl+Y"}, {"Ctrl+Shift+Z"}});
    menu->addSeparator();
    const qsizetype firstShared = menu->actions().size();
    menus.add(
        menu, "Cu&t", {QKeySequence::Cut}, "Copy the racks or keep-outs, and delete them",
        [&editor] { cutSelection(editor); }, canCopy);
    menus.add(
        menu, "&Copy", {QKeySequence::Copy}, "Copy the racks or keep-outs", [&editor] { copySelection(editor); },
        canCopy);
    menus.add(menu, "&Paste", {QKeySequence::Paste}, "Paste under the pointer",
              [&editor, &stage] { pasteClipboard(editor, stage.floor().pointedPlace()); });
    menus.add(
        menu, "&Duplicate", {{"Ctrl+D"}}, "Add one copy on the nearest free floor",
        [&editor] { duplicateSelection(editor); }, canRepeat);
    menus.add(menu, "R&epeat…", {{"Ctrl+Shift+D"}}, "Add many copies of a pod, a hall or keep-outs, at any pitch",
              editor.handler(repeatSelection), canRepeat);
    menus.add(menu, "De&lete", {QKeySequence::Delete, Qt::Key_Backspace}, "Delete what is selected", [&editor, &stage] {
        editor.navigation().view() == ViewKind::Rack ? stage.rack().removePickedSlot() : deleteSelection(editor);
    });
    menu->addSeparator();
    menus.add(
        menu, "Rotate", {{"Ctrl+R"}}, "Turn the racks a quarter turn", [&editor] { rotateSelection(editor); },
        hasRacks);
    menus.add(
        menu, "Turn around", {{"Ctrl+Shift+R"}}, "Make the racks face the other aisle",
        [&editor] { turnSelectionAround(editor); }, hasRacks);
    QMenu* align = menu->addMenu("Align");
    for (const Side side : allOf<Side>())
        menus.add(
            align, qText(capitalized(nameOf(side))) + " edges", {}, "Line up the selected rows",
            [&editor, side] { alignSelection(editor, side); }, hasRacks);
    menus.add(
        menu, "Group as a unit", {{"Ctrl+U"}}, "Servers and the leaves that serve them",
        [&editor] { groupSelection(editor, Scope::Unit); }, hasRacks);
    menus.add(
        menu, "Group as a pod", {{"Ctrl+G"}}, "Units and the spines that join them",
        [&editor] { groupSelection(editor, Scope::Pod); }, hasRacks);
    menus.add(
        menu, "Ungroup", {{"Ctrl+Shift+G"}}, "Take the racks out of their unit and pod",
        [&editor] { groupSelection(editor, Scope::Campus); }, hasRacks);
    menus.add(
        menu, "Make its own type", {}, "Change these racks without changing the others",
        [&editor] { giveOwnType(editor, editor.selection().racks()); }, hasRacks);
    menus.add(menu, "Build in a phase…", {}, "Choose when these racks, or this building, are built",
              editor.handler(askForPhaseOfSelection),
              [&editor, hasRacks] { return hasRacks() || editor.selection().hall(); });
    menus.add(menu, "Properties…", {{"F2"}}, "Type coordinates, sizes and limits, or override a link",
              editor.handler(editSelection), [&editor] { return canEditSelection(editor); });
    menu->addSeparator();
    menus.add(
        menu, "Select the whole unit", {}, "Widen the selection", [&editor] { selectGroup(editor, Scope::Unit); },
        hasRacks);
    menus.add(
        menu, "Select the whole pod", {}, "Widen the selection", [&editor] { selectGroup(editor, Scope::Pod); },
        hasRacks);
    menus.context->addActions(menu->actions().mid(firstShared));
    menus.add(menu, "Select &all racks", {QKeySequence::SelectAll}, "Select every rack",
              editor.handler(selectAllRacks));
    menus.add(menu, "Select nothing", {Qt::Key_Escape},
              "Put the tool down, clear the selection, or end the presentation",
              [&editor, &scenePlayer = menus.window.scenePlayer()] {
                  if (scenePlayer.isPresenting())
                      return scenePlayer.setPresenting(false);
                  editor.navigation().tool() == ToolKind::Pan || editor.navigation().tool() == ToolKind::Select
                      ? editor.selection().select({})
                      : editor.navigation().setTool(ToolKind::Select);
              });
    menus.add(menu, "&Find…", {QKeySequence::Find}, "Go to a rack, device, link, GPU or hall by name",
              editor.handler(askWhatToFind));
}

void addBuildMenu(MenuBuilder& menus)
{
    Editor& editor = menus.editor;
    QMenu* menu = menus.addMenu("&Build");
    menus.addShelf(menu, ShelfKind::Draw, "&Drawing panel", "D", "Tools, racks, servers and switches to draw with");
    QMenu* tools = menu->addMenu("&Tool");
    menus.toolButtons << menus.addTool(tools, ToolKind::Pan, "Pan", "Q", "Look around and inspect");
    menus.toolButtons << menus.addTool(tools, ToolKind::Select, "Select", "V", "Select and move");
    menus.drawingTools << menus.addTool(tools, ToolKind::Hall, "Hall", "H", "Draw a hall");
    menus.drawingTools << menus.addTool(tools, ToolKind::KeepOut, "Keep-out", "K",
                                        "Mark floor where no rack may stand");
    menus.drawingTools << menus.addTool(tools, ToolKind::Door, "Door", "O", "Put a door in a wall");
    menus.drawingTools << menus.addTool(tools, ToolKind::Racks, "Racks", "R", "Place racks, rows and blocks of rows");
    menus.drawingTools << menus.addTool(tools, ToolKind::Tray, "Tray", "T", "Draw a cross tray or a duct");
    menus.drawingTools << menus.addTool(tools, ToolKind::Fiber, "Fiber", "W", "Wire one kind of device to another");
    menus.drawingTools << menus.addTool(tools, ToolKind::Measure, "Measure", "M", "Measure a distance");
    menus.drawingTools << menus.addTool(tools, ToolKind::Dimension, "Dimension", "Shift+M",
                                        "Leave a distance written on the floor");
    menu->addSeparator();
    const MenuBuilder::Condition hasHalls = [&editor] { return !editor.design().halls.empty(); };
    const MenuBuilder::Condition hasRacks = [&editor] { return !editor.design().rows.empty(); };
    menus.add(menu, "Add &buildings…", {{"Ctrl+Shift+U"}}, "By their size and power, with their columns",
              editor.handler(askForBuildings));
    menus.add(menu, "Colu&mn grid…", {}, "For the selected hall, or for all", editor.handler(askForColumnGrid),
              hasHalls);
    menus.add(menu, "F&ill the site…", {{"Ctrl+Shift+F"}}, "Plan a whole cluster in these buildings",
              editor.handler(askHowToFillSite), hasHalls);
    const MenuBuilder::Condition hasPhases = [&editor] { return editor.snapshot().finished->phases.size() > 1; };
    QMenu* phases = menu->addMenu("P&hases");
    menus.add(phases, "&Plan the phases…", {}, "Deal the racks into phases, each a working cluster",
              editor.handler(askForPhases), hasRacks);
    menus.add(phases, "&Name the phases…", {}, "Such as January, or Day one", editor.handler(askForPhaseNames),
              hasPhases);
    menus.add(phases, "&Give each phase its switches", {},
              "Build each rack of switches in the first phase that needs it", editor.handler(giveSwitchesTheirPhases),
              hasPhases);
    menus.add(menu, "Po&wer and cooling…", {}, "Give the racks coolant units and power feeds",
              editor.handler(askForPlant), hasRacks);
    menus.add(menu, "Si&ze the trays and ducts", {}, "For the cables that they carry now",
              editor.handler(sizeTraysAndDucts), hasRacks);
    menus.add(menu, "Lay the d&ucts anew", {}, "Replace them with two separate pathways between the halls",
              editor.handler(layDuctsAnew), hasRacks);
    menu->addSeparator();
    menus.add(menu, "Add the &switches for me…", {{"Ctrl+Shift+W"}}, "Complete the servers on the floor into a fabric",
              editor.handler(addSwitchesForMe));
    menus.add(menu, "Add a fiber &layer…", {{"Ctrl+L"}}, "Wire the lowest tiers that have no layer yet",
              editor.handler(addLayer));
    menus.add(menu, "New rack t&ype…", {}, "Start an empty rack to fill", editor.handler(newRackType));
    menus.add(menu, "Edit the &rack type…", {}, "The measures and limits of the current one",
              editor.handler(editRackType));
    menus.add(menu, "Make or change a &part…", {}, "A server, switch, optic or cable",
              editor.handler(choosePartToEdit));
    menus.add(menu, "L&oad a price list…", {}, "Your own prices, from CSV", editor.handler(choosePriceList));
    menus.add(menu, "&Floor plan picture…", {}, "Put a picture or a DXF drawing under the floor, to scale",
              editor.handler(editFloorPlan));
    menus.add(menu, "&Name and assumptions…", {}, "The design's name, PUE, electricity price, spares and slack",
              editor.handler(editDesignProperties));
    menus.add(menu, "Forget stale link edits", {}, "Drop edits of links that are no longer there",
              editor.handler(forgetStaleLinks), [&editor] {
                  return std::ranges::count(editor.snapshot().cluster->problems, ProblemKind::StaleLink,
                                            &Problem::kind) > 0;
              });
}

} // namespace fabricscape
