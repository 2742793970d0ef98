#include "app/cli/output.h"
#include "app/cli/traffic_flags.h"
#include "model/report/verdict.h"
#include "model/training/parameters.h"
#include "model/training/suggestions.h"
#include "widgets/files/design_files.h"

namespace fabricscape {
namespace {

Json jsonOfJob(const Cluster& cluster, const Job& job, const JobOutcome& outcome, const Step& healthy, Routing routing)
{
    const Step& step = outcome.alone;
    const std::optional<RunCost> cost = costOfRun(cluster, job, step);
    Json json{{"name", job.name},
              {"step_s", orNull(step.stepS)},
              {"healthy_step_s", orNull(healthy.stepS)},
              {"shared_step_s", orNull(outcome.sharedStepS)},
              {"mfu", step.mfu},
              {"parameters", jsonNumber(countParameters(job.model).total)},
              {"gpus", step.gpus},
              {"spare_gpus", healthy.spares.size()},
              {"nearest_good_gpus", healthy.onWholeDomains ? Json(healthy.onWholeDomains->gpus) : Json()},
              {"nearest_good_mfu", healthy.onWholeDomains ? Json(healthy.onWholeDomains->mfu) : Json()},
              {"routing", nameOf(routing)},
              {"tp", job.tensor},
              {"cp", job.context},
              {"ep", job.expert},
              {"expert_tp", expertTensorOf(job, step.gpus)},
              {"pp", job.pipeline},
              {"dp", step.dataDegree},
              {"precision", nameOf(job.precision)},
              {"likely_error", step.likelyError},
              {"memory_bytes_per_gpu", step.work.memoryBytes},
              {"fits", step.work.fits},
              {"compute_s", step.computeS},
              {"bubble_s", step.bubbleS},
              {"scale_up_bytes", step.scaleUpBytes},
              {"scale_out_bytes", step.scaleOutBytes},
              {"cut_off_gpus", step.cutOffGpus},
              {"days", cost ? Json(cost->days) : Json()},
              {"cost_usd", cost ? orNull(cost->usd) : Json()}};
    for (const Axis axis : allOf<Axis>()) {
        const Phase& phase = step.phases[indexOf(axis)];
        const std::string key(nameOf(axis));
        json["exposed_s"][key] = phase.exposedS;
        json["traffic_s"][key] = phase.totalS;
        json["bytes_per_gpu"][key] = phase.bytesPerGpu;
        json["scale_out_bytes_by_axis"][key] = phase.traffic ? phase.traffic->scaleOutBytes * phase.times : 0;
        json["algorithms"][key] = phase.traffic ? Json(nameOf(phase.traffic->algorithm)) : Json();
    }
    return json;
}

class TrainCommand : public Command {
public:
    void declare(Flags& flags) override
    {
        flags.design(m_source);
        m_job.declare(flags, true);
        flags.flag("--suggest", "Find the fastest layouts that fit, and time the first", m_suggests);
        flags.number("--exposed-under",
                     "Find the least network that keeps exposed communication under this share, such as 0.2",
                     m_exposedShare, 1, 0.0001, 1);
        flags.text("--name", "TEXT", "The job's name", m_job.job.name);
        flags.output("--save", "Write the design with this job added to its own", "json", m_saveTo);
        flags.allowReplacing(m_source, m_saveTo);
        m_flags.declareRouting(flags);
        m_flags.declareFailures(flags);
        flags.json(m_json);
    }

