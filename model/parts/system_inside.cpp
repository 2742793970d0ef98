#include "model/parts/system_inside.h"

#include "model/base/arithmetic.h"
#include "model/base/error.h"
#include "model/base/quantity.h"

#include <numeric>

namespace fabricscape {
namespace {

/// Data sheets round their figures, so speeds that differ by less than this fraction count as equal.
constexpr double roundingShare = 0.005;
constexpr int mostTorusAxes = 4;

bool isWholeServersOrEvenPart(int gpus, const SystemPart& system)
{
    return gpus % system.gpusPerServer == 0 || system.gpusPerServer % gpus == 0;
}

void requireSum(std::string_view key, int links, double sumGbs, const SystemPart& system)
{
    if (std::abs(sumGbs - system.scaleUpGbs) > roundingShare * system.scaleUpGbs)
        refuse("inside.{}: a GPU's {} add up to {} GB/s, and scale_up_gbs is {}", key, counted(links, "link"),
               formatShort(sumGbs), formatShort(system.scaleUpGbs));
}

void validateSwitched(const SystemPart& system)
{
    const Inside& inside = system.inside;
    if (inside.chips == 0)
        refuse("inside.chips: a switched inside needs at least one switch chip");
    if (inside.linksPerChip.size() > 1 && std::ssize(inside.linksPerChip) != inside.chips)
        refuse("inside.links_per_chip: it has {} for {}; give one for each chip, or one for all",
               counted(inside.linksPerChip.size(), "number"), counted(inside.chips, "chip"));
    for (int chip = 0; chip < inside.chips; ++chip)
        if (const int needed = inside.gpus * inside.linksTo(chip); needed > inside.chipPorts)
            refuse("inside.chip_ports: chip {} takes {} from {}, and has {}", chip + 1, counted(needed, "link"),
                   counted(inside.gpus, "GPU"), counted(inside.chipPorts, "port"));
    const int trays = system.scaleUpTrays * divideUp(inside.gpus, system.gpusPerServer * system.serversPerSystem);
    if (trays > 0 && inside.chips % trays != 0)
        refuse("inside.chips: {} do not fill {} evenly", counted(inside.chips, "chip"), counted(trays, "switch tray"));
}

void validateTorus(const SystemPart& system)
{
    const Inside& inside = system.inside;
    if (inside.shape.empty())
        return;
    if (inside.shape.size() > mostTorusAxes)
        refuse("inside.shape: a torus has at most {} axes", mostTorusAxes);
    if (const double gpus = std::accumulate(inside.shape.begin(), inside.shape.end(), 1.0, std::multiplies());
        gpus != inside.gpus)
        refuse("inside.shape: it holds {}, and inside.gpus is {}", counted(gpus, "GPU"), formatCount(inside.gpus));
    if (system.isTorusPod() && std::ranges::count(inside.shape, inside.shape.front()) != 3)
        refuse("inside.shape: a rack that circuit switches join is a cube, such as [4, 4, 4]");
    if (inside.axisGbs.empty())
        return;
    if (system.isTorusPod() || inside.axisGbs.size() != inside.shape.size())
        refuse("inside.axis_gbs: give one speed for each axis, and none for racks that circuit switches join");
    requireSum("axis_gbs", scaleUpLinksPerGpu(system), 2 * std::reduce(inside.axisGbs.begin(), inside.axisGbs.end()),
               system);
}

void validateInside(const SystemPart& system)
{
    const Inside& inside = system.inside;
    if (inside.gpus == 0) {
        if (inside != Inside())
            refuse("inside.gpus: say how many GPUs the system's own links join");
        return;
    }
    if (!isWholeServersOrEvenPart(inside.gpus, system))
        refuse("inside.gpus: {} are neither whole servers of {} nor an even part of one", counted(inside.gpus, "GPU"),
               system.gpusPerServer);
    if (system.scaleUpKind == ScaleUpKind::Switched)
        validateSwitched(system);
    else if (system.scaleUpKind == ScaleUpKind::Torus)
        validateTorus(system);
    const int links = scaleUpLinksPerGpu(system);
    if (links > mostScaleUpLinksPerGpu)
        refuse("inside: a GPU would have {}, and the limit is {}", counted(links, "link"), mostScaleUpLinksPerGpu);
    if (inside.linkGbs > 0)
        requireSum("link_gbs", links, links * inside.linkGbs, system);
    if (inside.serversBelowTrays > system.serversPerSystem)
        refuse("inside.servers_below_trays: the system has only {}", counted(system.serversPerSystem, "server"));
}

} // namespace

Inside insideOf(const SystemPart& system)
{
    constexpr int usualChipPorts = 64;
    constexpr int usualCubeEdge = 4;
    Inside inside = system.inside;
    if (system.isTorusPod() && inside.shape.empty()) {
        inside.shape.assign(3, usualCubeEdge);
        inside.gpus = usualCubeEdge * usualCubeEdge * usualCubeEdge;
    } else if (inside.gpus == 0) {
        inside.gpus = system.domainGpus;
        inside.chips = std::max(1, system.scaleUpTrays);
    }
    if (inside.chipPorts == 0)
        inside.chipPorts = std::max(usualChipPorts, inside.gpus);
    return inside;
}

int scaleUpLinksPerGpu(const SystemPart& system)
{
    const Inside inside = insideOf(system);
    switch (system.scaleUpKind) {
    case ScaleUpKind::Mesh: return inside.gpus - 1;
    case ScaleUpKind::Torus: return 2 * static_cast<int>(inside.shape.size());
    case ScaleUpKind::Switched: break;
    }
    int links = 0;
    for (int chip = 0; chip < inside.chips; ++chip)
        links += inside.linksTo(chip);
    return links;
}

int enclosuresPerDomain(const SystemPart& system)
{
    return system.isTorusPod() || system.inside.gpus == 0 ? 1 : divideUp(system.domainGpus, system.inside.gpus);
}

void takeInsideFrom(const SystemPart& known, SystemPart& system)
{
    const auto buildOf = [](const SystemPart& part) {
        return std::tie(part.scaleUpKind, part.gpusPerServer, part.serversPerSystem, part.scaleUpTrays);
    };
    if (system.inside != Inside() || buildOf(system) != buildOf(known))
        return;
    system.inside = known.inside;
    // The system keeps its own total bandwidth, divided among its links in the same proportions as in `known`.
    system.inside.linkGbs = 0;
    for (double& gbs : system.inside.axisGbs)
        gbs *= system.scaleUpGbs / known.scaleUpGbs;
    for (const char* key : {"inside", "link_failure"})
        if (known.gradeOf(key) != system.gradeOf(key))
            system.grades[key] = nameOf(known.gradeOf(key));
}

void validateSystem(const SystemPart& system)
{
    if (system.gpusPerServer == 0)
        return;
    if (!isWholeServersOrEvenPart(system.domainGpus, system))
        refuse("domain_gpus: a scale-up domain of {} GPUs is neither whole servers of {} nor an even part of one",
               system.domainGpus, system.gpusPerServer);
    if (system.adaptersPerServer > 0 && !isWholeServersOrEvenPart(system.adaptersPerServer, system))
        refuse("adapters_per_server: {} cannot share {} evenly", counted(system.gpusPerServer, "GPU"),
               counted(system.adaptersPerServer, "adapter"));
    validateInside(system);
}

} // namespace fabricscape
