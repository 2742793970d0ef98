#include "app/cli/command.h"
#include "app/cli/output.h"
#include "model/story/scene_checks.h"
#include "widgets/files/design_files.h"

namespace fabricscape {
namespace {

class CheckCommand : public Command {
public:
    void declare(Flags& flags) override
    {
        flags.design(m_source);
        flags.phase(m_phase);
        flags.json(m_json);
    }

    int run() override
    {
        const Design design = loadDesign(m_source);
        const Snapshot snapshot = analyze(design, false, m_phase.of(design));
        std::vector<Problem> problems = snapshot.cluster->problems;
        std::ranges::move(findMistypedScenes(design), std::back_inserter(problems));
        std::ranges::move(findUnplayableScenes(snapshot.request.design, allShipped()), std::back_inserter(problems));
        Json listed = Json::array();
        for (const Problem& problem : problems) {
            listed.push_back({{"severity", nameOf(problem.severity)},
                              {"kind", nameOf(problem.kind)},
                              {"message", problem.message},
                              {"remedy", problem.remedy},
                              {"where", problem.where}});
            if (!m_json)
                printLine(fmt::format("{}: {}: {} {}", nameOf(problem.severity), problem.where, problem.message,
                                      problem.remedy));
        }
        if (m_json)
            printJson({{"problems", listed}});
        else if (problems.empty())
            printLine("No problems.");
        return std::ranges::count(problems, Severity::Error, &Problem::severity) > 0 ? exitProblems : exitAnswer;
    }

private:
    QString m_source;
    PhaseFlag m_phase;
    bool m_json = false;
};

} // namespace

std::unique_ptr<Command> makeCheckCommand()
{
    return std::make_unique<CheckCommand>();
}

} // namespace fabricscape
