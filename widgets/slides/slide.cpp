#include "widgets/slides/slide.h"

#include "model/base/quantity.h"
#include "model/bill/summary.h"
#include "model/compare/what_if.h"
#include "model/design/rack_load.h"
#include "widgets/canvas/marks.h"
#include "widgets/diagrams/elevation.h"
#include "widgets/diagrams/pyramid_painter.h"
#include "widgets/diagrams/table_painter.h"
#include "widgets/diagrams/topology_painter.h"
#include "widgets/diagrams/walkthrough_painter.h"
#include "widgets/floor/floor_painter.h"
#include "widgets/floor/time_lapse_painter.h"
#include "widgets/scene/bill_pages.h"
#include "widgets/slides/captions.h"
#include "widgets/slides/headline.h"
#include "widgets/style/controls.h"
#include "widgets/style/theme.h"

namespace fabricscape {

namespace {

constexpr double slideMarginPx = 20;
constexpr double slideWordsPx = 90;
constexpr double slideHeaderPx = slideWordsPx + figureHeightPx + 8;
constexpr double slideFiguresPx = 232;
constexpr double paneTitlePx = 24;
constexpr double errorStripPx = 32;

/// Null for a run with too many failures to play.
std::shared_ptr<const TimeLapse> playIfShort(const Results& results)
{
    try {
        return std::make_shared<const TimeLapse>(
            playClimate(*results.cluster, *results.climate, results.inputs.workload.routing.seed));
    } catch (const InputError&) {
        return nullptr;
    }
}

/// It starts some way in, at a failure, so that a still picture has one on it.
void paintPlayed(QPainter& painter, const FloorGeometry& floor, const TimeLapse& lapse, double seconds)
{
    const auto coming = lapse.between(lapse.durationS / 4, lapse.durationS * 3 / 4);
    const double startS = coming.empty() ? lapse.durationS / 4 : coming.front().timeS + 60;
    const double nowS = std::min(lapse.durationS, startS + seconds / timeLapseSeconds * lapse.durationS);
    const auto past = lapse.between(0, nowS);
    paintTimeLapse(painter, floor, lapse, nowS);
    paintCallout(painter, floor.camera().viewport(), {-10, -10},
                 {qText(fmt::format("Day {} of {}", formatShort(std::ceil(nowS / secondsPerDay)),
                                    formatShort(lapse.durationS / secondsPerDay))),
                  qText(counted(past.size(), "failure")),
                  qText(counted(std::ranges::count(past, true, &TimeLapse::Event::interrupts), "restart"))});
}

void paintRackTypes(QPainter& painter, QSizeF size, const Results& results)
{
    constexpr double narrowestPx = 230;
    const Fabric& fabric = results.cluster->fabric;
    std::map<RackTypeId, RackId> examples;
    for (const RackId rack : fabric.racks.ids())
        if (examples.size() < size.width() / narrowestPx - 1 || examples.empty())
            examples.try_emplace(fabric.racks[rack].type, rack);
    const double pitchPx = std::min(420.0, size.width() / std::max<std::size_t>(1, examples.size()));
    double leftPx = (size.width() - pitchPx * examples.size()) / 2;
    for (const auto& [type, rack] : examples) {
        drawLine(painter, {leftPx, 4, pitchPx, 22}, qText(fabric.typeOf(rack).name), uiFont(13, QFont::DemiBold),
                 theme().text, Qt::AlignHCenter);
        Elevation(results, fabric.typeOf(rack), fabric.parts(), rack,
                  {leftPx + 8, 30, pitchPx - 16, size.height() - 34 - legendHeightPx})
            .paint(painter);
        leftPx += pitchPx;
    }
}

} // namespace

std::optional<std::optional<Axis>> phaseOf(const Scene& scene)
{
    if (scene.phase.empty())
        return std::nullopt;
    return sameWord(scene.phase, "compute") ? std::optional<Axis>() : parseEnum<Axis>(scene.phase);
}

Axis heaviestPhase(const Step& step)
{
    const auto heaviest = std::ranges::max_element(step.phases, {}, [](const Phase& phase) {
        return phase.traffic ? phase.traffic->scaleOutBytes * phase.times : -1;
    });
    return static_cast<Axis>(heaviest - step.phases.begin());
}

Workload workloadOf(const Scene& scene, const Design& design)
{
    const Workload starting = startingWorkload(design);
    return scene.collective == SavedCollective() ? starting : workloadOf(scene.collective, starting.routing.routing);
}

Inputs inputsOf(const Scene& scene, Inputs inputs)
{
    const std::vector<Job>& jobs = inputs.design->jobs;
    const auto job = std::ranges::find_if(jobs, [&](const Job& each) { return sameLetters(each.name, scene.job); });
    inputs.workload = workloadOf(scene, *inputs.design);
    inputs.job = job == jobs.end() ? std::nullopt : std::optional<std::size_t>(job - jobs.begin());
    inputs.phase = phaseOf(scene).value_or(inputs.phase);
    inputs.failures = scene.failures;
    inputs.options = scene.options;
    return inputs;
}

Shot shotOf(const Scene& scene, const Results& from)
{
    Inputs inputs = inputsOf(scene, from.inputs);
    inputs.leastScale = {};
    std::shared_ptr<const Results> results = analyze(inputs, &from);
    if (const Step* step = results->step(); step && scene.phase.empty()) {
        inputs.phase = heaviestPhase(*step);
        results = analyze(inputs, results.get());
    }
    Shot shot{scene, results};
    if (scene.page == timeLapsePage && results->cluster->bill.gpus > 0)
        shot.timeLapse = playIfShort(*results);
    if (scene.baseline == 0)
        return shot;
    const Design& baseline = inputs.design->baselines.at(scene.baseline - 1);
    return beside(shot, baseline, startingWorkload(baseline).routing.routing);
}

Shot beside(Shot shot, Design baseline, Routing routing)
{
    Inputs inputs = shot.results->inputs;
    baseline.jobs = fittedJobs(inputs.design->jobs, static_cast<int>(countGpus(baseline)));
    inputs.design = std::make_shared<const Design>(std::move(baseline));
    inputs.workload.routing.routing = routing;
    inputs.failures.clear();
    inputs.options.callouts.clear();
    shot.baseline = analyze(inputs);
    const FloorScale scale = sharedScale(*shot.baseline, *shot.results);
    for (std::shared_ptr<const Results>* side : {&shot.baseline, &shot.results}) {
        inputs = (*side)->inputs;
        inputs.leastScale = scale;
        *side = analyze(inputs, side->get());
    }
    return shot;
}

Slide::Slide(Shot shot, QSizeF size) : m_shot(std::move(shot)), m_size(size)
{
    const Scene& scene = m_shot.scene;
    if (scene.view > ViewKind::Topology)
        m_shot.baseline = nullptr;
    // Two drawings need the whole width, so their figures stand above them; one has them at its side.
    QRectF area = m_shot.baseline ? QRectF(0, slideHeaderPx + paneTitlePx, size.width() / 2 - 4, 0)
                                  : QRectF(slideFiguresPx, slideWordsPx, size.width() - slideFiguresPx, 0);
    area.setBottom(size.height());
    const auto hasErrors = [](const Results* results) { return results && !describeErrors(*results->cluster).empty(); };
    if (hasErrors(m_shot.baseline.get()) || hasErrors(m_shot.results.get()))
        area.setTop(area.top() + errorStripPx);
    for (const Results* results : {m_shot.baseline.get(), m_shot.results.get()}) {
        if (!results)
            continue;
        m_panes.push_back({results, area,
                           scene.view == ViewKind::Topology ? topologyCamera(scene.frame, area.size())
                                                            : floorCamera(*m_shot.results, scene.frame, area.size())});
        area.moveRight(size.width());
    }
}

void Slide::comeFrom(const Slide& other, double share)
{
    for (Pane& pane : m_panes)
        if (other.m_shot.scene.view == m_shot.scene.view)
            pane.camera = other.m_panes.back().camera.toward(pane.camera, share);
}

void Slide::paintPane(QPainter& painter, Pane& pane) const
{
    const Results& results = *pane.results;
    const QSizeF size = pane.area.size();
    switch (m_shot.scene.view) {
    case ViewKind::Floor: {
        const FloorGeometry floor(pane.camera, results);
        pane.particles = floor.particles(paintFloor(painter, floor));
        break;
    }
    case ViewKind::Topology: {
        const TopologyPainter topology(pane.camera, results);
        topology.paint(painter, ItemKind::None, {});
        pane.particles = topology.particles();
        break;
    }
    case ViewKind::Rack: paintRackTypes(painter, size, results); break;
    case ViewKind::Bill: {
        QRectF room = QRectF({}, size).adjusted(slideMarginPx, 4, -slideMarginPx, -26);
        const ReportTable table = tableOf(findBillPage(m_shot.scene.page).value_or(BillPage::Parts), results, nullptr);
        if (const std::size_t left = table.rows.size() - paintTable(painter, room, table, 1); left > 0)
            drawLine(painter, {room.x() + 8, room.y(), room.width(), 22},
                     qText("And " + counted(left, "more row") + "."), uiFont(13), theme().muted);
        break;
    }
    case ViewKind::Steps: break;
    case ViewKind::Pyramid: paintPyramid(painter, size, results); break;
    }
}

void Slide::paintStill(QPainter& painter)
{
    painter.fillRect(QRectF({}, m_size), theme().canvas);
    for (Pane& pane : m_panes) {
        painter.save();
        painter.setClipRect(pane.area);
        painter.translate(pane.area.topLeft());
        paintPane(painter, pane);
        painter.restore();
    }
    // Last, since SVG does not clip.
    paintFrame(painter);
}

void Slide::paintFrame(QPainter& painter) const
{
    const Results& results = *m_shot.results;
    const Scene& scene = m_shot.scene;
    painter.fillRect(QRectF(0, 0, m_size.width(), m_panes.front().area.top()), theme().canvas);
    painter.fillRect(QRectF(0, 0, m_panes.front().area.left(), m_size.height()), theme().canvas);
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF line(slideMarginPx, 10, m_size.width() - 2 * slideMarginPx, 32);
    const QString name = qText(results.cluster->design().name);
    drawLine(painter, line.adjusted(0, 0, scene.name.empty() ? 0 : -line.width() / 3, 0),
             scene.name.empty() ? name : qText(scene.name), uiFont(24, QFont::DemiBold), theme().text);
    if (!scene.name.empty())
        drawLine(painter, line.adjusted(line.width() * 0.68, 0, 0, 0), name, uiFont(14), theme().muted, Qt::AlignRight);
    const QString caption = m_shot.baseline ? qText(weigh(m_shot.baseline->contender(), results.contender()).sentence)
                                            : fillCaption(scene.caption.empty() ? "{verdict}" : scene.caption, results);
    drawWrapped(painter, {line.x(), 45, line.width(), 42}, caption, uiFont(caption.size() > 290 ? 13 : 16),
                theme().text);

    const std::vector<Figure> figures = headlineFigures(results, m_shot.baseline.get());
    const std::array shown{FigureKind::Gpus, FigureKind::Optics, FigureKind::Power, FigureKind::Cost,
                           scene.page == "uptime" || scene.page == timeLapsePage ? FigureKind::Interruptions
                                                                                 : FigureKind::Time};
    const double pitchPx = (line.width() + 8) / shown.size();
    const double scale = m_shot.baseline ? 1 : 1.25;
    for (std::size_t index = 0; index < shown.size(); ++index) {
        painter.save();
        painter.translate(line.x(), slideWordsPx + (m_shot.baseline ? 0 : 8));
        painter.scale(scale, scale);
        paintFigure(painter,
                    m_shot.baseline ? QRectF(index * pitchPx, 0, pitchPx - 8, figureHeightPx)
                                    : QRectF(0, index * (figureHeightPx + 8.0),
                                             (slideFiguresPx - slideMarginPx - 4) / scale, figureHeightPx),
                    figures[indexOf(shown[index])], false);
        painter.restore();
    }
    for (const Pane& pane : m_panes) {
        paintErrors(painter, pane);
        if (m_shot.baseline)
            drawLine(painter,
                     {pane.area.x() + slideMarginPx, slideHeaderPx, pane.area.width() - 2 * slideMarginPx, paneTitlePx},
                     (&pane == &m_panes.front() ? "First: " : "Second: ") + paneTitle(*pane.results),
                     uiFont(14, QFont::DemiBold), theme().text);
        if (scene.view <= ViewKind::Rack)
            paintLegend(painter, {pane.area.x(), m_size.height() - legendHeightPx, pane.area.width(), legendHeightPx},
                        *pane.results, scene.view == ViewKind::Floor ? pane.camera.scale : 0);
    }
}

void Slide::paintErrors(QPainter& painter, const Pane& pane) const
{
    const std::vector<std::string> errors = describeErrors(*pane.results->cluster);
    if (errors.empty())
        return;
    const double leftPx = m_shot.baseline ? slideMarginPx : 8;
    const QRectF strip(pane.area.x() + leftPx, pane.area.y() - errorStripPx + 2,
                       pane.area.width() - leftPx - slideMarginPx, errorStripPx - 6);
    fillRounded(painter, strip, theme().panel, 6);
    drawLine(painter, strip.adjusted(10, 0, -10, 0), qText(errors[0] + " " + errors[1]), uiFont(13, QFont::DemiBold),
             theme().error);
}

void Slide::paintMoving(QPainter& painter, double seconds) const
{
    for (const Pane& pane : m_panes) {
        painter.save();
        painter.setClipRect(pane.area.adjusted(0, 0, 0, m_shot.scene.view == ViewKind::Steps ? 0 : -legendHeightPx));
        painter.translate(pane.area.topLeft());
        pane.particles.paint(painter, m_shot.scene.momentS + seconds);
        if (m_shot.scene.view == ViewKind::Floor)
            paintFailureMarks(painter, FloorGeometry(pane.camera, *pane.results));
        else if (m_shot.scene.view == ViewKind::Topology)
            TopologyPainter(pane.camera, *pane.results).paintFailureMarks(painter);
        else if (m_shot.scene.view == ViewKind::Steps)
            paintWalkthrough(painter, pane.area.size(), *pane.results, m_shot.scene.walkthrough, seconds);
        if (m_shot.timeLapse && m_shot.scene.view == ViewKind::Floor && &pane == &m_panes.back())
            paintPlayed(painter, FloorGeometry(pane.camera, *pane.results), *m_shot.timeLapse, seconds);
        painter.restore();
    }
}

void Slide::paint(QPainter& painter)
{
    paintStill(painter);
    paintMoving(painter, 0);
}

QString paneTitle(const Results& results)
{
    const std::optional<double> timeS = results.step() ? results.step()->stepS : results.traffic->timeS;
    const Cluster& cluster = *results.cluster;
    const Variant variant{recipeOf(cluster), results.inputs.workload.routing.routing};
    std::vector<std::string> traits{describeOversubscription(cluster.bill.network(Network::Compute))};
    for (const Knob knob : {Knob::Planes, Knob::Optics, Knob::Routing})
        if (variant.valueOf(knob) != Variant().valueOf(knob))
            traits.push_back(lowercase(describeSetting(knob, variant.valueOf(knob))));
    if (variant.recipe.gpus > 0 && variant.recipe.scaleUpGpus != SystemPart().domainGpus)
        traits.push_back(lowercase(describeSetting(Knob::ScaleUp, variant.recipe.scaleUpGpus)));
    return qText(fmt::format("{} · {} · {}", timeS ? formatSeconds(*timeS) : "stopped", fmt::join(traits, ", "),
                             cluster.design().name));
}

} // namespace fabricscape
