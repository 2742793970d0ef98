#pragma once

#include "model/options/option_figures.h"
#include "widgets/export/hand_over.h"
#include "widgets/paint/shown_snapshot.h"

namespace fabricscape {

enum class ExportFormat : std::uint8_t {
    Links,
    Racks,
    Bill,
    Xlsx,
    Dot,
    NetBox,
    Slurm,
    SlurmTree,
    SlurmYaml,
    SimAi,
    Pdf,
    Deck,
    Pptx,
    Html,
    Order,
    Schedule,
    Dxf,
    Drawings,
    HandOver,
};

constexpr auto enumNames(ExportFormat)
{
    return namesInOrder("links", "racks", "bill", "xlsx", "dot", "netbox", "slurm", "slurm-tree", "slurm-yaml", "simai",
                        "pdf", "deck", "pptx", "html", "order", "schedule", "dxf", "drawings", "hand-over");
}

/// Who a format is for. Those for an audience need a snapshot with traffic; the others need only the cluster.
enum class ExportGroup : std::uint8_t { Audience, Tables, Builders, OtherTools };

struct ExportKind {
    const char* title; ///< The text of its menu entry.
    const char* meaning;
    ExportGroup group;
    QStringList filters; ///< Empty for a format that is a folder of files.
};

const ExportKind& kindOf(ExportFormat format);

struct ExportChoices {
    double within = usualShareWithin; ///< A workbook's best option is the cheapest within this share of the fastest.
    HandOverChoices handOver;
};

/// The files that an export to `path` replaces.
QStringList filesOfExport(ExportFormat format, const QString& path);
/// Writes any format outside ExportGroup::Audience. It is safe on any thread, and may refuse.
void writeExport(ExportFormat format, const Cluster& cluster, const QString& path, const HandOverChoices& choices = {});
/// Returns remarks for the user about what the format could not represent exactly.
std::vector<std::string> remarksOnExport(ExportFormat format, const Cluster& cluster);

/// A design's report as PDF, always in the light theme: floor, tiers, charts, the bill and the assumptions.
/// Its charts are recorded at once, on the GUI thread. The function that it gives writes the file, on any thread.
std::function<void(const QString& path)> prepareReport(const std::shared_ptr<const ShownSnapshot>& snapshot);

/// Writes the design's workbook, with a sheet that compares `options` if there are any.
void saveWorkbook(const Cluster& cluster, std::span<const OptionRow> options, double within, const QString& path);

/// Prepares an export in any format. Call it on the GUI thread; the returned function writes the file, on any thread. A
/// workbook includes the design's options, compared on the snapshot's workload.
std::function<void(const QString& path)> prepareExport(ExportFormat format,
                                                       const std::shared_ptr<const ShownSnapshot>& snapshot,
                                                       const ExportChoices& choices = {});

} // namespace fabricscape
