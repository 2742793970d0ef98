#pragma once

#include "widgets/document/editor.h"

/// Forms that change one thing of the design. They return at once; the edit is made on OK.
namespace fabricscape {

/// Edits what is selected, such as the position of racks, the size of a hall or tray, or a link's medium and length.
void editSelection(Editor& editor);
bool canEditSelection(const Editor& editor);
void editDesignProperties(Editor& editor);
/// Edits the current rack type, which is `Selection::rackType`.
void editRackType(Editor& editor);
void newRackType(Editor& editor);
/// Changed figures are graded as the user's own. The form can also save a copy under a new id.
void editPart(Editor& editor, const std::string& id);
/// Asks the user to choose a part, and then opens `editPart` on it.
void choosePartToEdit(Editor& editor);

} // namespace fabricscape
