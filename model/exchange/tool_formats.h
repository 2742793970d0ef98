#pragma once

#include "model/exchange/link_tables.h"
#include "model/options/option_figures.h"

namespace fabricscape {

/// Other tools' formats. All of these stream, and report their progress.

/// An undirected graph with a port at each end, as Cumulus PTM and NVIDIA Air take it.
void writeDot(const Cluster& cluster, const Sink& sink);

/// topology.conf: blocks if scale-up domains span servers, and otherwise the tree. Slurm reads only one of the two.
void writeSlurm(const Cluster& cluster, const Sink& sink);
void writeSlurmTree(const Cluster& cluster, const Sink& sink);
/// Writes topology.yaml, which holds both the blocks and the tree.
void writeSlurmYaml(const Cluster& cluster, const Sink& sink);

/// The compute network and the scale-up switches. Refuses a pod that is a torus, domains of uneven size, and more links
/// than SimAI can address.
void writeSimAi(const Cluster& cluster, const Sink& sink);

/// Sentences on what the format cannot hold as it is, for the user to read once the file is written.
std::vector<std::string> remarksOnSlurm(const Cluster& cluster);
std::vector<std::string> remarksOnSimAi(const Cluster& cluster);
std::vector<std::string> remarksOnNetBox(const Cluster& cluster);

struct NetBoxFile {
    std::string_view name;
    void (*write)(const Cluster&, const Sink&);
};

/// NetBox's CSV imports, in the order in which they must be loaded.
std::span<const NetBoxFile> netBoxFiles();

/// Summary, bill with live formulas, cables by length, racks, assumptions and any options. The library writes only to a
/// named file.
void writeWorkbook(const Cluster& cluster, const std::string& path, std::span<const OptionRow> options = {},
                   double within = usualShareWithin);

} // namespace fabricscape
