#include "model/base/quantity.h"
#include "widgets/build/build_dialogs.h"
#include "widgets/build/build_feature.h"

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
        // Uneven wiring has a section of its own.
        if (std::ranges::all_of(cluster.problems,
                                [](const Problem& problem) { return problem.kind == ProblemKind::UnevenWiring; }))
            return;
        addTitle(qText(counted(cluster.problems.size(), "problem")));
        for (const Problem& problem :
             std::span(cluster.problems).first(std::min(mostListed, cluster.problems.size()))) {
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
        if (cluster.problems.size() > mostListed)
            body().addWidget(wrappedLabel("The rest appear as these are solved.", "muted"));
        if (std::ranges::count(cluster.problems, ProblemKind::UnwiredGpus, &Problem::kind) > 0 &&
            cluster.bill.network(Network::Compute).links == 0)
            body().addLayout(rowOf({commandButton("Add the switches for me…", addSwitchesForMe, "primary"), nullptr}));
    }
};

} // namespace

Section* makeProblemsSection(Editor& editor)
{
    return new ProblemsSection(editor);
}

} // namespace fabricscape
