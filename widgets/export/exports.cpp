#include "widgets/export/exports.h"

#include "model/exchange/tool_formats.h"
#include "model/handover/dxf_writer.h"
#include "model/handover/order_file.h"
#include "widgets/controls/theme.h"
#include "widgets/export/drawing_sheets.h"
#include "widgets/export/sharing/power_point.h"
#include "widgets/export/sharing/web_page.h"
#include "widgets/export/slide_files.h"
#include "widgets/files/design_files.h"

#include <QDir>

namespace fabricscape {

namespace {

void writeNetBoxFolder(const Cluster& cluster, const QString& folder)
{
    if (!QDir().mkpath(folder))
        refuse("{}: that folder cannot be made", folder.toStdString());
    std::vector<FileToWrite> files;
    for (const NetBoxFile& file : netBoxFiles())
        files.push_back({QDir(folder).filePath(qText(file.name)), std::bind_front(file.write, std::cref(cluster))});
    writeFiles(files);
}

} // namespace

QStringList filesOfExport(ExportFormat format, const QString& path)
{
    if (format != ExportFormat::NetBox)
        return {path};
    QStringList files;
    for (const NetBoxFile& file : netBoxFiles())
        files << QDir(path).filePath(qText(file.name));
    return files;
}

const ExportKind& kindOf(ExportFormat format)
{
    using enum ExportGroup;
    const QStringList csv{"CSV (*.csv)"};
    const QStringList pdf{"PDF (*.pdf)"};
    const QStringList slurm{"Slurm topology (*.conf)"};
    static const std::array<ExportKind, enumCount<ExportFormat>> kinds{{
        {"The &cable list…", "Every link, from and to, as CSV", Tables, csv},
        {"The rac&ks…", "Every rack and coolant unit, with its place, facing and power, as CSV", Tables, csv},
        {"The bi&ll…", "Every part with its count, price and power, as CSV", Tables, csv},
        {"A &workbook…",
         "Summary, bill with live formulas, cables, racks, assumptions and options",
         Tables,
         {"Workbook (*.xlsx)"}},
        {"D&OT…", "A cabling plan for Graphviz, PTM or NVIDIA Air", OtherTools, {"DOT (*.dot)"}},
        {"&NetBox…", "A folder of NetBox's import files", OtherTools, {}},
        {"&Slurm…", "topology.conf: blocks if scale-up domains span servers, else the tree", OtherTools, slurm},
        {"Slurm, as a &tree…", "topology.conf as a tree of switches in any case", OtherTools, slurm},
        {"Slurm, as &YAML…",
         "topology.yaml for Slurm 25.05, with the blocks and the tree",
         OtherTools,
         {"YAML (*.yaml)"}},
        {"Si&mAI…", "The topology for that packet simulator", OtherTools, {"SimAI topology (*.txt)"}},
        {"A &report…", "Floor, bill, charts and assumptions, as PDF", Audience, pdf},
        {"The scenes as a P&DF deck…", "A 16:9 PDF with a page a scene; a tour if there are none", Audience, pdf},
        {"The scenes for PowerPoint…",
         "Slides with notes, moving traffic and charts that can be edited",
         Audience,
         {"PowerPoint (*.pptx)"}},
        {"The scenes as a w&eb page…",
         "One file that plays offline, with failures, options and tasks to choose from",
         Audience,
         {"Web page (*.html)"}},
        {"The &order…", "Each thing to buy, by length, building and phase, as CSV", Builders, csv},
        {"The cable &schedule…",
         "A row for each physical cable, as CSV or a workbook",
         Builders,
         {"CSV (*.csv)", "Workbook (*.xlsx)"}},
        {"The drawing as D&XF…", "The site for CAD, in meters, on layers", Builders, {"DXF (*.dxf)"}},
        {"The &drawings as PDF…", "The site, each hall and each rack type, to scale", Builders, pdf},
        {"&Hand over…", "A new folder with the drawings, the order and the schedule", Builders, {}},
    }};
    return kinds[indexOf(format)];
}

void saveWorkbook(const Cluster& cluster, std::span<const OptionRow> options, double within, const QString& path)
{
    writeWorkbookFile(path, [&](const std::string& file) { writeWorkbook(cluster, file, options, within); });
}

void writeExport(ExportFormat format, const Cluster& cluster, const QString& path, const HandOverChoices& choices)
{
    const HandOverScope scope = HandOverScope::of(cluster, choices.onlyPhase);
    const auto stream = [&](auto write) { writeFile(path, [&](const Sink& sink) { write(cluster, sink); }); };
    switch (format) {
    case ExportFormat::Links: return stream(writeLinks);
    case ExportFormat::Racks: return stream(writeRackList);
    case ExportFormat::Bill: return stream(writeBill);
    case ExportFormat::Dot: return stream(writeDot);
    case ExportFormat::Slurm: return stream(writeSlurm);
    case ExportFormat::SlurmTree: return stream(writeSlurmTree);
    case ExportFormat::SlurmYaml: return stream(writeSlurmYaml);
    case ExportFormat::SimAi: return stream(writeSimAi);
    case ExportFormat::Xlsx: return saveWorkbook(cluster, {}, usualShareWithin, path);
    case ExportFormat::NetBox: return writeNetBoxFolder(cluster, path);
    case ExportFormat::Order: return writeFile(path, [&](const Sink& sink) { writeOrder(scope, sink); });
    case ExportFormat::Schedule: return saveSchedule(scope, choices.split.value_or(ScheduleSplit::None), path);
    case ExportFormat::Dxf: return writeFile(path, [&](const Sink& sink) { writeDxf(drawSite(scope), sink); });
    case ExportFormat::Drawings: return saveDrawingSheets(scope, drawSite(scope), path);
    case ExportFormat::HandOver: return handOver(cluster, choices, path);
    case ExportFormat::Pdf:
    case ExportFormat::Pptx:
    case ExportFormat::Html:
    case ExportFormat::Deck: throw std::logic_error("a format for an audience needs prepareExport");
    }
}

std::vector<std::string> remarksOnExport(ExportFormat format, const Cluster& cluster)
{
    switch (format) {
    case ExportFormat::Slurm:
    case ExportFormat::SlurmTree:
    case ExportFormat::SlurmYaml: return remarksOnSlurm(cluster);
    case ExportFormat::SimAi: return remarksOnSimAi(cluster);
    case ExportFormat::NetBox: return remarksOnNetBox(cluster);
    default: return {};
    }
}

std::function<void(const QString& path)>
prepareExport(ExportFormat format, const std::shared_ptr<const ShownSnapshot>& snapshot, const ExportChoices& choices)
{
    if (format == ExportFormat::Pdf)
        return prepareReport(snapshot);
    if (format == ExportFormat::Xlsx && !snapshot->design().options.empty())
        return [=](const QString& path) {
            const Question question = withBasis(questionOf(*snapshot), *snapshot->cluster);
            saveWorkbook(*snapshot->cluster,
                         weighOptions(question, optionsOnList(question, snapshot->settings), allShipped()),
                         choices.within, path);
        };
    if (format == ExportFormat::Deck)
        return [snapshot](const QString& path) { saveDeck(shotsOfScenes(snapshot), path); };
    if (format == ExportFormat::Pptx)
        return [snapshot](const QString& path) { savePowerPoint(snapshot, path); };
    if (format == ExportFormat::Html)
        return [snapshot](const QString& path) { saveWebPage(snapshot, path); };
    return [=](const QString& path) { writeExport(format, *snapshot->cluster, path, choices.handOver); };
}

} // namespace fabricscape
