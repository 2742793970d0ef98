#include "tests/bench/bench.h"

#include "model/edit/rack_edits.h"
#include "model/reliability/failures.h"
#include "model/reliability/risks.h"
#include "model/site/planner.h"
#include "widgets/controls/theme.h"
#include "widgets/files/design_files.h"
#include "widgets/paint/shown_snapshot.h"

#include "model/base/random.h"
#include "model/edit/site_edits.h"
#include "model/exchange/link_tables.h"
#include "model/options/combinations.h"
#include "model/options/option_figures.h"
#include "model/traffic/listed_flows.h"
#include "widgets/export/hand_over.h"
#include <QProcess>
#include <QTemporaryDir>

namespace fabricscape {

namespace {

const CollectiveWorkload ring{.collective = Collective::AllReduce, .algorithm = Algorithm::Ring};

std::string formatTimes(double ratio)
{
    return formatShort(ratio) + " times";
}

double simulationS(const Cluster& cluster, const CollectiveWorkload& workload)
{
    return secondsOf([&] { simulate(cluster, workload); });
}

/// Llama 3 405B in all four of its dimensions, on the most GPUs that they divide.
double trainingStepS(const Cluster& cluster)
{
    const int gpus = static_cast<int>(cluster.bill.gpus) / 256 * 256;
    const std::vector jobs{Job{.model = loadModel("llama3-405b"),
                               .gpus = gpus,
                               .batch = gpus / 16,
                               .tensor = 8,
                               .context = 2,
                               .pipeline = 16}};
    return secondsOf([&] { runJobs(cluster, {}, jobs, {}); });
}

double hotSpotsS(const std::string& preset)
{
    const auto cluster = presetCluster(preset);
    const Run healthy = runWorkload(*cluster, {});
    const std::vector<Failure> failures = randomFailures(*cluster, {}, TargetKind::Link, 1, 1);
    return secondsOf([&] {
        const Damage damage = damageFrom(*cluster, failures);
        assessImpact(*cluster, damage, healthy, runWorkload(*cluster, {}, damage, &healthy));
    });
}

/// As the window does it: from the healthy snapshot to all that the views draw.
double failureS(const std::string& preset, int links)
{
    const auto cluster = presetCluster(preset);
    const auto healthy = show(cluster->fabric.design, {});
    const ShowSettings settings{.failures = randomFailures(*cluster, {}, TargetKind::Link, links, 1)};
    return secondsOf([&] { show(cluster->fabric.design, settings, *healthy); });
}

double rowMoveS(const std::string& preset)
{
    const auto before = presetCluster(preset);
    return secondsOf([&] {
        Design design = before->design();
        moveRacks(design, rowOfRack(design, before->fabric.racks, RackId(0)), {0, -0.6});
        validate(design);
        buildCluster(std::make_shared<const Design>(std::move(design)), before.get());
    });
}

double peakBytes(const std::string& preset)
{
    QProcess program;
    program.start("time", {"-f", "%M", FABRICSCAPE_PROGRAM, "simulate", presetPrefix + qText(preset), "--collective",
                           "all-to-all", "--bytes", "1GB", "--fail-random", "1"});
    program.waitForFinished(-1);
    return 1024 * program.readAllStandardError().trimmed().split('\n').back().toDouble();
}

/// As many GB300s on two planes as fit so many buildings of 180 × 60 m and 50 MW, with columns.
double fillingS(int buildings)
{
    Design site;
    addBuildings(site, {.count = buildings, .size = {180, 60}, .powerLimitW = 50e6, .columns = {{9, 9}}});
    const Recipe recipe{.gpus = limits::gpus,
                        .system = "gb300-nvl72",
                        .planes = 2,
                        .protocol = FabricProtocol::SpectrumX,
                        .siting = Siting::AsManyAsFit};
    return secondsOf([&] { fillSite(site, recipe, shippedCatalog()); });
}

/// From opening to a sprayed all-to-all and a hashed ring, on three tiers of the same switch.
double wholeRunS(int gpus)
{
    const Design design = buildDesign({.gpus = gpus, .leafSwitch = "sn5600", .tiers = 3}, shippedCatalog());
    return secondsOf([&] {
        const Cluster cluster = buildCluster(design);
        simulate(cluster, {});
        simulate(cluster,
                 {.collective = Collective::AllReduce, .routing = {Routing::Ecmp}, .algorithm = Algorithm::Ring});
    });
}

/// Our own cable list, with its 18 columns, to the design with its bill.
double importS()
{
    static const std::string list = [] {
        std::string text;
        writeLinks(buildCluster(buildDesign({.gpus = 165'376, .leafSwitch = "sn5600"}, shippedCatalog())),
                   [&](std::string_view piece) { text += piece; });
        return text;
    }();
    return secondsOf([] { buildCluster(importDesign({list}, {}, shippedCatalog())); });
}

/// From the open design to the figures of each, for a step of Llama 3 405B on 100,000 GB300s.
double optionsS()
{
    Design design = buildDesign({.gpus = 100'000, .system = "gb300-nvl72", .protocol = FabricProtocol::SpectrumX},
                                shippedCatalog());
    design.jobs = {{.model = loadModel("llama3-405b"), .gpus = 98'304, .batch = 12'288, .tensor = 8, .pipeline = 16}};
    const Cluster cluster = buildCluster(design);
    const std::vector variations{readVariation("protocol", "infiniband,spectrum-x"), readVariation("planes", "1,2"),
                                 readVariation("oversubscription", "1,4"), readVariation("optics", "dsp,lpo,cpo")};
    return secondsOf([&] {
        const Question question{
            cluster.fabric.design, basisOf(design, cluster, shippedCatalog()), {}, design.jobs.front().name};
        const auto rows = weighOptions(question, everyCombination(variations, shippedCatalog()), allShipped());
        if (!std::ranges::all_of(rows, &OptionRow::isPossible))
            throw std::logic_error("an option that is impossible takes no time");
    });
}

/// Between GPUs drawn at random. Uneven ones are of 1 MB to 1 GB.
double randomFlowsS(const std::string& preset, int count, Routing routing, bool areEqual)
{
    const auto cluster = presetCluster(preset);
    const std::size_t gpus = cluster->fabric.gpus.size();
    Random random(1);
    std::vector<Flow> flows(count);
    for (Flow& flow : flows)
        flow = {GpuId(random.below(gpus)), GpuId(random.below(gpus)), areEqual ? 1e6 : 1e6 + 999e6 * random.fraction()};
    return secondsOf([&] { simulateFlows(*cluster, flows, {.routing = {routing}}); });
}

double risksOfJobS(const std::string& preset)
{
    const auto cluster = presetCluster(preset);
    return secondsOf([&] { rankRisks(Trials(*cluster, TrainingJobs{cluster->design().jobs}), 0); });
}

/// As in the window, where the healthy run is at hand.
double firstRisksS(const std::string& preset)
{
    const auto cluster = presetCluster(preset);
    const Workload workload = TrainingJobs{cluster->design().jobs};
    const Run healthy = runWorkload(*cluster, workload);
    return secondsOf([&] { previewRisks(Trials(*cluster, workload, healthy)); });
}

/// The whole command, on GB300s.
double checkingS(int gpus)
{
    static const QTemporaryDir folder;
    const QString path = folder.filePath(QString::number(gpus) + ".fabric.json");
    if (!QFile::exists(path))
        saveDesign(buildDesign({.gpus = gpus, .system = "gb300-nvl72"}, shippedCatalog()), path);
    QProcess program;
    const double seconds = secondsOf([&] {
        program.start(FABRICSCAPE_PROGRAM, {"check", path});
        program.waitForFinished(-1);
    });
    if (program.exitStatus() != QProcess::NormalExit || program.exitCode() != 0)
        throw std::logic_error("a generated design fails its check");
    return seconds;
}

double handOverS()
{
    const auto cluster = presetCluster("h100-100k-rail");
    const QTemporaryDir parent;
    return secondsOf([&] { handOver(*cluster, {}, parent.filePath("hand-over")); });
}

} // namespace

void addModelMeasurements()
{
    const auto row = [](const std::string& work, const std::string& large, const std::string& huge,
                        const std::function<double(const std::string&)>& take) {
        for (const auto& size : bothSizes(large, huge))
            addMeasurement({work, size.first, size.second, [=] { return take(size.first); }});
    };
    row("Open: compile, cable, bill", "0.25 s", "2 s", [](const std::string& preset) {
        return secondsOf([&] { buildCluster(loadDesign(presetPrefix + qText(preset))); });
    });
    row("Ring all-reduce, sprayed", "50 ms", "0.7 s",
        [](const std::string& preset) { return simulationS(*presetCluster(preset), ring); });
    row("All-to-all, sprayed", "50 ms", "0.7 s",
        [](const std::string& preset) { return simulationS(*presetCluster(preset), {}); });
    row("Ring all-reduce, hashed", "100 ms", "1 s", [](const std::string& preset) {
        CollectiveWorkload hashed = ring;
        hashed.routing.routing = Routing::Ecmp;
        return simulationS(*presetCluster(preset), hashed);
    });
    row("A training step", "0.3 s", "3 s",
        [](const std::string& preset) { return trainingStepS(*presetCluster(preset)); });
    row("Fail a link, to new hot spots", "50 ms", "100 ms", hotSpotsS);
    row("The same, to both views ready to draw", "", "", [](const std::string& preset) { return failureS(preset, 1); });
    row("Move a row, to new totals", "100 ms", "1 s", rowMoveS);
    for (const auto& size : bothSizes("150 MB", "1 GiB"))
        addMeasurement({"Peak memory, command line", size.first, size.second, [=] { return peakBytes(size.first); }, 1,
                        formatBytes});
    addMeasurement({"Fill a site", "1 GW in 20 buildings", "3 s", [] { return fillingS(20); }});
    addMeasurement({"Time for ten times the site", "100 MW to 1 GW", "", [] { return fillingS(20) / fillingS(2); }, 5,
                    formatTimes});
    addMeasurement({"Import a cable list", "500,000 cables", "5 s", importS, 3});
    addMeasurement({"Hand over", "h100-100k-rail", "15 s", handOverS, 3});
    addMeasurement({"Weigh 24 options", "100,000 GPUs", "5 s", optionsS, 3});
    addMeasurement({"1,000 random failures", "h100-100k-rail", "1 s", [] { return failureS("h100-100k-rail", 1000); }});
    addMeasurement({"Rank the risks of an all-to-all", "h100-100k-rail", "10 s",
                    [] {
                        const auto built = presetCluster("h100-100k-rail");
                        return secondsOf([&] { rankRisks(Trials(*built, {})); });
                    },
                    1});
    addMeasurement({"Rank the risks of its job", "tpu-v4-pod", "5 s", [] { return risksOfJobS("tpu-v4-pod"); }, 1});
    addMeasurement({"Rank the risks of its job", "million", "30 s", [] { return risksOfJobS("million"); }, 1});
    addMeasurement({"Show the first of those risks", "million", "2 s", [] { return firstRisksS("million"); }, 3});
    addMeasurement({"Time to check ten times the GPUs", "500,000 to 5,000,000", "15 times",
                    [] { return checkingS(4'999'968) / checkingS(500'000); }, 5, formatTimes});
    addMeasurement({"10,000 uneven flows, sprayed", "llama3-roce", "5 s",
                    [] { return randomFlowsS("llama3-roce", 10'000, Routing::Spray, false); }, 3});
    addMeasurement({"100,000 uneven flows, hashed", "llama3-roce", "10 s",
                    [] { return randomFlowsS("llama3-roce", 100'000, Routing::Ecmp, false); }, 1});
    addMeasurement({"1,000,000 equal flows, sprayed", "superpod-h100", "10 s",
                    [] { return randomFlowsS("superpod-h100", 1'000'000, Routing::Spray, true); }, 1});
    addMeasurement({"Time for eight times the GPUs", "65,536 to 524,288", "12 times",
                    [] { return wholeRunS(524'288) / wholeRunS(65'536); }, 5, formatTimes});
}

} // namespace fabricscape
