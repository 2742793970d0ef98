#include "widgets/export/hand_over.h"

#include "model/base/progress.h"
#include "model/handover/dxf_writer.h"
#include "model/handover/order_file.h"
#include "model/handover/schedule_files.h"
#include "model/report/bill_words.h"
#include "widgets/export/drawing_sheets.h"
#include "widgets/files/disk.h"

#include <fmt/ranges.h>

namespace fabricscape {
namespace {

void saveScheduleWorkbook(const CableSchedule& schedule, const QString& path)
{
    writeWorkbookFile(path, [&](const std::string& file) { writeScheduleWorkbook(schedule, file); });
}

void saveScheduleCsvs(const CableSchedule& schedule, const QDir& folder)
{
    writeFilesInTurn([&](const OpenFile& open) {
        writeScheduleCsvs(schedule, [&](const std::string& name) {
            return open(folder.filePath(QString::fromStdString("Schedule - " + name + ".csv")));
        });
    });
}

void saveCoverNote(const HandOverScope& scope, const QString& path)
{
    const Cluster& cluster = scope.finished;
    writeFile(path, [&](const Sink& sink) {
        sink(fmt::format("{}\n{}\n\n", cluster.design().name, scope.title()));
        if (const std::vector<std::string> errors = describeErrors(cluster); !errors.empty())
            sink(fmt::format("{}\n\n", fmt::join(errors, "\n")));
        sink(readTextFile(":/resources/hand-over.txt"));
        sink(scopeOfTotals(cluster.bill) + "\n");
    });
}

} // namespace

void saveSchedule(const HandOverScope& scope, ScheduleSplit split, const QString& path)
{
    const CableSchedule schedule(scope, split);
    if (path.endsWith(".xlsx", Qt::CaseInsensitive))
        saveScheduleWorkbook(schedule, path);
    else if (split == ScheduleSplit::None)
        writeFile(path, [&](const Sink& sink) { writeScheduleCsv(schedule, sink); });
    else
        writeFolder(path, [&](const QDir& folder) { saveScheduleCsvs(schedule, folder); });
}

void handOver(const Cluster& cluster, const HandOverChoices& choices, const QString& folder)
{
    const HandOverScope scope = HandOverScope::of(cluster, choices.onlyPhase);
    Progress* const progress = currentProgress();
    writeFolder(folder, [&](const QDir& made) {
        const auto saveScheduleFiles = [&] {
            // The schedule takes the longest, so its progress stands for the whole.
            const Progress::Scope reporting(progress);
            const CableSchedule schedule(scope, choices.split.value_or(ScheduleSplit::Building));
            choices.asWorkbook ? saveScheduleWorkbook(schedule, made.filePath("Schedule.xlsx"))
                               : saveScheduleCsvs(schedule, made);
        };
        const auto saveOthers = [&] {
            const SiteDrawing drawing = drawSite(scope);
            saveCoverNote(scope, made.filePath("Read me.txt"));
            writeFile(made.filePath("Order.csv"), [&](const Sink& sink) { writeOrder(scope, sink); });
            writeFile(made.filePath("Drawing.dxf"), [&](const Sink& sink) { writeDxf(drawing, sink); });
            saveDrawingSheets(scope, drawing, made.filePath("Drawings.pdf"));
        };
        together({saveScheduleFiles, saveOthers});
    });
}

} // namespace fabricscape
