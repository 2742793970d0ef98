#pragma once

#include "widgets/document/editor.h"

/// Forms that change one thing of the design. They return at once; the edit is made on OK.
namespace fabricscape {

/// The place of racks, the measures of a hall or tray, or the medium and length of a link.
void editSelection(Editor& editor);
bool canEditSelection(const Editor& editor);
void editDesignProperties(Editor& editor);
/// The current one.
void editRackType(Editor& editor);
void newRackType(Editor& editor);
/// Changed figures are graded as the user's own. The form can also save a copy under a new id.
void editPart(Editor& editor, const std::string& id);
/// Asks which part, then opens it.
void choosePartToEdit(Editor& editor);

} // namespace fabricscape
