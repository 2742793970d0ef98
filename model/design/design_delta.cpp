#include "model/design/design_delta.h"

#include <unordered_map>
#include <utility>

namespace fabricscape {

namespace {

/// Part of a new list: a run of entries that the old list has too, followed by entries that it lacks.
template <class Entry>
struct Stretch {
    std::size_t firstShared = 0;
    std::size_t sharedCount = 0;
    std::vector<Entry> added;
};

/// `keyOf` gives a key that is different for most entries. It is used to find where a shared run resumes after a
/// deletion.
template <class Entry, class KeyOf>
std::vector<Stretch<Entry>> stretchesOf(const std::vector<Entry>& from, std::vector<Entry> to, KeyOf keyOf)
{
    std::unordered_map<decltype(keyOf(from.front())), std::size_t> placeOfKey;
    std::vector<Stretch<Entry>> stretches(1);
    for (Entry& entry : to) {
        Stretch<Entry>& last = stretches.back();
        const std::size_t next = last.firstShared + last.sharedCount;
        if (last.added.empty() && next < from.size() && from[next] == entry) {
            ++last.sharedCount;
            continue;
        }
        if (placeOfKey.empty()) {
            placeOfKey.reserve(from.size());
            for (std::size_t place = 0; place < from.size(); ++place)
                placeOfKey.try_emplace(keyOf(from[place]), place);
        }
        if (const auto found = placeOfKey.find(keyOf(entry)); found != placeOfKey.end() && from[found->second] == entry)
            stretches.push_back({found->second, 1});
        else
            last.added.push_back(std::move(entry));
    }
    return stretches;
}

} // namespace

template <class Entry, class KeyOf>
void DesignDelta::shareList(std::vector<Entry> Design::*list, const Design& from, KeyOf keyOf)
{
    m_listFillers.push_back([list, stretches = stretchesOf(from.*list, std::exchange(m_rest.*list, {}), keyOf)](
                                const Design& source, Design& to) {
        std::vector<Entry>& entries = to.*list;
        for (const Stretch<Entry>& stretch : stretches) {
            const auto first = (source.*list).begin() + stretch.firstShared;
            entries.insert(entries.end(), first, first + stretch.sharedCount);
            entries.insert(entries.end(), stretch.added.begin(), stretch.added.end());
        }
    });
}

DesignDelta::DesignDelta(const Design& from, Design to) : m_rest(std::move(to))
{
    constexpr std::hash<std::string> hash;
    const auto byName = [](const auto& entry) { return std::string_view(entry.name); };
    shareList(&Design::halls, from, byName);
    shareList(&Design::rackTypes, from, byName);
    shareList(&Design::rows, from, [](const Row& row) { return row.firstRack; });
    shareList(&Design::trays, from, byName);
    shareList(&Design::plant, from, [](const PlantUnit& unit) { return unit.name(); });
    shareList(&Design::addedLinks, from, [&](const AddedLink& link) { return 31 * hash(link.from) + hash(link.to); });
    shareList(&Design::linkChanges, from, [](const LinkChange& change) { return std::string_view(change.link); });
    shareList(&Design::scenarios, from, byName);
    shareList(&Design::scenes, from, byName);
    shareList(&Design::options, from, byName);
}

Design DesignDelta::appliedTo(const Design& from) const
{
    Design to = m_rest;
    for (const auto& fill : m_listFillers)
        fill(from, to);
    return to;
}

} // namespace fabricscape
