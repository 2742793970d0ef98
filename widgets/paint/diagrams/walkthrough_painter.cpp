#include "widgets/paint/diagrams/walkthrough_painter.h"

#include "model/base/quantity.h"
#include "model/traffic/walkthrough.h"
#include "widgets/controls/controls.h"

#include <QPainterPath>
#include <numbers>

namespace fabricscape {

namespace {

constexpr QSizeF lessonPage(900, 430);

QColor colorOfGpu(int gpu, int gpus)
{
    return QColor::fromHslF(static_cast<float>(gpu) / static_cast<float>(gpus), 0.62F, gpu % 2 == 0 ? 0.62F : 0.45F);
}

/// The speeds of scale-up and of one adapter, in GB/s. A design without servers uses an H100's.
std::array<double, 2> speedsOf(const ShownSnapshot& snapshot)
{
    const Fabric& fabric = snapshot.cluster->fabric;
    const SystemPart system = fabric.gpus.empty() ? SystemPart() : fabric.systemOf(fabric.gpus.front().server);
    return {system.scaleUpGbs, (system.adapterGbps > 0 ? system.adapterGbps : SystemPart().adapterGbps) / 8.0};
}

class WalkthroughPainter {
public:
    WalkthroughPainter(QPainter& painter, const WalkthroughPlace& place, double seconds)
        : m_painter(painter), m_place(place), m_walk(walkThrough(place.kind, place.gpus)),
          m_step(std::min(place.step, m_walk.steps())), m_state(m_walk.states[m_step]),
          m_along(std::fmod(seconds / 1.6 + 0.5, 1))
    {
    }

    void paint(const ShownSnapshot& snapshot)
    {
        drawLine(m_painter, {20, 6, 860, 28},
                 qText(m_step == 0 ? m_state.title
                                   : fmt::format("Step {} of {}. {}", m_step, m_walk.steps(), m_state.title)),
                 uiFont(17, QFont::DemiBold), theme().text);
        paintChunks({20, 44, 330, 300});
        paintLogical({370, 44, 240, 300});
        paintPhysical({630, 44, 250, 300});
        const std::array speeds = speedsOf(snapshot);
        const std::array lines = walkthroughArithmetic(snapshot, m_place);
        for (const std::size_t way : {0, 1}) {
            const bool isChosen = m_place.overNetwork == (way == 1);
            const QRectF line(20, 362 + 28.0 * way, 860, 26);
            const QFont font = uiFont(16, isChosen ? QFont::DemiBold : QFont::Normal);
            drawLine(m_painter, line, qText(lines[way]), font, isChosen ? theme().text : theme().muted);
            drawLine(m_painter, line,
                     qText(formatSeconds(m_walk.secondsFor(m_step, snapshot.settings.collective.bytes, speeds[way])) +
                           " so far"),
                     font, isChosen ? theme().accent : theme().muted, Qt::AlignRight);
        }
    }

private:
    /// Paints a card with a title, and returns the area under the title.
    QRectF paintCard(const QRectF& card, const QString& title)
    {
        fillRounded(m_painter, card, theme().panel, 8);
        drawLine(m_painter, {card.x() + 12, card.y() + 6, card.width() - 24, 20}, title, uiFont(13), theme().muted);
        return card.adjusted(12, 34, -12, -12);
    }

    void paintGpu(int gpu, QPointF center, double radiusPx)
    {
        const QRectF area(center - QPointF(radiusPx, radiusPx), QSizeF(2, 2) * radiusPx);
        fillRounded(m_painter, area, colorOfGpu(gpu, m_place.gpus), radiusPx / 3);
        drawLine(m_painter, area, QString::number(gpu), uiFont(qRound(radiusPx * 1.15), QFont::DemiBold),
                 inkOn(colorOfGpu(gpu, m_place.gpus)), Qt::AlignHCenter);
    }

