#include "model/design/rack_load.h"

#include "model/base/arithmetic.h"
#include "model/design/built_ins.h"

namespace fabricscape {
double hottestModuleW(int cageGbps, const Catalog& parts)
{
    double watts = 0;
    for (const MediumPart& medium : parts.media)
        if (medium.gbps <= cageGbps && medium.kind != MediumKind::Coherent)
            watts = std::max(watts, medium.powerW);
    return watts;
}

double soldHeightU(const SystemPart& part)
{
    const int builtInU = part.scaleUpTrays + part.inside.powerShelves + part.inside.managementSwitches;
    return part.mountedHeightU() + 1.0 * builtInU / part.serversPerSystem;
}

int heightOf(const Slot& slot, const Catalog& parts)
{
    return slot.role == Role::Server ? parts.system(slot.part).mountedHeightU() : parts.switchPart(slot.part).heightU;
}

std::map<SystemId, int> systemsIn(const RackType& type, const Catalog& parts)
{
    std::map<SystemId, int> systems;
    for (const Slot& slot : type.slots)
        if (slot.role == Role::Server)
            ++systems[parts.findSystem(slot.part)];
    for (auto& [system, count] : systems)
        count = divideUp(count, parts.systems[system].serversPerSystem);
    return systems;
}

RackLoad loadOf(const RackType& type, const Catalog& parts)
{
    RackLoad load;
    for (const Slot& slot : type.slots) {
        load.usedU += heightOf(slot, parts);
        load.topRole = std::max(load.topRole, slot.role);
        if (slot.role == Role::Server) {
            const SystemPart& system = parts.system(slot.part);
            ++load.servers;
            load.gpus += system.gpusPerServer;
            load.cages += system.allCages();
        } else {
            const SwitchPart& part = parts.switchPart(slot.part);
            ++load.switches;
            load.cages += part.allCages();
            load.powerW += part.powerW;
            load.weightKg += part.weightKg;
        }
    }
    for (const auto& [system, count] : systemsIn(type, parts)) {
        load.powerW += count * parts.systems[system].powerW;
        load.weightKg += count * parts.systems[system].weightKg;
    }
    load.usedU += static_cast<int>(builtInsOf(type, parts).size());
    return load;
}

double plannedPowerW(const SwitchPart& part, const Catalog& parts)
{
    const double modulesW = part.coPackaged || part.switchesCircuits
                                ? 0
                                : part.cages * hottestModuleW(part.cageGbps, parts) +
                                      part.uplinkCages * hottestModuleW(part.uplinkGbps, parts);
    return part.powerW + part.lineCardsFor(part.cages) * part.lineCardPowerW + modulesW;
}

double plannedPowerW(const SystemPart& part, const Catalog& parts)
{
    return part.powerW / part.serversPerSystem +
           part.adapterCages() * hottestModuleW(part.adapterGbps * part.adaptersPerCage, parts) +
           (part.frontEndPorts + part.storagePorts) * hottestModuleW(part.hostGbps, parts);
}

std::int64_t countGpus(const Design& design)
{
    std::map<std::string, std::int64_t> byType;
    for (const RackType& type : design.rackTypes)
        byType[lowercase(type.name)] = loadOf(type, design.parts).gpus;
    std::int64_t gpus = 0;
    for (const Row& row : design.rows)
        gpus += row.racks * byType[lowercase(row.type)];
    return gpus;
}

double floorLoadPa(const RackType& type, const Catalog& parts)
{
    constexpr double newtonsPerKg = 9.81;
    return loadOf(type, parts).weightKg * newtonsPerKg / (type.widthM * type.depthM);
}

} // namespace fabricscape
