#pragma once

#include "widgets/document/editor.h"

#include <QTimer>

namespace fabricscape {

/// A picture without a camera, which follows the snapshot.
class LivePicture : public QWidget {
public:
    /// `paint` returns true to be called again for the next frame of an animation.
    LivePicture(const Editor& editor, std::function<bool(QPainter&, QSizeF)> paint);

    /// The factor by which the picture is scaled: above 1 in a large view, and below 1 in a small one.
    double magnification() const;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::function<bool(QPainter&, QSizeF)> m_paint;
    QTimer m_frames;
};

} // namespace fabricscape