    void paintMove(const QPainterPath& path, int from)
    {
        m_painter.strokePath(path, QPen(colorOfGpu(from, m_place.gpus), 2));
        m_painter.setPen(QPen(theme().panel, 1));
        m_painter.setBrush(colorOfGpu(from, m_place.gpus));
        const QTransform atDot =
            QTransform::fromTranslate(path.pointAtPercent(m_along).x(), path.pointAtPercent(m_along).y())
                .rotate(-path.angleAtPercent(m_along));
        m_painter.drawPolygon(atDot.map(QPolygonF{{8, 0}, {-6, 6}, {-6, -6}}));
    }

    /// Paints one row per GPU and one cell per chunk. A cell has a stripe for each GPU whose numbers have been added
    /// in.
    void paintChunks(const QRectF& card)
    {
        const QRectF room =
            paintCard(card, m_place.kind == WalkthroughKind::AllToAll ? "What each GPU has received"
                                                                      : "Each square shows whose numbers are added in");
        const int gpus = m_place.gpus;
        const QSizeF cell((room.width() - 30) / gpus, std::min(44.0, room.height() / gpus));
        for (int gpu = 0; gpu < gpus; ++gpu) {
            paintGpu(gpu, {room.x() + 11, room.y() + (gpu + 0.5) * cell.height()},
                     std::min(11.0, cell.height() / 2 - 2));
            for (int chunk = 0; chunk < gpus; ++chunk) {
                const QRectF area =
                    QRectF(room.topLeft() + QPointF(30 + chunk * cell.width(), gpu * cell.height()), cell)
                        .adjusted(2, 2.5, -2, -2.5);
                const std::uint32_t held = m_state.holdings[gpu][chunk];
                m_painter.fillRect(area, theme().raised);
                const int stripes = m_place.kind == WalkthroughKind::AllToAll ? 1 : gpus;
                for (int share = 0; share < gpus; ++share)
                    if ((held >> share & 1U) != 0)
                        m_painter.fillRect(QRectF(area.x() + area.width() * (share % stripes) / stripes, area.y(),
                                                  area.width() / stripes, area.height()),
                                           colorOfGpu(share, gpus));
                m_painter.setPen(QPen(theme().text, 2));
                m_painter.setBrush(Qt::NoBrush);
                if (m_step > 0 && held != m_walk.states[m_step - 1].holdings[gpu][chunk])
                    m_painter.drawRect(area);
            }
        }
    }

    void paintLogical(const QRectF& card)
    {
        const QRectF room = paintCard(card, "Who sends to whom");
        if (m_place.kind != WalkthroughKind::Tree)
            return paintGraph(0, 12, [&](int gpu) {
                const double angle = 2 * std::numbers::pi * gpu / m_place.gpus;
                return room.center() + QPointF(std::sin(angle), -std::cos(angle)) * (room.width() / 2 - 14);
            });
        const double heightPx = room.height() / 2;
        for (const int tree : {0, 1})
            paintGraph(tree, 9, [&](int gpu) {
                const std::vector<int>& depths = m_walk.depths[tree];
                return QPointF(room.x() + 9 + (room.width() - 18) * gpu / (m_place.gpus - 1),
                               room.y() + 8 + tree * (heightPx + 4) +
                                   (heightPx - 26) * depths[gpu] / std::ranges::max(depths));
            });
    }

    /// Paints every transfer of one tree, and highlights those of this step. Algorithms without trees use tree 0.
    void paintGraph(int tree, double radiusPx, const std::function<QPointF(int)>& placeOf)
    {
        m_painter.setPen(QPen(theme().border, 1));
        for (const Walkthrough::State& state : m_walk.states)
            for (const Walkthrough::Move& move : state.moves)
                if (move.tree == tree)
                    m_painter.drawLine(placeOf(move.from), placeOf(move.to));
        for (const Walkthrough::Move& move : m_state.moves) {
            QPainterPath path(placeOf(move.from));
            path.lineTo(placeOf(move.to));
            if (move.tree == tree)
                paintMove(path, move.from);
        }
        for (int gpu = 0; gpu < m_place.gpus; ++gpu)
            paintGpu(gpu, placeOf(gpu), radiusPx);
    }

