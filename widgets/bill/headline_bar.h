#pragma once

#include "widgets/document/editor.h"
#include "widgets/paint/slides/figure_card.h"

#include <QTimer>

namespace fabricscape {

/// The row of headline figures, each with its change since the last edit. They dim during a slow analysis.
class HeadlineBar : public QWidget {
    Q_OBJECT

public:
    explicit HeadlineBar(Editor& editor);

    const Figure& figure(FigureKind kind) const { return m_figures[indexOf(kind)]; }

    /// While presenting, the bar shows only five figures, in large type.
    void setPresenting(bool presenting);

Q_SIGNALS:
    void figureClicked(FigureKind kind);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();

    Editor& m_editor;
    std::vector<Figure> m_figures;
    std::vector<QWidget*> m_cards;
    QTimer m_dimming;
    bool m_dimmed = false;
    bool m_presenting = false;
};

} // namespace fabricscape
