#pragma once

#include "widgets/document/editor.h"
#include "widgets/paint/slides/figure_card.h"

#include <QTimer>

namespace fabricscape {

/// The headline figures, with how far the last edit moved each. They dim while newer ones are slow to come.
class HeadlineBar : public QWidget {
    Q_OBJECT

public:
    explicit HeadlineBar(Editor& editor);

    const Figure& figure(FigureKind kind) const { return m_figures[indexOf(kind)]; }

    /// Five figures in large type, for a room.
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
