#pragma once

#include "widgets/document/editor.h"
#include "widgets/document/playback.h"

#include <QTimer>

namespace fabricscape {

/// A training step as lanes, with a cursor that plays and can be dragged. The views show the phase under the cursor. A
/// few micro-batches stand for all of them, and phases that would be too short to see are widened.
class Timeline : public QWidget {
    Q_OBJECT

public:
    Timeline(Editor& editor, Playback& playback);

protected:
    void paintEvent(QPaintEvent* event) override;

    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }

    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Span {
        std::optional<Axis> axis; ///< Empty for computing.
        double from = 0;          ///< `from` and `to` are shares of the width.
        double to = 0;
    };

    void rebuild();
    void moveCursorTo(double share);
    void follow();
    double cursor() const;
    std::vector<Span>::const_iterator spanAtCursor() const;

    Editor& m_editor;
    Playback& m_playback;
    std::vector<Span> m_spans;
    std::vector<std::optional<Axis>> m_lanes;

    QTimer m_frames;
};

} // namespace fabricscape
