#include "model/importing/faceplate.h"

#include "model/base/arithmetic.h"
#include "model/base/mapped.h"
#include "model/fabric/port_spelling.h"

#include <bit>
#include <map>
#include <numeric>
#include <optional>
#include <set>

namespace fabricscape {

namespace {

constexpr int mostPlaces = 4000;
constexpr int mostPartsOfACage = 8;

/// A port name's numbers, split into those that identify its cage and the one that identifies its part of the cage.
struct CageAndPart {
    std::size_t name = 0;
    std::vector<int> cage;
    std::optional<int> part;
};

/// The names of the commonest kind, such as the "swp" ports without the switch's own "eth0".
std::vector<CageAndPart> commonestNames(const std::vector<PortSpelling>& spellings)
{
    std::map<std::string_view, std::vector<CageAndPart>> byPrefix;
    for (std::size_t index = 0; index < spellings.size(); ++index)
        if (!spellings[index].numbers.empty())
            byPrefix[spellings[index].prefix()].push_back({index, spellings[index].numbers});
    const auto most = std::ranges::max_element(byPrefix, {}, [](const auto& entry) { return entry.second.size(); });
    return most == byPrefix.end() ? std::vector<CageAndPart>() : std::move(most->second);
}

/// A name's last number is a part of a cage if "s", "p" or ":" precedes it, if other names have fewer numbers, or if it
/// stays small while the number before it runs through the cages.
void splitOffParts(std::vector<CageAndPart>& ports, const std::vector<PortSpelling>& spellings)
{
    std::size_t fewestNumbers = ports.front().cage.size();
    std::set<std::vector<int>> beforeLast;
    int highestLast = 0;
    for (const CageAndPart& port : ports) {
        fewestNumbers = std::min(fewestNumbers, port.cage.size());
        beforeLast.emplace(port.cage.begin(), port.cage.end() - 1);
        highestLast = std::max(highestLast, port.cage.back());
    }
    const bool allEndInParts = fewestNumbers > 1 && beforeLast.size() > 1 && highestLast <= mostPartsOfACage;
    for (CageAndPart& port : ports) {
        const std::string& pattern = spellings[port.name].pattern;
        const bool hasSign = pattern.ends_with("#s#") || pattern.ends_with("#p#") || pattern.ends_with("#:#");
        if (hasSign || allEndInParts || port.cage.size() > fewestNumbers) {
            port.part = port.cage.back();
            port.cage.pop_back();
        }
    }
}

/// The place of each cage. Line cards follow each other, and names that count lanes, as Ethernet0 and Ethernet4 do,
/// are closed up.
std::map<std::vector<int>, std::int64_t> placesOfCages(const std::vector<CageAndPart>& ports)
{
    std::map<std::vector<int>, std::int64_t> cards;
    int lowest = 1;
    int highest = 0;
    int step = 0;
    for (const CageAndPart& port : ports) {
        cards[{port.cage.begin(), port.cage.end() - 1}];
        lowest = std::min(lowest, port.cage.back());
        highest = std::max(highest, port.cage.back());
        step = std::gcd(step, port.cage.back());
    }
    step = lowest == 0 ? std::gcd(step, mostPartsOfACage) : 1;
    const std::int64_t cagesPerCard = divideUp((highest - lowest) / step + 1, 2) * 2;
    for (std::int64_t next = 0; auto& card : cards)
        card.second = cagesPerCard * next++;
    std::map<std::vector<int>, std::int64_t> places;
    for (const CageAndPart& port : ports)
        places[port.cage] = cards.at({port.cage.begin(), port.cage.end() - 1}) + (port.cage.back() - lowest) / step;
    return places;
}

} // namespace

Faceplate readFaceplate(std::span<const std::string_view> names)
{
    constexpr int unplaced = -1;
    const std::vector<PortSpelling> spellings = mapped(names, spellingOf);
    std::vector<CageAndPart> ports = commonestNames(spellings);
    Faceplate plate{std::vector(names.size(), unplaced)};
    std::vector<bool> isTaken(mostPlaces + names.size());
    if (!ports.empty()) {
        splitOffParts(ports, spellings);
        std::vector<int> parts;
        for (const CageAndPart& port : ports)
            if (port.part)
                parts.push_back(*port.part);
        sortDistinct(parts);
        plate.placesPerCage = parts.empty() ? 0 : static_cast<int>(std::bit_ceil(parts.size()));
        const auto cages = placesOfCages(ports);
        for (const CageAndPart& port : ports) {
            const std::int64_t place = cages.at(port.cage) * std::max(1, plate.placesPerCage) +
                                       (port.part ? std::ranges::lower_bound(parts, *port.part) - parts.begin() : 0);
            if (place < mostPlaces && !isTaken[place]) {
                plate.places[port.name] = static_cast<int>(place);
                isTaken[place] = true;
            }
        }
    }
    int next = 0;
    for (int& place : plate.places) {
        while (place == unplaced && isTaken[next])
            ++next;
        if (place == unplaced)
            place = next++;
    }
    return plate;
}

} // namespace fabricscape