    int run() override
    {
        if (!m_saveTo.isEmpty() && m_job.model.isEmpty())
            refuse("--save adds a job to the design, so it needs --model");
        Snapshot snapshot = m_flags.build(m_source);
        const std::shared_ptr<const Cluster> built = snapshot.cluster;
        const Cluster& cluster = *built;
        const int buildPhase = snapshot.request.buildPhase;
        std::vector<Job> jobs = m_job.jobsOf(cluster.design());
        if (m_job.model.isEmpty())
            jobs = jobsByPhase(snapshot.design(), buildPhase);
        if (jobs.empty())
            refuse("--phase: no GPUs stand by then");
        const RunOptions options = m_flags.workloadOn(cluster.design()).options();
        warnOfErrors(cluster);
        const std::vector<Failure> failures = m_flags.failuresOn(cluster);
        Json extras = Json::object();
        Table layouts{{"Layout", "GPUs", "Virtual stages", "Micro-batch", "Recompute", "Step", "MFU"}};
        std::vector<Suggestion> suggestions;
        if (m_suggests) {
            suggestions = suggestLayouts(cluster, jobs.front(), options, 5);
            jobs.front() = suggestions.front().job;
        }
        for (const Suggestion& each : suggestions) {
            const Job& job = each.job;
            extras["suggestions"].push_back({{"tp", job.tensor},
                                             {"cp", job.context},
                                             {"ep", job.expert},
                                             {"pp", job.pipeline},
                                             {"dp", dataDegreeOf(job, each.gpus)},
                                             {"expert_tp", expertTensorOf(job, each.gpus)},
                                             {"gpus", each.gpus},
                                             {"micro_batch", job.microBatch},
                                             {"virtual_stages", job.virtualStages},
                                             {"recompute", nameOf(job.recompute)},
                                             {"step_s", each.stepS},
                                             {"mfu", each.mfu}});
            layouts.push_back({describeLayout(job, each.gpus), formatCount(each.gpus),
                               std::to_string(job.virtualStages), std::to_string(job.microBatch),
                               std::string(nameOf(job.recompute)), formatSeconds(each.stepS), formatPercent(each.mfu)});
        }
        snapshot = analyze({.design = snapshot.request.design,
                            .workload = TrainingJobs{jobs, 0, options},
                            .failures = failures,
                            .buildPhase = buildPhase},
                           snapshot);
        if (m_exposedShare > 0) {
            const std::optional<NetworkNeed> need =
                leastNetwork(cluster, snapshot.healthy->outcome->gpus, jobs.front(), options, m_exposedShare);
            extras["least_network"] = {{"summary", describeNeed(need, m_exposedShare)},
                                       {"adapter_gbps", need ? Json(need->adapterGbps) : Json()},
                                       {"extra_oversubscription", need ? Json(need->extraOversubscription) : Json()}};
        }

        if (!m_saveTo.isEmpty()) {
            Design design = snapshot.design();
            design.jobs.push_back(jobs.front());
            if (options.routing.queuePairs > 1)
                design.collective.queuePairs = options.routing.queuePairs;
            validate(design);
            placeJobs(cluster.whole().fabric, design.jobs, options.routing.seed);
            saveDesign(design, m_saveTo);
        }
        for (std::size_t index = 0; index < jobs.size(); ++index) {
            const Snapshot followed = followingJob(snapshot, index);
            const JobOutcome& outcome = *followed.run->outcome;
            const Step& step = outcome.alone;
            Json result = jsonOfJob(cluster, jobs[index], outcome, *followed.healthy->step(), options.routing.routing);
            result.update(jsonOfVerdict(followed));
            extras["jobs"].push_back(result);
            if (!step.work.fits)
                fmt::print(stderr, "fabricscape: warning: this layout needs {} per GPU, and does not fit in memory\n",
                           formatBytes(step.work.memoryBytes));
            if (m_json)
                continue;
            printLine(describeVerdict(followed));
            Table facts;
            for (const auto& [name, value] : factsOf(cluster, jobs[index], step))
                facts.push_back({name, value});
            if (outcome.sharedStepS)
                facts.push_back({"Beside the other jobs", "up to " + formatSeconds(*outcome.sharedStepS)});
            printTable(facts, "ll");
            printLine();
        }
        Json json = extras["jobs"].front();
        json.update(extras);
        if (m_json)
            printJson(json);
        if (!m_json && m_suggests)
            printTable(layouts, "lrrrlrr");
        if (!m_json && m_exposedShare > 0)
            printLine(json["least_network"]["summary"].get<std::string>());
        return exitAnswer;
    }

private:
    QString m_source;
    QString m_saveTo;
    JobFlags m_job;
    TrafficFlags m_flags;
    bool m_suggests = false;
    double m_exposedShare = 0;
    bool m_json = false;
};

} // namespace

std::unique_ptr<Command> makeTrainCommand()
{
    return std::make_unique<TrainCommand>();
}

} // namespace fabricscape
