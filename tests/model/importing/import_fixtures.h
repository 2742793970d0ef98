#pragma once

#include "model/fabric/names.h"
#include "model/fabric/wiring_comparison.h"
#include "tests/model/fixtures.h"

namespace fabricscape {

/// Hosts, GPUs, switches and links.
using ImportCounts = std::array<std::int64_t, 4>;

inline ImportCounts countsOf(const Cluster& cluster)
{
    return {cluster.bill.servers, cluster.bill.gpus, cluster.bill.sum(&NetworkBill::switches),
            cluster.bill.sum(&NetworkBill::links)};
}

inline Cluster importedSample(const std::string& name, const ImportChoices& choices = {})
{
    return importedFrom(sampleInput(name), choices);
}

inline LinkId linkNamed(const Cluster& cluster, std::string_view name)
{
    const LinkId link = findLink(cluster.fabric, name);
    if (!link.valid())
        throw std::logic_error("there is no link " + std::string(name));
    return link;
}

inline int gbpsOfLink(const Cluster& cluster, std::string_view name)
{
    return cluster.fabric.links[linkNamed(cluster, name)].gbps;
}

inline std::string guessesOf(const Cluster& cluster)
{
    return listed(cluster.design().guesses, "and");
}

inline std::string refusalOfImport(const std::string& text, const ImportChoices& choices = {})
{
    return refusalOf([&] { importedFrom(text, choices); });
}

inline std::string wiringCheckOf(const std::string& plan, const std::string& built)
{
    return describeFindings(compareWiring(importedFrom(plan).fabric, importedFrom(built).fabric));
}

} // namespace fabricscape
