#include "model/importing/readers/cable_rows.h"

#include "model/base/progress.h"
#include "model/base/quantity.h"
#include "model/fabric/port_spelling.h"
#include "model/importing/name_evidence.h"
#include "model/importing/readers/header_meaning.h"
#include "model/importing/readers/stated_values.h"

namespace fabricscape {

namespace {

/// Works out what a text means once, as a column has few distinct ones.
template <class Meaning>
class Remembered {
public:
    explicit Remembered(std::function<Meaning(std::string_view)> read) : m_read(std::move(read)) {}

    /// The text must outlive it.
    const Meaning& of(std::string_view text)
    {
        const auto known = m_known.find(text);
        return known != m_known.end() ? known->second : m_known.emplace(text, m_read(text)).first->second;
    }

private:
    std::function<Meaning(std::string_view)> m_read;
    std::unordered_map<std::string_view, Meaning> m_known;
};

bool holds(std::string_view text, std::string_view word)
{
    return lowercase(text).find(word) != std::string::npos;
}

/// What the type of a cable's end says: NetBox's "dcim.frontport", or a role such as "spine".
struct EndType {
    Wiring::Kind kind = Wiring::Kind::Unknown;
    std::optional<Role> role;
    Wiring::Face face = Wiring::Face::Unstated;
    bool isNoFabric = false;

    static EndType of(std::string_view text)
    {
        const int evidence = evidenceInName(text);
        if (namesPowerOrConsole(text) || holds(text, "circuit"))
            return {.isNoFabric = true};
        if (holds(text, "port") && (holds(text, "front") || holds(text, "rear")))
            return {.kind = Wiring::Kind::Panel,
                    .face = holds(text, "front") ? Wiring::Face::Front : Wiring::Face::Rear};
        if (namesAPatchPanel(text))
            return {Wiring::Kind::Panel};
        if (std::abs(evidence) < decidingEvidence)
            return {};
        return evidence > 0 ? EndType{Wiring::Kind::Host} : EndType{Wiring::Kind::Switch, roleInName(text)};
    }
};

struct PortWords {
    bool isNoFabric = false;
    bool isInfiniBand = false;
    double gbps = 0;
    Wiring::Face face = Wiring::Face::Unstated;

    static PortWords of(std::string_view port)
    {
        const std::string prefix(spellingOf(port).prefix());
        return {namesPowerOrConsole(port), prefix == "ib" || prefix == "hca", gbpsOfPortName(port),
                prefix.starts_with("front")  ? Wiring::Face::Front
                : prefix.starts_with("rear") ? Wiring::Face::Rear
                                             : Wiring::Face::Unstated};
    }
};

/// What a cable's type or purpose says besides its medium.
struct CableWords {
    bool isNoFabric = false;
    bool isInfiniBand = false;
    std::optional<Network> network;
    double gbps = 0;

    static CableWords of(std::string_view text)
    {
        const std::vector<std::string_view> words = splitAt(text, " -_/(),");
        CableWords meaning{namesPowerOrConsole(text),
                           std::ranges::any_of(words,
                                               [](std::string_view word) {
                                                   return infiniBandGbpsOf(word) > 0 ||
                                                          sameLetters(word, "infiniband") || sameLetters(word, "ib");
                                               }),
                           serviceNetworkIn(text), gbpsMentionedIn(text)};
        for (const Network network : allOf<Network>())
            meaning.network = sameWord(text, nameOf(network)) ? network : meaning.network;
        return meaning;
    }
};

class CableRowReader {
public:
    CableRowReader(const Sheet& sheet, const CableColumns& columns, Wiring& wiring, RowTally& tally)
        : m_sheet(sheet), m_columns(columns), m_wiring(wiring), m_tally(tally)
    {
        for (const ColumnRole role : allOf<ColumnRole>())
            m_places[indexOf(role)] = columns.find(role).value_or(limits::sheetColumns);
        m_gbpsPerUnit = gbpsOfUnit(unitOf(ColumnRole::Speed));
        if (!m_gbpsPerUnit)
            m_gbpsPerUnit = unitOfLargeSpeeds();
    }

    void read()
    {
        for (m_row = m_columns.firstRow; m_row < m_sheet.rowCount(); ++m_row) {
            reportProgress(m_row, m_sheet.rowCount());
            if (m_sheet.isRemark(m_row) || repeatsHeader())
                continue;
            if (m_columns.firstRow > 0)
                m_sheet.requireAligned(m_row, m_columns.columns.size());
            try {
                readRow();
            } catch (const InputError& error) {
                refuse("{}: {}", m_sheet.placeOfRow(m_row), error.what());
            }
        }
    }

private:
    std::string_view cell(ColumnRole role) const { return m_sheet.cell(m_row, m_places[indexOf(role)]); }

    std::string_view cell(ColumnRole role, std::size_t side) const { return cell(roleAtSide(role, side)); }

    std::string_view unitOf(ColumnRole role) const
    {
        return m_places[indexOf(role)] < m_columns.columns.size() ? m_columns.columns[m_places[indexOf(role)]].unit
                                                                  : std::string_view();
    }

