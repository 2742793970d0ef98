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
    float strands = 1; ///< The most in any segment, counting hidden layers, so that hiding one widens no others.
    float rackPowerW = 1;
    Box bounds{0, 0, 36, 24}; ///< Of everything drawn.

    FloorScale united(const FloorScale& other) const
    {
        return {std::max(strands, other.strands), std::max(rackPowerW, other.rackPowerW), bounds.united(other.bounds)};
    }
};

/// Where a pin or mark moves to, once racks show their devices. Without a device, it stays.
struct Anchor {
    DeviceId device;
    LinkId link; ///< Its port on that device, if it is about one.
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
        bool isCutOff = false; ///< Or wholly dead.
        /// Where its first GPU is among the job's stages or copies, from 0 to 1. It is negative outside the job.
        float placeInJob = -1;
        LinkSummary direct; ///< Its links that reach no tray.
        LinkSummary drop;   ///< Between it and its tray.
    };

    struct Label {
        std::string text;
        Box bounds;  ///< Of the racks that it names.
        int pod = 0; ///< 0 if it names something else.
    };

    struct HallCaption {
        std::string text;     ///< Its racks and power, or the size of an empty one.
        double topM = 0;      ///< Of the hall with the power feeds along its north wall.
        bool isLater = false; ///< A later phase builds its first rack.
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
    std::vector<RackId> firstRackOfRow; ///< By row of the design.
    std::vector<Box> rowBounds;
    std::vector<Box> laterBounds; ///< Of the rows and the plant that later phases build.
    std::vector<Role> topRoles;   ///< By rack type: Server for a rack with servers, or else its highest tier.
    std::vector<std::pair<RackId, RackId>> unrouted; ///< A few of the bundles that no tray carries.
    Grouped<TrayInRack> switchTrays;
    std::vector<Label> labels;
    std::vector<HallCaption> hallCaptions;
    std::vector<FailureMark> failures;
    FailureStory story;
    std::optional<Collision> collision; ///< Only while nothing has failed.
    std::vector<CardPlace> cardPlaces;  ///< For each beat of the story, or for the collision.
    std::optional<Bottleneck> bottleneck;
    int rails = 0;
    int coloredStages = 0; ///< Racks are colored by so many stages of a job, or at 1 by its copies; 0 if they are not.
    std::vector<Pin> pins;
    std::vector<std::pair<LinkId, Status>> flaggedLinks; ///< Some of those that the findings are about.
    std::optional<Box> field;                            ///< A football field, next to the rest.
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
