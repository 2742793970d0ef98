#pragma once

#include "widgets/views/section.h"

namespace fabricscape {

Section* makeTrainingSection(Editor& editor);
Section* makeHotSpotsSection(Editor& editor);
QWidget* makeLoadsSection(Editor& editor);

/// Dialogs about workloads. They return at once.

/// Opens a form for a new job, placed on the selected racks if there are any.
void addJob(Editor& editor);
/// These three are about the job on show, and refuse if there is none.
void editJob(Editor& editor);
void suggestLayout(Editor& editor);
void askLeastNetwork(Editor& editor);
/// Opens a form for the collective's algorithm, GPUs, groups and hashing.
void editCollective(Editor& editor);
/// Opens a chart of bus bandwidth against message size, with a curve for each algorithm.
void showBandwidthChart(Editor& editor);

} // namespace fabricscape
