#pragma once

#include "model/base/quantity.h"
#include "model/bill/cluster.h"

#include <functional>

namespace fabricscape {

/// One cell of the table that `scripts/bench` prints.
struct Measurement {
    std::string work;
    std::string column;
    std::string target;
    /// Gives one reading, which is in seconds unless `format` says otherwise. The table has the median of `runs`.
    std::function<double()> take;
    int runs = 5;
    std::string (*format)(double) = formatSeconds;
};

void addMeasurement(Measurement measurement);

double secondsOf(const std::function<void()>& work);
/// Built once.
std::shared_ptr<const Cluster> presetCluster(const std::string& name);

/// The two presets of the table, with the targets of one row.
inline std::array<std::pair<std::string, std::string>, 2> bothSizes(const std::string& large, const std::string& huge)
{
    return {{{"h100-100k-rail", large}, {"million", huge}}};
}

void addModelMeasurements();
void addWindowMeasurements();
void addPeerMeasurements();

} // namespace fabricscape
