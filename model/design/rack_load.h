#pragma once

#include "model/design/design.h"

namespace fabricscape {

/// What a rack type's devices add up to, before any cable is plugged in.
struct RackLoad {
    int servers = 0;
    int gpus = 0;
    int switches = 0;
    int cages = 0;
    int usedU = 0;
    double powerW = 0; ///< Without modules and added line cards.
    double weightKg = 0;
    Role topRole = Role::Server; ///< The highest tier among its devices.
};

/// A system sold as a rack counts in full, even if only some of its servers are present.
RackLoad loadOf(const RackType& type, const Catalog& parts);
/// The weight of a rack's devices over its own footprint.
double floorLoadPa(const RackType& type, const Catalog& parts);
std::int64_t countGpus(const Design& design);
int heightOf(const Slot& slot, const Catalog& parts);
/// How many of each system the rack holds.
std::map<SystemId, int> systemsIn(const RackType& type, const Catalog& parts);

/// The most that a device can draw with a module in every cage, for planning racks before they are cabled.
double plannedPowerW(const SwitchPart& part, const Catalog& parts);
/// The most that one server can draw: its share of the system's power, plus a module in each adapter, front-end and
/// storage cage.
double plannedPowerW(const SystemPart& part, const Catalog& parts);

/// The highest power of any module for a cage of that speed. Coherent modules are left out: they serve a few links
/// between sites, never a whole switch.
double hottestModuleW(int cageGbps, const Catalog& parts);
/// The height of one server, plus its share of the trays and shelves that its system comes with.
double soldHeightU(const SystemPart& part);

} // namespace fabricscape
