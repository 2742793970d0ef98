#include "model/base/quantity.h"
#include "model/exchange/column_table.h"
#include "model/traffic/simulation.h"
#include "tests/model/fixtures.h"

namespace fabricscape {

TEST(Measurements, CollectivesMatchNcclTests)
{
    const ColumnTable table(
        sourceFile("tests/data/nccl-measurements.csv"),
        namesInOrder("system", "gpus", "domain_gpus", "collective", "algorithm", "bytes", "time_us", "busbw_gbs"),
        1000);
    std::vector<double> all;
    std::vector<double> large;
    for (const ColumnTable::Record& record : table.records()) {
        const std::vector<std::string>& cells = record.cells;
        const int gpus = std::stoi(cells[1]);
        Design design = buildDesign({.gpus = gpus, .system = cells[0]}, catalog());
        if (gpus == 128) { // These ranks were 64 in each of two racks.
            design = buildDesign({.gpus = 144, .system = cells[0]}, catalog());
            design.rackTypes[0].slots.resize(std::stoi(cells[2]) / 4);
        }
        const CollectiveWorkload workload{.collective = parseEnum<Collective>(cells[3]),
                                          .bytes = parseNumber(cells[5]),
                                          .algorithm = parseEnum<Algorithm>(cells[4])};
        const double measuredS =
            cells[6].empty() ? workload.bytes * busFactor(workload.collective, gpus) / parseNumber(cells[7]) / 1e9
                             : std::stod(cells[6]) / 1e6;
        const double ratio = *simulate(buildCluster(design), workload).timeS / measuredS;
        if (std::getenv("FABRICSCAPE_SHOW_ERRORS"))
            fmt::print("{} {} {} {}: {:+.1f}%\n", cells[0], gpus, cells[3], cells[5], 100 * (ratio - 1));
        all.push_back(std::abs(ratio - 1));
        if (workload.bytes >= 256 * 1024 * 1024)
            large.push_back(all.back());
    }
    std::ranges::sort(all);
    std::ranges::sort(large);
    fmt::print("Median error: {} of {} runs; {} of the {} from 256 MiB up, the worst {}\n",
               formatPercent(all[all.size() / 2]), all.size(), formatPercent(large[large.size() / 2]), large.size(),
               formatPercent(large.back()));
    ASSERT_GT(large.size(), 50);
    EXPECT_LE(all[all.size() / 2], 0.20);
    EXPECT_LE(large[large.size() / 2], 0.05);
}

} // namespace fabricscape
