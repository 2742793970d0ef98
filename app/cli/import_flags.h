#pragma once

#include "app/cli/command.h"
#include "model/importing/import_choices.h"

namespace fabricscape {

/// The flags that correct how another tool's file is read, which `import` and `compare --wiring` share.
void declareReadingFlags(Flags& flags, ImportChoices& choices);

} // namespace fabricscape
