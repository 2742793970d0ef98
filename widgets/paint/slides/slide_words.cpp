#include "widgets/paint/slides/slide_words.h"

#include "model/base/mapped.h"
#include "model/report/bill_words.h"
#include "model/report/differences.h"
#include "model/report/option_card.h"
#include "model/report/option_words.h"
#include "model/story/money_story.h"
#include "widgets/controls/theme.h"
#include "widgets/files/design_files.h"

namespace fabricscape {
namespace {

bool hasFigureCards(ViewKind view)
{
    using enum ViewKind;
    return view == Floor || view == Topology || view == Rack || view == Bill || view == Pyramid || view == Pattern ||
           view == Model;
}

/// The verdict on a comparison of designs. Empty if the shot shows one design, whose own verdict is then used.
std::string verdictOfComparison(const Shot& shot, const WeighedOptions& options)
{
    if (shot.scene.view != ViewKind::Options)
        return isSideBySide(shot) ? describeTradeoff(shot.snapshot->left(), shot.snapshot->right()) : "";
    const auto pair = options.place.option.empty() ? std::nullopt : options.pair();
    return pair ? describePair(options.rows[pair->front()], options.rows[pair->back()])
                : describeBest(options.rows, options.ranking);
}

std::vector<Figure> figureCardsOf(const Shot& shot)
{
    const ShownSnapshot& snapshot = shot.snapshot->right();
    const std::vector<Figure> all = headlineFigures(snapshot, isSideBySide(shot) ? &shot.snapshot->left() : nullptr,
                                                    snapshot.settings.inPlainWords());
    const bool isAboutUptime = shot.scene.page == "uptime" || shot.scene.page == timeLapsePage;
    return mapped(std::array{FigureKind::Gpus, FigureKind::Optics, FigureKind::Power, FigureKind::Cost,
                             isAboutUptime ? FigureKind::Interruptions : FigureKind::Time},
                  [&](FigureKind kind) { return all[indexOf(kind)]; });
}

} // namespace

bool isSideBySide(const Shot& shot)
{
    return shot.snapshot->second && (shot.scene.view == ViewKind::Floor || shot.scene.view == ViewKind::Topology);
}

WeighedOptions weighOptionsOf(const Shot& shot)
{
    const ShownSnapshot& open = *shot.snapshot;
    const OptionsPlace& choice = shot.scene.choice;
    const Question question = withBasis(questionOf(open), *open.cluster);
    std::vector<Option> options = optionsOnList(question, open.settings);
    WeighedOptions weighed{
        .place = choice, .isPairAlone = !choice.option.empty(), .isPlain = open.settings.inPlainWords()};
    if (weighed.isPairAlone)
        std::erase_if(options, [&](const Option& option) {
            return !sameLetters(option.name, choice.option) &&
                   !sameLetters(option.name, choice.against.empty() ? designAsAnOption().name : choice.against);
        });
    weighed.rows = weighOptions(question, options, allShipped());
    weighed.ranking = rankOptions(weighed.rows, choice.within);
    for (std::string* name : {&weighed.place.option, &weighed.place.against})
        *name = open.forAudience(*name);
    for (OptionRow& row : weighed.rows)
        row.option.name = open.forAudience(row.option.name);
    return weighed;
}

SlideWords wordsOf(const Shot& shot, const WeighedOptions& options)
{
    const Scene& scene = shot.scene;
    const ShownSnapshot& snapshot = shot.snapshot->right();
    const Cluster& cluster = *snapshot.cluster;
    CaptionFiller filler(snapshot, snapshot.settings.inPlainWords());
    if (const std::string verdict = verdictOfComparison(shot, options); !verdict.empty())
        filler.add({.name = "verdict", .text = verdict});
    const QString name = qText(snapshot.forAudience(cluster.design().name));
    const bool needsVerdict = scene.caption.empty() && (hasFigureCards(scene.view) || scene.view == ViewKind::Inside ||
                                                        scene.view == ViewKind::Options);
    SlideWords words{.title = scene.name.empty() ? name : qText(snapshot.forAudience(scene.name)),
                     .designName = scene.name.empty() ? QString() : name,
                     .answer = qText(snapshot.floor->story.answer),
                     .isTrouble = snapshot.impact->status != Status::Ok,
                     .caption = qText(filler.fill(needsVerdict ? "{verdict}" : scene.caption)),
                     .notes = qText(filler.fill(scene.notes))};
    if (hasFigureCards(scene.view))
        words.figures = figureCardsOf(shot);
    if (scene.view == ViewKind::Money || scene.caption.find("{total-cost}") != std::string::npos)
        words.footnote = qText(tellMoney(cluster).leftOut);
    else if (!words.figures.empty() || scene.view == ViewKind::BuildOut || scene.view == ViewKind::Options ||
             words.caption.contains('$'))
        words.footnote = qText("Totals are estimates. They " + leftOutOfTotals(cluster.bill, false));
    return words;
}

} // namespace fabricscape
