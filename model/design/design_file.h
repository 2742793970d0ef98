#pragma once

#include "model/design/site_fields.h"

namespace fabricscape {

constexpr int designFormatVersion = 2;

/// Gives a valid design or refuses. Parts that the file names but does not embed come from `shipped`.
Design readDesign(std::string_view json, const Catalog& shipped);
std::string writeDesign(const Design& design);

void visitFields(FieldVisitor& fields, Slot& slot);
void visitFields(FieldVisitor& fields, RackType& type);
void visitFields(FieldVisitor& fields, Row& row);
void visitFields(FieldVisitor& fields, Layer& layer);
void visitFields(FieldVisitor& fields, AddedLink& link);
void visitFields(FieldVisitor& fields, LinkChange& change);
void visitFields(FieldVisitor& fields, PublishedFigure& figure);
void visitFields(FieldVisitor& fields, Assumptions& assumptions);

} // namespace fabricscape
