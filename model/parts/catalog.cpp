#include "model/parts/catalog.h"

#include "model/base/error.h"

#include "model/parts/system_inside.h"
#include <algorithm>
#include <set>

namespace fabricscape {
namespace {

template <class IdType, class Kind>
IdType findIn(const IdVector<IdType, Kind>& parts, std::string_view id)
{
    for (const IdType candidate : parts.ids())
        if (sameLetters(parts[candidate].id, trimmed(id)))
            return candidate;
    return {};
}

template <class IdType, class Kind>
const Kind& requireIn(const IdVector<IdType, Kind>& parts, std::string_view id, std::string_view noun)
{
    if (const IdType found = findIn(parts, id); found.valid())
        return parts[found];
    std::vector<std::string> ids;
    for (const Kind& part : parts)
        ids.push_back(part.id);
    refuse("there is no {} {}; choose {}", noun, inQuotes(id), listed(ids, "or"));
}

void validateSwitch(const SwitchPart& part)
{
    constexpr int mostLanesPerCage = 16;
    if (part.slowestPortGbps > part.fastestPortGbps || part.fastestPortGbps > part.cageGbps)
        refuse("the slowest port cannot be faster than the fastest, nor the fastest than its cage");
    if (part.uplinkCages > 0 && (part.lanesPerCage() != 1 || part.uplinkGbps <= part.fastestPortGbps))
        refuse("uplink cages must be faster than the others, which must not split");
    if (part.cageGbps % part.slowestPortGbps != 0 || part.lanesPerCage() > mostLanesPerCage)
        refuse("a cage must split into a whole number of the slowest ports, {} at most", mostLanesPerCage);
    if (part.gbpsPerPortNumber() % part.slowestPortGbps != 0 || part.cageGbps % part.gbpsPerPortNumber() != 0)
        refuse("ports must be numbered in a speed that divides a cage, and is a whole number of the slowest ports");
    if (part.usualProtocol != FabricProtocol::Auto &&
        (part.usualProtocol == FabricProtocol::InfiniBand) != (part.protocol == Protocol::InfiniBand))
        refuse("a switch that speaks {} cannot usually run {}", titleOf(part.protocol), titleOf(part.usualProtocol));
}

} // namespace

SystemId Catalog::findSystem(std::string_view id) const
{
    return findIn(systems, id);
}

SwitchId Catalog::findSwitch(std::string_view id) const
{
    return findIn(switches, id);
}

MediumId Catalog::findMedium(std::string_view id) const
{
    return findIn(media, id);
}

CordId Catalog::findCord(std::string_view id) const
{
    return findIn(cords, id);
}

const SystemPart& Catalog::system(std::string_view id) const
{
    return requireIn(systems, id, "system");
}

const SwitchPart& Catalog::switchPart(std::string_view id) const
{
    return requireIn(switches, id, "switch");
}

CordId Catalog::findCord(CordUse use) const
{
    const auto found = std::ranges::find(cords, use, &CordPart::use);
    return found == cords.end() ? CordId() : CordId(found - cords.begin());
}

const Part* Catalog::findPart(std::string_view id) const
{
    for (const Part* part : allParts())
        if (sameLetters(part->id, trimmed(id)))
            return part;
    return nullptr;
}

int Catalog::scaleUpCableGbps(const SystemPart& part) const
{
    constexpr int usualGbps = 800;
    const MediumId named = findMedium(part.inside.medium);
    return named.valid() ? media[named].gbps : usualGbps;
}

std::vector<const Part*> Catalog::allParts() const
{
    std::vector<const Part*> parts;
    const auto append = [&](const auto& list) {
        for (const Part& part : list)
            parts.push_back(&part);
    };
    append(systems);
    append(switches);
    append(media);
    append(cords);
    return parts;
}

void Catalog::adopt(const Catalog& other, std::string_view id)
{
    if (findPart(id))
        return;
    const SystemId system = other.findSystem(id);
    if (!system.valid()) {
        switches.add(other.switchPart(id));
        return;
    }
    systems.add(other.systems[system]);
    if (const MediumId medium = other.findMedium(systems.back().inside.medium);
        medium.valid() && !findPart(other.media[medium].id) && findCord(other.media[medium].cord).valid())
        media.add(other.media[medium]);
}

Catalog Catalog::withDevicesOf(const Catalog& shipped) const
{
    Catalog parts = *this;
    // The shipped order is kept, so that a list does not shift when the design adopts a part.
    const auto merge = [](auto& own, auto all) {
        for (const auto& part : own) {
            if (const auto same = std::ranges::find(all, part.id, &Part::id); same != all.end())
                *same = part;
            else
                all.add(part);
        }
        own = std::move(all);
    };
    merge(parts.systems, shipped.systems);
    merge(parts.switches, shipped.switches);
    return parts;
}

Catalog Catalog::withoutDevices() const
{
    return {.media = media, .cords = cords, .algorithms = algorithms};
}

void validate(const Catalog& catalog)
{
    std::set<std::string> ids;
    for (const Part* part : catalog.allParts()) {
        if (part->id.empty())
            refuse("a part needs an id");
        if (!ids.insert(lowercase(part->id)).second)
            refuse("two parts have the id {}", inQuotes(part->id));
        for (const auto& entry : part->grades)
            within(fmt::format("{}: grades.{}", part->id, entry.first), [&] { parseEnum<Grade>(entry.second); });
    }
    for (const SystemId id : catalog.systems.ids()) {
        const SystemPart& part = catalog.systems[id];
        try {
            validateSystem(part);
            if (!part.inside.medium.empty() && !catalog.media.empty() &&
                !catalog.findMedium(part.inside.medium).valid())
                refuse("inside.medium: there is no medium {} among the parts", inQuotes(part.inside.medium));
        } catch (const InputError& error) {
            refuse("systems[{}].{} (in {})", id.index(), error.what(), inQuotes(part.id));
        }
    }
    for (const SwitchPart& part : catalog.switches)
        within(part.id, [&] { validateSwitch(part); });
    for (const MediumPart& part : catalog.media)
        if (isModule(part.kind) && (!catalog.findCord(part.cord).valid() || part.strands == 0))
            refuse("{}: a module needs strands, and a cord that is among the parts ({} is not)", part.id,
                   inQuotes(part.cord));
}

Catalog readCatalog(std::string_view json)
{
    Catalog catalog;
    readJsonFields(json, [&](FieldVisitor& fields) { visitFields(fields, catalog); });
    validate(catalog);
    return catalog;
}

} // namespace fabricscape
