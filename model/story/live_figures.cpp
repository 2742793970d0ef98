#include "model/story/live_figures.h"

#include "model/base/progress.h"
#include "model/base/quantity.h"
#include "model/fabric/names.h"
#include "model/report/bill_words.h"
#include "model/report/failure_story.h"
#include "model/report/phase_words.h"
#include "model/report/plain_words.h"
#include "model/report/verdict.h"
#include "model/story/memory_need.h"
#include "model/story/money_story.h"

namespace fabricscape {
namespace {

using Known = std::optional<double>;

Known ifPositive(double value)
{
    return value > 0 && std::isfinite(value) ? Known(value) : std::nullopt;
}

Known percentOf(double part, double whole)
{
    return whole > 0 ? Known(100 * part / whole) : std::nullopt;
}

class FigureList {
public:
    FigureList(const Snapshot& snapshot, bool inPlainWords)
        : m_snapshot(snapshot), m_cluster(*snapshot.cluster), m_bill(m_cluster.bill),
          m_network(m_bill.network(m_bill.network(Network::Compute).exists() ? Network::Compute : Network::ScaleUp)),
          m_isPlain(inPlainWords)
    {
        addSize();
        addMoneyAndPower();
        addNetwork();
        addScaleUp();
        addTraffic();
        addTraining();
        addFailures();
    }

    std::vector<LiveFigure> take() { return std::move(m_figures); }

private:
    void words(const char* name, const std::string& meaning, std::string text)
    {
        m_figures.push_back({name, m_topic, meaning, std::move(text), {}, Unit::Count, false});
    }

    void number(const std::string& name, const std::string& meaning, Known value, Unit unit)
    {
        m_figures.push_back({name, m_topic, meaning, value ? formatIn(unit, *value) : "", value, unit});
    }

    void count(const char* name, const std::string& meaning, Known value, std::string_view noun,
               std::string_view plural = {})
    {
        m_figures.push_back({name, m_topic, meaning,
                             value ? withChipWords(m_cluster.fabric, counted(*value, noun, plural)) : "", value});
    }

    void money(const char* name, const std::string& meaning, double usd)
    {
        number(name, meaning, ifPositive(usd / 1e6), Unit::MillionUsd);
    }

    void addSize()
    {
        m_topic = "Size";
        words("name", "The design's name",
              m_bill.pricesAreHidden ? withoutPrices(m_cluster.design().name) : m_cluster.design().name);
        count("gpus", "GPUs", m_bill.gpus, "GPU");
        count("servers", "Servers", m_bill.servers, "server");
        count("racks", "Racks", m_bill.racks, "rack");
        count("halls", "Halls", m_cluster.design().halls.size(), "hall");
        words("fields", "The floor, in football fields", inFootballFields(m_cluster.design()));
        std::string phases = summarizePhases(m_cluster);
        phases.pop_back();
        words("phases", "What each build phase adds", phases);
    }

    void addMoneyAndPower()
    {
        m_topic = "Money and power";
        const bool hasServerPrices = m_bill.byCategory[indexOf(Category::Servers)].costUsd > 0;
        const Totals network = m_bill.networkTotals();
        money("cost", "Cost of the equipment", hasServerPrices ? m_bill.totals.costUsd : 0);
        money("total-cost", "Cost with buildings and energy", hasServerPrices ? tellMoney(m_cluster).total : 0);
        money("network-cost", "Cost of the network", network.costUsd);
        number("network-cost-share", "The network's share of the equipment's cost",
               percentOf(network.costUsd, hasServerPrices ? m_bill.totals.costUsd : 0), Unit::Percent);
        money("energy-cost", "Energy for a year", m_bill.energyUsdPerYear);
        count("years", "Years of ownership", m_cluster.design().assumptions.years, "year");
        number("power", "Power of the equipment", m_bill.totals.powerW / 1e3, Unit::Kilowatts);
        words("homes", "That power, in homes", inHomes(m_bill));
        number("network-power", "Power of the network", network.powerW / 1e3, Unit::Kilowatts);
        number("network-power-share", "The network's share of the power",
               percentOf(network.powerW, m_bill.totals.powerW), Unit::Percent);
        number("optics-power", "Power of the optics", m_bill.byCategory[indexOf(Category::Optics)].powerW / 1e3,
               Unit::Kilowatts);
        number("switch-power", "Power of the switches", m_bill.byCategory[indexOf(Category::Switches)].powerW / 1e3,
               Unit::Kilowatts);
    }

