#pragma once

#include "model/reliability/climate.h"
#include "model/reliability/risks.h"
#include "model/report/report_tables.h"

namespace fabricscape {

/// The climate's figures with their working.
ReportTable climateTable(const Cluster& cluster, const Climate& climate);
ReportTable causesTable(const Cluster& cluster, const Climate& climate);
ReportTable risksTable(std::span<const Risk> risks);

} // namespace fabricscape
