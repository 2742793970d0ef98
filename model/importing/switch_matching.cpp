#include "model/importing/switch_matching.h"

#include "model/base/arithmetic.h"
#include "model/base/mapped.h"
#include "model/base/quantity.h"
#include "model/importing/faceplate.h"

namespace fabricscape {

namespace {

/// Whether the plugs' ports exist and do not collide, by the rules with which a fabric is wired. It notes their cages.
bool takesPlugs(const SwitchPart& part, Plugs plugs)
{
    struct CageUse {
        int width = 0;
        unsigned lanes = 0;
        std::optional<MediumKind> medium;
    };

    const int lanesPerNumber = part.gbpsPerPortNumber() / part.slowestPortGbps;
    std::vector<CageUse> cages(part.allCages());
    for (Plug& plug : plugs) {
        const int width =
            plug.port.part > 0 ? part.lanesFor(plug.gbps) : std::max(part.lanesFor(plug.gbps), lanesPerNumber);
        const int lane = (plug.port.number - 1) * lanesPerNumber + std::max(0, plug.port.part - 1) * width;
        const int cage = lane / part.lanesPerCage();
        const int inCage = lane % part.lanesPerCage();
        const bool partExists =
            plug.port.part == 0 || (width < lanesPerNumber && plug.port.part * width <= lanesPerNumber);
        if (plug.port.number == 0 || !partExists || part.portsPerCage(plug.gbps) == 0 || cage >= part.allCages() ||
            !part.cageTakes(cage, plug.gbps) || inCage % width != 0 || inCage + width > part.lanesPerCage())
            return false;
        CageUse& use = cages[cage];
        if (use.lanes != 0 && (use.width != width || use.medium != plug.medium || (use.lanes >> inCage & 1U) != 0))
            return false;
        use = {width, use.lanes | 1U << inCage, plug.medium};
        plug.portsInCage = part.lanesPerCage() / width;
        plug.cageGbps = plug.gbps > part.fastestPortGbps ? part.uplinkGbps : part.cageGbps;
    }
    return !part.switchesCircuits;
}

bool fitsAsWritten(const SwitchPart& part, Plugs plugs)
{
    for (Plug& plug : plugs)
        plug.port = parsePort(plug.name).value_or(PortName());
    return takesPlugs(part, plugs);
}

bool fitsWithPlacesPerCage(const SwitchPart& part, Plugs plugs, const Faceplate& plate, int placesPerCage)
{
    if (placesPerCage == 0 || part.lanesPerCage() % placesPerCage != 0)
        return false;
    const int lanesPerPlace = part.lanesPerCage() / placesPerCage;
    const int lanesPerNumber = part.gbpsPerPortNumber() / part.slowestPortGbps;
    for (std::size_t index = 0; index < plugs.size(); ++index) {
        const int lane = plate.places[index] * lanesPerPlace;
        const int width = part.lanesFor(plugs[index].gbps);
        const bool isSplit = std::max(width, lanesPerPlace) < lanesPerNumber;
        if (lane % (isSplit ? width : lanesPerNumber) != 0)
            return false;
        plugs[index].port = {lane / lanesPerNumber + 1, isSplit ? lane % lanesPerNumber / width + 1 : 0};
    }
    return takesPlugs(part, plugs);
}

SwitchPart makeSwitch(const SwitchPart& usual, const SwitchClues& clues, Plugs plugs, const Faceplate& plate,
                      int fastestGbps)
{
    constexpr int mostCages = 4000;
    SwitchPart part{.protocol = clues.protocol};
    const int highest = plugs.empty() ? 0 : std::ranges::max(plate.places) + 1;
    part.cages = clues.ports >= highest && clues.ports > 0 ? clues.ports : divideUp(std::max(1, highest), 16) * 16;
    if (part.cages > mostCages)
        refuse("its ports run to {}, over the limit of {}", formatCount(highest), formatCount(mostCages));
    part.cageGbps = part.fastestPortGbps = part.slowestPortGbps = cageSpeedFor(fastestGbps);
    const double share = 1.0 * part.cages * part.cageGbps / (usual.cages * usual.cageGbps);
    static_cast<Part&>(part) = usual;
    markAsMade(part, fmt::format("switch-{}x{}g", part.cages, part.cageGbps),
               fmt::format("A switch of {} × {}", part.cages, formatSpeed(part.cageGbps)), share);
    part.heightU = std::min(40, divideUp(part.cages, 64));
    part.weightKg = std::min(1000.0, std::round(usual.weightKg * share));
    part.latencyUs = usual.latencyUs;
    part.endpointLatencyUs = usual.endpointLatencyUs;
    fitsWithPlacesPerCage(part, plugs, plate, 1);
    return part;
}

const SwitchPart& usualSwitch(Protocol protocol, int gbps, const Catalog& shipped)
{
    if (protocol == Protocol::InfiniBand)
        return shipped.switchPart(gbps <= 200 ? "qm8700" : gbps <= 400 ? "qm9700" : "q3400");
    return shipped.switchPart(gbps == 1 ? "sn2201" : gbps <= 200 ? "minipack2" : "sn5600");
}

} // namespace

SwitchPart matchSwitch(const SwitchClues& clues, Plugs plugs, const Catalog& shipped)
{
    const int fastest = plugs.empty() ? 100 : std::ranges::max(plugs, {}, &Plug::gbps).gbps;
    const SwitchPart* named = clues.chosen ? clues.chosen : clues.stated;
    // A switch whose cages are split numbers each half, so it reports more ports than our numbering has.
    const bool keepsOurNumbers = named && named == clues.stated &&
                                 clues.ports < 2 * named->allCages() * named->cageGbps / named->gbpsPerPortNumber();
    if (named && (clues.isOurs || keepsOurNumbers) && fitsAsWritten(*named, plugs))
        return *named;

    const Faceplate plate = readFaceplate(mapped(plugs, &Plug::name));
    const SwitchPart& usual = named ? *named : usualSwitch(clues.protocol, fastest, shipped);
    const int byFastest = usual.portsPerCage(std::max(fastest, usual.gbpsPerPortNumber()));
    std::vector<int> ways{plate.placesPerCage > 0 ? plate.placesPerCage : byFastest};
    if (named && plate.placesPerCage == 0)
        ways.insert(ways.end(), {usual.portsPerCage(fastest), usual.lanesPerCage(), 1});
    const bool isItsSpeed = fastest >= usual.gbpsPerPortNumber() && fastest <= usual.fastestPortGbps;
    const bool hasOneNetwork =
        std::ranges::all_of(plugs, [&](const Plug& plug) { return plug.network == plugs.front().network; });
    if (named || (isItsSpeed && hasOneNetwork)) {
        if (clues.isOurs && fitsAsWritten(usual, plugs))
            return usual;
        for (const int placesPerCage : ways)
            if (fitsWithPlacesPerCage(usual, plugs, plate, placesPerCage))
                return usual;
    }
    return makeSwitch(usual, clues, plugs, plate, fastest);
}

} // namespace fabricscape
