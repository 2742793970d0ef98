#pragma once

#include "model/base/grouped.h"
#include "model/design/problem.h"
#include "model/design/racks.h"
#include "model/fabric/port_name.h"

#include "model/parts/inside_layout.h"
#include <memory>

namespace fabricscape {

using DeviceId = Id<struct Device>;
using GpuId = Id<struct Gpu>;
using DomainId = Id<struct Domain>;
using AssemblyId = Id<struct Assembly>;
using LinkId = Id<struct Link>;
using CageId = Id<struct Cage>;

/// The first lane of a port, counted from 1 across the device. People see its PortName instead.
using Port = std::uint16_t;

/// Planes and rails count from 0. This value marks something that serves several of them, or none.
constexpr std::uint8_t mixed = 255;

struct Device {
    RackId rack;
    GpuId firstGpu; ///< Invalid for a switch, and for a server without GPUs.
    CageId firstCage;
    std::uint16_t part = 0; ///< Index among the design's systems or switches.
    std::uint16_t cages = 0;
    std::uint8_t lanesPerCage = 1;
    std::uint8_t lanesPerPortNumber = 1;
    std::uint8_t slot = 0;
    Role role = Role::Server;
    Network network = Network::Compute;
    std::uint8_t plane = mixed; ///< The one plane whose traffic comes up to this switch.
    std::uint8_t rail = mixed;  ///< The one rail whose traffic comes up to this switch.

    bool isServer() const { return role == Role::Server; }

    CageId cageOf(Port port) const { return firstCage + (port - 1) / lanesPerCage; }

    /// The name of the port that starts at lane `port` and is `lanes` wide.
    PortName nameOfPort(Port port, int lanes) const
    {
        return {(port - 1) / lanesPerPortNumber + 1,
                lanes < lanesPerPortNumber ? (port - 1) % lanesPerPortNumber / lanes + 1 : 0};
    }
};

struct Gpu {
    DeviceId server;
    DomainId domain;
};

/// GPUs that talk over scale-up. They are consecutive. A chip of a torus pod is alone in its domain, and in no
/// assembly, since its links are among the fabric's.
struct Domain {
    GpuId firstGpu;
    int gpus = 0;
    AssemblyId assembly;
};

/// Consecutive GPUs that scale-up hardware joins. They are one domain, unless the design cuts its domains smaller.
struct Assembly {
    GpuId firstGpu;
    std::uint32_t layout = 0; ///< An index into the fabric's layouts. Identical assemblies share one.
};

/// Where a scale-up switch stands.
struct SwitchPlace {
    RackId rack;
    DeviceId server; ///< Valid for a chip on a board.
    int u = 0;       ///< 0 for a tray that has no place of its own.
};

struct LinkEnd {
    DeviceId device;
    Port port = 0; ///< 0 when no port was free.
};

/// End `a` is the lower tier.
struct Link {
    DeviceId a;
    DeviceId b;
    Port portA = 0;
    Port portB = 0;
    std::uint16_t gbps = 0;
    std::uint8_t layer = 0; ///< Index among the design's layers; one past them for a link drawn by hand.
    Network network = Network::Compute;
    std::uint8_t lanesA = 1; ///< How wide the port at end `a` is.
    std::uint8_t lanesB = 1;
    std::uint8_t plane = mixed; ///< The plane and the rail are those of the adapter port or switch at end `a`.
    std::uint8_t rail = mixed;

    DeviceId farFrom(DeviceId end) const { return end == a ? b : a; }

    Port portAt(DeviceId end) const { return end == a ? portA : portB; }

    int lanesAt(DeviceId end) const { return end == a ? lanesA : lanesB; }

