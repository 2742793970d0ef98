#pragma once

#include "model/design/design_file.h"
#include "model/design/rack_load.h"
#include "model/exchange/flow_tables.h"
#include "model/exchange/price_list.h"
#include "model/exchange/tool_formats.h"
#include "model/fabric/findings.h"
#include "model/fabric/wiring_comparison.h"
#include "model/importing/dxf_site.h"
#include "model/importing/import.h"
#include "model/reliability/uptime.h"
#include "model/site/planner.h"
#include "model/training/model_config.h"
#include "model/training/parameters.h"

namespace fabricscape {

/// Gives any text to every reader that it could be meant for, and works with what they accept. A refusal is a right
/// answer. It throws std::logic_error if what was accepted cannot be saved and opened again.
inline void readEveryWay(std::string_view text, const Catalog& shipped)
{
    static const Cluster pair = buildCluster(buildDesign({.gpus = 16}, shipped));
    const auto orRefused = [](auto work) {
        try {
            work();
        } catch (const InputError&) {
            return false;
        }
        return true;
    };
    const auto use = [&](const Design& design) {
        if (countGpus(design) > 512 || std::ranges::any_of(design.rows, [](const Row& row) { return row.racks > 100; }))
            return;
        try {
            readDesign(writeDesign(design), shipped);
        } catch (const InputError& error) {
            throw std::logic_error(error.what());
        }
        const Cluster cluster = buildCluster(design);
        for (const auto write :
             {writeLinks, writeBill, writeDot, writeSlurm, writeSlurmYaml, writeSimAi, netBoxFiles().back().write})
            orRefused([&] { write(cluster, [](std::string_view) {}); });
        compareWiring(cluster.fabric, cluster.fabric);
        simulate(cluster, startingWorkload(design));
        assessUptime(cluster, buildLiveNetwork(cluster, {}));
    };
    if (trimmed(text).starts_with('{')) {
        orRefused([&] {
            const Design design = readDesign(text, shipped);
            use(design.rows.empty() && design.recipe.gpus > 0 && design.recipe.gpus <= 512
                    ? buildDesign(design.recipe, shipped)
                    : design);
        });
        orRefused([&] { countParameters(readModelConfig(text, "model")); });
        return;
    }
    orRefused([&] {
        const DxfDrawing drawing = readDxf(text);
        use(siteFromDxf(drawing, {guessLayerUses(drawing)}, shipped));
    });
    orRefused([&] { use(importDesign({std::string(text)}, {}, shipped)); });
    orRefused(
        [&] { use(importDesign({std::string(text)}, {.system = "gb200-nvl72", .wholeServers = true}, shipped)); });
    orRefused([&] { simulateFlows(pair, flowsOn(pair.fabric, readFlowTable(text)), {}); });
    Catalog parts = pair.design().parts;
    orRefused([&] { applyPriceList(parts, text); });
}

} // namespace fabricscape
