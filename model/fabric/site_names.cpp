#include "model/fabric/site_names.h"

#include "model/base/error.h"
#include "model/base/progress.h"
#include "model/base/quantity.h"
#include "model/fabric/names.h"

#include <unordered_set>

namespace fabricscape {
namespace {

/// In the order of `rackNameWords` and of `labelWords`.
enum class RackWord : std::uint8_t { Rack, Hall, HallNumber, Row, Position, Pod, Phase };
enum class LabelWord : std::uint8_t { Number, FromRack, FromU, FromPort, ToRack, ToU, ToPort, Hall, Plane, Phase };

constexpr std::size_t longestPattern = 120;
constexpr int mostPaddedDigits = 12;

} // namespace

std::vector<SiteNames::Piece> SiteNames::parse(std::string_view pattern, std::span<const std::string_view> words)
{
    if (pattern.size() > longestPattern)
        refuse("it is over the limit of {} bytes", longestPattern);
    std::vector<Piece> pieces;
    for (std::size_t open = pattern.find('{'); open != std::string_view::npos; open = pattern.find('{')) {
        const std::size_t close = pattern.find('}', open);
        if (close == std::string_view::npos)
            refuse("a brace is not closed in {}", inQuotes(pattern));
        const std::string_view inside = pattern.substr(open + 1, close - open - 1);
        const std::size_t colon = std::min(inside.size(), inside.find(':'));
        const auto digits = colon < inside.size() ? parseCount(inside.substr(colon + 1), 1, mostPaddedDigits) : 0;
        pieces.push_back({std::string(pattern.substr(0, open)), parseChoice(inside.substr(0, colon), words),
                          static_cast<std::size_t>(digits)});
        pattern.remove_prefix(close + 1);
    }
    pieces.push_back({std::string(pattern)});
    return pieces;
}

template <class ValueOf>
std::string SiteNames::fill(const std::vector<Piece>& pattern, const ValueOf& valueOf)
{
    std::string name;
    for (const Piece& piece : pattern) {
        name += piece.text;
        const std::string value = piece.word ? valueOf(*piece.word) : "";
        name.append(piece.digits - std::min(piece.digits, value.size()), '0');
        name += value;
    }
    return name;
}

SiteNames::SiteNames(const Fabric& fabric, const Naming& naming)
    : m_fabric(fabric),
      m_labelPattern(
          within("the pattern of labels",
                 [&] { return parse(naming.labels.empty() ? usualLabelPattern : naming.labels, labelWords); })),
      m_rows(findPhysicalRows(*fabric.design, fabric.racks)), m_rowOfRack(fabric.racks.size()),
      m_rackNames(fabric.racks.size())
{
    within("the pattern of rack names",
           [&] { nameRacks(parse(naming.racks.empty() ? usualRackPattern : naming.racks, rackNameWords)); });
    std::unordered_set<std::string_view> ownLabels;
    for (const AddedLink& link : fabric.design->addedLinks)
        if (!link.label.empty() && !ownLabels.insert(link.label).second)
            m_repeatedLabels.insert(link.label);
}

void SiteNames::nameRacks(const std::vector<Piece>& pattern)
{
    std::map<HallId, int> rowsInHall;
    std::unordered_map<std::string, RackId> taken;
    for (const PhysicalRow& row : m_rows) {
        m_rowNumbers.push_back(++rowsInHall[m_fabric.racks[row.racks.front()].hall]);
        for (std::size_t position = 0; position < row.racks.size(); ++position) {
            const RackId id = row.racks[position];
            const Rack& placed = m_fabric.racks[id];
            m_rowOfRack[id] = m_rowNumbers.size() - 1;
            m_rackNames[id] = fill(pattern, [&](std::size_t word) -> std::string {
                switch (static_cast<RackWord>(word)) {
                case RackWord::Rack: return std::to_string(placed.number);
                case RackWord::Hall: return std::string(hall(placed.hall));
                case RackWord::HallNumber: return std::to_string(placed.hall.valid() ? placed.hall.index() + 1 : 0);
                case RackWord::Row: return std::to_string(m_rowNumbers.back());
                case RackWord::Position: return std::to_string(position + 1);
                case RackWord::Pod: return std::to_string(placed.groups.pod);
                case RackWord::Phase: break;
                }
                return std::to_string(placed.buildPhase);
            });
            if (const auto [other, isNew] = taken.try_emplace(lowercase(m_rackNames[id]), id); !isNew)
                refuse("it names both {} and {} {}; add {{rack}}, or {{hall-number}}, {{row:2}} and {{position:2}}",
                       rackName(m_fabric, other->second), rackName(m_fabric, id), inQuotes(m_rackNames[id]));
        }
    }
}

std::string_view SiteNames::hall(HallId id) const
{
    return id.valid() ? m_fabric.design->halls[id.index()].name : std::string_view();
}

std::string SiteNames::label(LinkId id) const
{
    const Link& link = m_fabric.links[id];
    const AddedLink* added = m_fabric.addedLinkOf(id);
    const bool hasOwn = added && !added->label.empty();
    if (hasOwn && !m_repeatedLabels.contains(added->label))
        return added->label;
    const std::string filled = fill(m_labelPattern, [&](std::size_t word) -> std::string {
        switch (static_cast<LabelWord>(word)) {
        case LabelWord::Number: return std::to_string(id.index() + 1);
        case LabelWord::FromRack: return rack(m_fabric.devices[link.a].rack);
        case LabelWord::FromU: return std::to_string(m_fabric.slotOf(link.a).u);
        case LabelWord::FromPort: return portLabels(m_fabric, id)[0];
        case LabelWord::ToRack: return rack(m_fabric.devices[link.b].rack);
        case LabelWord::ToU: return std::to_string(m_fabric.slotOf(link.b).u);
        case LabelWord::ToPort: return portLabels(m_fabric, id)[1];
        case LabelWord::Hall: return std::string(hall(m_fabric.rackOf(link.a).hall));
        case LabelWord::Plane: return std::to_string(link.plane == mixed ? 0 : link.plane + 1);
        case LabelWord::Phase: break;
        }
        return std::to_string(m_fabric.buildPhaseOf(link));
    });
    return hasOwn ? added->label + " " + filled : filled;
}

void SiteNames::requireDistinctLabels() const
{
    std::vector<std::pair<std::size_t, LinkId>> hashes(m_fabric.links.size());
    inRuns(hashes.size(), [&](std::size_t first, std::size_t last) {
        for (std::size_t index = first; index < last; ++index)
            hashes[index] = {std::hash<std::string>()(label(LinkId(index))), LinkId(index)};
    });
    std::ranges::sort(hashes);
    const auto twin = std::ranges::adjacent_find(hashes, [&](const auto& first, const auto& second) {
        return first.first == second.first && label(first.second) == label(second.second);
    });
    if (twin != hashes.end())
        refuse("the pattern of labels: it labels both {} and {} {}; add {{number}}, or {{from-rack}}, {{from-u}} and "
               "{{from-port}}",
               linkName(m_fabric, twin->second), linkName(m_fabric, std::next(twin)->second),
               inQuotes(label(twin->second)));
}

} // namespace fabricscape
