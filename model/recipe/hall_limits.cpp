#include "model/recipe/hall_limits.h"

#include <algorithm>
#include <cmath>

namespace fabricscape {

double hallPowerLimitW(const Recipe& recipe)
{
    if (recipe.hallPowerW > 0)
        return recipe.hallPowerW;
    return recipe.halls > 0 ? HUGE_VAL : standard::hallPowerW;
}

double shareOfHall(const Recipe& recipe, double powerW, double totalRackWidthM)
{
    // Cross aisles, walls and the gaps between pods add half to the area of the rows themselves.
    constexpr double floorOverhead = 1.5;
    const double areaM2 = totalRackWidthM * standard::rowPitchM * floorOverhead;
    return std::max(powerW / hallPowerLimitW(recipe), recipe.halls > 0 ? 0 : areaM2 / recipe.hallAreaM2);
}

} // namespace fabricscape
