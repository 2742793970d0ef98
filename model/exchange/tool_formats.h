#pragma once

#include "model/exchange/link_tables.h"

namespace fabricscape {

/// Other tools' formats. All of these stream, and report their progress.

/// An undirected graph with a port at each end, as Cumulus PTM and NVIDIA Air take it.
void writeDot(const Cluster& cluster, const Sink& sink);

/// Blocks if scale-up domains span servers, and otherwise the tree. Slurm reads only one of the two from a file.
void writeSlurm(const Cluster& cluster, const Sink& sink);
void writeSlurmTree(const Cluster& cluster, const Sink& sink);

/// The compute network, with one NVSwitch for each scale-up domain. Refuses a torus, and domains of uneven size.
void writeSimAi(const Cluster& cluster, const Sink& sink);

struct NetBoxFile {
    std::string_view name;
    void (*write)(const Cluster&, const Sink&);
};

/// NetBox's CSV imports, in the order in which they must be loaded.
std::span<const NetBoxFile> netBoxFiles();

/// Summary, bill with live formulas, cables by length, racks and assumptions. The library writes only to a named file.
void writeWorkbook(const Cluster& cluster, const std::string& path);

} // namespace fabricscape
