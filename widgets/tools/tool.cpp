#include "widgets/tools/tool.h"

#include "widgets/canvas/marks.h"
#include "widgets/style/theme.h"

namespace fabricscape {

Point Tool::snap(Point point, const Pointer& at)
{
    return at.modifiers.testFlag(Qt::AltModifier) ? point + Point{} : snapped(point);
}

void Tool::paintGhost(QPainter& painter, const Box& box) const
{
    painter.setPen(QPen(theme().accent, 1.2));
    painter.setBrush(withAlpha(theme().accent, 0.18));
    painter.drawRect(camera().toScreen(box) & camera().viewport().adjusted(-4, -4, 4, 4));
}

void Tool::paintNote(QPainter& painter, QPointF pixel, const std::vector<std::string>& lines) const
{
    QStringList texts;
    for (const std::string& line : lines)
        texts << qText(line);
    paintCallout(painter, camera().viewport().adjusted(0, 0, 0, -legendHeightPx), pixel, texts);
}

} // namespace fabricscape
