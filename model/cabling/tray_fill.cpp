#include "model/cabling/tray_fill.h"

#include "model/base/arithmetic.h"

namespace fabricscape {

double trayFillOf(const Cabling& cabling, std::span<const LinkId> links)
{
    constexpr double fiberCordsPerTray = 1700;
    constexpr double copperCablesPerTray = 170;
    double fill = 0;
    for (const LinkId link : links)
        fill += isCopper(cabling.cables[link].kind)
                    ? 1 / copperCablesPerTray
                    : std::max(1, divideUp<int>(cabling.cables[link].strands, 8)) / fiberCordsPerTray;
    return fill;
}

FullestTray findFullestTray(const Cabling& cabling)
{
    IdVector<StopId, double> change(cabling.trays.stops.size(), 0);
    for (const BundleId bundle : cabling.bundles.ids()) {
        const double fill = trayFillOf(cabling, cabling.linksOf(bundle));
        for (const Leg& leg : cabling.legsOf(bundle)) {
            change[std::min(leg.from, leg.to)] += fill;
            change[std::max(leg.from, leg.to)] -= fill;
        }
    }
    FullestTray fullest;
    double fill = 0;
    for (const SegmentId segment : change.ids()) {
        fill += change[segment];
        if (fill > fullest.fill + 1e-6)
            fullest = {segment, fill};
    }
    return fullest;
}

} // namespace fabricscape
