#include "model/importing/readers/cable_rows.h"

#include "model/base/progress.h"
#include "model/base/quantity.h"
#include "model/fabric/port_spelling.h"
#include "model/importing/name_evidence.h"
#include "model/importing/readers/cell_meanings.h"
#include "model/importing/readers/header_meaning.h"
#include "model/importing/readers/node_description.h"
#include "model/importing/readers/sheet_habits.h"
#include "model/importing/readers/stated_values.h"

namespace fabricscape {

namespace {

/// Works out what a text means once, as a column has few distinct ones.
template <class Meaning>
class Remembered {
public:
    explicit Remembered(std::function<Meaning(std::string_view)> read) : m_read(std::move(read)) {}

    /// `text` must outlive this cache.
    const Meaning& of(std::string_view text)
    {
        const auto known = m_known.find(text);
        return known != m_known.end() ? known->second : m_known.emplace(text, m_read(text)).first->second;
    }

private:
    std::function<Meaning(std::string_view)> m_read;
    std::unordered_map<std::string_view, Meaning> m_known;
};

class CableRowReader {
public:
    CableRowReader(const Sheet& sheet, const CableColumns& columns, Wiring& wiring, RowTally& tally)
        : m_sheet(sheet), m_columns(columns), m_habits(habitsOf(sheet, columns)), m_wiring(wiring), m_tally(tally)
    {
        for (const ColumnRole role : allOf<ColumnRole>())
            m_places[indexOf(role)] = columns.find(role).value_or(limits::sheetColumns);
        m_gbpsPerUnit = gbpsOfUnit(unitOf(ColumnRole::Speed));
        if (!m_gbpsPerUnit)
            m_gbpsPerUnit = m_habits.gbpsPerUnit;
        for (std::size_t column = 0; column < columns.columns.size(); ++column)
            if (columns.columns[column].role == ColumnRole::Speed)
                m_speedColumns.push_back(column);
        m_tally.namesWithinRacks += m_habits.namesWithinRacks.size();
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

    /// Empty for an end without a device. Cells that were merged in a spreadsheet are empty below their first row.
    std::string_view deviceAt(std::size_t side)
    {
        const std::string_view own = cell(ColumnRole::From, side);
        if (own.starts_with('#') && own.find_first_of("!?/") != std::string_view::npos)
            refuse("{} is a spreadsheet's error, or a formula that was saved without its result", inQuotes(own));
        const bool isDitto = isDittoMark(own) || (own.empty() && !cell(ColumnRole::FromPort, side).empty() &&
                                                  !cell(ColumnRole::FromPort, 1 - side).empty());
        if (isDitto && !m_devicesAbove[side].empty())
            ++m_tally.dittos;
        else
            m_devicesAbove[side] = isDitto || namesNoDevice(own) ? std::string_view() : own;
        return m_devicesAbove[side];
    }

    /// Our own schedule lists the cables of a second scale-up tier, which are no links of the fabric.
    bool namesAScaleUpSwitch(std::string_view device) const
    {
        return cell(ColumnRole::Network) == nameOf(Network::ScaleUp) &&
               device.find("-scaleup") != std::string_view::npos;
    }

    bool isNoFabric()
    {
        for (const std::size_t side : {0, 1})
            if (describesAnAggregationNode(cell(ColumnRole::From, side)) ||
                namesAScaleUpSwitch(cell(ColumnRole::From, side)) ||
                m_endTypes.of(cell(ColumnRole::FromType, side)).isNoFabric ||
                m_ports.of(cell(ColumnRole::FromPort, side)).isNoFabric)
                return true;
        return m_cableWords.of(cell(ColumnRole::Medium)).isNoFabric ||
               m_cableWords.of(cell(ColumnRole::Network)).isNoFabric;
    }

    /// UFM names each end by its node description, and numbers the ports of a chip or an adapter.
    std::optional<Wiring::End> describedEndAt(std::size_t side, std::string_view device)
    {
        const std::vector<int> numbers = device.find_first_of("; ") == std::string_view::npos
                                             ? std::vector<int>()
                                             : spellingOf(cell(ColumnRole::FromPort, side)).numbers;
        if (describesAManagedSwitch(device) && numbers.size() == 1) {
            const SwitchDescription description(device);
            const Wiring::NodeId id = m_wiring.nodeFor(description.name);
            m_wiring.nodes[id].kind = Wiring::Kind::Switch;
            m_wiring.nodes[id].model = description.isOnABlade() ? "" : description.model;
            return Wiring::End{id, description.isOnABlade() ? fmt::format("{}/{}", description.slot, numbers[0])
                                                            : std::to_string(numbers[0])};
        }
        const std::optional<AdapterDescription> adapter = adapterDescribedBy(device);
        if (!adapter || numbers.size() > 1)
            return std::nullopt;
        const Wiring::NodeId id = m_wiring.nodeFor(adapter->host);
        m_wiring.nodes[id].kind = Wiring::Kind::Host;
        return Wiring::End{id, numbers.empty() || numbers[0] <= 1 ? std::string(adapter->device)
                                                                  : fmt::format("{}/{}", adapter->device, numbers[0])};
    }

    Wiring::End endAt(std::size_t side, std::string_view device)
    {
        if (std::optional<Wiring::End> end = describedEndAt(side, device)) {
            m_showsInfiniBand = m_showsInfiniBand || describesAManagedSwitch(device);
            return std::move(*end);
        }
        if (describesAManagedSwitch(device))
            device = SwitchDescription(device).name;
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
        const std::string_view rack = cell(ColumnRole::FromRack, side);
        const Wiring::NodeId id = m_habits.namesWithinRacks.contains(device) && !rack.empty()
                                      ? m_wiring.nodeFor(fmt::format("{}-{}", rack, device))
                                      : m_wiring.nodeFor(device);
        Wiring::Node& node = m_wiring.nodes[id];
        if (node.rack.empty())
            node.rack = firstBytes(rack, limits::nameBytes);
        if (node.model.empty())
            node.model = firstBytes(cell(ColumnRole::FromModel, side), limits::nameBytes);
        const EndType& type = m_endTypes.of(cell(ColumnRole::FromType, side));
        const EndType& byHeader = m_endTypes.of(m_columns.columns[m_places[side]].owner);
        if (node.kind == Wiring::Kind::Unknown) {
            // A column of servers may continue with the switches' uplinks, so a decisive name overrides the header.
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

    /// If the value cannot be read, the refusal explains how to skip its column.
    template <class Read>
    double valueOf(ColumnRole role, std::string_view text, Read read)
    {
        try {
            return statesNothing(text) ? 0 : read(m_sheet.unambiguous(text));
        } catch (const InputError& error) {
            refuse("{}; or leave the column out, with --column {}=none", error.what(), nameOf(role));
        }
    }

    template <class Read>
    double valueOf(ColumnRole role, Read read)
    {
        return valueOf(role, cell(role), read);
    }

    /// If each end has its own speed column, the slower speed counts, as in a breakout.
    double statedGbps()
    {
        double slowest = 0;
        for (const std::size_t column : m_speedColumns) {
            const double gbps = valueOf(ColumnRole::Speed, m_sheet.cell(m_row, column),
                                        [&](std::string_view text) { return m_speeds.of(text); });
            if (gbps > 0 && (slowest == 0 || gbps < slowest))
                slowest = gbps;
        }
        return slowest;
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
        if (saysCableIsGone(cell(ColumnRole::Status))) {
            ++m_tally.gone;
            return;
        }
        Wiring::Cable cable{endAt(0, devices[0]), endAt(1, devices[1])};
        const CableWords& medium = m_cableWords.of(cell(ColumnRole::Medium));
        const CableWords& purpose = m_cableWords.of(cell(ColumnRole::Network));
        cable.gbps = statedGbps();
        const std::string_view speed = cell(ColumnRole::Speed);
        m_tally.megabits += m_speedColumns.size() == 1 && !speed.empty() && speed.size() < 20 &&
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
        cable.network = purpose.network ? purpose.network : medium.network ? medium.network : m_networkOfSheet;
        cable.mediumText =
            statesNothing(cell(ColumnRole::Medium)) ? "" : firstBytes(cell(ColumnRole::Medium), limits::nameBytes);
        cable.label = firstBytes(cell(ColumnRole::Label), limits::nameBytes);
        if (m_showsInfiniBand || medium.isInfiniBand || purpose.isInfiniBand || m_cableWords.of(speed).isInfiniBand)
            m_wiring.protocol = Protocol::InfiniBand;
        takeTier(cable);
        if (!m_habits.hasPortRanges || !addRangeOf(cable))
            addCopiesOf(std::move(cable));
    }

    /// If the ports at both ends are ranges, adds one cable per pair of ports and returns true.
    bool addRangeOf(const Wiring::Cable& cable)
    {
        const std::optional<PortRange> from = portRangeIn(cable.a.port);
        const std::optional<PortRange> to = portRangeIn(cable.b.port);
        if (!from || !to)
            return false;
        if (from->count() != to->count())
            refuse("the ports {} and {} are ranges of different lengths; give each cable a row", inQuotes(cable.a.port),
                   inQuotes(cable.b.port));
        for (int step = 0; step < from->count(); ++step) {
            Wiring::Cable one = cable;
            one.a.port = fmt::format("{}{}", from->prefix, from->first + step);
            one.b.port = fmt::format("{}{}", to->prefix, to->first + step);
            m_wiring.add(std::move(one));
        }
        ++m_tally.ranges;
        return true;
    }

    void addCopiesOf(Wiring::Cable cable)
    {
        // A row that names both ports is one cable, whatever its count column says.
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
    const SheetHabits m_habits;
    const std::optional<Network> m_networkOfSheet = serviceNetworkIn(m_sheet.name);
    std::vector<std::size_t> m_speedColumns;
    Wiring& m_wiring;
    RowTally& m_tally;
    /// The column of each role. A role without a column gets an index past the end of every row.
    std::array<std::size_t, enumCount<ColumnRole>> m_places{};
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
