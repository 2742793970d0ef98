#include "model/cabling/tray_fill.h"

#include "model/base/arithmetic.h"
#include "model/base/quantity.h"
#include "model/cabling/trunks.h"

#include <numbers>

namespace fabricscape {
namespace {

constexpr double circleM2(double diameterM)
{
    return std::numbers::pi / 4 * diameterM * diameterM;
}

constexpr double usualTrayCapacityM2 = 0.3 * 0.1 * 0.4;
constexpr double deepestCablesM = 0.15;
constexpr double conduitDiameterM = 0.125;
constexpr std::array trayWidthsM{0.3, 0.457, 0.61, 0.914};

constexpr double cordM2 = circleM2(0.003);
constexpr double copperCableM2 = circleM2(0.0095);
/// Cross-section per strand, from the midpoints of the published diameters of trunks of 864 and 1,728 strands.
constexpr double strandInHallTrunkM2 = circleM2(0.0202) / 864;
constexpr double strandInCampusTrunkM2 = circleM2(0.02455) / 1728;

double areaOfOneRunM2(LineKind kind, double widthM)
{
    return kind == LineKind::Duct ? circleM2(widthM) : widthM * deepestCablesM;
}

double looseCrossSectionM2(const Cable& cable)
{
    return isCopper(cable.kind) ? copperCableM2 : std::max(1, divideUp<int>(cable.strands, 8)) * cordM2;
}

/// The cross-section that one cable takes. In a trunk, that is its strands' share of the trunk.
double crossSectionM2(const Fabric& fabric, const Cabling& cabling, const Cable& cable)
{
    if (cable.patchPanels < 2)
        return looseCrossSectionM2(cable);
    const Bundle& bundle = cabling.bundles[cable.bundle];
    return cable.strands *
           (fabric.racks[bundle.a].hall == fabric.racks[bundle.b].hall ? strandInHallTrunkM2 : strandInCampusTrunkM2);
}

} // namespace

double capacityM2(const TrayLine& line)
{
    if (!line.size.isStated())
        return usualTrayCapacityM2;
    return line.size.runs * areaOfOneRunM2(line.kind, line.size.widthM) * (line.kind == LineKind::Duct ? 0.4 : 0.5);
}

TraySize sizeFor(LineKind kind, double cablesM2)
{
    constexpr double fillWhenNew = 0.25;
    const auto runsOf = [&](double widthM) {
        return std::max(1, static_cast<int>(std::ceil(cablesM2 / fillWhenNew / areaOfOneRunM2(kind, widthM))));
    };
    if (kind == LineKind::Duct)
        return {runsOf(conduitDiameterM), conduitDiameterM};
    const int runs = runsOf(trayWidthsM.back());
    return {runs, *std::ranges::find(trayWidthsM, runs, runsOf)};
}

std::string describeSize(LineKind kind, TraySize size)
{
    return fmt::format("{} of {} mm", counted(size.runs, kind == LineKind::Duct ? "conduit" : "tray"),
                       formatCount(size.widthM * 1000));
}

double crossSectionM2(const Fabric& fabric, const Cabling& cabling, std::span<const LinkId> links)
{
    double areaM2 = 0;
    for (const LinkId link : links)
        areaM2 += crossSectionM2(fabric, cabling, cabling.cables[link]);
    return areaM2;
}

IdVector<LineId, FullestPlace> findFullestPlaces(const Fabric& fabric, const Cabling& cabling)
{
    struct Areas {
        double asCordsM2 = 0;
        double inTrunksM2 = 0;
    };

    IdVector<BundleId, Areas> areas(cabling.bundles.size());
    for (const Cable& cable : cabling.cables) {
        areas[cable.bundle].asCordsM2 += looseCrossSectionM2(cable);
        areas[cable.bundle].inTrunksM2 += crossSectionM2(fabric, cabling, cable);
    }
    IdVector<StopId, double> changeM2(cabling.trays.stops.size(), 0);
    for (const BundleId bundle : cabling.bundles.ids()) {
        const std::span<const Leg> legs = cabling.legsOf(bundle);
        const auto [first, last] = legsOfTrunk(cabling, bundle, 2);
        for (std::size_t leg = 0; leg < legs.size(); ++leg) {
            const double areaM2 = leg >= first && leg < last ? areas[bundle].inTrunksM2 : areas[bundle].asCordsM2;
            changeM2[std::min(legs[leg].from, legs[leg].to)] += areaM2;
            changeM2[std::max(legs[leg].from, legs[leg].to)] -= areaM2;
        }
    }
    IdVector<LineId, FullestPlace> places(cabling.trays.lines.size());
    for (const LineId line : places.ids()) {
        double cablesM2 = 0;
        for (const SegmentId segment : cabling.trays.wholeOf(line).segments()) {
            cablesM2 += changeM2[segment];
            if (cablesM2 > places[line].cablesM2 + strandInCampusTrunkM2 / 2)
                places[line] = {segment, cablesM2, cablesM2 / capacityM2(cabling.trays.lines[line])};
        }
    }
    return places;
}

FullestPlace findFullestTray(const Fabric& fabric, const Cabling& cabling)
{
    const IdVector<LineId, FullestPlace> places = findFullestPlaces(fabric, cabling);
    return places.empty() ? FullestPlace() : std::ranges::max(places, {}, &FullestPlace::fill);
}

} // namespace fabricscape
