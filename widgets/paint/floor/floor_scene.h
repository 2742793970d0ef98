#pragma once

#include "model/analysis/item.h"
#include "model/reliability/impact.h"
#include "widgets/paint/link_summary.h"

#include "model/fabric/assemblies.h"
#include "model/report/failure_story.h"
#include "model/traffic/collision.h"
#include "widgets/paint/domain_marks.h"
#include <QImage>

namespace fabricscape {

/// What a floor's widths, colors and extent are measured against. Two designs side by side share the larger.
struct FloorScale {
    /// The most strands in any segment. Hidden layers count, so that hiding one does not widen the others.
    float strands = 1;
    float rackPowerW = 1;
    Box bounds{0, 0, 36, 24}; ///< The bounds of everything drawn.

    FloorScale united(const FloorScale& other) const
    {
        return {std::max(strands, other.strands), std::max(rackPowerW, other.rackPowerW), bounds.united(other.bounds)};
    }
};

/// The device that a pin or mark moves to once racks show their devices. If it is invalid, the pin stays where it is.
struct Anchor {
    DeviceId device;
    LinkId link; ///< If valid, the pin goes to this link's port on the device.
};

/// A place on the floor with a few words, at the same size at any zoom.
struct Pin {
    Point place;
    std::string text;
    std::optional<Status> status; ///< Empty for a callout.
    Anchor anchor;
};

/// A snapshot summed for the floor, so that painting never visits single links until it is zoomed in on them.
struct FloorScene {
    struct RackState {
        DomainSpan domains;
        bool isCutOff = false; ///< A failure has cut off one of its GPUs, or killed all of its devices.
        /// Where its first GPU is among the job's stages or copies, from 0 to 1. It is negative outside the job.
        float placeInJob = -1;
        LinkSummary direct; ///< The rack's links that use no tray.
        LinkSummary drop;   ///< The rack's links that run up to its tray.
    };

    struct Label {
        std::string text;
        Box bounds;  ///< The bounds of the racks that it names.
        int pod = 0; ///< The pod that it names, or 0 if it names something else.
    };

    struct HallCaption {
        std::string text;     ///< The hall's rack count and power, or its size if it is empty.
        double topM = 0;      ///< The y of the hall's north edge, including any power feeds along that wall.
        bool isLater = false; ///< Whether the hall stays empty until a later build phase.
    };

    struct FailureMark {
        Failure failure;
        Item item;
        Point place;
        Anchor anchor;
    };

    /// What a card points at.
    struct CardPlace {
        std::string target;
        std::optional<Pin> pin; ///< Empty if it has no place on the floor.
    };

    /// A link of the tier that was given less capacity than the one below it.
    struct Bottleneck {
        LinkId link;
        std::string text;
    };

    Box planBounds;
    IdVector<BundleId, LinkSummary> bundles;
    IdVector<SegmentId, LinkSummary> segments;
    IdVector<RackId, RackState> racks;
    std::vector<RackId> firstRackOfRow; ///< Indexed by the design's rows, as `rowBounds` is.
    std::vector<Box> rowBounds;
    std::vector<Box> laterBounds; ///< The bounds of the rows and the plant that later phases build.
    std::vector<Role> topRoles;   ///< By rack type: Server for a rack with servers, or else its highest tier.
    std::vector<std::pair<RackId, RackId>> unrouted; ///< The end racks of a few of the bundles that no tray carries.
    Grouped<TrayInRack> switchTrays;
    std::vector<Label> labels;
    std::vector<HallCaption> hallCaptions;
    std::vector<FailureMark> failures;
    FailureStory story;
    std::optional<Collision> collision; ///< The worst hash collision. Set only while nothing has failed.
    std::vector<CardPlace> cardPlaces;  ///< One for each beat of the story, or one for the collision.
    std::optional<Bottleneck> bottleneck;
    int rails = 0;
    /// The number of pipeline stages that racks are colored by. At 1 they are colored by copy of the model, and at 0
    /// not by job at all.
    int coloredStages = 0;
    std::vector<Pin> pins;
    std::vector<std::pair<LinkId, Status>> flaggedLinks; ///< Some of the links that wiring findings refer to.
    std::optional<Box> field;                            ///< A football field, drawn beside the site for scale.
    FloorScale scale;

    /// Whether the racks are not all in one stage or copy of the job.
    bool variesInJob(IdRange<RackId> row) const
    {
        for (const RackId rack : row)
            if (racks[rack].placeInJob != racks[*row.begin()].placeInJob)
                return true;
        return false;
    }
};

FloorScene buildFloorScene(const ShownSnapshot& snapshot);

} // namespace fabricscape
