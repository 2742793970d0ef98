#pragma once

#include "model/recipe/recipe.h"

namespace fabricscape {

/// Whether a recipe may ask for dense racks of this system.
bool canBeDenser(const SystemPart& system);

/// Settles which parts a recipe uses: the switch for its protocol if it names none, co-packaged switches if it asks
/// for them, and its scale-up domain. Changes the recipe to name them, and gives a catalog that has them.
Catalog settleParts(Recipe& recipe, const Catalog& catalog);

} // namespace fabricscape
