#include "model/base/quantity.h"
#include "model/story/scene_checks.h"
#include "widgets/build/build_dialogs.h"
#include "widgets/build/build_feature.h"
#include "widgets/build/site_dialogs.h"

namespace fabricscape {
namespace {

class ProblemsSection : public Section {
public:
    using Section::Section;

protected:
    void fill() override
    {
        constexpr std::size_t mostListed = 30;
        const Cluster& cluster = *snapshot().cluster;
        if (cluster.whole().design().rows.empty())
            offerFirstStep();
        std::vector<Problem> problems = cluster.problems;
        std::ranges::move(findMistypedScenes(snapshot().design()), std::back_inserter(problems));
        // Uneven wiring has a section of its own.
        if (std::ranges::all_of(problems,
                                [](const Problem& problem) { return problem.kind == ProblemKind::UnevenWiring; }))
            return;
        addTitle(qText(counted(problems.size(), "problem")));
        for (const Problem& problem : std::span(problems).first(std::min(mostListed, problems.size()))) {
            auto* entry = new QPushButton;
            entry->setProperty("look", "entry");
            entry->setAccessibleName(qText(problem.message));
            entry->setToolTip("Go there");
            entry->setCursor(Qt::PointingHandCursor);
            entry->setFocusPolicy(Qt::TabFocus);
            QVBoxLayout* lines = column(entry, 7, 2);
            lines->addWidget(
                wrappedLabel(qText(problem.message), problem.severity == Severity::Error ? "error" : "warning"));
            lines->addWidget(wrappedLabel(qText(problem.remedy), "muted"));
            entry->setFixedHeight(lines->heightForWidth(std::max(width(), parentWidget()->width() - 36)));
            connect(entry, &QPushButton::clicked, this,
                    [this, where = problem.where] { editor().goTo(itemNamed(*snapshot().cluster, where)); });
            body().addWidget(entry);
        }
        if (problems.size() > mostListed)
            body().addWidget(wrappedLabel("The rest appear as these are solved.", "muted"));
        offerRemedies(cluster);
    }

private:
    void offer(const QString& text, const Editor::Command& command, const char* look = "primary")
    {
        body().addLayout(rowOf({commandButton(text, command, look), nullptr}));
    }

    void offerFirstStep()
    {
        const bool hasHalls = !snapshot().design().halls.empty();
        addTitle("Start from a site");
        appendNote(body(),
                   hasHalls
                       ? "The planner fills these buildings with racks, switches, trays, coolant units and power feeds."
                       : "Type the size and the power of your buildings, and the planner fills them.");
        if (hasHalls)
            offer("Fill the site…", askHowToFillSite);
        offer("Add buildings…", askForBuildings, hasHalls ? "link" : "primary");
    }

    void offerRemedies(const Cluster& cluster)
    {
        const auto has = [&](ProblemKind kind) {
            return std::ranges::count(cluster.problems, kind, &Problem::kind) > 0;
        };
        if (has(ProblemKind::UnwiredGpus) && cluster.bill.network(Network::Compute).links == 0)
            return offer("Add the switches for me…", addSwitchesForMe);
        if (has(ProblemKind::NoCoolant) || has(ProblemKind::NoPowerFeed))
            offer("Power and cooling…", askForPlant);
        if (has(ProblemKind::OverfullTray))
            offer("Size the trays and ducts", sizeTraysAndDucts);
    }
};

} // namespace

Section* makeProblemsSection(Editor& editor)
{
    return new ProblemsSection(editor);
}

} // namespace fabricscape
