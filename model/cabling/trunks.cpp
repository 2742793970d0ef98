#include "model/cabling/trunks.h"

#include <map>
#include <tuple>

namespace fabricscape {

Grouped<LinkId> linksByTrunk(const Fabric& fabric, const Cabling& cabling)
{
    std::map<std::tuple<Network, Role, HallId, HallId, std::uint8_t>, std::vector<LinkId>> runs;
    for (const LinkId id : fabric.links.ids())
        if (const Link& link = fabric.links[id]; cabling.cables[id].patchPanels > 0)
            runs[{link.network, fabric.devices[link.b].role, fabric.rackOf(link.a).hall, fabric.rackOf(link.b).hall,
                  cabling.routedAsPlane(id)}]
                .push_back(id);
    Grouped<LinkId> trunks;
    for (const auto& [key, links] : runs) {
        const CordId part = fabric.parts().findCord(std::get<2>(key) == std::get<3>(key) ? CordUse::TrunkInHall
                                                                                         : CordUse::TrunkBetweenHalls);
        if (!part.valid())
            continue;
        int strands = 0;
        for (const LinkId link : links) {
            trunks.append(link);
            strands += cabling.cables[link].strands;
            if (strands >= fabric.parts().cords[part].strands || link == links.back()) {
                trunks.closeGroup();
                strands %= fabric.parts().cords[part].strands;
            }
        }
    }
    return trunks;
}

std::string trunkName(std::size_t trunk)
{
    return "trunk-" + std::to_string(trunk + 1);
}

} // namespace fabricscape
