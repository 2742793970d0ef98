#include "widgets/export/exports.h"

#include "model/exchange/tool_formats.h"
#include "model/exchange/xml_archive.h"
#include "widgets/controls/theme.h"
#include "widgets/export/slide_files.h"
#include "widgets/files/design_files.h"

#include <QDir>

namespace fabricscape {

namespace {

/// The library that writes workbooks does not notice a full disk, so what it wrote is read back.
void requireWholeWorkbook(const QString& path)
{
    try {
        const std::string bytes = readInputFile(path).content;
        XmlArchive(bytes, std::numeric_limits<std::size_t>::max()).requireWholeParts();
    } catch (const InputError&) {
        refuse("cannot be written: it came out incomplete; the disk may be full");
    }
}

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
    static const std::array<ExportKind, enumCount<ExportFormat>> kinds{{
        {"The &cable list…", "Every link, from and to, as CSV", "CSV (*.csv)"},
        {"The rac&ks…", "Every rack and coolant unit, with its place, facing and power, as CSV", "CSV (*.csv)"},
        {"The bi&ll…", "Every part with its count, price and power, as CSV", "CSV (*.csv)"},
        {"A &workbook…", "Summary, bill with live formulas, cables, racks, assumptions and options",
         "Workbook (*.xlsx)"},
        {"D&OT…", "A cabling plan for Graphviz, PTM or NVIDIA Air", "DOT (*.dot)"},
        {"&NetBox…", "A folder of NetBox's import files", nullptr},
        {"&Slurm…", "topology.conf: blocks if scale-up domains span servers, else the tree", "Slurm topology (*.conf)"},
        {"Slurm, as a &tree…", "topology.conf as a tree of switches in any case", "Slurm topology (*.conf)"},
        {"Slurm, as &YAML…", "topology.yaml for Slurm 25.05, with the blocks and the tree", "YAML (*.yaml)"},
        {"Si&mAI…", "The topology for that packet simulator", "SimAI topology (*.txt)"},
        {"A &report…", "Floor, bill, charts and assumptions, as PDF", "PDF (*.pdf)", true},
        {"The scenes as a &deck…", "A 16:9 PDF with a page a scene; a tour if there are none", "PDF (*.pdf)", true},
    }};
    return kinds[indexOf(format)];
}

void saveWorkbook(const Cluster& cluster, std::span<const OptionRow> options, double within, const QString& path)
{
    writeThroughTemporary(path, [&](const QString& temporary) {
        writeWorkbook(cluster, QFile::encodeName(temporary).toStdString(), options, within);
        requireWholeWorkbook(temporary);
    });
}

void writeExport(ExportFormat format, const Cluster& cluster, const QString& path)
{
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
    case ExportFormat::Pdf:
    case ExportFormat::Deck: throw std::logic_error("a format that draws needs prepareExport");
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
prepareExport(ExportFormat format, const std::shared_ptr<const ShownSnapshot>& snapshot, double within)
{
    if (format == ExportFormat::Pdf)
        return prepareReport(snapshot);
    if (format == ExportFormat::Xlsx && !snapshot->design().options.empty())
        return [=](const QString& path) {
            const Question question = withBasis(questionOf(*snapshot), *snapshot->cluster);
            saveWorkbook(*snapshot->cluster,
                         weighOptions(question, optionsOnList(question, snapshot->settings), allShipped()), within,
                         path);
        };
    if (format == ExportFormat::Deck)
        return [shots = shotsOfScenes(snapshot)](const QString& path) { saveDeck(shots, path); };
    return [=](const QString& path) { writeExport(format, *snapshot->cluster, path); };
}

} // namespace fabricscape
