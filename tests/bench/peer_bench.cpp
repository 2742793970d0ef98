#include "tests/bench/bench.h"

#include "model/base/random.h"
#include "model/site/planner.h"
#include "model/traffic/paths.h"
#include "widgets/files/design_files.h"

#include <QProcess>
#include <QTemporaryDir>

#include <fmt/ranges.h>
#include <numeric>

namespace fabricscape {

namespace {

/// Ours and SimGrid's, on the same flows and hashed paths.
struct Race {
    double solverS = 0;
    double commandS = 0;
    double peerSolverS = 0;
    double peerCommandS = 0;
};

std::vector<Flow> permutation(int gpus, bool isUneven)
{
    std::vector<std::size_t> order(gpus);
    std::iota(order.begin(), order.end(), 0);
    Random random(1);
    for (std::size_t left = order.size(); left > 1; --left)
        std::swap(order[left - 1], order[random.below(left)]);
    std::vector<Flow> flows;
    flows.reserve(gpus);
    for (int index = 0; index < gpus; ++index)
        flows.push_back(
            {GpuId(order[index]), GpuId(order[(index + 1) % gpus]), isUneven ? 1e6 * random.between(1, 1000) : 1e9});
    return flows;
}

/// Between the servers of each group; a server's own pairs never reach the network.
std::vector<Flow> allToAllInGroups(int gpus, int group)
{
    std::vector<Flow> flows;
    for (int from = 0; from < gpus; ++from)
        for (int to = from / group * group; to < (from / group + 1) * group; ++to)
            if (from / 8 != to / 8)
                flows.push_back({GpuId(from), GpuId(to), 1e9 / group});
    return flows;
}

/// Bash does the timing, as starting a program from this large process takes tens of milliseconds by itself.
QByteArray outputOf(const QString& program, const QStringList& arguments, double& seconds)
{
    QProcess process;
    process.start("bash", QStringList{"-c", R"(LC_NUMERIC=C TIMEFORMAT=%R; time "$0" "$@")", program} + arguments);
    process.waitForFinished(-1);
    const QByteArray errors = process.readAllStandardError().trimmed();
    if (process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0)
        refuse("{} failed: {}", program.toStdString(), errors.toStdString());
    seconds = errors.split('\n').back().toDouble();
    return process.readAllStandardOutput();
}

/// Our runs are so short that one of them may fall wholly in a busy moment of the host, as SimGrid's cannot.
double medianOfRuns(const std::function<double()>& take)
{
    std::array<double, 9> seconds{};
    std::ranges::generate(seconds, take);
    std::ranges::sort(seconds);
    return seconds[seconds.size() / 2];
}

Race race(int gpus, const std::vector<Flow>& flows)
{
    const QTemporaryDir folder;
    const Cluster cluster =
        buildCluster(buildDesign({.gpus = gpus, .leafSwitch = gpus > 65536 ? "sn5600" : "qm9700"}, shippedCatalog()));
    const FlowPaths paths = findPaths(cluster, {}, buildLiveNetwork(cluster, {}), flows, {Routing::Ecmp});
    SharingProblem problem{{}, paths.usages, paths.bytes};
    for (const Link& link : cluster.fabric.links)
        problem.capacities.insert(problem.capacities.end(), 2, link.bytesPerSecond());
    saveDesign(cluster.design(), folder.filePath("design.json"));
    writeFile(folder.filePath("flows.csv"), [&](const Sink& sink) {
        CsvWriter csv(sink, "source,destination,bytes");
        for (const Flow& flow : flows)
            csv.row(flow.from.index(), flow.to.index(), flow.bytes);
        csv.finish();
    });
    writeFile(folder.filePath("problem"), [&](const Sink& sink) {
        sink(fmt::format("{} {}\n{}\n", problem.capacities.size(), problem.sizes.size(),
                         fmt::join(problem.capacities, " ")));
        for (std::size_t flow = 0; flow < problem.sizes.size(); ++flow) {
            sink(fmt::format("{} {}", problem.sizes[flow], paths.usages[flow].size()));
            for (const Usage& usage : paths.usages[flow])
                sink(fmt::format(" {}", usage.resource));
            sink("\n");
        }
    });

    Race times;
    std::vector<double> ends;
    times.solverS = medianOfRuns([&] { return secondsOf([&] { ends = finishTimes(problem); }); });
    times.commandS = medianOfRuns([&] {
        double seconds = 0;
        outputOf(FABRICSCAPE_PROGRAM,
                 {"simulate", folder.filePath("design.json"), "--flows", folder.filePath("flows.csv"), "--routing",
                  "ecmp", "--ideal", "--json"},
                 seconds);
        return seconds;
    });
    const QByteArrayList lines =
        outputOf(FABRICSCAPE_SIMGRID, {folder.filePath("problem")}, times.peerCommandS).trimmed().split('\n');
    times.peerSolverS = lines.front().toDouble();
    for (std::size_t flow = 0; flow < ends.size(); ++flow)
        if (const double peerS = lines.value(static_cast<qsizetype>(flow) + 1).toDouble();
            std::abs(peerS - ends[flow]) > 1e-6 * ends[flow])
            refuse("flow {} ends at {} here and at {} in SimGrid", flow, ends[flow], peerS);
    fmt::print(stderr, "{} flows end alike. Solver: {} against {}. Command: {} against {}.\n",
               formatCount(flows.size()), formatSeconds(times.solverS), formatSeconds(times.peerSolverS),
               formatSeconds(times.commandS), formatSeconds(times.peerCommandS));
    return times;
}

} // namespace

void addPeerMeasurements()
{
    if (std::string_view(FABRICSCAPE_SIMGRID).empty())
        return;
    const auto add = [](const std::string& work, const std::string& on, int times, std::function<double()> take) {
        addMeasurement({work + ", against SimGrid", on, fmt::format("{} times", times), std::move(take), 1,
                        [](double ratio) { return formatShort(ratio) + " times as fast"; }});
    };
    const auto solver = [](const Race& times) { return times.peerSolverS / times.solverS; };
    add("Fair sharing", "a permutation of 131,072 flows", 100,
        [=] { return solver(race(131072, permutation(131072, false))); });
    add("Fair sharing", "all-to-all in 64s on 4,096 GPUs", 100,
        [=] { return solver(race(4096, allToAllInGroups(4096, 64))); });
    add("Fair sharing", "16,384 uneven flows", 50, [=] { return solver(race(16384, permutation(16384, true))); });
    const auto both = [] {
        static const Race times = race(65536, permutation(65536, false));
        return times;
    };
    add("Fair sharing", "a permutation of 65,536 flows", 60, [=] { return solver(both()); });
    add("The whole `simulate --flows`", "a permutation of 65,536 flows", 100,
        [=] { return both().peerCommandS / both().commandS; });
}

} // namespace fabricscape
