#include "model/design/build_phases.h"

#include "model/base/error.h"
#include "model/base/quantity.h"

namespace fabricscape {

int countBuildPhases(const Design& design)
{
    int count = std::max(1, static_cast<int>(design.buildPhases.size()));
    for (const Row& row : design.rows)
        count = std::max(count, row.buildPhase);
    return count;
}

std::string buildPhaseName(const Design& design, int phase)
{
    const bool isNamed = phase <= std::ssize(design.buildPhases) && !design.buildPhases[phase - 1].empty();
    return isNamed ? design.buildPhases[phase - 1] : fmt::format("Phase {}", phase);
}

int requireBuildPhase(const Design& design, std::string_view numberOrName)
{
    const int count = countBuildPhases(design);
    for (int phase = 1; phase <= count; ++phase)
        if (trimmed(numberOrName) == std::to_string(phase))
            return phase;
    std::vector<std::string> known;
    for (int phase = 1; phase <= count; ++phase) {
        if (sameWord(numberOrName, buildPhaseName(design, phase)))
            return phase;
        known.push_back(fmt::format("{} ({})", phase, inQuotes(buildPhaseName(design, phase))));
    }
    refuse("there is no phase {}; the design has {}", inQuotes(numberOrName),
           count == 1 ? "only one, as it is built at once" : listed(known, "and"));
}

void validateBuildPhases(const Design& design)
{
    const int count = countBuildPhases(design);
    if (count > limits::buildPhases)
        refuse("{} build phases are over the limit of {}", formatCount(count), limits::buildPhases);
    std::set<std::string> names;
    for (int phase = 1; phase <= count; ++phase)
        if (!names.insert(lowercase(buildPhaseName(design, phase))).second)
            refuse("two build phases are named {}", inQuotes(buildPhaseName(design, phase)));
}

int buildPhaseOf(const PlantUnit& unit, const Racks& racks)
{
    const std::vector<RackId> served = racksIn(racks, unit.racks);
    int phase = served.empty() ? 1 : limits::buildPhases;
    for (const RackId rack : served)
        phase = std::min(phase, racks[rack].buildPhase);
    return phase;
}

std::vector<int> openingPhasesOfHalls(const Design& design, const Racks& racks)
{
    constexpr int empty = limits::buildPhases + 1;
    std::vector<int> phases(design.halls.size(), empty);
    for (const Rack& rack : racks)
        if (rack.hall.valid())
            phases[rack.hall.index()] = std::min(phases[rack.hall.index()], rack.buildPhase);
    std::ranges::replace(phases, empty, 1);
    return phases;
}

Design designByPhase(const Design& design, int phase)
{
    const Racks racks = placeRacks(design);
    Design built = design;
    std::erase_if(built.rows, [&](const Row& row) { return row.buildPhase > phase; });
    std::erase_if(built.plant, [&](const PlantUnit& unit) { return buildPhaseOf(unit, racks) > phase; });
    return built;
}

} // namespace fabricscape
