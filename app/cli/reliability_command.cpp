#include "app/cli/command.h"
#include "app/cli/output.h"
#include "model/reliability/time_lapse.h"
#include "model/report/reliability_words.h"
#include "widgets/files/design_files.h"

namespace fabricscape {

namespace {

class ReliabilityCommand : public Command {
public:
    void declare(Flags& flags) override
    {
        flags.design(m_source);
        const auto rate = [&](const std::string& flag, const std::string& help, double Reliability::*field,
                              double lowest, double highest) {
            flags.value(flag, "X", help + " (default: the design's)", [=, this](const std::string& typed) {
                m_changes.emplace_back(field, parseBetween(typed, lowest, highest));
            });
        };
        flags.value("--link-mttf-years", "X|llama3|alibaba|huawei|semianalysis",
                    "Between failures of one optical link (default: the design's)", [this](const std::string& typed) {
                        const auto named = std::ranges::find_if(publishedLinkRates, [&](const PublishedLinkRate& each) {
                            return sameWord(each.name, typed);
                        });
                        m_changes.emplace_back(&Reliability::linkYears, named != publishedLinkRates.end()
                                                                            ? named->years
                                                                            : parseBetween(typed, 0.001, 1e9));
                    });
        rate("--checkpoint-s", "Saving a checkpoint", &Reliability::checkpointS, 0.001, 1e6);
        rate("--restart-s", "A restart", &Reliability::restartS, 0, 1e6);
        rate("--days", "How many days the training lasts", &Reliability::days, 0.01, 3650);
        flags.value("--recovery", "restart|peer|replica", "The one to headline and play (default: the design's)",
                    [this](const std::string& typed) { m_recovery = parseEnum<Recovery>(typed); });
        rate("--regroup-s", "How long the replicas wait before they go on, besides the lost step",
             &Reliability::regroupS, 0, 1e6);
        flags.flag("--no-spares", "Go on with what is left until each repair", m_lacksSpares);
        flags.flag("--failover", "Let a GPU whose link is dead send through a neighbor", m_failover);
        flags.count("--seed", "The seed of the one run that is played (default: 0)", m_seed, 0, 2'000'000'000);
        flags.phase(m_phase);
        flags.json(m_json);
    }

    int run() override
    {
        Design design = loadDesign(m_source);
        for (const auto& [field, value] : m_changes)
            design.reliability.*field = value;
        design.reliability.failover = design.reliability.failover || m_failover;
        design.reliability.lacksSpares = design.reliability.lacksSpares || m_lacksSpares;
        design.reliability.recovery = m_recovery.value_or(design.reliability.recovery);
        const Snapshot snapshot = analyze(
            {.design = std::make_shared<const Design>(design), .withUptime = true, .buildPhase = m_phase.of(design)});
        const Cluster& cluster = *snapshot.cluster;
        warnOfErrors(cluster);
        const Uptime& uptime = *snapshot.uptime;
        Json played;
        std::string story;
        try {
            const TimeLapse lapse = playFailures(cluster, uptime, m_seed);
            played = {{"failures", lapse.events.size()},
                      {"interruptions", lapse.interruptions},
                      {"goodput", lapse.goodput()}};
            story = fmt::format("One run, from seed {}, had {} and {}, and a goodput of {}.", m_seed,
                                counted(lapse.events.size(), "failure"), counted(lapse.interruptions, "interruption"),
                                formatPercent(lapse.goodput()));
        } catch (const InputError& error) {
            fmt::print(stderr, "fabricscape: warning: no run was played: {}\n", error.what());
        }
        if (!m_json) {
            printLine(describeUptime(cluster, uptime));
            printLine(story);
            printReport(uptimeTable(cluster, uptime));
            printReport(causesTable(cluster, uptime));
            return exitAnswer;
        }
        Json json{{"summary", describeUptime(cluster, uptime)},
                  {"hours_between_interruptions", uptime.betweenInterruptionsS / 3600},
                  {"minutes_to_first_link_failure", uptime.toFirstLinkFailureS / 60},
                  {"minutes_to_first_server_link_failure", uptime.toFirstServerLinkFailureS / 60},
                  {"modules_per_week", uptime.modulesPerWeek},
                  {"checkpoint_interval_s", uptime.checkpointIntervalS},
                  {"recovery", nameOf(uptime.recovery)},
                  {"days", cluster.design().reliability.days},
                  {"played", played}};
        for (const Recovery recovery : allOf<Recovery>()) {
            const std::string prefix(namesInOrder("", "peer_", "replica_")[indexOf(recovery)]);
            const RecoveryOutcome* outcome = uptime.byRecovery ? &(*uptime.byRecovery)[indexOf(recovery)] : nullptr;
            json[prefix + "goodput"] = outcome ? Json(outcome->goodput) : Json();
            json[prefix + "lost_usd"] = outcome ? orNull(outcome->lostUsd) : Json();
        }
        for (const Cause cause : allOf<Cause>()) {
            const FailureRate& rate = uptime.byCause[indexOf(cause)];
            json["by_cause"].push_back({{"cause", nameOf(cause)},
                                        {"per_day", rate.interruptionsPerDay},
                                        {"failures_per_day", rate.failuresPerDay},
                                        {"parts", jsonNumber(rate.parts)}});
        }
        printJson(json);
        return exitAnswer;
    }

private:
    QString m_source;
    PhaseFlag m_phase;
    std::vector<std::pair<double Reliability::*, double>> m_changes;
    std::optional<Recovery> m_recovery;
    bool m_lacksSpares = false;
    bool m_failover = false;
    int m_seed = 0;
    bool m_json = false;
};

} // namespace

std::unique_ptr<Command> makeReliabilityCommand()
{
    return std::make_unique<ReliabilityCommand>();
}

} // namespace fabricscape