    double bytesPerSecond() const { return gbps * 1e9 / 8; }
};

/// Identifies the entry in the design's `addedLinks` that a link was made from.
struct LinkSource {
    std::uint32_t addedLink = 0;
    bool isReversed = false; ///< The entry's `from` became end `b`.
};

/// Whether a link belongs to a network that collectives use.
inline bool carriesGpuTraffic(const Link& link)
{
    return link.network == Network::Compute || link.network == Network::ScaleUp;
}

/// A design made explicit: every GPU, device and link, in flat arrays. Every figure is read off it.
struct Fabric {
    std::shared_ptr<const Design> design;
    Racks racks;
    IdVector<RackId, DeviceId> firstDevice; ///< Has one entry more than there are racks.
    IdVector<DeviceId, Device> devices;
    IdVector<GpuId, Gpu> gpus;
    IdVector<DomainId, Domain> domains;
    IdVector<AssemblyId, Assembly> assemblies;
    std::vector<std::shared_ptr<const InsideLayout>> layouts;
    /// The places of the switches, by assembly. Only assemblies with a second tier are listed; `placeOfSwitch` works
    /// for all.
    Grouped<SwitchPlace> switchPlaces;
    std::map<RackId, AssemblyId> switchRacks; ///< The racks that hold a second tier and no servers.
    IdVector<LinkId, Link> links;
    Grouped<LinkId> linksByDevice;
    std::size_t cageCount = 0;
    bool railsMeet = true; ///< False when no switch joins the first two rails, as in a rail-only fabric.
    int planes = 1;        ///< Ports per adapter.
    /// One per entry in the design's `addedLinks`; invalid if the link could not be made.
    std::vector<LinkId> addedLinks;
    std::vector<std::pair<LinkEnd, LinkEnd>> circuits; ///< The ports of chips that a circuit switch joins.
    std::map<LinkId, LinkChange> changes;
    /// One per link that was added individually. Such links come last in `links`.
    std::vector<LinkSource> linkSources;
    std::map<std::string, DeviceId> ownNames; ///< Devices that have their own names, keyed in lower case.
    std::vector<Problem> problems;            ///< Wiring problems only.

    const Catalog& parts() const { return design->parts; }

    const RackType& typeOf(RackId rack) const { return design->rackTypes[racks[rack].type.index()]; }

    const Rack& rackOf(DeviceId device) const { return racks[devices[device].rack]; }

    const Slot& slotOf(DeviceId device) const { return typeOf(devices[device].rack).slots[devices[device].slot]; }

    const SystemPart& systemOf(DeviceId server) const { return parts().systems[SystemId(devices[server].part)]; }

    const SwitchPart& switchOf(DeviceId device) const { return parts().switches[SwitchId(devices[device].part)]; }

    const SystemPart& systemOf(GpuId gpu) const { return systemOf(gpus[gpu].server); }

    /// Invalid for a chip of a torus pod.
    AssemblyId assemblyOf(GpuId gpu) const { return domains[gpus[gpu].domain].assembly; }

    const InsideLayout& layoutOf(AssemblyId assembly) const { return *layouts[assemblies[assembly].layout]; }

    int placeInAssembly(GpuId gpu) const
    {
        return static_cast<int>(gpu.index() - assemblies[assemblyOf(gpu)].firstGpu.index());
    }

    const Part& partOf(DeviceId device) const;
    int heightOf(DeviceId device) const;
    /// The speed of the device's fastest port. For a server, it depends on the network.
    int fastestGbps(DeviceId device, Network network) const;

    IdRange<DeviceId> devicesIn(RackId rack) const
    {
        return {firstDevice[rack], firstDevice[rack + 1].index() - firstDevice[rack].index()};
    }

    IdRange<GpuId> gpusOf(DeviceId device) const;

    std::span<const LinkId> linksOf(DeviceId device) const { return linksByDevice[device.index()]; }

    PortName portNameAtA(const Link& link) const { return devices[link.a].nameOfPort(link.portA, link.lanesA); }

    PortName portNameAtB(const Link& link) const { return devices[link.b].nameOfPort(link.portB, link.lanesB); }

    /// The plane that a switch's slot or row states, counted from 0. Empty if it states none that the fabric has.
    std::optional<std::uint8_t> statedPlaneOf(DeviceId device) const;

