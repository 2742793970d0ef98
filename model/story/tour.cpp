#include "model/story/tour.h"

#include "model/analysis/examples.h"
#include "model/base/quantity.h"
#include "model/edit/scene_edits.h"
#include "model/fabric/names.h"
#include "model/options/comparison.h"
#include "model/options/option_names.h"
#include "model/report/plain_words.h"

namespace fabricscape {
namespace {

/// The usual ways to a cheaper network, under names that a board can read.
std::vector<Option> cheaperNetworks(const Recipe& recipe, const Catalog& parts)
{
    std::vector<Option> options;
    const auto add = [&](const Settings& settings, const std::string& name) {
        options.push_back(optionWith(settings, parts));
        options.back().name = name;
    };
    const double ratio = 2 * std::max(1.0, std::round(recipe.oversubscription));
    add({{"oversubscription", fmt::to_string(ratio)}}, "A narrower network");
    if (recipe.optics == Optics{})
        add({{"optics", "lpo"}}, "Simpler laser modules");
    return options;
}

/// Returns the option with the highest net gain, or else the one that saves most. Empty if none can be built, or none
/// saves anything.
std::optional<Option> bestChoice(const Question& question, const Shipped& shipped)
{
    const Design& design = *question.design;
    std::vector<Option> options{designAsAnOption()};
    const std::vector<Option> others = !design.options.empty() || question.basis.recipe.gpus == 0
                                           ? design.options
                                           : cheaperNetworks(question.basis.recipe, design.parts);
    options.insert(options.end(), others.begin(), others.end());
    const std::vector<OptionRow> rows = weighOptions(question, options, shipped);
    if (!rows.front().isPossible())
        return std::nullopt;
    const OptionFigures& own = rows.front().figures.value();
    std::optional<Option> best;
    double bestGain = -HUGE_VAL;
    for (const OptionRow& row : std::span(rows).subspan(1)) {
        if (!row.isPossible())
            continue;
        const OptionFigures& other = row.figures.value();
        const Tradeoff trade = weigh(own, other).value_or(Tradeoff());
        const double saved =
            own.hasPrices ? own.network.costUsd - other.network.costUsd : own.network.powerW - other.network.powerW;
        const double gain = trade.savedUsd && trade.lostUsd ? *trade.savedUsd - *trade.lostUsd : saved;
        if ((saved > 0 || !design.options.empty()) && gain > bestGain) {
            best = row.option;
            bestGain = gain;
        }
    }
    return best;
}

class TourWriter {
public:
    TourWriter(const Question& question, const Cluster& cluster) : m_question(question), m_cluster(cluster) {}

    std::vector<Scene> write(const std::optional<Option>& choice)
    {
        const std::string& name = m_question.design->name;
        const bool namesItsSize = name.find(formatCount(m_cluster.bill.gpus)) != std::string::npos;
        add(name.empty() ? "The design" : name, ViewKind::Title,
            namesItsSize ? "A computer for training AI." : "A computer for training AI, with {gpus}.",
            "Every figure in these slides is worked out from the drawing of the site. Prices are estimates.");
        Scene& size =
            add("How big it is", ViewKind::Floor,
                "{gpus} stand in {racks}, on {fields}. They draw {power}, as much as {homes}.",
                "The lines over the racks are the cables that join them: {links}, with {fiber} of glass fiber.");
        size.options = {.coloring = Coloring::Tier, .camera = CameraKind::Solid};
        add(m_question.hidesPrices ? "Where the power goes" : "Where the money goes", ViewKind::Money,
            "The equipment costs about {cost}, of which the network is {network-cost}. Buildings and {years} of energy "
            "bring that to {total-cost}. The network draws {network-power-share} of the equipment's {power}.",
            "Prices vary two- to threefold with who buys and how many. The energy is that of full load all year.");
        if (m_cluster.whole().phases.size() > 1)
            add("How it grows", ViewKind::BuildOut,
                "It is built in phases: {phases}. Each phase works by itself, and no cable moves later.", "")
                .buildPhase = 0;
        if (m_cluster.fabric.gpus.empty())
            return m_scenes;
        if (!m_cluster.fabric.links.empty())
            addNetwork();
        addFailures();
        if (choice)
            add("The choice to make", ViewKind::Options, "{verdict}",
                "What is lost is the worth of the extra time that the chips wait.")
                .choice.option = choice->name;
        return m_scenes;
    }

private:
    Scene& add(const std::string& name, ViewKind view, const char* caption, const char* notes)
    {
        return m_scenes.emplace_back(Scene{.name = name,
                                           .caption = caption,
                                           .notes = notes,
                                           .isPlain = true,
                                           .view = view,
                                           .collective = savedFormOf(m_question.collective),
                                           .job = m_question.job,
                                           .buildPhase = m_question.buildPhase});
    }

    void addNetwork()
    {
        add("Why the network matters", ViewKind::Floor,
            m_question.job.empty()
                ? "All the chips work on one job, so they swap results again and again, and wait while they do. "
                  "{verdict}"
                : "All the chips work on one job, and swap results in every step of {time}. They wait for each other "
                  "for {waiting-share} of that time. That waiting is worth {waiting-cost} a year.",
            "The moving streaks are data on its way. The network has {switches} and {optics}. It is "
            "{oversubscription}.");
    }

    void addFailures()
    {
        const Item rack = exampleOf(Breakable::Rack, m_cluster, {});
        if (m_cluster.bill.racks > 1)
            add("When something breaks", ViewKind::Floor, "Here {failure} loses power. {verdict}",
                "One job runs on all the chips in step, so a fault in one place stops or slows them all.")
                .failures = {{rack.names}};
        add("What is done about it", ViewKind::Floor,
            "With so many parts, something stops the job about every {interruptions}. Each time it {recovery}, which "
            "leaves {goodput} of the time for useful work. The rest is worth {interruption-cost} a year.",
            "The marks are failures, drawn at random at the rates of a published training run.")
            .page = timeLapsePage;
    }

    const Question& m_question;
    const Cluster& m_cluster;
    std::vector<Scene> m_scenes;
};

} // namespace

Tour makeTour(Question question, const Cluster& cluster, const Shipped& shipped, const std::optional<Option>& onShow)
{
    const Design& design = *question.design;
    if (!findByName(design.jobs, question.job))
        question.job = design.jobs.empty() ? "" : design.jobs.front().name;
    Tour tour{.choice = onShow};
    if (!onShow && cluster.bill.network(Network::Compute).switches > 0) {
        question.basis = basisOf(design, cluster.whole(), shipped.parts);
        tour.choice = bestChoice(question, shipped);
    }
    tour.scenes = TourWriter(question, cluster).write(tour.choice);
    return tour;
}

std::string addTour(Design& design, const Tour& tour)
{
    const std::size_t first = design.scenes.size();
    for (Scene scene : tour.scenes) {
        scene.name = freeSceneName(design, scene.name);
        putScene(design, {}, std::move(scene), tour.choice ? std::span(&*tour.choice, 1) : std::span<const Option>());
    }
    return design.scenes[first].name;
}

} // namespace fabricscape
