#include "widgets/slides/exports.h"

#include "model/base/error.h"
#include "model/exchange/link_tables.h"
#include "model/exchange/tool_formats.h"
#include "widgets/document/files.h"
#include "widgets/slides/report_file.h"
#include "widgets/slides/slide_files.h"
#include "widgets/style/theme.h"

#include <QDir>

namespace fabricscape {

const ExportKind& kindOf(ExportFormat format)
{
    static const std::array<ExportKind, enumCount<ExportFormat>> kinds{{
        {"The &cable list…", "Every link, from and to, as CSV", "CSV (*.csv)"},
        {"The bi&ll…", "Every part with its count, price and power, as CSV", "CSV (*.csv)"},
        {"A &workbook…", "Summary, bill with live formulas, cables, racks and assumptions", "Workbook (*.xlsx)"},
        {"D&OT…", "A cabling plan for Graphviz, PTM or NVIDIA Air", "DOT (*.dot)"},
        {"&NetBox…", "A folder of NetBox's import files", nullptr},
        {"&Slurm…", "topology.conf: blocks if scale-up domains span servers, else the tree", "Slurm topology (*.conf)"},
        {"Slurm, as a &tree…", "topology.conf as a tree of switches in any case", "Slurm topology (*.conf)"},
        {"Si&mAI…", "The topology for that packet simulator", "SimAI topology (*.txt)"},
        {"A &report…", "Floor, bill, charts and assumptions, as PDF", "PDF (*.pdf)", true},
        {"The scenes as a &deck…", "A 16:9 PDF with a page a scene; a tour if there are none", "PDF (*.pdf)", true},
    }};
    return kinds[indexOf(format)];
}

std::function<void(const QString& path)> prepareExport(ExportFormat format,
                                                       const std::shared_ptr<const Results>& results)
{
    const auto streamed = [cluster = results->cluster](void (*write)(const Cluster&, const Sink&)) {
        return [=](const QString& path) { writeFile(path, [&](const Sink& sink) { write(*cluster, sink); }); };
    };
    switch (format) {
    case ExportFormat::Links: return streamed(writeLinks);
    case ExportFormat::Bill: return streamed(writeBill);
    case ExportFormat::Xlsx:
        return [cluster = results->cluster](const QString& path) {
            writeThroughTemporary(path, [&](const QString& temporary) {
                writeWorkbook(*cluster, QFile::encodeName(temporary).toStdString());
            });
        };
    case ExportFormat::Dot: return streamed(writeDot);
    case ExportFormat::NetBox:
        return [streamed](const QString& folder) {
            if (!QDir().mkpath(folder))
                refuse("{}: that folder cannot be made", folder.toStdString());
            for (const NetBoxFile& file : netBoxFiles())
                streamed(file.write)(QDir(folder).filePath(qText(file.name)));
        };
    case ExportFormat::Slurm: return streamed(writeSlurm);
    case ExportFormat::SlurmTree: return streamed(writeSlurmTree);
    case ExportFormat::SimAi: return streamed(writeSimAi);
    case ExportFormat::Pdf: return prepareReport(results);
    case ExportFormat::Deck: break;
    }
    return [shots = shotsOfScenes(results)](const QString& path) { saveDeck(shots.first, shots.second, path); };
}

} // namespace fabricscape
