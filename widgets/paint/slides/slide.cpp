#include "widgets/paint/slides/slide.h"

#include "model/base/quantity.h"
#include "model/report/bill_pages.h"
#include "model/report/bill_words.h"
#include "model/report/differences.h"
#include "model/report/option_card.h"
#include "model/report/option_words.h"
#include "model/report/scene_words.h"
#include "widgets/controls/controls.h"
#include "widgets/files/design_files.h"
#include "widgets/paint/diagrams/elevation.h"
#include "widgets/paint/diagrams/report_painters.h"
#include "widgets/paint/diagrams/topology_painter.h"
#include "widgets/paint/diagrams/walkthrough_painter.h"
#include "widgets/paint/floor/floor_painter.h"
#include "widgets/paint/floor/time_lapse_painter.h"
#include "widgets/paint/inside/inside_painter.h"
#include "widgets/paint/marks.h"
#include "widgets/paint/options/card_painter.h"
#include "widgets/paint/pattern/model_picture.h"
#include "widgets/paint/pattern/pattern_picture.h"
#include "widgets/paint/slides/live_figures.h"

namespace fabricscape {

namespace {

constexpr double slideMarginPx = 20;
constexpr double slideWordsPx = 90;
constexpr double slideHeaderPx = slideWordsPx + figureHeightPx + 8;
constexpr double slideFiguresPx = 232;
constexpr double paneTitlePx = 24;
constexpr double errorStripPx = 32;

/// It starts some way in, at a failure, so that a still picture has one on it.
void paintPlayed(QPainter& painter, const FloorGeometry& floor, const TimeLapse& lapse, double seconds)
{
    const auto coming = lapse.between(lapse.durationS / 4, lapse.durationS * 3 / 4);
    const double startS = coming.empty() ? lapse.durationS / 4 : coming.front().timeS + 60;
    const double nowS = std::min(lapse.durationS, startS + timeLapseS(lapse, seconds));
    const auto past = lapse.between(0, nowS);
    paintTimeLapse(painter, floor, lapse, nowS);
    paintCallout(painter, floor.camera().viewport(), {-10, -10},
                 {qText(fmt::format("Day {} of {}", formatShort(std::ceil(nowS / secondsPerDay)),
                                    formatShort(lapse.durationS / secondsPerDay))),
                  qText(counted(past.size(), "failure")),
                  qText(counted(std::ranges::count(past, true, &TimeLapse::Event::interrupts), "restart"))});
}

void paintRackTypes(QPainter& painter, QSizeF size, const ShownSnapshot& snapshot, const std::string& focus)
{
    constexpr double narrowestPx = 230;
    const Fabric& fabric = snapshot.cluster->fabric;
    std::map<RackTypeId, RackId> examples;
    for (const RackId rack : fabric.racks.ids())
        if (examples.size() < size.width() / narrowestPx - 1 || examples.empty())
            examples.try_emplace(fabric.racks[rack].type, rack);
    if (const Item item = itemNamed(*snapshot.cluster, focus); !item.empty())
        if (const RackId rack = firstRackOf(*snapshot.cluster, item); rack.valid())
            examples = {{fabric.racks[rack].type, rack}};
    const double pitchPx = std::min(420.0, size.width() / std::max<std::size_t>(1, examples.size()));
    double leftPx = (size.width() - pitchPx * examples.size()) / 2;
    for (const auto& [type, rack] : examples) {
        drawLine(painter, {leftPx, 4, pitchPx, 22}, qText(fabric.typeOf(rack).name), uiFont(13, QFont::DemiBold),
                 theme().text, Qt::AlignHCenter);
        Elevation(snapshot, fabric.typeOf(rack), fabric.parts(), rack,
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

CollectiveWorkload workloadOf(const Scene& scene, const Design& design)
{
    const CollectiveWorkload starting = startingWorkload(design);
    return scene.collective == SavedCollective() ? starting : workloadOf(scene.collective, starting.routing.routing);
}

ShowSettings settingsOf(const Scene& scene, const Design& design, ShowSettings settings)
{
    settings.collective = workloadOf(scene, design);
    settings.job = scene.job;
    settings.phase = phaseOf(scene).value_or(settings.phase);
    settings.buildPhase = scene.buildPhase;
    settings.failures = scene.failures;
    settings.options = scene.options;
    settings.withPattern = scene.view == ViewKind::Pattern;
    settings.timeLapseSeed =
        sameWord(scene.page, timeLapsePage) ? std::optional(settings.collective.routing.seed) : std::nullopt;
    const auto optionNamed = [&](const std::string& name) {
        return scene.view == ViewKind::Options ? designAsAnOption()
                                               : findOption(design, name).value_or(designAsAnOption());
    };
    settings.showSideBySide(optionNamed(scene.choice.against), optionNamed(scene.choice.option));
    return settings;
}

Shot shotOf(const Scene& scene, const ShownSnapshot& from, const std::optional<Option>& beside)
{
    ShowSettings settings = settingsOf(scene, from.design(), from.settings);
    if (beside)
        settings.showSideBySide(designAsAnOption(), *beside);
    const std::shared_ptr<const ShownSnapshot> shown = show(from.request.design, settings, from);
    if (!scene.phase.empty())
        return {scene, shown};
    settings.phase = shown->run->heaviestAxis();
    return {scene, show(from.request.design, settings, *shown)};
}

Slide::Slide(Shot shot, QSizeF size) : m_shot(std::move(shot)), m_size(size)
{
    const Scene& scene = m_shot.scene;
    if (scene.view == ViewKind::Options) {
        const ShownSnapshot& open = *m_shot.snapshot;
        const Question question = withBasis(questionOf(open), *open.cluster);
        m_options = {.rows = weighOptions(question, optionsOnList(question, open.settings), allShipped()),
                     .place = scene.choice};
        m_options.ranking = rankOptions(m_options.rows, scene.choice.within);
        m_panes.push_back({&open, {0, slideWordsPx, size.width(), size.height() - slideWordsPx}});
        return;
    }
    std::vector<const ShownSnapshot*> sides{&m_shot.snapshot->right()};
    if (m_shot.snapshot->second && scene.view <= ViewKind::Topology)
        sides.insert(sides.begin(), &m_shot.snapshot->left());
    // Two drawings need the whole width, so their figures stand above them; one has them at its side.
    QRectF area = sides.size() > 1 ? QRectF(0, slideHeaderPx + paneTitlePx, size.width() / 2 - 4, 0)
                                   : QRectF(slideFiguresPx, slideWordsPx, size.width() - slideFiguresPx, 0);
    area.setBottom(size.height());
    if (std::ranges::any_of(sides, [](const ShownSnapshot* side) { return !describeErrors(*side->cluster).empty(); }))
        area.setTop(area.top() + errorStripPx);
    for (const ShownSnapshot* snapshot : sides) {
        m_panes.push_back({snapshot, area,
                           scene.view == ViewKind::Topology ? topologyCamera(scene.frame, area.size())
                                                            : floorCamera(*m_shot.snapshot, scene.frame, area.size())});
        if (scene.view == ViewKind::Inside) {
            // The picture is wide, so it takes the room of the figures.
            Pane& pane = m_panes.back();
            pane.area.setLeft(0);
            pane.camera = insideCamera(scene.frame, pane.area.size());
            pane.inside = std::make_shared<const InsideScene>(
                buildInsideScene({m_shot.snapshot, snapshot}, scene.inside, false, insideRoom(pane.area.size())));
        }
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
    const ShownSnapshot& snapshot = *pane.snapshot;
    const QSizeF size = pane.area.size();
    switch (m_shot.scene.view) {
    case ViewKind::Floor: pane.front = paintFloor(painter, FloorGeometry(pane.camera, snapshot)); break;
    case ViewKind::Topology:
        pane.front = TopologyPainter(pane.camera, snapshot).paint(painter, ItemKind::None, {});
        break;
    case ViewKind::Pattern: pane.front = {PatternPicture(size, snapshot).paint(painter)}; break;
    case ViewKind::Model: paintSlicedModel(painter, size, snapshot); break;
    case ViewKind::Inside: {
        const InsidePainter inside(pane.camera, snapshot, *pane.inside);
        const Item focus = itemNamed(*snapshot.cluster, m_shot.scene.inside.focus);
        inside.paint(painter, focus.empty() || focus.kind == ItemKind::Racks
                                  ? Members()
                                  : membersOf(*snapshot.cluster, focus, false));
        pane.front = {inside.particles()};
        break;
    }
    case ViewKind::Rack: paintRackTypes(painter, size, snapshot, m_shot.scene.inside.focus); break;
    case ViewKind::Bill: {
        QRectF room = QRectF({}, size).adjusted(slideMarginPx, 4, -slideMarginPx, -26);
        const ReportTable table = tableOf(findBillPage(m_shot.scene.page).value_or(BillPage::Parts), snapshot, nullptr);
        if (const std::size_t left = table.rows.size() - paintTable(painter, room, table, 1); left > 0)
            drawLine(painter, {room.x() + 8, room.y(), room.width(), 22},
                     qText("And " + counted(left, "more row") + "."), uiFont(13), theme().muted);
        break;
    }
    case ViewKind::Options:
        (m_shot.scene.choice.option.empty() ? paintOptionsOverview : paintOptionCard)(painter, size, m_options);
        break;
    case ViewKind::Steps: break;
    case ViewKind::Pyramid: paintPyramid(painter, size, snapshot); break;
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

QString Slide::caption() const
{
    const std::string& own = m_shot.scene.caption;
    const ShownSnapshot& snapshot = *m_panes.back().snapshot;
    if (!own.empty() && own != "{verdict}")
        return fillCaption(own, snapshot);
    if (m_shot.scene.view == ViewKind::Options) {
        const auto pair = m_options.place.option.empty() ? std::nullopt : m_options.pair();
        return qText(pair ? describePair(m_options.rows[pair->front()], m_options.rows[pair->back()])
                          : describeBest(m_options.rows, m_options.ranking));
    }
    return isPair() ? qText(describeTradeoff(*m_panes.front().snapshot, snapshot)) : fillCaption("{verdict}", snapshot);
}

void Slide::paintFrame(QPainter& painter) const
{
    const ShownSnapshot& snapshot = *m_panes.back().snapshot;
    const ShownSnapshot* first = isPair() ? m_panes.front().snapshot : nullptr;
    const Scene& scene = m_shot.scene;
    painter.fillRect(QRectF(0, 0, m_size.width(), m_panes.front().area.top()), theme().canvas);
    painter.fillRect(QRectF(0, 0, m_panes.front().area.left(), m_size.height()), theme().canvas);
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF line(slideMarginPx, 10, m_size.width() - 2 * slideMarginPx, 32);
    const QString name = qText(snapshot.cluster->design().name);
    const QString answer = qText(snapshot.floor->story.answer);
    const QFont large = uiFont(24, QFont::DemiBold);
    drawLine(painter, line, answer, large, snapshot.impact->status == Status::Ok ? theme().text : theme().error,
             Qt::AlignRight);
    const QRectF titles =
        line.adjusted(0, 0, answer.isEmpty() ? 0 : -QFontMetricsF(large).horizontalAdvance(answer) - 18, 0);
    drawLine(painter, titles.adjusted(0, 0, scene.name.empty() ? 0 : -titles.width() / 3, 0),
             scene.name.empty() ? name : qText(scene.name), large, theme().text);
    if (!scene.name.empty())
        drawLine(painter, titles.adjusted(titles.width() * 0.68, 0, 0, 0), name, uiFont(14), theme().muted,
                 Qt::AlignRight);
    const QString words = caption();
    drawWrapped(painter, {line.x(), 45, line.width(), 42}, words, uiFont(words.size() > 290 ? 13 : 16), theme().text);
    if (scene.view == ViewKind::Options)
        return;

    const std::vector<Figure> figures = headlineFigures(snapshot, first, snapshot.settings.audience.plainWords);
    const std::array shown{FigureKind::Gpus, FigureKind::Optics, FigureKind::Power, FigureKind::Cost,
                           scene.page == "uptime" || scene.page == timeLapsePage ? FigureKind::Interruptions
                                                                                 : FigureKind::Time};
    const double pitchPx = (line.width() + 8) / shown.size();
    const double scale = isPair() ? 1 : 1.25;
    for (std::size_t index = 0; index < shown.size() && scene.view != ViewKind::Inside; ++index) {
        painter.save();
        painter.translate(line.x(), slideWordsPx + (isPair() ? 0 : 8));
        painter.scale(scale, scale);
        paintFigure(painter,
                    isPair() ? QRectF(index * pitchPx, 0, pitchPx - 8, figureHeightPx)
                             : QRectF(0, index * (figureHeightPx + 8.0), (slideFiguresPx - slideMarginPx - 4) / scale,
                                      figureHeightPx),
                    figures[indexOf(shown[index])], false);
        painter.restore();
    }
    for (const Pane& pane : m_panes) {
        paintErrors(painter, pane);
        if (isPair())
            drawLine(painter,
                     {pane.area.x() + slideMarginPx, slideHeaderPx, pane.area.width() - 2 * slideMarginPx, paneTitlePx},
                     qText(m_shot.snapshot->titleOfSide(&pane == &m_panes.front())), uiFont(14, QFont::DemiBold),
                     theme().text);
        if (scene.view == ViewKind::Inside)
            paintInsideKey(painter,
                           {pane.area.x(), m_size.height() - legendHeightPx, pane.area.width(), legendHeightPx},
                           pane.snapshot->cluster->fabric);
        if (scene.view <= ViewKind::Rack)
            paintLegend(painter, {pane.area.x(), m_size.height() - legendHeightPx, pane.area.width(), legendHeightPx},
                        *pane.snapshot, scene.view == ViewKind::Floor ? pane.camera.scale : 0);
    }
}

void Slide::paintErrors(QPainter& painter, const Pane& pane) const
{
    const std::vector<std::string> errors = describeErrors(*pane.snapshot->cluster);
    if (errors.empty())
        return;
    const double leftPx = isPair() ? slideMarginPx : 8;
    const QRectF strip(pane.area.x() + leftPx, pane.area.y() - errorStripPx + 2,
                       pane.area.width() - leftPx - slideMarginPx, errorStripPx - 6);
    fillRounded(painter, strip, theme().panel, 6);
    drawLine(painter, strip.adjusted(10, 0, -10, 0), qText(errors[0] + " " + errors[1]), uiFont(13, QFont::DemiBold),
             theme().error);
}

void Slide::paintMoving(QPainter& painter, double seconds, double storyS) const
{
    for (const Pane& pane : m_panes) {
        painter.save();
        painter.setClipRect(pane.area.adjusted(0, 0, 0, m_shot.scene.view == ViewKind::Steps ? 0 : -legendHeightPx));
        painter.translate(pane.area.topLeft());
        pane.front.particles.paint(painter, m_shot.scene.momentS + seconds);
        pane.front.notes.paint(painter, storyS);
        if (m_shot.scene.view == ViewKind::Steps)
            paintWalkthrough(painter, pane.area.size(), *pane.snapshot, m_shot.scene.walkthrough, seconds);
        if (pane.inside && !pane.inside->opened.empty()) {
            const InsidePainter inside(pane.camera, *pane.snapshot, *pane.inside);
            inside.paintTrace(painter);
            inside.paintFailureMarks(painter);
        }
        if (pane.snapshot->timeLapse && m_shot.scene.view == ViewKind::Floor)
            paintPlayed(painter, FloorGeometry(pane.camera, *pane.snapshot), *pane.snapshot->timeLapse, seconds);
        painter.restore();
    }
}

void Slide::paint(QPainter& painter)
{
    paintStill(painter);
    paintMoving(painter, 0, HUGE_VAL);
}

} // namespace fabricscape
