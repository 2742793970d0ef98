#include "model/cabling/media_options.h"

#include "model/base/arithmetic.h"

namespace fabricscape {
namespace {

bool policyAllows(const CageSet& set, MediumKind kind)
{
    if (set.forced)
        return kind == *set.forced;
    switch (set.policy) {
    case MediaPolicy::Pluggable: return kind != MediumKind::ActiveOptical;
    case MediaPolicy::Optical: return isModule(kind);
    case MediaPolicy::SingleMode: return isModule(kind) && kind != MediumKind::Multimode;
    case MediaPolicy::Auto: break;
    }
    return true;
}

bool fitsCage(const MediumPart& medium, const CageNeed& need)
{
    if (medium.gbps < need.gbps() || medium.gbps > need.physicalGbps)
        return false;
    return !isModule(medium.kind) || medium.splits || !need.fansOut || medium.gbps / medium.ports == need.linkGbps;
}

/// A link takes its share of the module's strands, in pairs.
int strandsOf(const MediumPart& module, int linkGbps)
{
    return std::min(module.strands, 2 * divideUp(module.strands * linkGbps, 2 * module.gbps));
}

/// A co-packaged port is a DR port without a module.
constexpr int coPackagedGbpsPerPair = 200;

} // namespace

double lossDb(const CordPart& cord, double lengthM, int patchPanels)
{
    return jointsFor(patchPanels) * cord.jointLossDb + lengthM / 1000 * cord.lossDbPerKm;
}

int cordsFor(int strands, const CordPart& cord)
{
    return divideUp(strands, cord.strands);
}

MediaOptions::MediaOptions(const Catalog& parts) : m_parts(parts)
{
    for (const MediumId id : parts.media.ids()) {
        const MediumPart& part = parts.media[id];
        auto family = std::ranges::find_if(m_families, [&](const Family& known) {
            return known.kind == part.kind && known.name == part.family && known.linear == part.linear;
        });
        if (family == m_families.end())
            family = m_families.insert(family, {part.kind, part.family, part.linear, {}});
        family->media.push_back(id.index());
        m_cordOf.push_back(isModule(part.kind) ? parts.findCord(part.cord).index() : noPart);
    }
    // A part without a price is a last resort, not a bargain.
    for (Family& family : m_families)
        std::ranges::stable_sort(family.media, {},
                                 [&](SmallIndex index) { return medium(index).costUsd.value_or(HUGE_VAL); });
}

SmallIndex MediaOptions::cheapestFor(const Family& family, const CageNeed& need) const
{
    const auto found =
        std::ranges::find_if(family.media, [&](SmallIndex index) { return fitsCage(medium(index), need); });
    return found == family.media.end() ? noPart : *found;
}

std::optional<MediaOption> MediaOptions::withCables(const Family& family, const CageSet& set) const
{
    // A cable has one head, in the wider cage, and may break out toward narrower ones.
    std::array<int, 2> widest{};
    for (const CageSet::Cage& cage : set.cages) {
        if (!cage.need.takesModule())
            return std::nullopt;
        widest[cage.atUpperEnd] = std::max(widest[cage.atUpperEnd], cage.need.gbps());
    }
    const bool headsAtUpperEnd = widest[1] >= widest[0];
    MediaOption option{family.kind, std::vector(set.cages.size(), noPart),
                       std::vector<MediaOption::Fiber>(set.runs.size()), 0, HUGE_VAL};
    for (const CageSet::Run& run : set.runs) {
        const std::uint32_t head = headsAtUpperEnd ? run.upperCage : run.lowerCage;
        if (option.cageMedia[head] != noPart)
            continue;
        option.cageMedia[head] = cheapestFor(family, set.cages[head].need);
        if (option.cageMedia[head] == noPart)
            return std::nullopt;
        const MediumPart& part = medium(option.cageMedia[head]);
        option.costUsd += part.costUsd.value_or(HUGE_VAL) + part.costPerMeterUsd * run.lengthM;
        option.reachM = std::min(option.reachM, part.reachM);
    }
    option.ratedReachM = option.reachM;
    option.isCrossed = std::ranges::count_if(option.cageMedia, [](SmallIndex head) { return head != noPart; }) > 1;
    return option;
}

std::optional<MediaOption> MediaOptions::withModules(const Family& family, const CageSet& set) const
{
    MediaOption option{family.kind, {}, {}, 0, HUGE_VAL, HUGE_VAL};
    for (const CageSet::Cage& cage : set.cages) {
        const SmallIndex module = cheapestFor(family, cage.need);
        if (cage.need.takesModule() ? module == noPart : family.kind != MediumKind::SingleModeDr || family.linear)
            return std::nullopt;
        option.cageMedia.push_back(cage.need.takesModule() ? module : noPart);
        option.costUsd += !cage.need.takesModule() ? 0 : medium(module).costUsd.value_or(HUGE_VAL);
    }
    for (const CageSet::Run& run : set.runs) {
        const int gbps = set.cages[run.lowerCage].need.linkGbps;
        int strands = 0;
        SmallIndex widest = family.media.back();
        for (const SmallIndex module : {option.cageMedia[run.lowerCage], option.cageMedia[run.upperCage]})
            if (module != noPart && strandsOf(medium(module), gbps) > strands) {
                strands = strandsOf(medium(module), gbps);
                widest = module;
            }
        strands = strands > 0 ? strands : 2 * divideUp(gbps, coPackagedGbpsPerPair);
        const CordPart& cord = m_parts.cords[CordId(m_cordOf[widest])];
        MediaOption::Fiber fiber{static_cast<std::uint8_t>(strands), m_cordOf[widest]};
        option.costUsd += cordsFor(strands, cord) * (cord.costUsd.value_or(0) + cord.costPerMeterUsd * run.lengthM);
        for (const SmallIndex module : {option.cageMedia[run.lowerCage], option.cageMedia[run.upperCage]}) {
            const MediumPart& part = medium(module == noPart ? widest : module);
            option.ratedReachM = std::min(option.ratedReachM, part.reachM);
            if (part.lossBudgetDb > 0 && cord.lossDbPerKm > 0)
                fiber.reachM = std::min(
                    fiber.reachM,
                    1000 * (part.lossBudgetDb - run.extraLossDb - lossDb(cord, 0, run.patchPanels)) / cord.lossDbPerKm);
        }
        option.reachM = std::min({option.reachM, option.ratedReachM, fiber.reachM});
        option.fibers.push_back(fiber);
    }
    return option;
}

std::optional<MediaOption> MediaOptions::best(const CageSet& set) const
{
    const double longestM = std::ranges::max(set.runs, {}, &CageSet::Run::lengthM).lengthM;
    std::optional<MediaOption> chosen;
    std::tuple<double, bool, bool, double> chosenRank;
    bool othersAreRatedForIt = false;
    for (const Family& family : m_families) {
        if (!policyAllows(set, family.kind) || (family.linear && !set.preferLinear))
            continue;
        std::optional<MediaOption> option = isModule(family.kind) ? withModules(family, set) : withCables(family, set);
        if (!option)
            continue;
        othersAreRatedForIt =
            othersAreRatedForIt || (family.kind != MediumKind::Coherent && option->ratedReachM >= longestM);
        // Where linear optics are asked for they replace the other optics, though not copper.
        const bool secondChoice = set.preferLinear && !family.linear && !isCopper(family.kind);
        const std::tuple rank{std::max(0.0, longestM - option->reachM), option->isCrossed, secondChoice,
                              option->costUsd};
        if (!chosen || rank < chosenRank) {
            chosen = std::move(option);
            chosenRank = rank;
        }
    }
    if (chosen)
        chosen->isCoherentForLoss = chosen->kind == MediumKind::Coherent && othersAreRatedForIt;
    return chosen;
}

} // namespace fabricscape
