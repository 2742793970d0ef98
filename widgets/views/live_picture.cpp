#include "widgets/views/live_picture.h"

#include <QPainter>

namespace fabricscape {

LivePicture::LivePicture(const Editor& editor, std::function<bool(QPainter&, QSizeF)> paint) : m_paint(std::move(paint))
{
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    m_frames.setSingleShot(true);
    m_frames.setInterval(30);
    connect(&m_frames, &QTimer::timeout, this, qOverload<>(&QWidget::update));
    connect(&editor.analysis(), &Analysis::snapshotChanged, this, qOverload<>(&QWidget::update));
    connect(&editor.analysis(), &Analysis::phaseChanged, this, qOverload<>(&QWidget::update));
    connect(&editor.navigation(), &Navigation::pageChanged, this, qOverload<>(&QWidget::update));
}

double LivePicture::magnification() const
{
    constexpr QSizeF leastPage(760, 330);
    constexpr QSizeF largestPage(1150, 520);
    const auto fitOf = [&](QSizeF page) { return std::min(width() / page.width(), height() / page.height()); };
    return std::max({0.1, fitOf(largestPage), std::min(1.0, fitOf(leastPage))});
}

void LivePicture::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.scale(magnification(), magnification());
    if (m_paint(painter, QSizeF(size()) / magnification()))
        m_frames.start();
}

} // namespace fabricscape
