#pragma once

#include "model/importing/dxf_reader.h"
#include "widgets/views/preview_dialog.h"

/// Dialogs that start a design. `create` returns whether it accepted the design.
namespace fabricscape {

/// Starts a design from a number of GPUs.
void showNewDialog(QWidget* parent, std::function<bool(const Design&)> create);
/// Starts a design from a CAD drawing, which was read from the file at `path`.
void showFloorPlanDialog(QWidget* parent, const QString& path, const std::shared_ptr<const DxfDrawing>& drawing,
                         std::function<bool(const Design&)> create);

} // namespace fabricscape
