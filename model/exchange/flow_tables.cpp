#include "model/exchange/flow_tables.h"

#include "model/base/error.h"
#include "model/base/mapped.h"
#include "model/base/quantity.h"
#include "model/exchange/column_table.h"
#include "model/fabric/names.h"

namespace fabricscape {

FlowTable readFlowTable(std::string_view csv)
{
    const ColumnTable table(csv, namesInOrder("source", "destination", "bytes"), limits::gpus);
    if (table.records().empty())
        refuse("there are no flows under the header");
    const auto gpu = [](const std::string& cell) {
        return GpuId(within("a GPU's number", [&] { return parseCount(cell, 0, limits::gpus); }));
    };
    const auto flowOf = [&](const ColumnTable::Record& record) {
        try {
            return Flow{gpu(record.cells[0]), gpu(record.cells[1]), parseBytes(table.unambiguous(record.cells[2]))};
        } catch (const InputError& error) {
            refuse("row {}: {}", record.row, error.what());
        }
    };
    return {mapped(table.records(), flowOf), mapped(table.records(), &ColumnTable::Record::row)};
}

std::vector<Flow> flowsOn(const Fabric& fabric, FlowTable table)
{
    for (std::size_t index = 0; index < table.flows.size(); ++index)
        if (const GpuId gpu = std::max(table.flows[index].from, table.flows[index].to);
            gpu.index() >= fabric.gpus.size())
            refuse("row {}: there is no GPU {}, as the design has {} and they count from 0", table.rows[index],
                   gpu.index(), formatCount(fabric.gpus.size()));
    return std::move(table.flows);
}

void writeFinishTimes(const Fabric& fabric, std::span<const Flow> flows, const FlowsOutcome& outcome, const Sink& sink)
{
    CsvWriter csv(sink, "source,destination,bytes,finish_s,path");
    const std::vector<std::uint32_t>& flowOf = outcome.paths.flowOf;
    for (std::uint32_t index = 0; index < flows.size(); ++index) {
        std::string path;
        if (const auto part = std::ranges::lower_bound(flowOf, index); part != flowOf.end() && *part == index)
            for (const Usage& usage : outcome.paths.usages[part - flowOf.begin()])
                path += (path.empty() ? "" : "|") + linkName(fabric, LinkId(usage.resource / 2));
        csv.row(flows[index].from.index(), flows[index].to.index(), flows[index].bytes,
                outcome.finishS.empty() ? "" : fmt::to_string(outcome.finishS[index]), path);
    }
    csv.finish();
}

} // namespace fabricscape
