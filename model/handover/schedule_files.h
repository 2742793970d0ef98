#pragma once

#include "model/exchange/csv_writer.h"
#include "model/handover/schedule.h"

namespace fabricscape {

/// All parts in one CSV file, however long.
void writeScheduleCsv(const CableSchedule& schedule, const Sink& sink);

/// Gives a sink for a new file. The earlier sink is not used again.
using OpenScheduleFile = std::function<Sink(const std::string& name)>;
/// Writes one CSV file per part. A part with more rows than Excel can open continues in further files. The file names
/// have no extension, are distinct, and are safe on every system.
void writeScheduleCsvs(const CableSchedule& schedule, const OpenScheduleFile& open);

/// Like `writeScheduleCsvs`, but with a workbook sheet for each file. Refuses more than 500 parts.
void writeScheduleWorkbook(const CableSchedule& schedule, const std::string& path);

} // namespace fabricscape