    void addNetwork()
    {
        m_topic = "Network";
        const auto switchesOfTier = [&](std::size_t tier) {
            return tier < m_network.switchesByTier.size() ? 1.0 * m_network.switchesByTier[tier] : 0;
        };
        const bool isThinned = m_network.isFullyWired && std::ranges::any_of(m_network.oversubscriptionByTier,
                                                                             [](double ratio) { return ratio > 1; });
        count("switches", "Switches", m_network.switches, "switch", "switches");
        if (!m_isPlain && m_network.switchesByTier.size() > 1)
            m_figures.back().text += fmt::format(" ({})", describeSwitches(m_network));
        count("leaves", "Switches of the first tier", switchesOfTier(0), "leaf", "leaves");
        count("spines", "Switches of the second tier", switchesOfTier(1), "spine");
        count("tiers", "Tiers of switches", m_network.switchesByTier.size(), "tier");
        count("links", "Links", m_bill.sum(&NetworkBill::links), m_isPlain ? "cable" : "link");
        words("oversubscription", "How much its top is thinned",
              m_isPlain ? describeWidthPlainly(m_network)
                        : (isThinned ? "thinned by " : "") + describeOversubscription(m_network));
        count("optics", "Transceivers", m_bill.sum(&NetworkBill::transceivers),
              m_isPlain ? "laser module" : "transceiver");
        count("optical-cables", "Cables with built-in optics",
              ifPositive(m_bill.sum(&NetworkBill::activeOpticalCables)), "cable");
        number("fiber", "Length of fiber", m_bill.sum(&NetworkBill::fiberKm), Unit::Kilometers);
        number("copper-share", "Share of links on copper", percentOf(m_network.copperLinks, m_network.links),
               Unit::Percent);
    }

    void addScaleUp()
    {
        m_topic = "Scale-up";
        const ScaleUpBill& up = m_bill.scaleUp;
        count("domain", "GPUs that work as one", up.largestDomainGpus, "GPU");
        number("scale-up-speed", "A GPU's speed inside its domain", up.gbsPerGpu, Unit::Gbs);
        number("scale-out-speed", "A GPU's speed to the rest", ifPositive(up.scaleOutGbsPerGpu), Unit::Gbs);
        number("speed-gap", "Scale-up speed over scale-out speed",
               ifPositive(up.scaleOutGbsPerGpu > 0 ? up.gbsPerGpu / up.scaleOutGbsPerGpu : 0), Unit::Times);
        number("gpu-memory", "A GPU's memory",
               m_bill.gpus > 0 ? Known(m_cluster.fabric.systemOf(GpuId(0)).memoryGb) : std::nullopt, Unit::Gigabytes);
    }

    void addTraffic()
    {
        m_topic = "Traffic";
        const Run& run = *m_snapshot.run;
        const RoutingOptions routing = optionsOf(m_snapshot.workload()).routing;
        const std::string verdict = describeVerdict(m_snapshot, m_isPlain);
        words("verdict", "What the traffic and failures come to", m_isPlain ? plainly(verdict) : verdict);
        number("time", "Time of a step or collective", run.timeS, Unit::Seconds);
        words("routing", "Sprayed or hashed",
              routing.routing == Routing::Spray ? "sprayed"
              : routing.queuePairs == 1         ? "hashed"
                                                : "hashed as " + counted(routing.queuePairs, "flow"));
        number("scale-up-bytes", "Traffic on scale-up", run.scaleUpBytes / 1e9, Unit::Gigabytes);
        number("scale-out-bytes", "Traffic on the network", run.scaleOutBytes / 1e9, Unit::Gigabytes);
        number("scale-out-share", "Share of traffic on the network",
               percentOf(run.scaleOutBytes, run.scaleUpBytes + run.scaleOutBytes), Unit::Percent);
    }

