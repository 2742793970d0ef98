#pragma once

#include "model/bill/cluster.h"
#include "model/fabric/scale_up_names.h"
#include "model/traffic/simulation.h"

namespace fabricscape {

/// A Place is a row, pod or hall as something that fails. Plant is coolant units or feeds, and Markings are keep-outs
/// and dimension lines. ScaleUp is the links, chips and trays inside a domain.
enum class ItemKind : std::uint8_t { None, Racks, Devices, Links, Tray, Hall, Place, Plant, Markings, ScaleUp };

/// Something selected, pointed at or failed. It holds names instead of ids, so it survives edits.
struct Item {
    ItemKind kind = ItemKind::None;
    std::vector<std::string> names;
    std::string label; ///< If set, it is shown for the group instead of a count.

    bool empty() const { return names.empty(); }

    bool canFail() const { return !empty() && kind != ItemKind::Markings; }

    bool isFixtures() const { return kind == ItemKind::Plant || kind == ItemKind::Markings; }

    /// The names to put in a Failure that fails this item.
    std::vector<std::string> targetNames() const;

    /// "R12-leaf3", "16 racks".
    std::string title() const;
    /// Returns the rack numbers in order; empty unless the item is racks.
    std::vector<int> rackNumbers() const;

    bool operator==(const Item&) const = default;
};

Item racksItem(const std::vector<int>& numbers);
/// Whatever has that name; empty if nothing does.
Item itemNamed(const Cluster& cluster, std::string_view name);
/// Returns the item without the names that the cluster no longer has.
Item stillPresent(const Cluster& cluster, Item item);
/// Returns the item for one of a snapshot's failures. All of the failure's names must exist in the cluster.
Item itemOf(const Cluster& cluster, const Failure& failure);
/// Returns the rack that the item's first name denotes or lies in; invalid for anything else.
RackId firstRackOf(const Cluster& cluster, const Item& item);

/// An item's names, looked up.
struct Members {
    std::vector<RackId> racks;     ///< The item's racks, or the racks of its devices or link ends, in order.
    std::vector<DeviceId> devices; ///< Its devices, or those at the ends of its links. In order.
    /// The links that the item is, terminates or carries, in order. Left empty for many racks.
    std::vector<LinkId> links;
    std::vector<GpuId> gpus; ///< The GPUs that the item names.
    std::vector<InsidePart> insideParts;
    std::optional<Leg> stretch;
    HallId hall;
    /// The bounds of the item's fixtures. For a coolant unit or feed, `racks` holds the racks that it serves.
    std::vector<Box> fixtures;
};

/// The GPU that stands for the members in the Inside view: the first that they are, hold or serve. It may be invalid.
GpuId firstGpuOf(const Fabric& fabric, const Members& members);

/// Listing the links through a tray takes a pass over all routes, so that can be left out.
Members membersOf(const Cluster& cluster, const Item& item, bool withTrayLinks = true);
/// The link through a tray that is busiest in `traffic`; empty if it carries none.
Item busiestLinkIn(const Cluster& cluster, const Item& tray, const Traffic& traffic);
/// Where to mark an item: a link halfway along its route, and anything else at its middle. Empty for a hall, and for
/// an item that is gone.
std::optional<Point> markPlace(const Cluster& cluster, const Item& item);
/// The device that the item is a transceiver of; invalid for anything else.
DeviceId holderOf(const Fabric& fabric, const Item& item);
/// The floor that the members and the routes of their links take; empty for no members.
std::optional<Box> boundsOf(const Cluster& cluster, const Item& item);

} // namespace fabricscape
