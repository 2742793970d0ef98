#include "model/compare/sweep.h"

#include "model/base/progress.h"
#include "model/compare/comparison.h"

#include <algorithm>
#include <utility>

namespace fabricscape {

std::vector<SweepPoint> sweep(const Design& design, const Variant& from, std::span<const Knob> knobs,
                              const Workload& workload, const std::optional<Job>& job, const Catalog& shipped)
{
    std::vector<SweepPoint> points{{from}};
    for (const Knob knob : knobs) {
        for (const SweepPoint& coarse : std::exchange(points, {})) {
            for (const double value : settingsOf(knob, from, design.parts.withDevicesOf(shipped))) {
                SweepPoint& point = points.emplace_back(coarse);
                point.variant.turn(knob, value);
                point.title += (point.title.empty() ? "" : ", ") + describeSetting(knob, value);
            }
        }
    }
    inParallel(points.size(), [&](std::size_t index) {
        SweepPoint& point = points[index];
        Workload routed = workload;
        routed.routing.routing = point.variant.routing;
        try {
            Cluster cluster = buildCluster(redrawn(design, point.variant.recipe, shipped));
            requireSound(cluster);
            const Contender contender = runContender(std::move(cluster), routed, job);
            std::tie(point.totals, point.network, point.timeS) = std::tuple(
                contender.cluster->bill.totals, contender.cluster->bill.networkTotals(), contender.timeS.value_or(0));
        } catch (const InputError&) {
            point.timeS = 0;
        }
    });
    std::erase_if(points, [](const SweepPoint& point) { return point.timeS == 0; });
    return points;
}

std::vector<bool> bestTradeoffs(std::span<const std::pair<double, double>> points)
{
    // Differences too small to see on a chart do not make a point worth having.
    constexpr double same = 1.0005;
    std::vector<bool> best;
    for (const auto& own : points)
        best.push_back(std::ranges::none_of(points, [&](const auto& other) {
            return other.first <= own.first && other.second <= own.second * same &&
                   (other.first < own.first || other.second * same < own.second);
        }));
    return best;
}

} // namespace fabricscape
