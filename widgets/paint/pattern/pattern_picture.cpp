#include "widgets/paint/pattern/pattern_picture.h"

#include "model/base/quantity.h"
#include "model/fabric/names.h"
#include "model/report/pattern_words.h"
#include "model/report/verdict.h"
#include "widgets/controls/painting.h"
#include "widgets/controls/theme.h"
#include "widgets/paint/marks.h"
#include "widgets/paint/pattern/pattern_arrows.h"

namespace fabricscape {
namespace {

constexpr double patternWordsPx = 66;

} // namespace

PatternPicture::PatternPicture(QSizeF size, const ShownSnapshot& snapshot)
    : m_size(size), m_snapshot(snapshot), m_fabric(snapshot.cluster->fabric), m_pattern(snapshot.pattern.get())
{
    if (m_pattern && m_pattern->closeUp && snapshot.options().following == Following::Gpu)
        m_pattern = m_pattern->closeUp.get();
    const QRectF cards = QRectF({}, size).adjusted(12, patternWordsPx, -12, -legendHeightPx);
    const double matrixPx = std::min(cards.height(), cards.width() * 0.38);
    m_figureCard = cards.adjusted(0, 0, -matrixPx - 10, 0);
    m_matrixCard = cards.adjusted(cards.width() - matrixPx, 0, 0, 0);
    m_matrix.setSize(QSizeF(matrixPx - 56, matrixPx - 56));
    m_matrix.moveCenter(m_matrixCard.center() + QPointF(10, 4));
    if (m_pattern && !m_pattern->members.empty())
        m_layout = layOutPattern(m_fabric, *m_pattern, m_figureCard);
}

QRectF PatternPicture::cellOf(TrafficPattern::Arrow arrow) const
{
    const double pitchPx = m_matrix.width() / m_pattern->members.size();
    return {m_matrix.x() + arrow.to * pitchPx, m_matrix.y() + arrow.from * pitchPx, pitchPx, pitchPx};
}

QPolygonF PatternPicture::pathOf(TrafficPattern::Arrow arrow) const
{
    const QPointF from = m_layout.places[arrow.from];
    const QPointF to = m_layout.places[arrow.to];
    const QPointF aside = QPointF(to.y() - from.y(), from.x() - to.x()) / QLineF(from, to).length();
    const std::vector<TrafficPattern::Arrow>& lit = litArrowsOf(*m_pattern, m_snapshot.options().following);
    const TrafficPattern::Arrow back{arrow.to, arrow.from};
    if (m_pattern->shape == TrafficShape::Ring && m_pattern->members.size() == 2)
        return bowedPath(from, to, aside * QLineF(from, to).length() / 2);
    // An arrow and its reverse bow apart so that both show. A chain's return to its start arches clear of it.
    if (std::ranges::count(lit, back) > 0 &&
        (m_pattern->shape == TrafficShape::Chain || std::ranges::count(lit, arrow) > 0))
        return bowedPath(from, to, aside * 7);
    if (m_layout.center || std::ranges::count(lit, arrow) > 0)
        return bowedPath(from, to, {});
    if (m_pattern->shape == TrafficShape::Chain)
        return bowedPath(from, to, (aside.y() > 0 ? aside : -aside) * QLineF(from, to).length() / 12);
    // A line along one level of a tree would run through the members between its ends.
    return from.y() == to.y() ? QPolygonF() : bowedPath(from, to, {});
}

void PatternPicture::paintWords(QPainter& painter) const
{
    const std::optional<Axis> axis = m_snapshot.patternAxis();
    const std::string what = axis ? fmt::format("{} traffic", titleOf(*axis)) : titleOf(m_snapshot.workload());
    drawLine(painter, {16, 4, m_size.width() - 32, 24},
             qText(fmt::format("{}: {}", what, lowercase(titleOf(m_snapshot.pattern->shape)))),
             uiFont(17, QFont::DemiBold), theme().text);
    QStringList sentences;
    if (!axis && m_snapshot.settings.collective.algorithm == Algorithm::InNetwork &&
        m_snapshot.traffic->algorithm != Algorithm::InNetwork)
        sentences << "The network's switches cannot add up, so it runs in this way instead.";
    if (m_pattern != m_snapshot.pattern.get())
        sentences << qText(withChipWords(
            m_fabric, fmt::format("GPU {} talks to only {} of the {}.", m_pattern->followedGpu.index(),
                                  m_pattern->members.size() - 1, counted(m_snapshot.pattern->gpus, "GPU"))));
    else
        for (const std::string& sentence : describePattern(m_fabric, *m_pattern))
            sentences << qText(sentence);
    drawWrapped(painter, {16, 28, m_size.width() - 32, patternWordsPx - 30}, sentences.join(' '),
                uiFont(m_size.width() < 800 ? 11 : 13), theme().muted);
}

void PatternPicture::paintDomains(QPainter& painter) const
{
    for (const QPolygonF& through : m_layout.domains) {
        const double widthPx = 2 * m_layout.radiusPx + 11;
        for (const QPen& pen :
             {QPen(blend(theme().panel, scaleUpColor(), 0.55), widthPx + 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin),
              QPen(blend(theme().panel, scaleUpColor(), 0.1), widthPx, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin)}) {
            painter.setPen(pen);
            painter.drawPolyline(through);
        }
    }
}

/// Paints the switches that sum the data: one in the middle of a hub, or one for each opened domain of a tree.
void PatternPicture::paintHub(QPainter& painter, Particles& particles) const
{
    const auto paintSwitch = [&](QPointF place, const QColor& color, const QString& name, double widthPx) {
        const QRectF body(place - QPointF(widthPx / 2, 10), QSizeF(widthPx, 20));
        fillRounded(painter, body, color, 5);
        drawLine(painter, body, name, uiFont(11, QFont::DemiBold), inkOn(color), Qt::AlignHCenter);
    };
    if (m_pattern->shape == TrafficShape::Hub) {
        const QColor color = m_pattern->total().scaleOut > 0 ? scaleOutInk() : scaleUpColor();
        for (std::size_t member = 0; member < m_layout.places.size(); ++member)
            if (m_snapshot.options().following != Following::Gpu || member == m_pattern->followedMember)
                paintArrow(painter, particles, bowedPath(m_layout.places[member], *m_layout.center, {}), color, 2);
        return paintSwitch(*m_layout.center, color, "Switches", 70);
    }
    for (const QPolygonF& through : m_pattern->addsUpInDomains ? m_layout.domains : std::vector<QPolygonF>()) {
        const QPointF hub = middleOf(through) - QPointF(0, m_layout.radiusPx + 18);
        painter.setPen(QPen(scaleUpColor(), 1.5));
        for (const QPointF place : through)
            painter.drawLine(place, hub);
        paintSwitch(hub, scaleUpColor(), "Sum", 38);
    }
}

void PatternPicture::paintMembers(QPainter& painter) const
{
    const double radiusPx = m_layout.radiusPx;
    const auto bodyOf = [&](std::size_t member) {
        return QRectF(m_layout.places[member] - QPointF(radiusPx, radiusPx), QSizeF(2, 2) * radiusPx);
    };
    Notes notes(m_figureCard);
    for (std::size_t member = 0; member < m_layout.places.size(); ++member)
        notes.claim(bodyOf(member));
    for (std::size_t member = 0; member < m_layout.places.size(); ++member) {
        const bool isOneGpu = m_pattern->members[member].gpus == 1;
        const bool sendsInside = !isOneGpu && m_pattern->bytesOf({member, member}).scaleUp > 0;
        const QColor color = member == m_pattern->followedMember ? theme().text : gpuColor();
        painter.setPen(sendsInside ? QPen(scaleUpColor(), 2.5) : QPen(Qt::NoPen));
        painter.setBrush(color);
        painter.drawRoundedRect(bodyOf(member), isOneGpu ? radiusPx : 3, isOneGpu ? radiusPx : 3);
        const bool isStage =
            m_snapshot.patternAxis() == Axis::Pipeline && isOneGpu && m_pattern->shape == TrafficShape::Chain;
        const QString name =
            isStage ? QString("Stage %1").arg(member + 1) : qText(nameOfMember(m_fabric, *m_pattern, member));
        const double widthPx = QFontMetricsF(uiFont(11)).horizontalAdvance(name) + 2;
        if (isOneGpu && widthPx <= 2 * radiusPx + 1) {
            drawLine(painter, bodyOf(member).adjusted(-2, -4, 2, 4), name, uiFont(11), inkOn(color), Qt::AlignHCenter);
            continue;
        }
        const QPointF away = m_layout.outward[member];
        QRectF label(0, 0, widthPx, 14);
        label.moveCenter(m_layout.places[member] + away * (radiusPx + 9) +
                         QPointF(away.x() * widthPx / 2, away.y() * 7));
        if (m_figureCard.contains(label) && notes.claim(label.adjusted(-2, 0, 2, 0)))
            drawLine(painter, label, name, uiFont(11), theme().muted, Qt::AlignHCenter);
    }
}

void PatternPicture::paintMatrix(QPainter& painter) const
{
    const Following following = m_snapshot.options().following;
    const std::vector<TrafficPattern::Arrow>& lit = litArrowsOf(*m_pattern, following);
    const std::size_t count = m_pattern->members.size();
    const double gapPx = count > 20 ? 0.5 : 1;
    // What stays within a member is far more than what passes between two, so each has a scale of its own.
    std::array<TrafficPattern::Bytes, 2> mostOf;
    const auto scaleOf = [&](std::size_t cell) -> TrafficPattern::Bytes& {
        return mostOf[cell / count == cell % count ? 1 : 0];
    };
    for (std::size_t cell = 0; cell < count * count; ++cell) {
        scaleOf(cell).scaleUp = std::max(scaleOf(cell).scaleUp, m_pattern->matrix[cell].scaleUp);
        scaleOf(cell).scaleOut = std::max(scaleOf(cell).scaleOut, m_pattern->matrix[cell].scaleOut);
    }
    const auto shade = [&](const QColor& color, double share) {
        return blend(theme().raised, color, following == Following::All ? std::lerp(0.35, 1.0, std::sqrt(share)) : 1);
    };
    painter.setPen(Qt::NoPen);
    for (std::size_t cell = 0; cell < count * count; ++cell) {
        const TrafficPattern::Arrow arrow{cell / count, cell % count};
        const QRectF area = cellOf(arrow).adjusted(gapPx, gapPx, -gapPx, -gapPx);
        const TrafficPattern::Bytes& most = scaleOf(cell);
        const bool isShown = following == Following::All || std::ranges::count(lit, arrow) > 0;
        const TrafficPattern::Bytes bytes = isShown ? m_pattern->matrix[cell] : TrafficPattern::Bytes();
        fillRounded(painter, area,
                    bytes.scaleUp > 0    ? shade(scaleUpColor(), bytes.scaleUp / most.scaleUp)
                    : bytes.scaleOut > 0 ? shade(scaleOutInk(), bytes.scaleOut / most.scaleOut)
                                         : blend(theme().panel, theme().raised, 0.7),
                    1.5);
        if (bytes.scaleUp > 0 && bytes.scaleOut > 0) {
            painter.setBrush(shade(scaleOutInk(), bytes.scaleOut / most.scaleOut));
            painter.drawConvexPolygon(QPolygonF{area.topLeft(), area.topRight(), area.bottomRight()});
        }
    }
    drawLine(painter, {m_matrix.x(), m_matrix.y() - 24, m_matrix.width(), 18}, "Who sends to whom",
             uiFont(13, QFont::DemiBold), theme().text);
    // The first and the last member are named along the bottom, and along the side when turned.
    const auto paintAxis = [&](const QRectF& strip, const char* word, bool isReversed) {
        drawLine(painter, strip, word, uiFont(11), theme().text, Qt::AlignHCenter);
        for (const bool isLast : {false, true}) {
            QRectF end = strip;
            end.setWidth(strip.width() / 2 - 22);
            if (isLast != isReversed)
                end.moveRight(strip.right());
            drawLine(painter, end, qText(nameOfMember(m_fabric, *m_pattern, isLast ? count - 1 : 0)), uiFont(11),
                     theme().muted, isLast != isReversed ? Qt::AlignRight : Qt::AlignLeft);
        }
    };
    paintAxis({m_matrix.x(), m_matrix.bottom() + 2, m_matrix.width(), 16}, "to", false);
    painter.save();
    painter.translate(m_matrix.bottomLeft());
    painter.rotate(-90);
    paintAxis({0, -20, m_matrix.height(), 16}, "from", true);
    painter.restore();
}

Particles PatternPicture::paint(QPainter& painter) const
{
    painter.fillRect(QRectF({}, m_size), theme().canvas);
    if (isEmpty()) {
        if (m_pattern)
            paintAdvice(painter, QRectF({}, m_size), "Nothing is sent",
                        "A pattern takes two GPUs that talk to each other.");
        return {};
    }
    painter.setRenderHint(QPainter::Antialiasing);
    paintWords(painter);
    for (const QRectF& card : {m_figureCard, m_matrixCard})
        fillRounded(painter, card, theme().panel, 8);
    paintDomains(painter);
    Particles particles = paintArrows(painter, *m_pattern, m_snapshot.options().following,
                                      [&](TrafficPattern::Arrow arrow) { return pathOf(arrow); });
    paintHub(painter, particles);
    paintMembers(painter);
    paintMatrix(painter);
    std::vector<QRectF> members;
    members.reserve(m_layout.places.size());
    for (const QPointF place : m_layout.places)
        members.emplace_back(place - QPointF(1, 1) * (m_layout.radiusPx + 3), QSizeF(2, 2) * (m_layout.radiusPx + 3));
    particles.hideIn(members);
    paintKey(painter, {0, m_size.height() - legendHeightPx + 1, m_size.width(), legendHeightPx},
             {{theme().text,
               qText(withChipWords(m_fabric, fmt::format("Following GPU {}", m_pattern->followedGpu.index())))},
              {scaleUpColor(), "Scale-up"},
              {scaleOutInk(), "The network; a split square is both"}});
    return particles;
}

std::optional<std::size_t> PatternPicture::memberAt(QPointF pixel) const
{
    for (std::size_t member = 0; member < m_layout.places.size(); ++member)
        if (QLineF(m_layout.places[member], pixel).length() <= m_layout.radiusPx + 3)
            return member;
    return std::nullopt;
}

QStringList PatternPicture::describeAt(QPointF pixel) const
{
    const auto nameOf = [&](std::size_t member) {
        const std::string name = nameOfMember(m_fabric, *m_pattern, member);
        return qText(m_pattern->members[member].gpus == 1 ? withChipWords(m_fabric, "GPU ") + name : name);
    };
    if (const std::optional<std::size_t> member = memberAt(pixel)) {
        const TrafficPattern::Member& gpus = m_pattern->members[*member];
        return {
            nameOf(*member),
            qText(gpus.gpus == 1 ? gpuName(m_fabric, gpus.first) : withChipWords(m_fabric, counted(gpus.gpus, "GPU"))),
            "Click to follow"};
    }
    if (isEmpty() || !m_matrix.adjusted(0, 0, -0.01, -0.01).contains(pixel))
        return {};
    const QPointF along = (pixel - m_matrix.topLeft()) / m_matrix.width() * m_pattern->members.size();
    const TrafficPattern::Arrow arrow{static_cast<std::size_t>(along.y()), static_cast<std::size_t>(along.x())};
    const TrafficPattern::Bytes& bytes = m_pattern->bytesOf(arrow);
    QStringList lines{arrow.from == arrow.to ? "Within " + nameOf(arrow.from)
                                             : nameOf(arrow.from) + " to " + nameOf(arrow.to)};
    if (bytes.scaleUp > 0)
        lines << qText(formatBytes(bytes.scaleUp) + " on scale-up");
    if (bytes.scaleOut > 0)
        lines << qText(formatBytes(bytes.scaleOut) + " over the network");
    return bytes.all() > 0 ? lines : lines << "Nothing";
}

} // namespace fabricscape