    /// No GPU is wired to another: every transfer goes up to a switch and down again.
    void paintPhysical(const QRectF& card)
    {
        const QRectF room =
            paintCard(card, m_place.overNetwork ? "The real path: a server each" : "The real path: one server");
        const double pitchPx = room.width() / m_place.gpus;
        const QRectF hub(room.x(), room.y() + 8, room.width(), 66);
        const QColor color = m_place.overNetwork ? colorOf(Role::Leaf) : scaleUpColor();
        const auto footOf = [&](int gpu) { return QPointF(room.x() + (gpu + 0.5) * pitchPx, room.bottom() - 20); };
        fillRounded(m_painter, m_place.overNetwork ? hub : room, blend(theme().panel, color, 0.12), 6);
        fillRounded(m_painter, hub, blend(theme().panel, color, 0.3), 6);
        drawLine(m_painter, {hub.x(), hub.y() + 3, hub.width(), 18},
                 m_place.overNetwork ? "Leaf switch" : "Scale-up switch", uiFont(13, QFont::DemiBold), theme().text,
                 Qt::AlignHCenter);
        for (int gpu = 0; gpu < m_place.gpus; ++gpu) {
            if (m_place.overNetwork)
                fillRounded(m_painter, {footOf(gpu) - QPointF(pitchPx / 2 - 1, 22), QSizeF(pitchPx - 2, 42)},
                            theme().rack, 4);
            m_painter.setPen(QPen(withAlpha(color, 0.3), m_place.overNetwork ? 2 : pitchPx / 2));
            m_painter.drawLine(footOf(gpu), {footOf(gpu).x(), hub.bottom() + (m_place.overNetwork ? 0 : pitchPx / 4)});
        }
        for (const auto& [from, to, tree] : m_state.moves) {
            const double turnPx = hub.bottom() - 5 - 36.0 * (from + 0.5) / m_place.gpus;
            QPainterPath path;
            path.addPolygon(QPolygonF{footOf(from) + QPointF(3, 0),
                                      {footOf(from).x() + 3, turnPx},
                                      {footOf(to).x() - 3, turnPx},
                                      footOf(to) - QPointF(3, 0)});
            paintMove(path, from);
        }
        for (int gpu = 0; gpu < m_place.gpus; ++gpu)
            paintGpu(gpu, footOf(gpu), std::min(11.0, pitchPx / 2 - 2.5));
    }

    QPainter& m_painter;
    const WalkthroughPlace& m_place;
    Walkthrough m_walk;
    int m_step;
    const Walkthrough::State& m_state;
    double m_along; ///< How far the dots have traveled along their paths, from 0 to 1.
};

} // namespace

void paintWalkthrough(QPainter& painter, QSizeF size, const ShownSnapshot& snapshot, const WalkthroughPlace& place,
                      double seconds)
{
    paintFitted(painter, size, lessonPage, [&] { WalkthroughPainter(painter, place, seconds).paint(snapshot); });
}

std::array<std::string, 2> walkthroughArithmetic(const ShownSnapshot& snapshot, const WalkthroughPlace& place)
{
    const Walkthrough walk = walkThrough(place.kind, place.gpus);
    const double bytes = snapshot.settings.collective.bytes;
    const std::array speeds = speedsOf(snapshot);
    const auto line = [&](const std::string& over, double gbs) {
        return fmt::format("{}: {} × {} ÷ {} GB/s = {}", over, counted(walk.steps(), "step"),
                           formatBytes(bytes * walk.bufferFractionPerStep), formatShort(gbs),
                           formatSeconds(walk.secondsFor(walk.steps(), bytes, gbs)));
    };
    return {line("On scale-up", speeds[0]),
            line(fmt::format("On a {} network", formatSpeed(speeds[1] * 8)), speeds[1])};
}

} // namespace fabricscape
