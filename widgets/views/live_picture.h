#pragma once

#include "widgets/document/editor.h"

#include <QTimer>

namespace fabricscape {

/// A picture without a camera, which follows the snapshot.
class LivePicture : public QWidget {
public:
    /// `paint` returns true to be called again for the next frame of an animation.
    LivePicture(const Editor& editor, std::function<bool(QPainter&, QSizeF)> paint);

    /// A large view lays its picture out smaller, and magnifies it by this much.
    double magnification() const;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::function<bool(QPainter&, QSizeF)> m_paint;
    QTimer m_frames;
};

} // namespace fabricscape
