#include "model/traffic/collision.h"

namespace fabricscape {

std::optional<Collision> worstCollision(const Fabric& fabric, const Traffic& traffic)
{
    std::optional<Collision> worst;
    std::uint32_t mostFlows = 1;
    for (const DeviceId device : fabric.devices.ids()) {
        if (traffic.flowsUp.empty() || fabric.devices[device].isServer())
            continue;
        Collision here;
        for (const LinkId link : fabric.linksOf(device)) {
            if (fabric.links[link].a != device || fabric.links[link].network != Network::Compute)
                continue;
            here.flows.push_back(traffic.flowsUp[link]);
            if (!here.crowded.valid() || traffic.flowsUp[link] > traffic.flowsUp[here.crowded])
                here.crowded = link;
        }
        if (std::ranges::count(here.flows, 0U) > 0 && traffic.flowsUp[here.crowded] > mostFlows) {
            mostFlows = traffic.flowsUp[here.crowded];
            worst = std::move(here);
        }
    }
    return worst;
}

} // namespace fabricscape