    bool repeatsHeader() const
    {
        const auto isAsInRow = [&](std::size_t row) {
            return std::ranges::all_of(std::array{ColumnRole::From, ColumnRole::To}, [&](ColumnRole role) {
                return !cell(role).empty() && sameLetters(cell(role), m_sheet.cell(row, m_places[indexOf(role)]));
            });
        };
        return m_columns.firstRow > 0 && isAsInRow(m_columns.firstRow - 1);
    }

    /// One bare speed such as 100000 shows that the whole column is in Mb/s, or in a smaller unit still.
    std::optional<double> unitOfLargeSpeeds()
    {
        constexpr double fastestGbps = 6400;
        double largest = 0;
        for (m_row = m_columns.firstRow; m_row < m_sheet.rowCount(); ++m_row)
            if (const std::string_view text = cell(ColumnRole::Speed);
                text.size() > 4 && text.size() < 20 && text.find_first_not_of("0123456789") == std::string_view::npos)
                largest = std::max(largest, parseNumber(text));
        for (const double unit : {1e-3, 1e-6, 1e-9})
            if (largest > fastestGbps && largest * unit <= fastestGbps)
                return unit;
        return std::nullopt;
    }

    /// Empty for an end without a device. Cells that were merged in a spreadsheet are empty below their first row.
    std::string_view deviceAt(std::size_t side)
    {
        const std::string_view own = cell(ColumnRole::From, side);
        if (own.starts_with('#') && own.find_first_of("!?/") != std::string_view::npos)
            refuse("{} is a spreadsheet's error, or a formula that was saved without its result", inQuotes(own));
        const bool isDitto =
            own.empty() && !cell(ColumnRole::FromPort, side).empty() && !cell(ColumnRole::FromPort, 1 - side).empty();
        if (isDitto && !m_devicesAbove[side].empty())
            ++m_tally.dittos;
        else
            m_devicesAbove[side] = statesNothing(own) ? std::string_view() : own;
        return m_devicesAbove[side];
    }

    bool isNoFabric()
    {
        for (const std::size_t side : {0, 1})
            if (m_endTypes.of(cell(ColumnRole::FromType, side)).isNoFabric ||
                m_ports.of(cell(ColumnRole::FromPort, side)).isNoFabric)
                return true;
        return m_cableWords.of(cell(ColumnRole::Medium)).isNoFabric ||
               m_cableWords.of(cell(ColumnRole::Network)).isNoFabric;
    }

    Wiring::End endAt(std::size_t side, std::string_view device)
    {
        // Without a column of its own, the port follows the device: "leaf1:swp3".
        std::string_view port = cell(ColumnRole::FromPort, side);
        if (const std::size_t colon = device.find(':'); port.empty() && colon != std::string_view::npos) {
            port = trimmed(device.substr(colon + 1));
            device = device.substr(0, colon);
        }
        // UFM repeats a host's name in its port: "node1 mlx5_0".
        if (port.size() > device.size() + 1 && sameLetters(port.substr(0, device.size()), device) &&
            port[device.size()] == ' ')
            port = trimmed(port.substr(device.size()));
        port = statesNothing(port) ? std::string_view() : port;
        const Wiring::NodeId id = m_wiring.nodeFor(device);
        Wiring::Node& node = m_wiring.nodes[id];
        if (node.rack.empty())
            node.rack = firstBytes(cell(ColumnRole::FromRack, side), limits::nameBytes);
        if (node.model.empty())
            node.model = firstBytes(cell(ColumnRole::FromModel, side), limits::nameBytes);
        const EndType& type = m_endTypes.of(cell(ColumnRole::FromType, side));
        const EndType& byHeader = m_endTypes.of(m_columns.columns[m_places[side]].owner);
        if (node.kind == Wiring::Kind::Unknown) {
            // A column of servers may go on with the switches' uplinks, so its header yields to a name.
            const bool trustsHeader =
                byHeader.kind != Wiring::Kind::Unknown && std::abs(evidenceInName(device)) < decidingEvidence;
            node.kind = type.kind == Wiring::Kind::Unknown && trustsHeader ? byHeader.kind : type.kind;
            node.role = type.kind == Wiring::Kind::Unknown && trustsHeader ? byHeader.role : type.role;
        }
        const PortWords& words = m_ports.of(port);
        m_showsInfiniBand = m_showsInfiniBand || words.isInfiniBand;
        const std::string_view slot = cell(ColumnRole::FromSlot, side);
        return {.node = id,
                .port = slot.empty() || port.empty() ? std::string(port) : fmt::format("{}/{}", slot, port),
                .face = type.face == Wiring::Face::Unstated ? words.face : type.face};
    }

    /// A value that cannot be read is refused with the way to pass over its column.
    template <class Read>
    double valueOf(ColumnRole role, Read read)
    {
        try {
            return statesNothing(cell(role)) ? 0 : read(m_sheet.unambiguous(cell(role)));
        } catch (const InputError& error) {
            refuse("{}; or leave the column out, with --column {}=none", error.what(), nameOf(role));
        }
    }

