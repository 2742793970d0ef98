#include "model/reliability/checkpoints.h"

#include <cmath>

namespace fabricscape {

double youngIntervalS(double saveS, double meanS)
{
    return std::sqrt(2 * saveS * meanS);
}

double dalyIntervalS(double saveS, double meanS)
{
    const double share = saveS / (2 * meanS);
    return share >= 1 ? meanS : youngIntervalS(saveS, meanS) * (1 + std::sqrt(share) / 3 + share / 9) - saveS;
}

double usefulShare(double intervalS, double saveS, double restartS, double meanS)
{
    if (std::isinf(meanS))
        return 1;
    return intervalS / (meanS * std::exp(restartS / meanS) * std::expm1((intervalS + saveS) / meanS));
}

} // namespace fabricscape
