#pragma once

#include "widgets/controls/form.h"
#include "widgets/controls/theme.h"
#include "widgets/document/editor.h"

namespace fabricscape {

/// A visitor that shows every labeled field of a saved type.
inline constexpr auto visitAll = [](FieldVisitor& fields, auto& value) { visitFields(fields, value); };

/// Opens a form on a copy of `value`. On OK, `change(design, value)` is one undo step, and then `after(value)` runs.
template <class Value, class Visit, class Change, class After = void (*)(const Value&)>
FormDialog* openEditDialog(
    Editor& editor, const QString& title, Value value, const Visit& visit, const Change& change,
    After after = [](const Value&) {})
{
    const auto edited = std::make_shared<Value>(std::move(value));
    auto* dialog = new FormDialog(
        editor.window(), title, [=](FieldVisitor& fields) { visit(fields, *edited); },
        [=, &editor] {
            editor.editOrRefuse(title, [&](Design& design) { change(design, *edited); });
            after(*edited);
        });
    dialog->open();
    return dialog;
}

} // namespace fabricscape
