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
/// Sets the theme and restyles the application. Widgets learn of it by a palette change.
void setTheme(ThemeKind kind);

/// While a ThemeScope exists, its thread paints in the given theme, whatever the window's theme is.
class ThemeScope {
public:
    explicit ThemeScope(ThemeKind kind);
    ThemeScope(const ThemeScope&) = delete;
    ThemeScope& operator=(const ThemeScope&) = delete;
    ~ThemeScope();

private:
    std::optional<ThemeKind> m_outer;
};

/// Colors that mean the same thing in every view. Amber is reserved for scale-up, and red for trouble.
QColor colorOf(Role role);
QColor colorOf(Network network);
QColor colorOf(MediumKind kind);
QColor colorOf(PlantKind kind);
QColor scaleUpColor();
/// The scale-up and scale-out colors, adjusted so that text and thin lines are legible on the theme's canvas.
QColor scaleUpInk();
QColor scaleOutInk();
QColor gpuColor();
/// The color of a scale-out link's load, from idle at 0 to full at 1. Busy is not bad, so the whole scale is blue.
QColor loadColor(double load);
/// The color of a scale-up link's load, from idle at 0 to full at 1, in amber.
QColor scaleUpLoadColor(double load);
/// The color of power, from none at 0 to the most at 1, in violet. Lightness changes steadily, so it reads in gray too.
QColor powerColor(double share);
/// The color of one of a job's stages or copies, from the first at 0 to the last at 1.
QColor stageColor(double place);
/// The number of distinct colors for rails or planes. Beyond this many, the colors repeat.
constexpr std::size_t strandColors = 8;
/// The color of a rail or plane, counted from 0.
QColor strandColor(std::size_t strand);

/// Mixes two colors: a `share` of 0 gives `from`, and 1 gives `to`.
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
