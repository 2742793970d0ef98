#include "model/exchange/flow_tables.h"

#include "model/base/error.h"
#include "model/base/quantity.h"
#include "model/fabric/names.h"

namespace fabricscape {

ColumnTable readFlowTable(std::string_view csv)
{
    return {csv, namesInOrder("source", "destination", "bytes"), limits::gpus};
}

std::vector<Flow> readFlows(const ColumnTable& table, const Fabric& fabric)
{
    std::vector<Flow> flows;
    flows.reserve(table.records().size());
    for (const ColumnTable::Record& record : table.records()) {
        try {
            const auto gpu = [&](const std::string& cell) {
                return GpuId(
                    within("a GPU's number", [&] { return parseCount(cell, 0, std::ssize(fabric.gpus) - 1); }));
            };
            flows.push_back(
                {gpu(record.cells[0]), gpu(record.cells[1]), parseBytes(table.unambiguous(record.cells[2]))});
        } catch (const InputError& error) {
            refuse("row {}: {}", record.row, error.what());
        }
    }
    if (flows.empty())
        refuse("there are no flows under the header");
    return flows;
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
