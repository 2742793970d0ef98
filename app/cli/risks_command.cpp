#include "app/cli/output.h"
#include "app/cli/traffic_flags.h"
#include "model/report/reliability_words.h"
#include "model/report/verdict.h"

namespace fabricscape {

namespace {

Json jsonOfRisk(const Risk& risk)
{
    return {{"name", risk.name},
            {"kind", nameOf(risk.sort.kind)},
            {"what", describeSort(risk.sort)},
            {"alike", risk.alike},
            {"links", risk.links},
            {"status", nameOf(risk.status)},
            {"time_s", orNull(risk.outcome.timeS)},
            {"slowdown", risk.slowdown},
            {"cut_off_gpus", risk.outcome.cutOffGpus},
            {"lost_usd_per_day", orNull(risk.usdPerDay)}};
}

class RisksCommand : public Command {
public:
    void declare(Flags& flags) override
    {
        flags.design(m_source);
        m_flags.declare(flags);
        flags.count("--top", "List so many of the whole ranking, in place of the worst of each kind", m_top, 1,
                    1'000'000);
        flags.count("--curve-seeds",
                    "Also find the speed against the number of random link failures, over so many seeds", m_seeds, 1,
                    1000);
        flags.json(m_json);
    }

    int run() override
    {
        const Snapshot snapshot = m_flags.traffic.build(m_source);
        const Workload workload = m_flags.workloadFor(snapshot.design());
        const Trials trials(*snapshot.cluster, workload);
        Risks risks;
        Degradation curves;
        const bool listsAll = m_json && m_top == 0;
        withProgress("ranking risks",
                     [&] { risks = rankRisks(trials, listsAll ? std::nullopt : std::optional<std::size_t>(m_top)); });
        if (m_seeds > 0)
            withProgress("failing links at random",
                         [&] { curves = measureDegradation(trials, m_seeds, optionsOf(workload).routing.seed); });
        const std::optional<Job>& job = trials.healthy().job;
        const std::string name = nounOf(workload) + (job ? " of " + job->model.name : "");

        Json json{{"workload", name},
                  {"healthy_time_s", trials.healthyS()},
                  {"summary", describeRisks(risks)},
                  {"failures", risks.failures},
                  {"is_sampled", risks.isSampled},
                  {"single_points_of_failure",
                   {{"links", risks.singlePoints.links.size()},
                    {"switches", risks.singlePoints.switches.size()},
                    {"modules", risks.singlePoints.modules.size()}}},
                  {"worst_cut", nullptr},
                  {"risks", Json::array()}};
        const std::size_t count = risks.ranked.size();
        const auto listed = std::span(risks.ranked).first(m_top > 0 ? std::min<std::size_t>(m_top, count) : count);
        for (const Risk& risk : listed)
            json["risks"].push_back(jsonOfRisk(risk));
        if (const Risk* cut = risks.worstCut())
            json["worst_cut"] = jsonOfRisk(*cut);
        ReportTable curve{"Speed with random links lost",
                          "lrrrr",
                          {{"Routing", "Links lost", "Lowest", "Mean", "Highest"}},
                          "As shares of the healthy speed when sprayed."};
        for (const Routing routing : allOf<Routing>()) {
            for (const auto& [failures, lowest, mean, highest] : curves[indexOf(routing)]) {
                json["curves"][std::string(nameOf(routing))].push_back(
                    {{"failures", failures}, {"lowest", lowest}, {"mean", mean}, {"highest", highest}});
                curve.rows.push_back({std::string(nameOf(routing)), formatCount(failures), formatPercent(lowest),
                                      formatPercent(mean), formatPercent(highest)});
            }
        }
        if (m_json) {
            printJson(json);
            return exitAnswer;
        }
        printLine(fmt::format("{} single failures, of {} kinds, against {} ({}).", formatCount(risks.failures),
                              formatCount(risks.kinds), name, formatSeconds(trials.healthyS())));
        printLine(describeRisks(risks));
        printReport(m_top > 0 ? risksTable(listed) : risksTable(risks.worstOfEach()));
        if (m_seeds > 0)
            printReport(curve);
        return exitAnswer;
    }

private:
    QString m_source;
    WorkloadFlags m_flags;
    int m_top = 0;
    int m_seeds = 0;
    bool m_json = false;
};

} // namespace

std::unique_ptr<Command> makeRisksCommand()
{
    return std::make_unique<RisksCommand>();
}

} // namespace fabricscape
