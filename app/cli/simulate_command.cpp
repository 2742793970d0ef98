#include "app/cli/output.h"
#include "app/cli/traffic_flags.h"
#include "model/exchange/link_tables.h"
#include "model/fabric/names.h"
#include "model/reliability/impact.h"
#include "widgets/document/files.h"

#include <QElapsedTimer>

#include <fmt/format.h>

namespace fabricscape {
namespace {

class SimulateCommand : public Command {
public:
    void declare(Flags& flags) override
    {
        flags.design(m_source);
        m_flags.declare(flags, Flags::Required);
        flags.path("--loads", "Write the bytes on each loaded direction of each link, as CSV", m_loads);
        flags.flag("--timing", "Add how long each stage took", m_timing);
        flags.json(m_json);
    }

    int run() override
    {
        constexpr std::size_t hotSpotsShown = 10;
        const Workload& workload = m_flags.workload;
        QElapsedTimer clock;
        clock.start();
        const Cluster cluster = buildCluster(loadDesign(m_source));
        const Fabric& fabric = cluster.fabric;
        const double compileS = clock.nsecsElapsed() / 1e9;
        const Damage damage = damageFrom(cluster, m_flags.failures, m_flags.randomFailures, m_flags.seed);
        const Traffic healthy = simulate(fabric, workload);
        const std::optional<Traffic> damaged =
            damage.empty() ? std::nullopt : std::optional(simulate(fabric, workload, damage));
        const Traffic& traffic = damaged ? *damaged : healthy;
        const double routeS = clock.nsecsElapsed() / 1e9 - compileS;
        const Impact impact = assessImpact(fabric, workload, damage, healthy, traffic, hotSpotsShown);
        if (!m_loads.isEmpty())
            writeFile(m_loads, [&](const Sink& sink) { writeLoads(fabric, traffic, sink); });

        Json json{{"status", nameOf(impact.status)},
                  {"summary", impact.sentence},
                  {"gpus", traffic.ranks},
                  {"loads_are_expected", traffic.isExpectation},
                  {"time_s", orNull(traffic.timeS)},
                  {"healthy_time_s", orNull(healthy.timeS)},
                  {"algbw_gbs", algorithmBandwidthGbs(workload, traffic)},
                  {"busbw_gbs", busBandwidthGbs(workload, traffic)},
                  {"scale_up_bytes", traffic.scaleUpBytes},
                  {"scale_out_bytes", traffic.scaleOutBytes},
                  {"cut_off_gpus", traffic.cutOff.size()},
                  {"hot_spots", Json::array()}};
        Table hotSpots{{damage.empty() ? "Busiest links" : "Hot spots", "To", "Load", damage.empty() ? "" : "Before"}};
        for (const HotSpot& spot : impact.hotSpots) {
            json["hot_spots"].push_back(
                {{"link", linkName(fabric, spot.link)},
                 {"utilization", static_cast<double>(std::llround(spot.utilization * 1e7)) / 1e7},
                 {"healthy_utilization", static_cast<double>(std::llround(spot.before * 1e7)) / 1e7}});
            hotSpots.push_back({linkName(fabric, spot.link), deviceName(fabric, fabric.links[spot.link].b),
                                formatPercent(spot.utilization), damage.empty() ? "" : formatPercent(spot.before)});
        }
        if (m_timing)
            json["timing_s"] = {{"compile", compileS}, {"route", routeS}, {"share", 0}};
        if (m_json) {
            printJson(json);
            return exitAnswer;
        }
        printLine(impact.sentence);
        if (traffic.timeS) {
            printLine();
            printTable({{"Time", formatSeconds(*traffic.timeS)},
                        {"Bandwidth", fmt::format("{} GB/s algorithm, {} GB/s bus",
                                                  formatShort(algorithmBandwidthGbs(workload, traffic)),
                                                  formatShort(busBandwidthGbs(workload, traffic)))},
                        {"Bytes", fmt::format("{} over scale-up, {} over scale-out", formatBytes(traffic.scaleUpBytes),
                                              formatBytes(traffic.scaleOutBytes))}},
                       "ll");
        }
        if (!impact.hotSpots.empty()) {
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
