#include "app/cli/output.h"
#include "app/cli/traffic_flags.h"
#include "model/exchange/flow_tables.h"
#include "model/exchange/link_tables.h"
#include "model/fabric/names.h"
#include "model/report/verdict.h"
#include "widgets/files/design_files.h"

#include <QElapsedTimer>

#include <future>

namespace fabricscape {
namespace {

FlowTable readFlowFile(const QString& path)
{
    const std::string csv = readInputFile(path).content;
    return within(path.toStdString(), [&] { return readFlowTable(csv); });
}

class SimulateCommand : public Command {
public:
    void declare(Flags& flags) override
    {
        flags.design(m_source);
        m_flags.declareCollective(flags);
        m_flags.declareRouting(flags);
        m_flags.declareFailures(flags);
        flags.input("--flows", "Independent transfers in place of a collective: CSV with source, destination and bytes",
                    m_flows);
        flags.output("--finish-times", "With --flows and --routing ecmp, write when each ends and its path, as CSV",
                     "csv", m_finishTimes);
        flags.output("--loads", "Write the bytes on each loaded direction of each link, as CSV", "csv", m_loads);
        flags.flag("--timing", "Add how long each stage took", m_timing);
        flags.json(m_json);
    }

    int run() override
    {
        constexpr std::size_t hotSpotsShown = 10;

        const bool isListed = !m_flows.isEmpty();
        if (isListed ? m_flags.collective.has_value() : !m_flags.collective || !m_flags.bytes)
            refuse("give either --collective and --bytes, or --flows");

        QElapsedTimer clock;
        clock.start();
        // A long list takes about as long to read as its design takes to build.
        std::future<FlowTable> flowTable =
            isListed ? std::async(std::launch::async, readFlowFile, m_flows) : std::future<FlowTable>();
        const Snapshot built = m_flags.build(m_source);
        const Fabric& fabric = built.cluster->fabric;
        const double compileS = clock.nsecsElapsed() / 1e9;
        CollectiveWorkload workload = m_flags.workloadOn(built.design());
        if (isListed) // The design's queue pairs are a setting of its collectives. A listed flow is one connection.
            workload.routing.queuePairs = m_flags.queuePairs.value_or(1);
        if (!m_finishTimes.isEmpty() && (!isListed || workload.routing.routing != Routing::Ecmp))
            refuse("--finish-times needs --flows and --routing ecmp, since a sprayed flow has no one path");
        warnOfErrors(*built.cluster);

        AnalysisRequest request = built.request;
        request.workload = workload;
        request.failures = m_flags.failuresOn(*built.cluster);
        CollectiveWorkload measured = workload; // What the bandwidths are worked out from.
        const auto flows = std::make_shared<std::vector<Flow>>();
        if (isListed) {
            FlowTable table = flowTable.get();
            *flows = within(m_flows.toStdString(), [&] { return flowsOn(fabric, std::move(table)); });
            request.workload = ListedFlows{flows, workload.options()};
            measured = {Collective::Permutation, std::transform_reduce(flows->begin(), flows->end(), 0.0, std::plus(),
                                                                       std::mem_fn(&Flow::bytes))};
        }
        Snapshot snapshot;
        withProgress("routing", [&] { snapshot = analyze(request, built); });
        const Damage& damage = *snapshot.damage;
        const Traffic& healthy = *snapshot.healthy->phases.front().traffic;
        const Traffic& traffic = *snapshot.impact->traffic;
        const double shareS = isListed ? snapshot.run->flows->shareSeconds : 0;
        const double routeS = clock.nsecsElapsed() / 1e9 - compileS - shareS;
        const std::vector<HotSpot>& allSpots = snapshot.impact->hotSpots.hottest;
        const std::span hottest = std::span(allSpots).first(std::min(hotSpotsShown, allSpots.size()));

        std::vector<FileToWrite> files;
        if (!m_finishTimes.isEmpty())
            files.push_back({m_finishTimes,
                             [&](const Sink& sink) { writeFinishTimes(fabric, *flows, *snapshot.run->flows, sink); }});
        if (!m_loads.isEmpty())
            files.push_back({m_loads, [&](const Sink& sink) { writeLoads(fabric, traffic, sink); }});
        writeFiles(files);

        Json json = jsonOfVerdict(snapshot);
        json.update(
            {{"gpus", traffic.ranks},
             {"spare_gpus", traffic.spares.size()},
             {"nearest_good_gpus", healthy.onWholeDomains ? Json(healthy.onWholeDomains->gpus) : Json()},
             {"nearest_good_time_s", healthy.onWholeDomains ? Json(healthy.onWholeDomains->timeS) : Json()},
             {"routing", nameOf(workload.routing.routing)},
             {"algorithm", nameOf(traffic.algorithm)},
             {"mean_flow_gbs", traffic.throughput.meanGbs > 0 ? Json(traffic.throughput.meanGbs) : Json()},
             {"slowest_flow_gbs", traffic.throughput.meanGbs > 0 ? Json(traffic.throughput.slowestGbs) : Json()},
             {"loads_are_expected", traffic.isExpectation},
             {"time_s", orNull(traffic.timeS)},
             {"healthy_time_s", orNull(healthy.timeS)},
             {"algbw_gbs", algorithmBandwidthGbs(measured, traffic)},
             {"busbw_gbs", busBandwidthGbs(measured, traffic)},
             {"scale_up_bytes", traffic.scaleUpBytes},
             {"scale_out_bytes", traffic.scaleOutBytes},
             {"cut_off_gpus", traffic.cutOff.size()},
             {"hot_spots", Json::array()}});
        Table hotSpots{{damage.empty() ? "Busiest links" : "Hot spots", "To", "Load", damage.empty() ? "" : "Before"}};
        for (const HotSpot& spot : hottest) {
            json["hot_spots"].push_back(
                {{"link", linkName(fabric, spot.link)},
                 {"utilization", static_cast<double>(std::llround(spot.utilization * 1e7)) / 1e7},
                 {"healthy_utilization", static_cast<double>(std::llround(spot.before * 1e7)) / 1e7}});
            hotSpots.push_back({linkName(fabric, spot.link), deviceName(fabric, fabric.links[spot.link].b),
                                formatPercent(spot.utilization), damage.empty() ? "" : formatPercent(spot.before)});
        }
        if (m_timing)
            json["timing_s"] = {{"compile", compileS}, {"route", routeS}, {"share", shareS}};
        if (m_json) {
            printJson(json);
            return exitAnswer;
        }
        printLine(describeVerdict(snapshot));
        if (traffic.timeS) {
            printLine();
            printTable({{"Time", fmt::format("{} ({})", formatSeconds(*traffic.timeS), nameOf(traffic.algorithm))},
                        {"Bandwidth", fmt::format("{} GB/s algorithm, {} GB/s bus",
                                                  formatShort(algorithmBandwidthGbs(measured, traffic)),
                                                  formatShort(busBandwidthGbs(measured, traffic)))},
                        {"Bytes", fmt::format("{} over scale-up, {} over scale-out", formatBytes(traffic.scaleUpBytes),
                                              formatBytes(traffic.scaleOutBytes))}},
                       "ll");
        }
        if (!hottest.empty()) {
            printLine();
            printTable(hotSpots, "llrr");
        }
        if (m_timing)
            printLine(fmt::format("Compiled in {}, routed in {}.", formatSeconds(compileS), formatSeconds(routeS)));
        return exitAnswer;
    }

private:
    QString m_source;
    TrafficFlags m_flags;
    QString m_flows;
    QString m_finishTimes;
    QString m_loads;
    bool m_timing = false;
    bool m_json = false;
};

} // namespace

std::unique_ptr<Command> makeSimulateCommand()
{
    return std::make_unique<SimulateCommand>();
}

} // namespace fabricscape
