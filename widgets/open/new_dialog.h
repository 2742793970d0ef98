#pragma once

#include "model/importing/dxf_reader.h"
#include "widgets/views/preview_dialog.h"

/// Dialogs that start a design. `create` says whether it took the design.
namespace fabricscape {

/// From a GPU count.
void showNewDialog(QWidget* parent, std::function<bool(const Design&)> create);
/// From a CAD drawing in the file at `path`.
void showFloorPlanDialog(QWidget* parent, const QString& path, const std::shared_ptr<const DxfDrawing>& drawing,
                         std::function<bool(const Design&)> create);

} // namespace fabricscape
