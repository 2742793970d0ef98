#pragma once

#include "model/base/fields.h"
#include "model/bill/cluster.h"
#include "model/recipe/recipe.h"

#include <QString>

namespace fabricscape {

/// What a form asks for: all of a recipe, all but its halls, or only the networks for servers that stand.
enum class RecipeForm : std::uint8_t { Whole, ForSite, ForDrawnServers };

void visitRecipe(FieldVisitor& fields, Recipe& recipe, const Catalog& catalog, RecipeForm form);
void visitRedundancy(FieldVisitor& fields, Recipe& recipe);

/// A part by its name. The first choice is `otherwise`, which stands for none.
void visitSystemChoice(FieldVisitor& fields, const Field& field, std::string& id, const Catalog& catalog,
                       const char* otherwise);
void visitSwitchChoice(FieldVisitor& fields, const Field& field, std::string& id, const Catalog& catalog,
                       const char* otherwise);

} // namespace fabricscape
