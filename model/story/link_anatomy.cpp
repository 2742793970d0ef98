#include "model/story/link_anatomy.h"

namespace fabricscape {

std::optional<LinkAnatomy> anatomyOfALink(const Cluster& cluster)
{
    const Fabric& fabric = cluster.fabric;
    const IdVector<MediumId, MediumPart>& media = fabric.parts().media;
    std::array<double, noPart + 1> counts{};
    for (const SmallIndex medium : cluster.cabling.cageMedia)
        if (medium != noPart && isModule(media[MediumId(medium)].kind))
            ++counts[medium];
    const auto commonest = static_cast<SmallIndex>(std::ranges::max_element(counts) - counts.begin());
    if (counts[commonest] == 0)
        return std::nullopt;
    LinkAnatomy anatomy{&media[MediumId(commonest)], counts[commonest]};
    const auto holdsIt = [&](DeviceId device, Port port) {
        return port > 0 && cluster.cabling.cageMedia[fabric.devices[device].cageOf(port)] == commonest;
    };
    for (const LinkId id : fabric.links.ids()) {
        const Link& link = fabric.links[id];
        if ((holdsIt(link.a, link.portA) || holdsIt(link.b, link.portB)) &&
            (!anatomy.link.valid() || cluster.cabling.routeM(id) > cluster.cabling.routeM(anatomy.link)))
            anatomy.link = id;
    }
    for (const MediumPart& medium : media)
        if (medium.kind == MediumKind::PassiveCopper && medium.gbps >= anatomy.module->gbps)
            anatomy.copperReachM = std::max(anatomy.copperReachM, medium.reachM);
    return anatomy.link.valid() ? std::optional(anatomy) : std::nullopt;
}

} // namespace fabricscape
