#include "model/bill/cluster.h"

#include "model/bill/checks.h"

namespace fabricscape {

Cluster buildCluster(std::shared_ptr<const Design> design)
{
    Cluster cluster{.fabric = compile(std::move(design))};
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
