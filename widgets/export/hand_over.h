#pragma once

#include "model/handover/schedule.h"

#include <QString>

namespace fabricscape {

struct HandOverChoices {
    int onlyPhase = 0; ///< Covers only what this build phase adds. 0 covers the whole cluster.
    /// How to split the cable schedule. By default it is split by building in a hand-over, and otherwise not at all.
    std::optional<ScheduleSplit> split;
    bool asWorkbook = false; ///< Whether a hand-over's schedule is a workbook rather than CSV files.
};

/// Both functions below are safe off the GUI thread, can be canceled, and leave nothing behind if they refuse.

/// Writes the cable schedule: a workbook if the name ends in .xlsx, or else one CSV file, or a folder of them if split.
void saveSchedule(const HandOverScope& scope, ScheduleSplit split, const QString& path);
/// Writes a new folder with the drawing as DXF and PDF, the order, the schedule, and a page on how to read them.
void handOver(const Cluster& cluster, const HandOverChoices& choices, const QString& folder);

} // namespace fabricscape