    /// Null for a link that a layer made.
    const AddedLink* addedLinkOf(LinkId link) const;
    /// What the site calls the ports at ends `a` and `b`, as an AddedLink has them.
    std::array<std::string_view, 2> ownPortNames(LinkId link) const;

    /// Returns the link at the port, or an invalid id if the port is free.
    LinkId linkAt(DeviceId device, Port port) const;

    /// A link is made once the racks at both of its ends stand.
    int buildPhaseOf(const Link& link) const { return std::max(rackOf(link.a).buildPhase, rackOf(link.b).buildPhase); }

    /// 0 for server to leaf, 1 for leaf to spine, and so on.
    int tierOf(LinkId link) const { return static_cast<int>(devices[links[link].a].role); }

    /// Whether it leads from one server's adapter to another's, with no switch between them.
    bool isDirect(const Link& link) const { return link.network == Network::Compute && devices[link.b].isServer(); }

    /// The GPUs that use the adapter at the link's end `a`. Empty unless it is a compute link from a server.
    IdRange<GpuId> gpusOf(LinkId link) const
    {
        const Device& end = devices[links[link].a];
        if (!end.isServer() || links[link].network != Network::Compute)
            return {{}, 0};
        const Places places = systemOf(links[link].a).gpusOfAdapter(links[link].rail);
        return {end.firstGpu + places.first, static_cast<std::size_t>(places.count)};
    }

    /// The first of `gpusOf(link)`; invalid if there are none.
    GpuId gpuOf(LinkId link) const { return *gpusOf(link).begin(); }

    /// The chip that owns a port of a torus link.
    GpuId chipAt(DeviceId server, Port port) const;

    /// Port `index` of a server's ports on a network other than compute.
    Port portOf(DeviceId server, Network network, int index) const
    {
        return (systemOf(server).bankOf(network).firstCage + index) * devices[server].lanesPerCage + 1;
    }

    int placeInServer(GpuId gpu) const
    {
        return static_cast<int>(gpu.index() - devices[gpus[gpu].server].firstGpu.index());
    }

    /// The design's layers, and one more for links drawn by hand.
    std::size_t layerCount() const { return design->layers.size() + 1; }

    std::string layerName(std::size_t layer) const;
};

/// Calls `visit(id)` for every link, each after all the links that lead up to its end `a`.
template <class Visit>
void forEachLinkFromBelow(const Fabric& fabric, Visit visit)
{
    // Layers are wired from the lowest tier up, so only links drawn by hand can be out of that order.
    const bool isInOrder = fabric.addedLinks.empty();
    for (int tier = 0; tier < (isInOrder ? 1 : static_cast<int>(enumCount<Role>)); ++tier)
        for (const LinkId id : fabric.links.ids())
            if (isInOrder || fabric.tierOf(id) == tier)
                visit(id);
}

/// Calls `visit(id)` for the links of the first build phase in order, then for those of the next, and so on.
template <class Visit>
void forEachLinkAsBuilt(const Fabric& fabric, Visit visit)
{
    if (std::ranges::all_of(fabric.racks, [](const Rack& rack) { return rack.buildPhase == 1; })) {
        for (const LinkId id : fabric.links.ids())
            visit(id);
        return;
    }
    const Grouped<LinkId> byPhase(limits::buildPhases + 1, [&](auto add) {
        for (const LinkId id : fabric.links.ids())
            add(fabric.buildPhaseOf(fabric.links[id]), id);
    });
    for (const LinkId id : byPhase.values())
        visit(id);
}

/// The racks, devices, GPUs and scale-up domains of a valid design, before any link is made.
Fabric placeEquipment(std::shared_ptr<const Design> design);
/// Fills in `linksByDevice`.
void indexLinks(Fabric& fabric);
/// Computes the value for `Fabric::railsMeet`.
bool railsMeet(const Fabric& fabric);

/// Builds the fabric of a valid design. If racks have only moved since `previous`, its links are reused for the layers
/// whose wiring does not depend on distance.
Fabric compile(std::shared_ptr<const Design> design, const Fabric* previous = nullptr);

} // namespace fabricscape
