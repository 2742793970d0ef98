#include "widgets/present/exports.h"

#include "model/exchange/link_tables.h"
#include "widgets/document/files.h"
#include "widgets/present/report_file.h"
#include "widgets/present/slide_files.h"

namespace fabricscape {

const ExportKind& kindOf(ExportFormat format)
{
    static const std::array<ExportKind, enumCount<ExportFormat>> kinds{{
        {"The &cable list…", "Every link, from and to, as CSV", "CSV (*.csv)"},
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
    case ExportFormat::Pdf: return prepareReport(results);
    case ExportFormat::Deck: break;
    }
    return [shots = shotsOfScenes(results)](const QString& path) { saveDeck(shots.first, shots.second, path); };
}

} // namespace fabricscape
