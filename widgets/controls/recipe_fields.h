#pragma once

#include "model/base/fields.h"
#include "model/bill/cluster.h"
#include "model/recipe/recipe.h"

#include <QString>

namespace fabricscape {

/// Which fields a form shows: the whole recipe, all but its halls, or only the networks for servers already drawn.
enum class RecipeForm : std::uint8_t { Whole, ForSite, ForDrawnServers };

void visitRecipe(FieldVisitor& fields, Recipe& recipe, const Catalog& catalog, RecipeForm form);
void visitRedundancy(FieldVisitor& fields, Recipe& recipe);

/// These two visit a choice of part by name. The first choice is the text `otherwise`, which means no part.
void visitSystemChoice(FieldVisitor& fields, const Field& field, std::string& id, const Catalog& catalog,
                       const char* otherwise);
void visitSwitchChoice(FieldVisitor& fields, const Field& field, std::string& id, const Catalog& catalog,
                       const char* otherwise);

} // namespace fabricscape
