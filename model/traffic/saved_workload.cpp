#include "model/traffic/simulation.h"

#include "model/design/rack_load.h"

namespace fabricscape {

SavedCollective savedFormOf(const CollectiveWorkload& workload)
{
    return {std::string(nameOf(workload.collective)),
            std::string(nameOf(workload.algorithm)),
            std::string(nameOf(workload.routing.routing)),
            workload.bytes,
            workload.racks,
            workload.gpus,
            workload.groupSize,
            workload.routing.queuePairs,
            static_cast<double>(workload.routing.seed),
            workload.ideal,
            workload.switchReduction};
}

CollectiveWorkload workloadOf(const SavedCollective& saved, Routing usual)
{
    CollectiveWorkload workload{.gpus = saved.gpus,
                                .groupSize = saved.groupSize,
                                .ideal = saved.ideal,
                                .routing = {saved.routing.empty() ? usual : parseEnum<Routing>(saved.routing),
                                            std::max(1, saved.queuePairs), static_cast<std::uint64_t>(saved.seed)},
                                .switchReduction = saved.switchReduction,
                                .racks = saved.racks};
    workload.collective = saved.collective.empty() ? workload.collective : parseEnum<Collective>(saved.collective);
    workload.algorithm = saved.algorithm.empty() ? workload.algorithm : parseEnum<Algorithm>(saved.algorithm);
    workload.bytes = saved.bytes > 0 ? saved.bytes : workload.bytes;
    return workload;
}

Routing usualRoutingOf(const Design& design)
{
    return protocolOf(design) == FabricProtocol::Roce ? Routing::Ecmp : Routing::Spray;
}

CollectiveWorkload startingWorkload(const Design& design)
{
    CollectiveWorkload workload = workloadOf(design.collective, usualRoutingOf(design));
    // An all-to-all over thousands of peers takes minutes to route, so it is not what such a design opens with.
    if (design.collective.collective.empty() && countGpus(design) > 32768 &&
        std::ranges::any_of(design.layers, [](const Layer& layer) { return layer.pattern >= Pattern::Dragonfly; }))
        workload.collective = Collective::AllReduce;
    return workload;
}

} // namespace fabricscape