    void addTraining()
    {
        m_topic = "Training";
        const std::optional<Job>& job = m_snapshot.run->job;
        const Step* step = m_snapshot.run->step();
        const double stepS = step ? step->stepS.value_or(0) : 0;
        const MemoryNeed need = step ? memoryNeedOf(*job, m_cluster.fabric.systemOf(GpuId(0))) : MemoryNeed();
        const double days = step ? costOfRun(m_cluster, *job, *step).value_or(RunCost()).days : 0;
        const double waitingShare = stepS > 0 ? step->exposedS / stepS : 0;
        words("layout", "How the model is split", step ? describeLayout(*job, step->gpus) : "");
        words("parameters", "The model's parameters", step ? formatShort(need.parameters / 1e9) + " billion" : "");
        number("training-memory", "Memory that training the model takes", ifPositive(need.bytes() / 1e9),
               Unit::Gigabytes);
        count("gpus-to-hold", "GPUs that it takes to hold the model", ifPositive(need.gpusToHold()), "GPU");
        number("memory-per-gpu", "Memory used in each GPU", ifPositive(step ? step->work.memoryBytes / 1e9 : 0),
               Unit::Gigabytes);
        number("mfu", "Share of peak speed", percentOf(step ? step->mfu : 0, stepS > 0 ? 1 : 0), Unit::Percent);
        number("waiting-share", "Share of a step spent waiting for data", percentOf(waitingShare * stepS, stepS),
               Unit::Percent);
        money("waiting-cost", "Worth of a year's waiting for data",
              step ? waitingShare * step->gpus * m_bill.usdPerGpuHour.value_or(0) * 24 * 365 : 0);
        number("bubble-share", "Share lost to the pipeline's bubble", percentOf(step ? step->bubbleS : 0, stepS),
               Unit::Percent);
        number("run-time", "Time of the whole run", ifPositive(days), Unit::Days);
        number("one-gpu-time", "Time of the run on one GPU", ifPositive(step ? days * step->gpus : 0), Unit::Days);
        for (const Axis axis : allOf<Axis>()) {
            const Phase phase = step ? step->phases[indexOf(axis)] : Phase();
            const std::string name = lowercase(titleOf(axis));
            const double outBytes = phase.traffic ? phase.traffic->scaleOutBytes : 0;
            number(name + "-bytes", fmt::format("{} traffic of a GPU in a step", titleOf(axis)),
                   step ? Known(phase.bytesPerGpu / 1e9) : std::nullopt, Unit::Gigabytes);
            number(name + "-wait", fmt::format("Wait for {} traffic in a step", name),
                   stepS > 0 ? Known(phase.exposedS) : std::nullopt, Unit::Seconds);
            number(name + "-on-network", fmt::format("Share of {} traffic on the network", name),
                   percentOf(outBytes, phase.traffic ? outBytes + phase.traffic->scaleUpBytes : 0), Unit::Percent);
        }
    }

    void addFailures()
    {
        m_topic = "Failures";
        const Uptime& uptime = *m_snapshot.uptime;
        const std::vector<Failure>& failures = *m_snapshot.failures;
        const std::string what = failures.empty() ? "" : describePlainly(m_cluster, failures.back().names.front());
        words("failure", "What has failed", m_isPlain ? plainly(what) : what);
        number("slowdown", "How much longer the work takes",
               m_snapshot.run->timeS ? Known(100 * m_snapshot.impact->slowdown) : std::nullopt, Unit::Percent);
        count("cut-off-gpus", "GPUs that are cut off", m_snapshot.run->cutOffGpus, "GPU");
        count("waiting-gpus", "GPUs that stop or slow down",
              m_snapshot.impact->status == Status::Ok ? 0 : m_snapshot.run->gpus, "GPU");
        number("interruptions", "Time between interruptions", ifPositive(uptime.betweenInterruptionsS / 3600),
               Unit::Hours);
        words("recovery", "What the job does then",
              std::string(namesInOrder("starts again from its last saved copy",
                                       "copies what was lost from other chips and goes on",
                                       "goes on without the broken part")[indexOf(uptime.recovery)]));
        number("goodput", "Share of time left for useful work",
               percentOf(uptime.goodput().value_or(0), uptime.goodput() ? 1 : 0), Unit::Percent);
        money("interruption-cost", "Worth of a year's time lost to interruptions",
              (1 - uptime.goodput().value_or(1)) * m_bill.gpus * m_bill.usdPerGpuHour.value_or(0) * 24 * 365);
    }

    const Snapshot& m_snapshot;
    const Cluster& m_cluster;
    const Bill& m_bill;
    const NetworkBill& m_network;
    bool m_isPlain;
    std::string_view m_topic;
    std::vector<LiveFigure> m_figures;
};

} // namespace

std::string_view symbolOf(Unit unit)
{
    return namesInOrder("", "times", "%", "GB", "GB/s", "s", "hours", "days", "kW", "km",
                        "million dollars")[indexOf(unit)];
}

std::string formatIn(Unit unit, double value)
{
    switch (unit) {
    case Unit::Count: return formatCount(value);
    case Unit::Percent: return formatPercent(value / 100);
    case Unit::Gigabytes: return formatBytes(value * 1e9);
    case Unit::Seconds: return formatSeconds(value);
    case Unit::Hours: return formatDuration(value * 3600);
    case Unit::Days: return formatDuration(value * secondsPerDay);
    case Unit::Kilowatts: return formatPower(value * 1e3);
    case Unit::Kilometers: return formatLength(value * 1e3);
    case Unit::MillionUsd: return formatMoney(value * 1e6);
    case Unit::Times:
    case Unit::Gbs: break;
    }
    return fmt::format("{} {}", formatShort(value), symbolOf(unit));
}

std::vector<LiveFigure> liveFigures(const Snapshot& snapshot, bool inPlainWords)
{
    return FigureList(snapshot, inPlainWords).take();
}

const std::vector<LiveFigure>& knownFigures()
{
    static const std::vector<LiveFigure> figures = [] {
        const Progress::Scope uncancelled(nullptr);
        return liveFigures(
            analyze({.design = std::make_shared<const Design>(), .workload = CollectiveWorkload(), .withUptime = true}),
            false);
    }();
    return figures;
}

} // namespace fabricscape
