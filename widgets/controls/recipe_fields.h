#pragma once

#include "model/base/fields.h"
#include "model/bill/cluster.h"
#include "model/recipe/recipe.h"

#include <QString>

namespace fabricscape {

/// A recipe as a form. Without `withServers`, only what "Add the switches for me" asks.
void visitRecipe(FieldVisitor& fields, Recipe& recipe, const Catalog& catalog, bool withServers);

/// A part by its name. The first choice is `otherwise`, which stands for none.
void visitSystemChoice(FieldVisitor& fields, const Field& field, std::string& id, const Catalog& catalog,
                       const char* otherwise);
void visitSwitchChoice(FieldVisitor& fields, const Field& field, std::string& id, const Catalog& catalog,
                       const char* otherwise);

} // namespace fabricscape
