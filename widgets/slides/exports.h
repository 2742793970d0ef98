#pragma once

#include "widgets/scene/results.h"

#include <QString>

#include <functional>

namespace fabricscape {

enum class ExportFormat : std::uint8_t { Links, Bill, Xlsx, Dot, NetBox, Slurm, SlurmTree, SimAi, Pdf, Deck };

constexpr auto enumNames(ExportFormat)
{
    return namesInOrder("links", "bill", "xlsx", "dot", "netbox", "slurm", "slurm-tree", "simai", "pdf", "deck");
}

struct ExportKind {
    const char* title; ///< For a menu.
    const char* meaning;
    const char* filter; ///< Null for a format that is a folder of files.
    bool draws = false; ///< It needs Qt's application, and results with traffic.
};

const ExportKind& kindOf(ExportFormat format);

/// Call it on the GUI thread. The function that it gives writes the file, on any thread, and may refuse.
/// Unless the format draws, `results` need only have a cluster.
std::function<void(const QString& path)> prepareExport(ExportFormat format,
                                                       const std::shared_ptr<const Results>& results);

} // namespace fabricscape
