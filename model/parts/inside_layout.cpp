#include "model/parts/inside_layout.h"

#include "model/base/arithmetic.h"
#include "model/parts/system_inside.h"

#include <cmath>

namespace fabricscape {
namespace {

constexpr int chipsPerAddedTray = 2;

/// Price and power per Tb/s, rounded from those of a 51.2 Tb/s Ethernet switch: $30,000 and 1,066 W.
constexpr double chipUsdPerTbps = 600;
constexpr double chipWattsPerTbps = 20;

double slowestLinkGbs(const SystemPart& system)
{
    const std::vector<double>& axisGbs = system.inside.axisGbs;
    return system.scaleUpKind == ScaleUpKind::Torus && !axisGbs.empty()
               ? std::ranges::min(axisGbs)
               : system.scaleUpGbs / std::max(1, scaleUpLinksPerGpu(system));
}

/// The first tier that a mesh or a torus needs to leave its enclosure: chips in each server that take all its links.
Inside boardOfAddedChips(const SystemPart& system)
{
    Inside board = insideOf(system);
    const int links =
        std::clamp<int>(std::lround(system.scaleUpGbs / slowestLinkGbs(system)), 1, mostScaleUpLinksPerGpu);
    board.gpus = std::min(board.gpus, system.gpusPerServer);
    board.chipPorts = std::max(board.chipPorts, 2 * board.gpus);
    board.chips = divideUp(links, board.chipPorts / (2 * board.gpus));
    board.linksPerChip.clear();
    for (int chip = 0; chip < board.chips; ++chip)
        board.linksPerChip.push_back(evenShare(links, board.chips, chip));
    return board;
}

/// The largest divisor of an enclosure's GPU count that leaves half of every chip's ports free for the second tier.
int sectionGpusOf(const Inside& inside)
{
    const int mostLinks = inside.linksPerChip.empty() ? 1 : std::ranges::max(inside.linksPerChip);
    int gpus = inside.gpus;
    while (gpus > 1 && (inside.gpus % gpus != 0 || 2 * gpus * mostLinks > inside.chipPorts))
        --gpus;
    return gpus;
}

void addSwitch(InsideLayout& layout, InsideSwitch holder, Places gpus)
{
    holder.firstChip = ChipId(layout.chips.size());
    layout.chips.resize(layout.chips.size() + holder.chips, {layout.switches.add(holder), gpus});
}

/// Gives the number of sections.
int addFirstTier(InsideLayout& layout, const SystemPart& system, const Inside& inside, int sectionGpus)
{
    const bool isOwn = system.scaleUpKind == ScaleUpKind::Switched;
    const int systems = divideUp(inside.gpus, system.gpusPerServer * system.serversPerSystem);
    const int trays = isOwn ? std::min(inside.chips, system.scaleUpTrays * systems) : 0;
    InsideSwitch holder{.chips = trays > 0 ? inside.chips / trays : 1,
                        .heightU = trays > 0 ? 1 : 0,
                        .isOnBoard = trays == 0 && inside.gpus <= system.gpusPerServer};
    int sections = 0;
    for (const int gpus : layout.enclosureGpus) {
        holder.served = {holder.served.first + holder.served.count, gpus};
        for (int first = 0; first < gpus; first += sectionGpus, ++sections) {
            holder.isAdded = !isOwn || first > 0;
            for (int chip = 0; chip < inside.chips; chip += holder.chips)
                addSwitch(layout, holder, {holder.served.first + first, std::min(sectionGpus, gpus - first)});
        }
    }
    return sections;
}

/// A folded Clos of so many levels takes 2 × levels − 1 chips for each chip's worth of ports.
int chipsInChassis(int ports, int chipPorts)
{
    int levels = 1;
    for (double most = chipPorts; most < ports; most *= std::max(2, chipPorts / 2))
        ++levels;
    return (2 * levels - 1) * divideUp(ports, chipPorts);
}

void addSecondTier(InsideLayout& layout, const Inside& inside, SecondTier tier)
{
    const auto portsOfSwitch = [&] { return tier.sections * tier.sectionGpus / tier.switchesPerPlane; };
    tier.switchesPerPlane = 1;
    while (tier.switchesPerPlane < tier.sectionGpus &&
           (tier.sectionGpus % tier.switchesPerPlane != 0 || portsOfSwitch() > inside.chipPorts))
        ++tier.switchesPerPlane;
    tier.chipsPerSwitch = chipsInChassis(portsOfSwitch(), inside.chipPorts);
    tier.switchesPerChip = std::max(1, inside.chipPorts / portsOfSwitch());
    const double linksThatFit = tier.cableGbps / (8 * layout.linkGbs);
    tier.linksPerCable =
        inside.linksPerCable > 0 ? inside.linksPerCable : std::max(1, static_cast<int>(linksThatFit + 1e-9));
    tier.cablesPerLink = inside.linksPerCable > 0 ? 1 : static_cast<int>(std::ceil(1 / linksThatFit - 1e-9));
    layout.secondTier = tier;

    const int switches = static_cast<int>(layout.chipOfPlane.size()) * tier.switchesPerPlane;
    const int chips = divideUp(switches, tier.switchesPerChip) * tier.chipsPerSwitch;
    for (int chip = 0; chip < chips; chip += chipsPerAddedTray)
        addSwitch(layout,
                  {.chips = std::min(chipsPerAddedTray, chips - chip),
                   .served = {0, layout.gpus},
                   .heightU = std::max(1, inside.addedTrayU),
                   .isAdded = true,
                   .isSecondTier = true},
                  {});
}

/// Cuts `gpus` into enclosures of at most `most`. Once a mesh or torus gets switch chips, each server is its own
/// enclosure.
std::vector<int> cutInto(int gpus, int most)
{
    std::vector<int> sizes;
    for (int left = gpus; left > 0; left -= most)
        sizes.push_back(std::min(left, most));
    return sizes;
}

} // namespace

int InsideLayout::addedChips() const
{
    int count = 0;
    for (const InsideSwitch& holder : switches)
        count += holder.isAdded ? holder.chips : 0;
    return count;
}

std::vector<InsideLinkId> InsideLayout::linksOf(InsideSwitchId holder) const
{
    const auto isHeld = [&](const InsideEnd& end) { return !end.isGpu() && chips[end.chip].holder == holder; };
    std::vector<InsideLinkId> found;
    for (const InsideLinkId link : links.ids())
        if (isHeld(links[link].a) || isHeld(links[link].b))
            found.push_back(link);
    return found;
}

InsideLayout planInside(const SystemPart& system, std::vector<int> enclosureGpus, int cableGbps)
{
    const bool hasSecondTier = enclosureGpus.size() > 1;
    const int gpus = std::reduce(enclosureGpus.begin(), enclosureGpus.end());
    InsideLayout layout{.kind = hasSecondTier ? ScaleUpKind::Switched : system.scaleUpKind,
                        .gpus = gpus,
                        .enclosureGpus = std::move(enclosureGpus),
                        .linkGbs = slowestLinkGbs(system)};
    Inside inside = insideOf(system);
    if (layout.kind == ScaleUpKind::Torus) {
        layout.shape = inside.shape;
        layout.shape.back() = divideUp(layout.gpus, inside.gpus / inside.shape.back());
    }
    if (layout.kind != ScaleUpKind::Switched || layout.gpus < 2)
        return layout;

    if (system.scaleUpKind != ScaleUpKind::Switched) {
        inside = boardOfAddedChips(system);
        layout.enclosureGpus = cutInto(layout.gpus, inside.gpus);
    }
    for (int chip = 0; chip < inside.chips; ++chip)
        layout.chipOfPlane.insert(layout.chipOfPlane.end(), inside.linksTo(chip), chip);
    layout.linkGbs = system.scaleUpGbs / layout.chipOfPlane.size();
    const int sectionGpus = hasSecondTier ? sectionGpusOf(inside) : inside.gpus;
    const int sections = addFirstTier(layout, system, inside, sectionGpus);
    if (hasSecondTier)
        addSecondTier(layout, inside, {.sectionGpus = sectionGpus, .sections = sections, .cableGbps = cableGbps});
    return layout;
}

AddedChip addedChipOf(const SystemPart& system)
{
    const Inside inside = system.scaleUpKind == ScaleUpKind::Switched || system.gpusPerServer == 0
                              ? insideOf(system)
                              : boardOfAddedChips(system);
    const double tbps = inside.chipPorts * slowestLinkGbs(system) * 8 / 1000;
    return {inside.chipCostUsd.value_or(std::round(tbps * chipUsdPerTbps)),
            inside.chipPowerW > 0 ? inside.chipPowerW : std::round(tbps * chipWattsPerTbps)};
}

} // namespace fabricscape
