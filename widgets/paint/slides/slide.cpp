#include "widgets/paint/slides/slide.h"

#include "model/base/quantity.h"
#include "model/report/bill_pages.h"
#include "model/report/bill_words.h"
#include "widgets/controls/controls.h"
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
#include "widgets/paint/slides/figure_card.h"
#include "widgets/paint/story/story_pictures.h"

namespace fabricscape {

namespace {

constexpr double slideMarginPx = 20;
constexpr double captionTopPx = 45;
constexpr int footnoteFontPx = 11;
constexpr double slideFiguresPx = 232;
constexpr double paneTitlePx = 24;
constexpr double errorStripPx = 32;

/// Paints the time-lapse. It starts about a quarter of the way in, just after a failure, so that a still picture shows
/// one.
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

Slide::Slide(Shot shot, QSizeF size, Framing framing) : m_shot(std::move(shot)), m_framing(framing)
{
    if (m_shot.scene.view == ViewKind::Options)
        m_options = weighOptionsOf(m_shot);
    m_words = wordsOf(m_shot, m_options);
    resize(size);
}

/// Returns the area that the words leave for the pictures. It also sets the sizes of the caption and the footnote.
QRectF Slide::roomForPictures()
{
    QRectF room({}, m_size);
    if (m_framing == Framing::PictureOnly)
        return room;
    const double linePx = m_size.width() - 2 * slideMarginPx;
    m_footnotePx =
        m_words.footnote.isEmpty() ? 0 : wrappedHeightOf(m_words.footnote, uiFont(footnoteFontPx), linePx) + 6;
    room.setBottom(room.bottom() - m_footnotePx);
    if (isMadeOfWords(m_shot.scene.view))
        return room;
    m_captionPx = fittingFontPx(m_words.caption, {linePx, 72}, 18, 12);
    m_wordsBottomPx =
        captionTopPx + 6 +
        std::clamp(wrappedHeightOf(m_words.caption, uiFont(m_captionPx), linePx), 42.0, m_size.height() / 2);
    room.setTop(m_wordsBottomPx);
    // Two drawings need the whole width, so their figures stand above them; one has them at its side.
    if (!m_words.figures.empty())
        isSideBySide(m_shot) ? room.setTop(room.top() + figureHeightPx + 8) : room.setLeft(slideFiguresPx);
    return room;
}

void Slide::resize(QSizeF size)
{
    const Scene& scene = m_shot.scene;
    m_size = size;
    m_panes.clear();
    std::vector<const ShownSnapshot*> sides{&m_shot.snapshot->right()};
    QRectF area = roomForPictures();
    if (isSideBySide(m_shot)) {
        sides.insert(sides.begin(), &m_shot.snapshot->left());
        area.adjust(0, paneTitlePx, -size.width() / 2 - 4, 0);
    }
    if (std::ranges::any_of(sides, [](const ShownSnapshot* side) { return !describeErrors(*side->cluster).empty(); }))
        area.setTop(area.top() + errorStripPx);
    for (const ShownSnapshot* snapshot : sides) {
        Pane& pane = m_panes.emplace_back(Pane{snapshot, area});
        pane.camera = scene.view == ViewKind::Topology ? topologyCamera(scene.frame, area.size())
                      : scene.view == ViewKind::Inside ? insideCamera(scene.frame, area.size())
                                                       : floorCamera(*m_shot.snapshot, scene.frame, area.size());
        if (scene.view == ViewKind::Inside)
            pane.inside = std::make_shared<const InsideScene>(
                buildInsideScene({m_shot.snapshot, snapshot}, scene.inside, false, insideRoom(area.size())));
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
    case ViewKind::Money: paintMoney(painter, size, *snapshot.cluster); break;
    case ViewKind::BuildOut: paintBuildOut(painter, size, *snapshot.cluster); break;
    case ViewKind::Memory: paintMemory(painter, size, snapshot); break;
    case ViewKind::Transceiver: paintTransceiver(painter, size, *snapshot.cluster); break;
    case ViewKind::Title:
        m_framing == Framing::Whole ? paintTitle(painter, size, snapshot, m_words.title, m_words.caption)
                                    : paintEmblem(painter, size, snapshot);
        break;
    case ViewKind::Text:
        if (m_framing == Framing::Whole)
            paintText(painter, size, m_words.title, m_words.caption);
        break;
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
    // Paint the margins last, to cover any overflow, since SVG output does not clip.
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF first = m_panes.front().area;
    for (const QRectF& margin : {QRectF(0, 0, m_size.width(), first.top()), QRectF(0, 0, first.left(), m_size.height()),
                                 QRectF(0, first.bottom(), m_size.width(), m_size.height() - first.bottom())})
        painter.fillRect(margin, theme().canvas);
    if (m_framing == Framing::Whole)
        paintWords(painter);
    paintKeys(painter);
}

void Slide::paintWords(QPainter& painter) const
{
    const QRectF line(slideMarginPx, 10, m_size.width() - 2 * slideMarginPx, 32);
    drawWrapped(painter, {line.x(), m_size.height() - m_footnotePx, line.width(), m_footnotePx}, m_words.footnote,
                uiFont(footnoteFontPx), theme().muted);
    if (isMadeOfWords(m_shot.scene.view))
        return;
    const QFont large = uiFont(24, QFont::DemiBold);
    drawLine(painter, line, m_words.answer, large, m_words.isTrouble ? theme().error : theme().text, Qt::AlignRight);
    const QRectF titles = line.adjusted(
        0, 0, m_words.answer.isEmpty() ? 0 : -QFontMetricsF(large).horizontalAdvance(m_words.answer) - 18, 0);
    drawLine(painter, titles.adjusted(0, 0, m_words.designName.isEmpty() ? 0 : -titles.width() / 3, 0), m_words.title,
             large, theme().text);
    drawLine(painter, titles.adjusted(titles.width() * 0.68, 0, 0, 0), m_words.designName, uiFont(14), theme().muted,
             Qt::AlignRight);
    drawWrapped(painter, {line.x(), captionTopPx, line.width(), m_wordsBottomPx - captionTopPx}, m_words.caption,
                uiFont(m_captionPx), theme().text);
    paintFigureCards(painter);
}

void Slide::paintFigureCards(QPainter& painter) const
{
    const double count = m_words.figures.size();
    const double pitchPx = (m_size.width() - 2 * slideMarginPx + 8) / std::max(1.0, count);
    const double scale =
        isPair() ? 1 : std::min(1.25, m_panes.front().area.height() / std::max(1.0, count) / (figureHeightPx + 10));
    for (std::size_t index = 0; index < m_words.figures.size(); ++index) {
        painter.save();
        painter.translate(slideMarginPx, m_wordsBottomPx + (isPair() ? 0 : 8));
        painter.scale(scale, scale);
        paintFigure(painter,
                    isPair() ? QRectF(index * pitchPx, 0, pitchPx - 8, figureHeightPx)
                             : QRectF(0, index * (figureHeightPx + 8.0), (slideFiguresPx - slideMarginPx - 4) / scale,
                                      figureHeightPx),
                    m_words.figures[index], false);
        painter.restore();
    }
}

void Slide::paintKeys(QPainter& painter) const
{
    const ViewKind view = m_shot.scene.view;
    for (const Pane& pane : m_panes) {
        paintErrors(painter, pane);
        if (isPair())
            drawLine(painter,
                     {pane.area.x() + slideMarginPx,
                      m_framing == Framing::Whole ? m_wordsBottomPx + figureHeightPx + 8 : 0,
                      pane.area.width() - 2 * slideMarginPx, paneTitlePx},
                     qText(m_shot.snapshot->titleOfSide(&pane == &m_panes.front())), uiFont(14, QFont::DemiBold),
                     theme().text);
        const QRectF strip(pane.area.x(), pane.area.bottom() - legendHeightPx, pane.area.width(), legendHeightPx);
        if (view == ViewKind::Inside)
            paintInsideKey(painter, strip, pane.snapshot->cluster->fabric);
        if (view == ViewKind::Floor || view == ViewKind::Topology || view == ViewKind::Rack)
            paintLegend(painter, strip, *pane.snapshot, view == ViewKind::Floor ? pane.camera.scale : 0);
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
    paintOver(painter, seconds, storyS, true);
}

void Slide::paintOver(QPainter& painter, double seconds, double storyS, bool withDots) const
{
    for (const Pane& pane : m_panes) {
        painter.save();
        painter.setClipRect(pane.area.adjusted(0, 0, 0, m_shot.scene.view == ViewKind::Steps ? 0 : -legendHeightPx));
        painter.translate(pane.area.topLeft());
        if (withDots)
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

void Slide::paintWithoutDots(QPainter& painter)
{
    paintStill(painter);
    paintOver(painter, 0, HUGE_VAL, false);
}

} // namespace fabricscape
