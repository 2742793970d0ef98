#pragma once

#include "model/handover/schedule.h"

#include <QString>

namespace fabricscape {

struct HandOverChoices {
    int onlyPhase = 0;                  ///< Only what this build phase adds; 0 for all that the cluster has.
    std::optional<ScheduleSplit> split; ///< Empty splits a hand-over by building, and a lone schedule not at all.
    bool asWorkbook = false;            ///< Of the schedule in a hand-over.
};

/// These two are safe off the GUI thread, can be cancelled, and leave nothing behind if they refuse.

/// A workbook if the name ends in .xlsx. Otherwise it is one CSV file or, if it is split, a new folder of them.
void saveSchedule(const HandOverScope& scope, ScheduleSplit split, const QString& path);
/// A new folder with the drawing as DXF and PDF, the order, the schedule, and a page on how to read them.
void handOver(const Cluster& cluster, const HandOverChoices& choices, const QString& folder);

} // namespace fabricscape
