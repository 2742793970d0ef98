#pragma once

#include "widgets/document/editor.h"

namespace fabricscape {

/// The commands that act on the selection. Each is one undo step, and takes what is selected when it is called.

/// Adds a block of racks of the current type; `block.type` is ignored.
void placeRackBlock(Editor& editor, RackBlock block);
/// Returns the name of the current rack type, after adding the type to `design` if it was only a suggestion.
std::string adoptCurrentRackType(const Editor& editor, Design& design);
/// The change that moves the selected racks, hall, tray or fixtures.
Editor::Change movingSelection(const Editor& editor, Point by);

void selectAllRacks(Editor& editor);
/// Widens the selection to the whole units or pods of its racks.
void selectGroup(Editor& editor, Scope scope);
void deleteSelection(Editor& editor);
void copySelection(Editor& editor);
void cutSelection(Editor& editor);
/// Pastes centered on `place`, or beside the originals if there is no place.
void pasteClipboard(Editor& editor, std::optional<Point> place);
void duplicateSelection(Editor& editor);
void rotateSelection(Editor& editor);
void turnSelectionAround(Editor& editor);
void alignSelection(Editor& editor, Side side);
void groupSelection(Editor& editor, Scope scope);
void giveOwnType(Editor& editor, const RackNumbers& racks);
void forgetStaleLinks(Editor& editor);

} // namespace fabricscape
