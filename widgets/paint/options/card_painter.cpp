#include "widgets/paint/options/card_painter.h"

#include "model/base/quantity.h"
#include "model/report/option_card.h"
#include "model/report/option_words.h"
#include "widgets/controls/painting.h"
#include "widgets/controls/theme.h"
#include "widgets/paint/marks.h"

namespace fabricscape {
namespace {

constexpr QSizeF cardPage(620, 330);
constexpr double cardMarginPx = 14;

using FigurePair = std::array<const OptionFigures*, 2>;

/// Paints each tier as a row of blocks, in proportion to its switches, joined by lines in proportion to its bandwidth.
/// Both options use the same scale.
void paintTiers(QPainter& painter, const QRectF& area, const OptionFigures& own, const FigurePair& both, bool isPlain)
{
    constexpr double wordsPx = 116;
    constexpr double blockPx = 11;
    constexpr int mostBlocks = 16;
    std::size_t tiers = 1;
    std::int64_t mostSwitches = 1;
    double mostGbps = 1;
    for (const OptionFigures* each : both) {
        tiers = std::max(tiers, each->switchesByTier.size());
        mostSwitches =
            std::max(mostSwitches, each->switchesByTier.empty() ? 0 : std::ranges::max(each->switchesByTier));
        mostGbps = std::max(mostGbps, each->gbpsByTier.empty() ? 0 : std::ranges::max(each->gbpsByTier));
    }
    const QRectF drawing = area.adjusted(0, 0, -wordsPx, -blockPx);
    const double pitchPx = drawing.width() / mostBlocks;
    const auto levelPx = [&](std::size_t level) { return drawing.bottom() - drawing.height() * level / tiers; };
    const auto blocksOf = [&](std::size_t level) {
        return level == 0 ? mostBlocks
                          : std::max(1, static_cast<int>(std::lround(1.0 * mostBlocks * own.switchesByTier[level - 1] /
                                                                     mostSwitches)));
    };
    const auto middleOfBlock = [&](std::size_t level, int block) {
        return QPointF(drawing.center().x() + (block - (blocksOf(level) - 1) / 2.0) * pitchPx,
                       levelPx(level) + blockPx / 2);
    };
    for (std::size_t level = 1; level <= std::min(own.switchesByTier.size(), own.gbpsByTier.size()); ++level) {
        const int lines =
            std::max(1, static_cast<int>(std::lround(2 * mostBlocks * own.gbpsByTier[level - 1] / mostGbps)));
        painter.setPen(QPen(withAlpha(scaleOutInk(), 0.75), 1));
        for (int line = 0; line < lines; ++line) {
            const int upper = line * blocksOf(level) / lines;
            painter.drawLine(middleOfBlock(level - 1, (2 * line + 1) * blocksOf(level - 1) / (2 * lines)),
                             middleOfBlock(level, line % 2 == 0 || level == 1 ? upper : blocksOf(level) - 1 - upper));
        }
    }
    for (std::size_t level = 0; level <= own.switchesByTier.size(); ++level) {
        const auto role = static_cast<Role>(level);
        for (int block = 0; block < blocksOf(level); ++block)
            fillRounded(
                painter,
                {middleOfBlock(level, block) - QPointF(pitchPx / 2 - 1, blockPx / 2), QSizeF(pitchPx - 2, blockPx)},
                colorOf(role), 2);
        drawLine(painter, {drawing.right() + 7, levelPx(level) - 3, wordsPx - 7, 17},
                 qText(level == 0 ? counted(own.gpus, "GPU")
                       : isPlain  ? counted(own.switchesByTier[level - 1], "switch", "switches")
                                  : countedRole(own.switchesByTier[level - 1], role)),
                 uiFont(12), theme().text);
    }
}

struct BarPart {
    QString name;
    double value = 0;
    QColor color;
};

std::vector<BarPart> partsOf(const OptionFigures& figures, OptionCard::Picture picture)
{
    if (picture == OptionCard::Picture::Time)
        return {{"Computing", figures.timeS.value_or(0) - figures.exposedS, gpuColor()},
                {"Waiting", figures.exposedS, scaleOutInk()}};
    const auto amountOf = [&](Category category) {
        const Totals& totals = figures.byCategory[indexOf(category)];
        return picture == OptionCard::Picture::Money ? totals.costUsd : totals.powerW;
    };
    return {{"Switches", amountOf(Category::Switches), colorOf(Role::Spine)},
            {"Optics", amountOf(Category::Optics), colorOf(Role::Leaf)},
            {"Cables", amountOf(Category::Fiber) + amountOf(Category::Copper), colorOf(Role::Server)}};
}

void paintBars(QPainter& painter, const QRectF& area, const OptionFigures& own, const FigurePair& both,
               OptionCard::Picture picture)
{
    constexpr double namePx = 72;
    constexpr double readingPx = 66;
    const auto format = picture == OptionCard::Picture::Time    ? formatSeconds
                        : picture == OptionCard::Picture::Money ? formatMoney
                                                                : formatPower;
    double most = 1e-30;
    for (const OptionFigures* each : both)
        most = std::max(most, std::ranges::max(partsOf(*each, picture), {}, &BarPart::value).value);
    QRectF line(area.x(), area.y() + 4, area.width(), 22);
    for (const BarPart& part : partsOf(own, picture)) {
        const double widthPx = (area.width() - namePx - readingPx) * part.value / most;
        drawLine(painter, line, part.name, uiFont(12), theme().muted);
        fillRounded(painter, {line.x() + namePx, line.y() + 2, widthPx, line.height() - 4}, part.color, 3);
        drawLine(painter, line.adjusted(namePx + widthPx + 6, 0, 0, 0), qText(format(part.value)), uiFont(12),
                 theme().text);
        line.translate(0, 30);
    }
}

void paintCardFigures(QPainter& painter, const QRectF& area, const std::vector<OptionCard::Figure>& figures)
{
    const double pitchPx = (area.width() + 8) / static_cast<double>(figures.size());
    QRectF box(area.x(), area.y(), pitchPx - 8, area.height());
    for (const OptionCard::Figure& figure : figures) {
        fillRounded(painter, box, theme().panel, 8);
        const QRectF line(box.x() + 11, box.y() + 5, box.width() - 18, 17);
        drawLine(painter, line, qText(figure.label), uiFont(13), theme().muted);
        drawLine(painter, {line.x(), line.y() + 16, line.width(), 32}, qText(figure.value), uiFont(26, QFont::Bold),
                 figure.isAGain ? theme().good : theme().text);
        drawWrapped(painter, {line.x(), line.y() + 48, line.width(), 32}, qText(figure.detail), uiFont(12),
                    theme().muted);
        box.translate(pitchPx, 0);
    }
}

void paintPair(QPainter& painter, const WeighedOptions& options, std::array<std::size_t, 2> pair)
{
    const FigurePair both{&*options.rows[pair[0]].figures, &*options.rows[pair[1]].figures};
    const OptionCard card = cardOf(*both[0], *both[1]);
    const double widthPx = cardPage.width() - 2 * cardMarginPx;
    drawLine(painter, {cardMarginPx, 2, widthPx, 24},
             qText(options.isPairAlone ? options.rows[pair[1]].option.name
                                       : fmt::format("{} in place of {}", letterOfRow(pair[1]), letterOfRow(pair[0]))),
             uiFont(16, QFont::DemiBold), theme().text);
    paintCardFigures(painter, {cardMarginPx, 30, widthPx, 90}, card.figures);
    for (const std::size_t side : {0, 1}) {
        const QRectF half(cardMarginPx + static_cast<double>(side) * (widthPx + 16) / 2, 128, (widthPx - 16) / 2, 166);
        const std::string title =
            (options.isPairAlone ? "" : letterOfRow(pair[side]) + "  ") + options.rows[pair[side]].option.name;
        drawWrapped(painter, {half.x(), half.y(), half.width(), 34}, qText(title), uiFont(13, QFont::DemiBold),
                    theme().text);
        const QRectF picture = half.adjusted(0, 42, 0, -4);
        if (card.picture == OptionCard::Picture::Tiers)
            paintTiers(painter, picture, *both[side], both, options.isPlain);
        else
            paintBars(painter, picture, *both[side], both, card.picture);
    }
    drawWrapped(painter, {cardMarginPx, 298, widthPx, 32}, qText(card.note), uiFont(11), theme().muted);
}

} // namespace

void paintOptionCard(QPainter& painter, QSizeF size, const WeighedOptions& options)
{
    paintFitted(painter, size, cardPage, [&] {
        painter.setRenderHint(QPainter::Antialiasing);
        const QRectF page({}, cardPage);
        if (const auto pair = options.pair())
            return paintPair(painter, options, *pair);
        for (const OptionRow& row : options.rows) {
            const bool isAsked = sameLetters(row.option.name, options.place.option) ||
                                 sameLetters(row.option.name, options.place.against) ||
                                 (row.option.changesNothing() && options.place.against.empty());
            if (isAsked && !row.whyImpossible.empty())
                return paintAdvice(painter, page, qText(row.option.name + " is impossible"), qText(row.whyImpossible));
        }
        if (options.rows.size() == 1)
            paintAdvice(
                painter, page, "No options yet",
                "Vary some settings, or let the program find a better network. The design itself stays as it is.");
    });
}

} // namespace fabricscape
