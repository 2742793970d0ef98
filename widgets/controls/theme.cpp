#include "widgets/controls/theme.h"

#include <QApplication>
#include <QFile>
#include <QPalette>
#include <atomic>
#include <utility>

namespace fabricscape {
namespace {

const std::array<Theme, 2> themes{{
    {ThemeKind::Dark, 0x0d1117, 0x161c26, 0x212a38, 0x2b3546, 0x0a0d12, 0x111823, 0x46536a, 0xe6ebf2, 0x8f9bad,
     0x56b4e9, 0x06121c, 0xf5923e, 0xff5d5d, 0x3ecf9a, 0x36435c, 0x232d3d},
    {ThemeKind::Light, 0xe9edf2, 0xffffff, 0xe8edf4, 0xcfd7e2, 0xf3f5f8, 0xffffff, 0x8b98ab, 0x17202c, 0x596678,
     0x0a6fb0, 0xffffff, 0xb85400, 0xd21f2f, 0x00795a, 0xb4bfd0, 0xe0e5ec},
}};

/// Atomic because pictures are also painted off the GUI thread.
std::atomic<ThemeKind> currentKind = ThemeKind::Dark;
thread_local std::optional<ThemeKind> scopedKind;

QPalette paletteOf(const Theme& t)
{
    QPalette palette(t.raised, t.window);
    palette.setColor(QPalette::Base, t.panel);
    palette.setColor(QPalette::AlternateBase, blend(t.panel, t.raised, 0.45));
    palette.setColor(QPalette::Highlight, t.accent);
    palette.setColor(QPalette::HighlightedText, t.onAccent);
    palette.setColor(QPalette::ToolTipBase, t.raised);
    palette.setColor(QPalette::ToolTipText, t.text);
    palette.setColor(QPalette::Link, t.accent);
    palette.setColor(QPalette::PlaceholderText, t.muted);
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, t.text);
        palette.setColor(QPalette::Disabled, role, blend(t.muted, t.panel, 0.4));
    }
    return palette;
}

QString styleSheetOf(const Theme& t)
{
    QFile file(":/resources/style.qss");
    QString sheet = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    const QColor faint = blend(t.muted, t.panel, 0.4);
    const QColor hover = blend(t.raised, t.muted, 0.2);
    const std::map<QString, QColor> colors{{"@window", t.window},   {"@panel", t.panel},   {"@raised", t.raised},
                                           {"@border", t.border},   {"@canvas", t.canvas}, {"@text", t.text},
                                           {"@muted", t.muted},     {"@accent", t.accent}, {"@onAccent", t.onAccent},
                                           {"@warning", t.warning}, {"@error", t.error},   {"@faint", faint},
                                           {"@hover", hover},       {"@good", t.good}};
    for (const auto& [name, color] : colors)
        sheet.replace(name, color.name());
    return sheet;
}

/// The stops are evenly spread from 0 to 1.
QColor alongScale(std::initializer_list<QRgb> stops, double share)
{
    const double place = std::clamp(share, 0.0, 1.0) * (stops.size() - 1);
    const std::size_t below = std::min<std::size_t>(place, stops.size() - 2);
    return blend(std::data(stops)[below], std::data(stops)[below + 1], place - below);
}

} // namespace

const Theme& theme()
{
    return themes[indexOf(scopedKind.value_or(currentKind.load()))];
}

ThemeScope::ThemeScope(ThemeKind kind) : m_outer(std::exchange(scopedKind, kind)) {}

ThemeScope::~ThemeScope()
{
    scopedKind = m_outer;
}

void setTheme(ThemeKind kind)
{
    currentKind = kind;
    if (qApp->styleSheet().isEmpty()) {
        QApplication::setStyle("Fusion");
        QApplication::setFont(uiFont(13));
    }
    QApplication::setPalette(paletteOf(theme()));
    qApp->setStyleSheet(styleSheetOf(theme()));
}

QColor colorOf(Role role)
{
    constexpr std::array<QRgb, enumCount<Role>> colors{0x7186ab, 0x56b4e9, 0x1fa8a8, 0x5f7ff0, 0xa78bfa};
    return colors[indexOf(role)];
}

QColor colorOf(Network network)
{
    constexpr std::array<QRgb, enumCount<Network>> colors{0x56b4e9, 0x4fbf6f, 0xb79fe8, 0x8d99a6, 0xe69f00};
    return colors[indexOf(network)];
}

QColor colorOf(MediumKind kind)
{
    constexpr std::array<QRgb, enumCount<MediumKind>> colors{0xb9a08a, 0x94775c, 0x6e5845, 0x8d99a6, 0x009e73,
                                                             0x6fd8e6, 0x3f7fe0, 0x8f6ff0, 0xcdbdff};
    return colors[indexOf(kind)];
}

QColor colorOf(PlantKind kind)
{
    const bool isDark = theme().kind == ThemeKind::Dark;
    if (kind == PlantKind::CoolantUnit)
        return isDark ? 0x8fd3c0 : 0xa9dfe0;
    return isDark ? 0x4d4470 : 0xb9aed6;
}

QColor scaleUpColor()
{
    return 0xe69f00;
}

QColor scaleUpInk()
{
    return theme().kind == ThemeKind::Dark ? 0xf0b13a : 0x996000;
}

QColor scaleOutInk()
{
    return theme().accent;
}

QColor gpuColor()
{
    return theme().kind == ThemeKind::Dark ? 0x8797b8 : 0x5f7196;
}

QColor loadColor(double load)
{
    return theme().kind == ThemeKind::Dark ? alongScale({0x2c3a55, 0x2b7fc0, 0x7fd4ff}, load)
                                           : alongScale({0xc9d3e6, 0x5aa9df, 0x0a559c}, load);
}

QColor scaleUpLoadColor(double load)
{
    return blend(theme().hall, scaleUpColor(), std::lerp(0.65, 1.0, std::clamp(load, 0.0, 1.0)));
}

QColor powerColor(double share)
{
    // Power stands out from the floor: it brightens on a dark one and darkens on a light one.
    return theme().kind == ThemeKind::Dark ? alongScale({0x323a58, 0x7b52c8, 0xe6ccff}, share)
                                           : alongScale({0xd5d9ea, 0xa07be0, 0x4a1d8c}, share);
}

QColor stageColor(double place)
{
    return alongScale({0x7a4fd6, 0xc39be0, 0xa5d6a0, 0x23945f}, place);
}

QColor strandColor(std::size_t strand)
{
    constexpr std::array<QRgb, strandColors> colors{0x4db8f0, 0x86c940, 0xa070f0, 0x20c4b0,
                                                    0xe08fe0, 0x4668e8, 0x1d8a58, 0x9fb0c8};
    return colors[strand % strandColors];
}

QColor blend(const QColor& from, const QColor& to, double share)
{
    const auto mix = [&](int a, int b) { return qRound(a + (b - a) * share); };
    return {mix(from.red(), to.red()), mix(from.green(), to.green()), mix(from.blue(), to.blue())};
}

QColor withAlpha(QColor color, double alpha)
{
    color.setAlphaF(static_cast<float>(alpha));
    return color;
}

QColor inkOn(const QColor& background)
{
    return 0.3 * background.red() + 0.59 * background.green() + 0.11 * background.blue() > 132 ? 0x10151d : 0xf2f5f9;
}

QFont uiFont(int pixels, QFont::Weight weight)
{
    QFont font("Inter");
    font.setStyleHint(QFont::SansSerif);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    font.setHintingPreference(QFont::PreferVerticalHinting);
    font.setPixelSize(pixels);
    font.setWeight(weight);
    return font;
}

} // namespace fabricscape
