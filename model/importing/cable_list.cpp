#include "model/importing/wiring.h"

#include "model/base/quantity.h"
#include "model/exchange/csv_reader.h"

namespace fabricscape {

namespace {

enum CableColumn : std::uint8_t {
    From,
    To,
    FromPort,
    ToPort,
    FromRack,
    ToRack,
    FromPart,
    ToPart,
    Speed,
    Length,
    Medium,
    OnNetwork,
    Tier,
    Label
};

constexpr auto cableColumns = namesInOrder(
    "from|a_device|from_device|source|source_device|src|src_device|side_a_device|device_a|a_end|from_host|local_device",
    "to|b_device|to_device|destination|destination_device|dst|dst_device|dest|target|side_b_device|device_b|b_end|z_"
    "end|z_device|to_host|remote_device",
    "?a_port|from_port|source_port|src_port|side_a_name|port_a|from_interface|local_port",
    "?b_port|to_port|destination_port|dst_port|dest_port|target_port|side_b_name|port_b|z_port|to_interface|remote_"
    "port",
    "?a_rack|from_rack|source_rack|rack_a", "?b_rack|to_rack|destination_rack|rack_b", "?a_part", "?b_part",
    "?gbps|speed|rate|bandwidth", "?route_m|length_m|length (m)|meters", "?medium|cable_type|media|type", "?network",
    "?tier", "?label|cable_id|cable|id");

Wiring::End listedEnd(Wiring& wiring, const std::vector<std::string>& cells, std::size_t side)
{
    // Without a column of its own, the port follows the device: "leaf1:swp3".
    const std::string_view both = cells[From + side];
    const std::size_t colon = cells[FromPort + side].empty() ? both.find(':') : std::string_view::npos;
    const Wiring::NodeId id = wiring.nodeFor(both.substr(0, colon));
    Wiring::Node& node = wiring.nodes[id];
    node.rack = node.rack.empty() ? cells[FromRack + side] : node.rack;
    node.model = node.model.empty() ? cells[FromPart + side] : node.model;
    return {id,
            colon == std::string_view::npos ? cells[FromPort + side] : std::string(trimmed(both.substr(colon + 1)))};
}

void addListedCable(Wiring& wiring, const CsvTable& table, const std::vector<std::string>& cells)
{
    Wiring::Cable cable{listedEnd(wiring, cells, 0), listedEnd(wiring, cells, 1),
                        cells[Speed].empty() ? 0 : parseSpeed(cells[Speed])};
    const std::string_view length =
        trimmed(std::string_view(cells[Length]).substr(0, cells[Length].find_first_of("mM")));
    cable.lengthM = length.empty() ? 0 : table.number(length);
    if (cable.lengthM < 0 || cable.lengthM > 1e6)
        refuse("expected a length in meters, not {}", inQuotes(cells[Length]));
    cable.medium = cells[Medium];
    cable.label = cells[Label];
    for (const Network network : allOf<Network>())
        cable.network = sameWord(cells[OnNetwork], nameOf(network)) ? network : cable.network;
    // In our own list, the tier is that of the lower end.
    if (const std::size_t tier = std::string_view("01234").find(cells[Tier]);
        cable.network && cells[Tier].size() == 1 && tier != std::string_view::npos) {
        wiring.nodes[cable.a.node].role = static_cast<Role>(tier);
        wiring.nodes[cable.a.node].kind = tier == 0 ? Wiring::Kind::Host : Wiring::Kind::Switch;
        wiring.nodes[cable.b.node].kind = Wiring::Kind::Switch;
    }
    wiring.add(std::move(cable));
}

} // namespace

Wiring readCableList(std::string_view text)
{
    const CsvTable table(text, cableColumns, limits::importedCables);
    Wiring wiring;
    std::size_t halves = 0;
    for (const CsvTable::Record& record : table.records()) {
        if (record.cells[From].empty() || record.cells[To].empty())
            ++halves;
        else
            within(fmt::format("row {}", record.row), [&] { addListedCable(wiring, table, record.cells); });
    }
    wiring.note(halves, "row", "without both a from and a to, and left out.");
    return wiring;
}

} // namespace fabricscape
