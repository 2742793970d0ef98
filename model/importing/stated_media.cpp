#include "model/importing/stated_media.h"

#include "model/base/quantity.h"
#include "model/cabling/cabling.h"
#include "model/importing/plugs.h"

#include <set>

namespace fabricscape {

namespace {

using MediumKinds = std::vector<MediumKind>;

/// Returns the kinds that the text allows, shortest reach first; none for unknown words.
MediumKinds mediaNamedBy(std::string_view text)
{
    using enum MediumKind;
    // Commas separate phrases. The first entry wins that has a phrase whose words all occur in the text.
    static const std::vector<std::pair<std::string_view, MediumKinds>> phrases{
        {"aoc,active optical", {ActiveOptical}},
        {"aec,active electrical", {RetimedCopper}},
        {"acc,lacc", {ActiveCopper}},
        {"dac active,active copper", {ActiveCopper, RetimedCopper}},
        {"cat,rj,utp,stp,base t,gbase t,twisted", {TwistedPair}},
        {"dac,twinax,cr,direct attach,passive copper", {PassiveCopper}},
        {"copper,cu", {PassiveCopper, ActiveCopper, RetimedCopper, TwistedPair}},
        {"sr,vr,mmf,mm,om,multimode,multi mode", {Multimode}},
        {"zr", {Coherent}},
        {"fr,lr,cwdm", {SingleModeFr}},
        {"dr,psm", {SingleModeDr}},
        {"smf,sm,os,singlemode,single mode", {SingleModeDr, SingleModeFr, Coherent}},
        {"fiber,fibre,optical,optic,optics,mpo,mtp,lc", {Multimode, SingleModeDr, SingleModeFr, Coherent}}};
    for (const MediumKind kind : allOf<MediumKind>())
        if (sameWord(text, nameOf(kind)) || sameWord(text, titleOf(kind)))
            return {kind};
    const std::string lower = lowercase(text);
    const std::vector<std::string_view> typed = splitAt(lower, " -_/(),.0123456789");
    const auto isTyped = [&](std::string_view word) {
        // Splitting "2xDR4" into words gives "xdr", which should match "dr".
        return std::ranges::any_of(typed, [&](std::string_view each) {
            return each == word || (each.starts_with('x') && each.substr(1) == word &&
                                    lower.find("2" + std::string(each)) != std::string::npos);
        });
    };
    for (const auto& [alternatives, kinds] : phrases)
        for (const std::string_view phrase : splitAt(alternatives, ","))
            if (std::ranges::all_of(splitAt(phrase, " "), isTyped))
                return kinds;
    return {};
}

/// Returns the non-linear medium of that kind with the nearest speed, preferring one that is at least as fast.
const MediumPart* nearestMedium(const Catalog& parts, MediumKind kind, int gbps)
{
    const MediumPart* nearest = nullptr;
    const auto distanceOf = [&](const MediumPart& part) {
        return std::pair(part.gbps < gbps, std::abs(part.gbps - gbps));
    };
    for (const MediumPart& part : parts.media)
        if (part.kind == kind && !part.linear && (!nearest || distanceOf(part) < distanceOf(*nearest)))
            nearest = &part;
    return nearest;
}

MediumKind firstThatReaches(const MediumKinds& kinds, const Wiring::Cable& cable, const Catalog& shipped)
{
    constexpr double fastestTwistedPairGbps = 10;
    if (kinds.back() == MediumKind::TwistedPair && cable.gbps <= 1)
        return MediumKind::TwistedPair;
    const double boughtM = boughtLengthM(cable.lengthM, {});
    for (const MediumKind kind : kinds)
        if (const MediumPart* part = nearestMedium(shipped, kind, static_cast<int>(cable.gbps));
            part && part->reachM >= boughtM &&
            (kind != MediumKind::TwistedPair || cable.gbps <= fastestTwistedPairGbps))
            return kind;
    return kinds.front();
}

} // namespace

void settleMedia(Wiring& wiring, const Catalog& shipped)
{
    std::unordered_map<std::string_view, MediumKinds> byText;
    std::set<std::string> unknownTexts;
    std::size_t unknown = 0;
    for (Wiring::Cable& cable : wiring.cables) {
        if (cable.mediumText.empty())
            continue;
        const auto [entry, isNew] = byText.try_emplace(cable.mediumText);
        if (isNew)
            entry->second = mediaNamedBy(cable.mediumText);
        if (const MediumKinds& kinds = entry->second; !kinds.empty()) {
            cable.medium = kinds.size() == 1 ? kinds.front() : firstThatReaches(kinds, cable, shipped);
        } else {
            ++unknown;
            unknownTexts.insert(inQuotes(cable.mediumText));
        }
    }
    wiring.note(unknown, "cable",
                fmt::format("of a type that is not known ({}), so the cheapest that reaches is taken.",
                            listedBriefly({unknownTexts.begin(), unknownTexts.end()}, 3)));
}

std::optional<std::string> addMediumFor(const MediumNeed& need, Catalog& parts)
{
    const MediumPart* nearest = nearestMedium(parts, need.kind, need.leastGbps);
    if (!nearest || (nearest->gbps >= need.leastGbps && nearest->gbps <= need.mostGbps) ||
        parts.media.size() >= mostPartsOfAKind)
        return std::nullopt;
    MediumPart part = *nearest;
    // The scaling is clamped: slow parts are not much cheaper than fast ones, nor is a fast twisted pair much more
    // expensive.
    const double share = std::clamp(1.0 * need.leastGbps / part.gbps, 0.25, 2.0);
    markAsMade(part, fmt::format("{}-{}g", nameOf(need.kind), need.leastGbps),
               fmt::format("{}, {}", titleOf(need.kind), formatSpeed(need.leastGbps)), share);
    part.gbps = need.leastGbps;
    part.ports = isModule(need.kind) && !part.splits ? std::max(1, need.leastGbps / need.linkGbps) : 1;
    return parts.media.emplace_back(part).name;
}

} // namespace fabricscape
