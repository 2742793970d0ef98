#include "model/importing/plugs.h"

#include <cmath>

namespace fabricscape {

int cageSpeedFor(int gbps)
{
    int speed = gbps <= 1 ? 1 : 100;
    while (speed < gbps)
        speed *= 2;
    return speed;
}

void markAsMade(Part& part, const std::string& id, const std::string& name, double share)
{
    part = {id,
            name,
            part.costUsd ? std::optional(std::round(*part.costUsd * share)) : std::nullopt,
            std::round(part.powerW * share),
            Grade::Estimate,
            {},
            fmt::format("Not a product: {}, scaled to fit an imported device", part.name)};
}

} // namespace fabricscape
