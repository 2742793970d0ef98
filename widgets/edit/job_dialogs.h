#pragma once

#include "widgets/edit/editor.h"

/// Dialogs about workloads. They return at once.
namespace fabricscape {

/// An `index` one past the design's jobs adds one, on the selected racks if there are any.
void editJob(Editor& editor, std::size_t index);
void suggestLayout(Editor& editor, std::size_t index);
void askLeastNetwork(Editor& editor, std::size_t index);
/// The collective's algorithm, GPUs, groups and hashing.
void editCollective(Editor& editor);
/// Bus bandwidth against message size, by algorithm.
void showBandwidthChart(Editor& editor);

} // namespace fabricscape
