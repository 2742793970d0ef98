#include "model/base/error.h"
#include "model/base/mapped.h"
#include "model/parts/catalog.h"
#include <cmath>

namespace fabricscape {
namespace {

using enum Presence;

constexpr Bounds dollars{0, 1e10};
constexpr Bounds watts{0, 1e7};
constexpr Bounds kilograms{0, 1e5};
constexpr Bounds rackUnits{1, 100};
constexpr Bounds speeds{1, 25600};
constexpr Bounds efficiency{0.01, 1};
constexpr Bounds microseconds{0, 1e6};
constexpr std::size_t mostParts = 200;

void visitIdentity(FieldVisitor& fields, Part& part, std::string_view powerLabel)
{
    fields.text({"id", Required, "Id"}, part.id);
    fields.text({"name", Required, "Name"}, part.name);
    fields.optionalNumber({"cost_usd", IfSet, "Price, $"}, part.costUsd, dollars);
    fields.number({"power_w", IfSet, powerLabel}, part.powerW, watts);
}

void visitProvenance(FieldVisitor& fields, Part& part)
{
    fields.choice({"grade", Defaulted}, part.grade);
    fields.textMap({"grades", IfSet}, part.grades);
    fields.text({"source", IfSet, "Source"}, part.source);
    fields.textMap({"part_numbers", IfSet}, part.partNumbers);
}

void visitWholeNumbers(FieldVisitor& fields, const Field& field, std::vector<int>& values, Bounds bounds)
{
    std::vector<double> numbers(values.begin(), values.end());
    fields.numbers(field, numbers, bounds);
    values = mapped(numbers, [&](double number) {
        if (number != std::floor(number))
            refuse("inside.{}: expected whole numbers, not {}", field.key, number);
        return static_cast<int>(number);
    });
}

} // namespace

void visitFields(FieldVisitor& fields, Inside& inside)
{
    fields.integer({"gpus", IfSet, "Inside: GPUs that its own links join"}, inside.gpus, {0, mostDomainGpus});
    fields.number({"link_gbs", IfSet, "Inside: one link, GB/s"}, inside.linkGbs, {0, 1e6});
    fields.integer({"chips", IfSet, "Inside: switch chips"}, inside.chips, {0, mostScaleUpLinksPerGpu});
    fields.integer({"chip_ports", IfSet, "Inside: ports of a chip"}, inside.chipPorts, {0, 1e6});
    visitWholeNumbers(fields, {"links_per_chip", IfSet, "Inside: links from a GPU to each chip"}, inside.linksPerChip,
                      {1, mostScaleUpLinksPerGpu});
    visitWholeNumbers(fields, {"shape", IfSet, "Inside: GPUs along each axis of a torus"}, inside.shape,
                      {2, mostDomainGpus});
    fields.numbers({"axis_gbs", IfSet, "Inside: a link along each axis, GB/s"}, inside.axisGbs, {0.001, 1e6});
    fields.text({"circuit_switch", IfSet}, inside.circuitSwitch);
    fields.choice({"link_failure", IfSet, "When a scale-up link fails"}, inside.linkFailure);
    fields.choice({"switch_failure", IfSet, "When a scale-up switch fails"}, inside.switchFailure);
    fields.optionalNumber({"chip_cost_usd", IfSet, "An added switch chip, $"}, inside.chipCostUsd, dollars);
    fields.number({"chip_power_w", IfSet, "An added switch chip, W"}, inside.chipPowerW, watts);
    fields.integer({"added_tray_u", IfSet}, inside.addedTrayU, {0, 10});
    fields.text({"medium", IfSet}, inside.medium);
    fields.integer({"links_per_cable", IfSet}, inside.linksPerCable, {0, 64});
    fields.integer({"servers_below_trays", IfSet}, inside.serversBelowTrays, {0, 100});
    fields.integer({"power_shelves", IfSet}, inside.powerShelves, {0, 20});
    fields.integer({"management_switches", IfSet}, inside.managementSwitches, {0, 10});
}

void visitFields(FieldVisitor& fields, SystemPart& part)
{
    visitIdentity(fields, part, "Power, W");
    fields.integer({"gpus_per_server", Required, "GPUs per server"}, part.gpusPerServer, {0, 128});
    fields.integer({"servers_per_system", Defaulted, "Servers sold as one system"}, part.serversPerSystem, {1, 100});
    fields.integer({"height_u", Required, "Height of a server, U"}, part.heightU, rackUnits);
    fields.flag({"dense", IfSet}, part.isDense);
    fields.number({"weight_kg", IfSet, "Weight, kg"}, part.weightKg, kilograms);
    fields.number({"rack_width_m", IfSet}, part.rackWidthM, {0, 3});
    fields.number({"rack_power_w", Defaulted, "Usual rack limit, W"}, part.rackPowerW, {1, 1e7});
    fields.number({"tflops", IfSet, "BF16 TFLOPS per GPU"}, part.tflops, {0, 1e7});
    fields.number({"fp8_tflops", IfSet, "FP8 TFLOPS per GPU"}, part.fp8Tflops, {0, 1e7});
    fields.number({"fp4_tflops", IfSet, "FP4 TFLOPS per GPU"}, part.fp4Tflops, {0, 1e7});
    fields.number({"memory_gb", IfSet, "Memory per GPU, GB"}, part.memoryGb, {0, 1e6});
    fields.number({"memory_tbs", IfSet, "Memory bandwidth, TB/s"}, part.memoryTbs, {0, 1e4});
    fields.choice({"scale_up", Defaulted, "Scale-up"}, part.scaleUpKind);
    fields.integer({"domain_gpus", Required, "GPUs per scale-up domain"}, part.domainGpus, {1, mostDomainGpus});
    fields.number({"scale_up_gbs", Required, "Scale-up one way, GB/s"}, part.scaleUpGbs, {1, 1e6});
    fields.number({"scale_up_efficiency", Defaulted, "Scale-up efficiency"}, part.scaleUpEfficiency, efficiency);
    fields.number({"reduction_efficiency", IfSet, "Scale-up efficiency when reducing"}, part.reductionEfficiency,
                  {0, 1});
    fields.number({"launch_us", IfSet, "Starting a collective, µs"}, part.launchUs, microseconds);
    fields.number({"compute_efficiency", Defaulted, "Compute efficiency"}, part.computeEfficiency, efficiency);
    fields.flag({"not_gpus", IfSet}, part.hasOtherChips);
    fields.flag({"measured_steps", IfSet}, part.hasMeasuredSteps);
    fields.integer({"scale_up_lane_gbps", Defaulted, "Scale-up lane, Gb/s"}, part.scaleUpLaneGbps, speeds);
    fields.integer({"scale_up_trays", IfSet, "Scale-up switch trays per rack"}, part.scaleUpTrays, {0, 40});
    fields.nested({"inside", IfSet, "Inside"}, part.inside);
    fields.integer({"adapter_gbps", Required, "An adapter, Gb/s"}, part.adapterGbps, {0, 6400});
    fields.integer({"adapters_per_server", IfSet, "Adapters per server (default: one per GPU)"}, part.adaptersPerServer,
                   {0, 128});
    fields.integer({"adapters_per_cage", Defaulted, "Adapters per cage"}, part.adaptersPerCage, {1, 2});
    fields.number({"adapter_efficiency", Defaulted, "Adapter efficiency"}, part.adapterEfficiency, efficiency);
    fields.integer({"front_end_ports", IfSet, "Front-end ports per server"}, part.frontEndPorts, {0, 16});
    fields.integer({"storage_ports", IfSet, "Storage ports per server"}, part.storagePorts, {0, 16});
    fields.integer({"host_gbps", Defaulted, "Speed of those, Gb/s"}, part.hostGbps, speeds);
    fields.integer({"management_ports", IfSet, "Management ports (1G)"}, part.managementPorts, {0, 16});
    visitProvenance(fields, part);
}

void visitFields(FieldVisitor& fields, SwitchPart& part)
{
    visitIdentity(fields, part, "Power without optics, W");
    fields.choice({"protocol", Required, "Protocol"}, part.protocol);
    fields.choice({"usual_protocol", IfSet, "Usually runs"}, part.usualProtocol);
    fields.integer({"cages", Required, "Cages"}, part.cages, {1, 4000});
    fields.integer({"cage_gbps", Required, "Speed of a cage, Gb/s"}, part.cageGbps, speeds);
    fields.integer({"fastest_port_gbps", Required, "Fastest port, Gb/s"}, part.fastestPortGbps, speeds);
    fields.integer({"slowest_port_gbps", Required, "A cage splits down to, Gb/s"}, part.slowestPortGbps, speeds);
    fields.integer({"numbered_port_gbps", IfSet, "Ports are numbered in, Gb/s"}, part.numberedPortGbps, {0, 25600});
    fields.integer({"height_u", Required, "Height, U"}, part.heightU, rackUnits);
    fields.number({"weight_kg", IfSet, "Weight, kg"}, part.weightKg, kilograms);
    fields.number({"latency_us", Defaulted, "Latency a hop, µs"}, part.latencyUs, microseconds);
    fields.number({"endpoint_latency_us", Defaulted, "Latency of both adapters, µs"}, part.endpointLatencyUs,
                  microseconds);
    fields.flag({"co_packaged", IfSet, "Co-packaged optics"}, part.coPackaged);
    fields.flag({"reduces_in_network", IfSet, "In-network reduction"}, part.reducesInNetwork);
    fields.flag({"deep_buffers", IfSet, "Deep buffers, for coherent modules"}, part.hasDeepBuffers);
    fields.flag({"switches_circuits", IfSet, "Optical circuit switch"}, part.switchesCircuits);
    fields.number({"circuit_loss_db", IfSet, "Loss through a circuit, dB"}, part.circuitLossDb, {0, 100});
    fields.integer({"uplink_cages", IfSet, "Faster uplink cages"}, part.uplinkCages, {0, 64});
    fields.integer({"uplink_gbps", IfSet, "Speed of those, Gb/s"}, part.uplinkGbps, {0, 25600});
    fields.integer({"base_cages", IfSet, "Chassis: cages in the price"}, part.baseCages, {0, 4000});
    fields.integer({"line_card_cages", IfSet, "Chassis: cages a line card"}, part.lineCardCages, {0, 4000});
    fields.number({"line_card_cost_usd", IfSet, "Chassis: a line card, $"}, part.lineCardCostUsd, dollars);
    fields.number({"line_card_power_w", IfSet, "Chassis: a line card, W"}, part.lineCardPowerW, watts);
    visitProvenance(fields, part);
}

void visitFields(FieldVisitor& fields, MediumPart& part)
{
    visitIdentity(fields, part, "Power at one end, W");
    fields.choice({"kind", Required, "Kind"}, part.kind);
    fields.text({"family", IfSet, "Family (modules that can face it)"}, part.family);
    fields.integer({"gbps", Required, "Speed of the cage, Gb/s"}, part.gbps, speeds);
    fields.integer({"ports", Defaulted, "Ports"}, part.ports, {1, 16});
    fields.number({"reach_m", Required, "Reach, m"}, part.reachM, {0.1, 1e7});
    fields.number({"cost_per_meter_usd", IfSet, "Price a meter, $"}, part.costPerMeterUsd, dollars);
    fields.integer({"strands", IfSet, "Strands"}, part.strands, {0, 64});
    fields.number({"loss_budget_db", IfSet, "Loss budget, dB"}, part.lossBudgetDb, {0, 100});
    fields.flag({"splits", IfSet, "Can be split"}, part.splits);
    fields.flag({"linear", IfSet, "Linear (no retimer)"}, part.linear);
    fields.text({"cord", IfSet, "Cord"}, part.cord);
    visitProvenance(fields, part);
}

void visitFields(FieldVisitor& fields, CordPart& part)
{
    visitIdentity(fields, part, {});
    fields.choice({"use", IfSet, "Use"}, part.use);
    fields.integer({"strands", Required, "Strands"}, part.strands, {1, 100000});
    fields.number({"cost_per_meter_usd", IfSet, "Price a meter, $"}, part.costPerMeterUsd, dollars);
    fields.number({"loss_db_per_km", IfSet, "Loss, dB a km"}, part.lossDbPerKm, {0, 100});
    fields.number({"joint_loss_db", IfSet, "Loss a joint, dB"}, part.jointLossDb, {0, 100});
    visitProvenance(fields, part);
}

void visitFields(FieldVisitor& fields, AlgorithmTuning& tuning)
{
    fields.choice({"algorithm"}, tuning.algorithm);
    fields.text({"protocol"}, tuning.protocol);
    fields.number({"bandwidth_factor"}, tuning.bandwidthFactor, efficiency);
    fields.number({"base_us"}, tuning.baseUs, microseconds);
    fields.number({"scale_up_hop_us"}, tuning.scaleUpHopUs, microseconds);
    fields.number({"network_hop_us"}, tuning.networkHopUs, microseconds);
    fields.number({"least_hop_us", IfSet}, tuning.leastHopUs, microseconds);
    fields.number({"each_domain_us", IfSet}, tuning.eachDomainUs, microseconds);
    fields.number({"most_bus_gbs", IfSet}, tuning.mostBusGbs, {0, 1e6});
    fields.choice({"grade", Defaulted}, tuning.grade);
    fields.text({"source", IfSet}, tuning.source);
}

void visitFields(FieldVisitor& fields, Catalog& catalog)
{
    fields.list({"systems", Defaulted}, catalog.systems, mostParts);
    fields.list({"switches", Defaulted}, catalog.switches, mostParts);
    fields.list({"media", Defaulted}, catalog.media, mostParts);
    fields.list({"cords", Defaulted}, catalog.cords, mostParts);
    fields.list({"algorithms", Defaulted}, catalog.algorithms, mostParts);
}

} // namespace fabricscape
