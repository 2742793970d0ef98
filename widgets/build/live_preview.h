#pragma once

#include "widgets/controls/form.h"
#include "widgets/document/editor.h"

namespace fabricscape {

/// Describes a change in words, given the cluster before it and the cluster after it.
using DescribeChange = std::function<QString(const Cluster&, const Cluster&)>;

/// Opens a form whose change shows in the window as it is typed, and is made on OK.
FormDialog* openWithPreview(Editor& editor, const QString& title, const QString& okText, FieldVisitor::Visit visit,
                            const Editor::Change& change, DescribeChange describe);

} // namespace fabricscape
