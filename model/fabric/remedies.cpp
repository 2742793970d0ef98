#include "model/fabric/remedies.h"

#include "model/base/arithmetic.h"
#include "model/base/quantity.h"
#include "model/recipe/rack_fit.h"

#include <fmt/format.h>

namespace fabricscape {

std::string describeSwitchesToAdd(const Fabric& fabric, std::int64_t count, Role role, const SwitchPart& example)
{
    std::int64_t perRack = 0;
    for (const RackType& type : fabric.design->rackTypes)
        if (std::ranges::count(type.slots, Role::Server, &Slot::role) == 0)
            perRack = std::max<std::int64_t>(perRack, std::ranges::count_if(type.slots, [&](const Slot& slot) {
                                                 return slot.role == role && sameLetters(slot.part, example.id);
                                             }));
    if (perRack == 0)
        perRack = switchesPerRack(example, fabric.parts());
    return fmt::format("{}, in {}", countedRole(count, role), counted(divideUp(count, perRack), "rack"));
}

} // namespace fabricscape
