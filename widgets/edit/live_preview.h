#pragma once

#include "widgets/dialogs/form.h"
#include "widgets/edit/editor.h"

namespace fabricscape {

/// Words what a change does, from the cluster before it and after it.
using DescribeChange = std::function<QString(const Cluster&, const Cluster&)>;

/// Opens a form whose change shows in the window as it is typed, and is made on OK.
FormDialog* openWithPreview(Editor& editor, const QString& title, const QString& okText, FieldVisitor::Visit visit,
                            const Document::Change& change, DescribeChange describe);

} // namespace fabricscape
