#include "model/bill/cluster.h"

#include "model/base/progress.h"
#include "model/bill/checks.h"

namespace fabricscape {

Cluster buildCluster(std::shared_ptr<const Design> design, const Cluster* previous)
{
    if (previous && sameDrawing(*design, previous->design())) {
        Cluster cluster = *previous;
        cluster.fabric.design = std::move(design);
        return cluster;
    }
    Cluster cluster{.fabric = compile(std::move(design), previous ? &previous->fabric : nullptr)};
    cluster.cabling = cable(cluster.fabric);
    cluster.bill = makeBill(cluster.fabric, cluster.cabling);
    cluster.problems = findProblems(cluster.fabric, cluster.cabling, cluster.bill);
    return cluster;
}

Cluster buildCluster(Design design)
{
    return buildCluster(std::make_shared<const Design>(std::move(design)));
}

} // namespace fabricscape
