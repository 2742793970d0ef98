#include "app/cli/output.h"
#include "app/cli/traffic_flags.h"
#include "model/report/verdict.h"
#include "model/training/model_config.h"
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
              {"pp", job.pipeline},
              {"dp", step.dataDegree},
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
        json["exposed_s"][std::string(nameOf(axis))] = step.phases[indexOf(axis)].exposedS;
        json["bytes_per_gpu"][std::string(nameOf(axis))] = step.phases[indexOf(axis)].bytesPerGpu;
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
        Snapshot snapshot = analyze(m_flags.load(m_source));
        const std::shared_ptr<const Cluster> built = snapshot.cluster;
        const Cluster& cluster = *built;
        std::vector<Job> jobs = m_job.jobsOf(cluster.design());
        const RunOptions options = m_flags.workloadOn(cluster.design()).options();
        warnOfErrors(cluster);
        const Damage none;
        const std::vector<Failure> failures = m_flags.failuresOn(cluster);
        const std::vector<GpuId> gpus = placeJobs(cluster.fabric, jobs, options.routing.seed).front();
        Json extras = Json::object();
        Table layouts{{"Layout", "Virtual stages", "Recompute", "Step", "MFU"}};
        std::vector<Suggestion> suggestions;
        if (m_suggests) {
            suggestions = suggestLayouts(StepModel(cluster, none, gpus, options), jobs.front(), 5);
            if (suggestions.empty())
                refuse("no layout divides this batch and fits in memory; use more GPUs, a higher ZeRO stage or another "
                       "batch");
            jobs.front() = suggestions.front().job;
        }
        for (const Suggestion& each : suggestions) {
            const Job& job = each.job;
            extras["suggestions"].push_back({{"tp", job.tensor},
                                             {"cp", job.context},
                                             {"ep", job.expert},
                                             {"pp", job.pipeline},
                                             {"dp", Layout(job, std::ssize(gpus)).degree(Axis::Data)},
                                             {"virtual_stages", job.virtualStages},
                                             {"recompute", nameOf(job.recompute)},
                                             {"step_s", each.stepS},
                                             {"mfu", each.mfu}});
            layouts.push_back({describeLayout(job, std::ssize(gpus)), std::to_string(job.virtualStages),
                               std::string(nameOf(job.recompute)), formatSeconds(each.stepS), formatPercent(each.mfu)});
        }
        snapshot = analyze({snapshot.request.design, TrainingJobs{jobs, 0, options}, failures}, snapshot);
        if (m_exposedShare > 0) {
            const std::optional<NetworkNeed> need = leastNetwork(cluster, gpus, jobs.front(), options, m_exposedShare);
            extras["least_network"] = {{"summary", describeNeed(need, m_exposedShare)},
                                       {"adapter_gbps", need ? Json(need->adapterGbps) : Json()},
                                       {"extra_oversubscription", need ? Json(need->extraOversubscription) : Json()}};
        }

        if (!m_saveTo.isEmpty()) {
            Design design = cluster.design();
            design.jobs.push_back(jobs.front());
            if (options.routing.queuePairs > 1)
                design.collective.queuePairs = options.routing.queuePairs;
            validate(design);
            placeJobs(cluster.fabric, design.jobs, options.routing.seed);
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
                fmt::print(stderr, "fabricscape: warning: this layout needs {} a GPU, and does not fit in memory\n",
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
            printTable(layouts, "lrlrr");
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
