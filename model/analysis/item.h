#pragma once

#include "model/bill/cluster.h"
#include "model/fabric/scale_up_names.h"
#include "model/traffic/simulation.h"

namespace fabricscape {

/// A Place is a row, pod or hall as something that fails. Plant is coolant units or feeds, and Markings are keep-outs
/// and dimension lines. ScaleUp is the links, chips and trays inside a domain.
enum class ItemKind : std::uint8_t { None, Racks, Devices, Links, Tray, Hall, Place, Plant, Markings, ScaleUp };

/// Something selected, pointed at or failed. It goes by names, so it outlasts edits.
struct Item {
    ItemKind kind = ItemKind::None;
    std::vector<std::string> names;
    std::string label; ///< For a group that has a better name than its count.

    bool empty() const { return names.empty(); }

    bool canFail() const { return !empty() && kind != ItemKind::Markings; }

    bool isFixtures() const { return kind == ItemKind::Plant || kind == ItemKind::Markings; }

    /// The names under which it fails.
    std::vector<std::string> targetNames() const;

    /// "R12-leaf3", "16 racks".
    std::string title() const;
    /// In order; empty unless the item is racks.
    std::vector<int> rackNumbers() const;

    bool operator==(const Item&) const = default;
};

Item racksItem(const std::vector<int>& numbers);
/// Whatever has that name; empty if nothing does.
Item itemNamed(const Cluster& cluster, std::string_view name);
/// Without the names that the cluster no longer has.
Item stillPresent(const Cluster& cluster, Item item);
/// For one of a snapshot's failures, all of whose names are in its cluster.
Item itemOf(const Cluster& cluster, const Failure& failure);
/// The rack that its first name is, or is in; invalid for anything else.
RackId firstRackOf(const Cluster& cluster, const Item& item);

/// An item's names, looked up.
struct Members {
    std::vector<RackId> racks;     ///< Its racks, or those of its devices, or at the ends of its links. In order.
    std::vector<DeviceId> devices; ///< Its devices, or those at the ends of its links. In order.
    std::vector<LinkId> links;     ///< Those that it is, ends or carries. In order; left empty for many racks.
    std::vector<GpuId> gpus;       ///< Those that it names.
    std::vector<InsidePart> insideParts;
    std::optional<Leg> stretch;
    HallId hall;
    std::vector<Box> fixtures; ///< The racks of a coolant unit or feed are those that it serves.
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
