#pragma once

#include "model/exchange/csv_writer.h"
#include "model/handover/schedule.h"

namespace fabricscape {

/// All parts in one CSV file, however long.
void writeScheduleCsv(const CableSchedule& schedule, const Sink& sink);

/// Gives a sink for a new file. The earlier sink is not used again.
using OpenScheduleFile = std::function<Sink(const std::string& name)>;
/// A CSV file for each part. One that is longer than Excel opens goes on in further files. Their names have no ending,
/// differ from each other, and are safe on every system.
void writeScheduleCsvs(const CableSchedule& schedule, const OpenScheduleFile& open);

/// The same, as the sheets of a workbook. It refuses more than 500 parts.
void writeScheduleWorkbook(const CableSchedule& schedule, const std::string& path);

} // namespace fabricscape
