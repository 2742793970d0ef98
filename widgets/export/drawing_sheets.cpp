#include "widgets/export/drawing_sheets.h"

#include "model/base/arithmetic.h"
#include "model/base/progress.h"
#include "model/fabric/site_names.h"
#include "model/report/bill_words.h"
#include "widgets/controls/theme.h"
#include "widgets/export/sheet_painter.h"
#include "widgets/files/picture_files.h"

namespace fabricscape {
namespace {

struct PlanSheet {
    QString subject;
    Box area;
};

/// Adds a sheet for the whole hall. If rack names would be too small to read on it, also adds a sheet for each part of
/// the hall that contains any of `racks`.
void addSheetsOfHall(const Hall& hall, std::span<const Box> racks, std::vector<PlanSheet>& sheets)
{
    constexpr double readableScale = 150;
    constexpr double overlapM = 3;
    // Its feeds, name and dimensions stand outside its walls.
    sheets.push_back({qText(hall.name), hall.bounds.grown(5 + std::max(hall.bounds.widthM, hall.bounds.depthM) / 40)});
    const QSizeF mostM = SheetPainter::roomMm * readableScale / 1000 - QSizeF(2 * overlapM, 2 * overlapM);
    const Point parts{std::ceil(hall.bounds.widthM / mostM.width()), std::ceil(hall.bounds.depthM / mostM.height())};
    const Point partM{hall.bounds.widthM / parts.xM, hall.bounds.depthM / parts.yM};
    std::set<std::pair<double, double>> rowsAndColumns;
    for (const Box& rack : parts == Point{1, 1} ? std::span<const Box>() : racks)
        rowsAndColumns.emplace(std::floor((rack.center().yM - hall.bounds.yM) / partM.yM),
                               std::floor((rack.center().xM - hall.bounds.xM) / partM.xM));
    for (int number = 0; const auto& [row, column] : rowsAndColumns)
        sheets.push_back(
            {qText(fmt::format("{}, part {} of {}", hall.name, ++number, rowsAndColumns.size())),
             Box{hall.bounds.xM + column * partM.xM, hall.bounds.yM + row * partM.yM, partM.xM, partM.yM}.grown(
                 overlapM)});
}

} // namespace

void saveDrawingSheets(const HandOverScope& scope, const SiteDrawing& drawing, const QString& path)
{
    constexpr double pixelsPerMm = 96 / 25.4;
    const Fabric& fabric = scope.finished.fabric;
    std::map<HallId, std::vector<Box>> racksByHall;
    std::map<RackTypeId, SheetPainter::RackSample> byType;
    // Racks of earlier phases are drawn too where the work plugs cables into them.
    std::vector<bool> getsCables(fabric.racks.size());
    for (const Link& link : fabric.links)
        if (scope.covers(fabric.buildPhaseOf(link)))
            for (const DeviceId end : {link.a, link.b})
                getsCables[fabric.devices[end].rack.index()] = true;
    const SiteNames names(fabric);
    for (const RackId id : fabric.racks.ids()) {
        if (!scope.covers(fabric.racks[id].buildPhase) && !getsCables[id.index()])
            continue;
        racksByHall[fabric.racks[id].hall].push_back(fabric.racks[id].bounds);
        SheetPainter::RackSample& sample =
            byType.try_emplace(fabric.racks[id].type, SheetPainter::RackSample{id}).first->second;
        sample.names.push_back(names.rack(id));
    }
    std::vector<PlanSheet> plans;
    for (const auto& [hall, racks] : racksByHall)
        if (hall.valid())
            addSheetsOfHall(fabric.design->halls[hall.index()], racks, plans);
    std::vector<SheetPainter::RackSample> samples;
    samples.reserve(byType.size());
    for (const auto& entry : byType)
        samples.push_back(entry.second);
    const Grouped<TrayInRack> switchTrays = switchTraysByRack(fabric);

    const std::vector<std::string> errors = describeErrors(scope.finished);
    SheetTitle title{.design = qText(fabric.design->name),
                     .scope = qText(scope.title()),
                     .subject = "The site",
                     .warning = errors.empty() ? QString() : qText(errors[0] + " " + errors[1]),
                     .count =
                         static_cast<int>(1 + plans.size() + divideUp(samples.size(), SheetPainter::racksPerSheet))};
    savePdf(path, SheetPainter::paperMm * pixelsPerMm, title.design,
            [&](QPainter& painter, const std::function<void()>& newPage) {
                painter.scale(pixelsPerMm, pixelsPerMm);
                SheetPainter sheet(painter);
                const auto turnTo = [&](const QString& subject) {
                    reportProgress(title.number++, title.count);
                    title.subject = subject;
                    newPage();
                };
                sheet.paintPlan(drawing, drawing.bounds.grown(1), title);
                for (const PlanSheet& plan : plans) {
                    turnTo(plan.subject);
                    sheet.paintPlan(drawing, plan.area, title);
                }
                for (std::size_t first = 0; first < samples.size(); first += SheetPainter::racksPerSheet) {
                    turnTo("Rack elevations");
                    sheet.paintElevations(fabric, switchTrays,
                                          std::span(samples).subspan(
                                              first, std::min(SheetPainter::racksPerSheet, samples.size() - first)),
                                          title);
                }
            });
}

} // namespace fabricscape
