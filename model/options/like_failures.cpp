#include "model/options/like_failures.h"

#include "model/base/progress.h"
#include "model/fabric/names.h"
#include "model/reliability/targets.h"

namespace fabricscape {
namespace {

/// Returns the item of `to` at the same relative position among its kind as `own` has in `from`. Invalid if there is
/// none.
template <class ItemId, class IsInFrom, class IsInTo>
ItemId asFarAlong(ItemId own, IdRange<ItemId> from, IsInFrom isInFrom, IdRange<ItemId> to, IsInTo isInTo)
{
    std::size_t before = 0;
    std::size_t count = 0;
    for (const ItemId id : from) {
        before = id == own ? count : before;
        count += isInFrom(id) ? 1 : 0;
    }
    std::vector<ItemId> alike;
    for (const ItemId id : to)
        if (isInTo(id))
            alike.push_back(id);
    return alike.empty() ? ItemId() : alike[before * alike.size() / count];
}

class LikeParts {
public:
    LikeParts(const Cluster& from, const Cluster& to) : m_from(from), m_to(to)
    {
        for (const Device& device : to.fabric.devices)
            m_topRoles[indexOf(device.network)] = std::max(m_topRoles[indexOf(device.network)], device.role);
    }

    /// Returns the name of the target's counterpart in the other design; empty if it has none.
    std::string nameOfLike(const std::string& name) const
    {
        const Target target = findTarget(m_from, name).value();
        switch (target.kind) {
        case TargetKind::Link: return nameOfLink("", likeLink(target.links.front()));
        case TargetKind::Trunk: return nameOfLink("trunk@", likeLink(target.links.front()));
        case TargetKind::Transceiver: return likeCage(target.links.front(), findDeviceOfEnd(m_from.fabric, name));
        case TargetKind::Tray: return likeStretch(target);
        case TargetKind::Gpu:
            return target.gpu.index() < m_to.fabric.gpus.size() ? gpuName(m_to.fabric, target.gpu) : "";
        case TargetKind::Switch:
        case TargetKind::Server:
        case TargetKind::Rack:
        case TargetKind::Row: return likePlaceOfDevice(target);
        default: return findTarget(m_to, name) ? name : "";
        }
    }

private:
    DeviceId likeDevice(DeviceId id) const
    {
        const Device& own = m_from.fabric.devices[id];
        const auto hasRole = [&](const Fabric& fabric, Role role) {
            return [&fabric, &own, role](DeviceId each) {
                return fabric.devices[each].network == own.network && fabric.devices[each].role == role;
            };
        };
        const Role role =
            own.isServer() ? own.role : std::max(Role::Leaf, std::min(own.role, m_topRoles[indexOf(own.network)]));
        return asFarAlong(id, m_from.fabric.devices.ids(), hasRole(m_from.fabric, own.role), m_to.fabric.devices.ids(),
                          hasRole(m_to.fabric, role));
    }

    LinkId likeLink(LinkId id) const
    {
        const Network network = m_from.fabric.links[id].network;
        const auto isOfTier = [network](const Fabric& fabric, int tier) {
            return [&fabric, network, tier](LinkId each) {
                return fabric.links[each].network == network && fabric.tierOf(each) == tier;
            };
        };
        const int tier = m_from.fabric.tierOf(id);
        const int topTier = std::max(0, static_cast<int>(m_topRoles[indexOf(network)]) - 1);
        return asFarAlong(id, m_from.fabric.links.ids(), isOfTier(m_from.fabric, tier), m_to.fabric.links.ids(),
                          isOfTier(m_to.fabric, std::min(tier, topTier)));
    }

    std::string nameOfLink(const std::string& prefix, LinkId link) const
    {
        const std::string name = link.valid() ? prefix + linkName(m_to.fabric, link) : "";
        return findTarget(m_to, name) ? name : "";
    }

    std::string likeCage(LinkId own, DeviceId end) const
    {
        const LinkId id = likeLink(own);
        if (!id.valid())
            return {};
        const Link& link = m_to.fabric.links[id];
        const DeviceId device = m_from.fabric.links[own].a == end ? link.a : link.b;
        return cageName(m_to.fabric, device, link.portAt(device));
    }

    std::string likePlaceOfDevice(const Target& target) const
    {
        const DeviceId device = target.devices.empty() ? DeviceId() : likeDevice(target.devices.front());
        if (!device.valid())
            return {};
        const std::string rack = rackName(m_to.fabric, m_to.fabric.devices[device].rack);
        return target.kind == TargetKind::Row    ? "row-" + rack
               : target.kind == TargetKind::Rack ? rack
                                                 : deviceName(m_to.fabric, device);
    }

    /// Maps a tray cut to the other design. The cut lies some fraction of the way along a link's route, and maps to the
    /// place nearest that fraction on the corresponding link's route, in a duct if the cut was in one.
    std::string likeStretch(const Target& target) const
    {
        const std::vector<LinkId> links = linksOf(m_from, target);
        const LinkId like = links.empty() ? LinkId() : likeLink(links.back());
        if (!like.valid())
            return {};
        const IdRange<SegmentId> cut = target.stretch->segments();
        const std::vector<RoutePlace> own = placesAlong(m_from.cabling, links.back());
        const auto place = std::ranges::find_if(own, [&](const RoutePlace& each) {
            return each.segment >= *cut.begin() && each.segment.index() < (*cut.begin()).index() + cut.size();
        });
        const std::vector<RoutePlace> route = placesAlong(m_to.cabling, like);
        if (place == own.end() || route.empty())
            return {};
        const RoutePlace nearest = std::ranges::min(route, {}, [&](const RoutePlace& each) {
            return std::tuple(each.kind != place->kind, std::abs(each.share - place->share));
        });
        return m_to.cabling.trays.segmentName(nearest.segment);
    }

    struct RoutePlace {
        SegmentId segment;
        LineKind kind;
        double share; ///< The fraction of the route's length that lies before the segment.
    };

    static std::vector<RoutePlace> placesAlong(const Cabling& cabling, LinkId link)
    {
        const BundleId bundle = cabling.cables[link].bundle;
        const TrayNetwork& trays = cabling.trays;
        std::vector<RoutePlace> places;
        double doneMm = 0;
        for (const Leg leg : cabling.legsOf(bundle)) {
            for (const SegmentId segment : leg.segments()) {
                const double alongMm = doneMm + trays.lengthMm({leg.from, segment});
                places.push_back({segment, trays.lines[trays.stops[segment].line].kind,
                                  alongMm / std::max(1, cabling.bundles[bundle].floorMm)});
            }
            doneMm += trays.lengthMm(leg);
        }
        return places;
    }

    const Cluster& m_from;
    const Cluster& m_to;
    std::array<Role, enumCount<Network>> m_topRoles{};
};

} // namespace

std::optional<std::vector<Failure>> likeFailures(const Cluster& from, std::vector<Failure> failures, const Cluster& to)
{
    // Each part takes a pass over the fabric.
    constexpr std::size_t mostParts = 200;
    if (failures.empty() ||
        (from.design().rows == to.design().rows && from.design().rackTypes == to.design().rackTypes &&
         from.design().layers == to.design().layers && from.design().trays == to.design().trays))
        return failures;
    const LikeParts parts(from, to);
    std::size_t count = 0;
    for (Failure& failure : failures) {
        for (std::string& name : failure.names) {
            checkCancelled();
            name = ++count > mostParts ? "" : parts.nameOfLike(name);
            if (name.empty())
                return std::nullopt;
        }
    }
    return failures;
}

} // namespace fabricscape
