#pragma once

#include "model/design/design.h"

#include <QColor>
#include <QFont>

namespace fabricscape {

enum class ThemeKind : std::uint8_t { Dark, Light };

constexpr auto enumNames(ThemeKind)
{
    return namesInOrder("dark", "light");
}

struct Theme {
    ThemeKind kind;
    QColor window, panel, raised, border, canvas, hall, wall, text, muted, accent, onAccent, warning, error, good, rack,
        tray;
};

const Theme& theme();
/// Also restyles the application. Widgets learn of it by a palette change.
void setTheme(ThemeKind kind);

/// While one lives, its thread paints in that theme, whatever the window's is.
class ThemeScope {
public:
    explicit ThemeScope(ThemeKind kind);
    ThemeScope(const ThemeScope&) = delete;
    ThemeScope& operator=(const ThemeScope&) = delete;
    ~ThemeScope();

private:
    std::optional<ThemeKind> m_outer;
};

/// Colors that mean one thing everywhere. Amber is kept for scale-up and red for trouble, so these are neither.
QColor colorOf(Role role);
QColor colorOf(Network network);
QColor colorOf(MediumKind kind);
QColor colorOf(PlantKind kind);
QColor scaleUpColor();
/// The same two meanings, dark enough for words and thin lines on the theme's canvas.
QColor scaleUpInk();
QColor scaleOutInk();
QColor gpuColor();
/// How busy a scale-out link is, from idle at 0 to full at 1. Busy is not bad, so it is all blue.
QColor loadColor(double load);
/// The same for scale-up, in amber.
QColor scaleUpLoadColor(double load);
/// From none at 0 to the most at 1, in violet. Its lightness runs one way, so it reads without color.
QColor powerColor(double share);
/// A job's stages or copies, from the first at 0 to the last at 1.
QColor stageColor(double place);
/// So many rails or planes have colors of their own; those past them repeat.
constexpr std::size_t strandColors = 8;
/// Of a rail or plane, counted from 0.
QColor strandColor(std::size_t strand);

/// `share` 0 is all `from`, and 1 all `to`.
QColor blend(const QColor& from, const QColor& to, double share);
QColor withAlpha(QColor color, double alpha);
/// Near-black or near-white, whichever reads on `background`.
QColor inkOn(const QColor& background);
QFont uiFont(int pixels, QFont::Weight weight = QFont::Normal);

inline QString qText(std::string_view utf8)
{
    return QString::fromUtf8(utf8.data(), static_cast<qsizetype>(utf8.size()));
}

} // namespace fabricscape
