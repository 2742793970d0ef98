#include "tests/bench/bench.h"

#include "app/cli/application.h"
#include "widgets/controls/theme.h"
#include "widgets/files/design_files.h"

#include <benchmark/benchmark.h>

#include <chrono>

namespace fabricscape {

namespace {

std::vector<Measurement>& measurements()
{
    static std::vector<Measurement> all;
    return all;
}

/// Prints a row of Markdown as each measurement ends.
class TableReporter : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context& context) override
    {
        fmt::print("{} cores at {:.1f} GHz\n\n| Work | On | Measured | Target |\n|---|---|---|---|\n",
                   context.cpu_info.num_cpus, context.cpu_info.cycles_per_second / 1e9);
        return true;
    }

    void ReportRuns(const std::vector<Run>& runs) override
    {
        for (const Measurement& each : measurements())
            for (const Run& run : runs)
                if (run.run_name.function_name == each.work + "/" + each.column &&
                    (each.runs == 1 || run.aggregate_name == "median"))
                    fmt::print("| {} | {} | {} | {} |\n", each.work, each.column,
                               each.format(run.GetAdjustedRealTime()), each.target);
        std::fflush(stdout);
    }
};

} // namespace

void addMeasurement(Measurement measurement)
{
    const auto run = [take = measurement.take](benchmark::State& state) {
        while (state.KeepRunning())
            state.SetIterationTime(take());
    };
    benchmark::RegisterBenchmark((measurement.work + "/" + measurement.column).c_str(), run)
        ->UseManualTime()
        ->Iterations(1)
        ->Repetitions(measurement.runs)
        ->Unit(benchmark::kSecond);
    measurements().push_back(std::move(measurement));
}

double secondsOf(const std::function<void()>& work)
{
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

std::shared_ptr<const Cluster> presetCluster(const std::string& name)
{
    static std::map<std::string, std::shared_ptr<const Cluster>> built;
    if (!built.contains(name))
        built[name] = std::make_shared<const Cluster>(buildCluster(loadDesign(presetPrefix + qText(name))));
    return built[name];
}

} // namespace fabricscape

int main(int argc, char** argv) // NOLINT(bugprone-exception-escape): a failed measurement should abort.
{
    using namespace fabricscape;
    benchmark::Initialize(&argc, argv);
    const auto application = makeApplication(true);
    QCoreApplication::setApplicationName("Fabricscape benchmarks");
    setTheme(ThemeKind::Dark);
    addModelMeasurements();
    addWindowMeasurements();
    addPeerMeasurements();
    TableReporter reporter;
    benchmark::RunSpecifiedBenchmarks(&reporter);
}
