#include "widgets/bill/headline_bar.h"

#include "widgets/controls/controls.h"

namespace fabricscape {

HeadlineBar::HeadlineBar(Editor& editor) : m_editor(editor)
{
    QHBoxLayout* row = rowOf({}, 8);
    row->setContentsMargins(0, 0, 0, 0);
    setLayout(row);
    for (std::size_t index = 0; index < figureCount; ++index) {
        auto* card = new PaintedButton({}, figureHeightPx, [this, index](QPainter& painter, const QRectF& area) {
            const double scale = std::max(1.0, area.height() / figureHeightPx);
            painter.scale(scale, scale);
            paintFigure(painter, {{}, area.size() / scale}, m_figures[index], m_dimmed);
        });
        connect(card, &QAbstractButton::clicked, this,
                [this, index] { Q_EMIT figureClicked(static_cast<FigureKind>(index)); });
        row->addWidget(m_cards.emplace_back(card));
    }
    // A quick analysis must not make the figures flicker.
    m_dimming.setSingleShot(true);
    m_dimming.setInterval(120);
    connect(&m_dimming, &QTimer::timeout, this, [this] {
        m_dimmed = m_editor.analysis().isStale();
        update();
    });
    connect(&editor.analysis(), &Analysis::staleChanged, &m_dimming, qOverload<>(&QTimer::start));
    connect(&editor.analysis(), &Analysis::snapshotChanged, this, &HeadlineBar::refresh);
    connect(&editor.navigation(), &Navigation::sizeChanged, this, [this] { resizeEvent(nullptr); });
    refresh();
}

void HeadlineBar::setPresenting(bool presenting)
{
    m_presenting = presenting;
    resizeEvent(nullptr);
}

void HeadlineBar::resizeEvent(QResizeEvent*)
{
    const bool showsFive = m_presenting || m_editor.navigation().isCompact();
    const int heightPx = m_presenting ? qRound(figureHeightPx * std::clamp(width() / 1100.0, 1.0, 3.0))
                         : m_editor.navigation().isCompact() ? shortFigureHeightPx
                                                             : figureHeightPx;
    for (std::size_t index = 0; index < figureCount; ++index) {
        m_cards[index]->setFixedHeight(heightPx);
        m_cards[index]->setHidden(
            showsFive && (index == indexOf(FigureKind::Network) || index == indexOf(FigureKind::Interruptions)));
    }
}

void HeadlineBar::refresh()
{
    // The figures describe the design at the right. For an option, the changes are measured from the one at the left.
    const ShownSnapshot& open = m_editor.snapshot();
    const Snapshot* before = &open.right() != &open ? &open.left() : m_editor.analysis().beforeLastEdit();
    m_figures = headlineFigures(open.right(), before, open.settings.inPlainWords());
    m_dimmed = m_dimmed && m_editor.analysis().isStale();
    for (std::size_t index = 0; index < figureCount; ++index) {
        const Figure& figure = m_figures[index];
        m_cards[index]->setAccessibleName(qText(figure.title + ": " + figure.value + ", " + figure.detail));
        m_cards[index]->setToolTip(plainTip(qText(figure.meaning + " Click for the working.")));
    }
    update();
}

} // namespace fabricscape