    double metersPerUnit() const
    {
        const std::string_view unit =
            statesNothing(cell(ColumnRole::LengthUnit)) ? unitOf(ColumnRole::Length) : cell(ColumnRole::LengthUnit);
        if (unit.empty() || unit == "m")
            return 1;
        if (const std::optional<double> meters = metersOfUnit(unit))
            return *meters;
        refuse("expected a unit of length such as m, km or ft, not {}", inQuotes(unit));
    }

    double speedOf(std::size_t side) { return m_ports.of(cell(ColumnRole::FromPort, side)).gbps; }

    void readRow()
    {
        const std::array devices{deviceAt(0), deviceAt(1)};
        if (isNoFabric() || devices[0].empty() || devices[1].empty()) {
            ++(isNoFabric() ? m_tally.notFabric : m_tally.halves);
            return;
        }
        Wiring::Cable cable{endAt(0, devices[0]), endAt(1, devices[1])};
        const CableWords& medium = m_cableWords.of(cell(ColumnRole::Medium));
        const CableWords& purpose = m_cableWords.of(cell(ColumnRole::Network));
        cable.gbps = valueOf(ColumnRole::Speed, [&](std::string_view text) { return m_speeds.of(text); });
        const std::string_view speed = cell(ColumnRole::Speed);
        m_tally.megabits += !speed.empty() && speed.size() < 20 &&
                                    speed.find_first_not_of("0123456789") == std::string_view::npos &&
                                    unitOf(ColumnRole::Speed).empty() && cable.gbps != parseNumber(speed)
                                ? 1
                                : 0;
        for (const double gbps : {medium.gbps, purpose.gbps, speedOf(0), speedOf(1)})
            cable.gbps = cable.gbps > 0 ? cable.gbps : gbps;
        cable.lengthM =
            valueOf(ColumnRole::Length, [&](std::string_view text) { return parseLengthM(text, metersPerUnit()); });
        cable.delayUs = valueOf(ColumnRole::Delay, [&](std::string_view text) {
            return parseDelayUs(text, microsecondsOfUnit(unitOf(ColumnRole::Delay)));
        });
        cable.network = purpose.network ? purpose.network : medium.network;
        cable.mediumText =
            statesNothing(cell(ColumnRole::Medium)) ? "" : firstBytes(cell(ColumnRole::Medium), limits::nameBytes);
        cable.label = firstBytes(cell(ColumnRole::Label), limits::nameBytes);
        if (m_showsInfiniBand || medium.isInfiniBand || purpose.isInfiniBand || m_cableWords.of(speed).isInfiniBand)
            m_wiring.protocol = Protocol::InfiniBand;
        takeTier(cable);
        // Cables whose ports are named have a row each, whatever else is counted.
        const bool countsCables =
            (cable.a.port.empty() || cable.b.port.empty()) && !statesNothing(cell(ColumnRole::Count));
        const double count =
            countsCables ? valueOf(ColumnRole::Count, [](std::string_view text) { return parseCount(text, 0, 4000); })
                         : 1;
        for (int copy = 1; copy < count; ++copy)
            m_wiring.add(cable);
        if (count > 0)
            m_wiring.add(std::move(cable));
    }

    /// In our own list, the tier is that of the lower end.
    void takeTier(const Wiring::Cable& cable)
    {
        const std::string_view text = cell(ColumnRole::Tier);
        if (const std::size_t tier = std::string_view("01234").find(text);
            cable.network && text.size() == 1 && tier != std::string_view::npos) {
            m_wiring.nodes[cable.a.node].role = static_cast<Role>(tier);
            m_wiring.nodes[cable.a.node].kind = tier == 0 ? Wiring::Kind::Host : Wiring::Kind::Switch;
            if (tier > 0)
                m_wiring.nodes[cable.b.node].kind = Wiring::Kind::Switch;
        }
    }

    const Sheet& m_sheet;
    const CableColumns& m_columns;
    Wiring& m_wiring;
    RowTally& m_tally;
    std::array<std::size_t, enumCount<ColumnRole>> m_places{}; ///< Past every row's end for a role without a column.
    std::optional<double> m_gbpsPerUnit;
    std::size_t m_row = 0;
    std::array<std::string_view, 2> m_devicesAbove;
    bool m_showsInfiniBand = false;
    Remembered<EndType> m_endTypes{EndType::of};
    Remembered<PortWords> m_ports{PortWords::of};
    Remembered<CableWords> m_cableWords{CableWords::of};
    Remembered<double> m_speeds{[this](std::string_view text) { return parseLinkGbps(text, m_gbpsPerUnit); }};
};

} // namespace

void addCableRows(const Sheet& sheet, const CableColumns& columns, Wiring& wiring, RowTally& tally)
{
    CableRowReader(sheet, columns, wiring, tally).read();
}

} // namespace fabricscape
