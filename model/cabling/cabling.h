#pragma once

#include "model/cabling/tray_network.h"
#include "model/fabric/fabric.h"

namespace fabricscape {

using BundleId = Id<struct Bundle>;

constexpr double cableSecondsPerMeter = 4.9e-9;

enum class RunKind : std::uint8_t {
    Direct, ///< Within a rack, or to the next one.
    Trays,
    Unrouted, ///< No tray joins the racks; the length is that of a straight run along the floor's axes.
};

/// The links of one layer between two racks that may use the same trays. They share a route.
struct Bundle {
    RackId a;
    RackId b;
    std::uint8_t layer = 0;
    RunKind run = RunKind::Direct;
    /// The plane whose trays the bundle follows. Planes that may use exactly the same trays are represented by the
    /// first of them. It is `mixed` for links that may use any tray.
    std::uint8_t routedAsPlane = mixed;
    int floorMm = 0; ///< The horizontal length, without rises and slack.
};

/// Index among the design's media or cords; a catalog has at most 200 of each.
using SmallIndex = std::uint8_t;
constexpr SmallIndex noPart = 255;

/// Whether a link's medium gets its signal to the far end.
enum class Reach : std::uint8_t {
    Reaches,
    CoherentForLoss, ///< It reaches, but only coherent modules overcome the loss of its joints.
    NoMedium,        ///< No medium that is allowed fits its cages.
    TooFar,
    TooLossy, ///< It is within its medium's rated length, but over the loss budget.
};

/// How one link is cabled.
struct Cable {
    BundleId bundle;
    int routeMm = 0; ///< The whole run, with slack.
    /// The length as bought. Links that share a cable with fixed ends all have the length of the longest.
    int boughtMm = 0;
    MediumKind kind = MediumKind::PassiveCopper;
    std::uint8_t strands = 0;
    SmallIndex cord = noPart;
    std::uint8_t patchPanels : 4 = 0;
    Reach reach : 3 = Reach::NoMedium;
    /// Whether the link carries traffic. It is false if no medium reaches, unless that verdict rests on a guess, since
    /// an imported cable is known to work.
    bool carries : 1 = false;

    bool reaches() const { return reach == Reach::Reaches || reach == Reach::CoherentForLoss; }
};

struct Cabling {
    TrayNetwork trays;
    IdVector<BundleId, Bundle> bundles;
    Grouped<Leg> legs; ///< By bundle, from its rack `a` to its rack `b`.
    Grouped<LinkId> linksByBundle;
    IdVector<LinkId, Cable> cables;
    /// What is bought for each cage. A cable with fixed ends is entered at one end only.
    IdVector<CageId, SmallIndex> cageMedia;
    /// Empty unless some link has a stated delay; 0 for links without one.
    IdVector<LinkId, float> statedDelaysS;
    bool allCarry = true;
    std::vector<Problem> problems;

    std::span<const Leg> legsOf(BundleId bundle) const { return legs[bundle.index()]; }

    std::span<const LinkId> linksOf(BundleId bundle) const { return linksByBundle[bundle.index()]; }

    bool carries(LinkId link) const { return allCarry || cables[link].carries; }

    double routeM(LinkId link) const { return cables[link].routeMm / 1000.0; }

    double boughtM(LinkId link) const { return cables[link].boughtMm / 1000.0; }

    bool hasStatedDelay(LinkId link) const { return !statedDelaysS.empty() && statedDelaysS[link] > 0; }

    /// The time that a signal takes from end to end.
    double delayS(LinkId link) const
    {
        return hasStatedDelay(link) ? statedDelaysS[link] : cables[link].routeMm * (cableSecondsPerMeter / 1000);
    }

    /// Links with different values here never share a trunk.
    std::uint8_t routedAsPlane(LinkId link) const { return bundles[cables[link].bundle].routedAsPlane; }

    /// The bundles that run through any part of a stretch of tray.
    std::vector<BundleId> bundlesThrough(Leg stretch) const;
};

/// Returns the shortest stocked length that covers a run. A run longer than all of them is rounded up to a whole meter.
double boughtLengthM(double routeM, const Assumptions& assumptions);
/// Routes every link, and chooses the cheapest medium that reaches for each connected set of cages.
Cabling cable(const Fabric& fabric);

} // namespace fabricscape
