#include "app/cli/output.h"
#include "app/cli/traffic_flags.h"
#include "model/base/error.h"
#include "model/reliability/impact.h"
#include "model/training/advice.h"
#include "model/training/model_config.h"
#include "widgets/document/files.h"

namespace fabricscape {
namespace {

Json jsonOf(const Cluster& cluster, const Job& job, const JobOutcome& outcome, const Step& healthy)
{
    const Step& step = outcome.alone;
    const std::optional<RunCost> cost = costOfRun(cluster, job, step);
    Json json{{"name", job.name},
              {"status", nameOf(statusOf(step.stepS, healthy.stepS))},
              {"step_s", orNull(step.stepS)},
              {"healthy_step_s", orNull(healthy.stepS)},
              {"shared_step_s", orNull(outcome.sharedStepS)},
              {"mfu", step.mfu},
              {"parameters", jsonNumber(countParameters(job.model).total)},
              {"gpus", step.gpus},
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
              {"cost_usd", cost ? Json(cost->usd) : Json()}};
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
        constexpr int mostDegree = 4096;
        flags.design(m_source);
        flags.path("--model", "A built-in model, or a Hugging Face config.json (default: the design's own jobs)",
                   m_model);
        flags.count("--batch", "Sequences a step", m_job.batch, 1, 100'000'000);
        flags.count("--sequence", "Tokens a sequence (default: 8,192)", m_job.sequence, 1, 100'000'000);
        flags.count("--gpus", "Default: all", m_job.gpus, 1, limits::gpus);
        flags.count("--tp", "Tensor parallelism", m_job.tensor, 1, mostDegree);
        flags.count("--cp", "Context parallelism", m_job.context, 1, mostDegree);
        flags.count("--ep", "Expert parallelism", m_job.expert, 1, mostDegree);
        flags.count("--pp", "Pipeline stages; data parallelism takes the rest", m_job.pipeline, 1, mostDegree);
        flags.count("--virtual-stages", "Interleaved parts of each stage", m_job.virtualStages, 1, mostDegree);
        flags.count("--micro-batch", "Sequences a micro-batch", m_job.microBatch, 1, mostDegree);
        flags.count("--zero", "ZeRO stage (default: 1)", m_job.zero, 0, 3);
        flags.choice("--recompute", "Default: none", m_job.recompute);
        flags.text("--order", "AXES", "Nearest ranks first (default: tp-cp-ep-dp-pp)", m_job.order);
        flags.number("--tokens", "Of the whole run, for its days and dollars", m_job.tokens, 1, 1, 1e18);
        flags.choice("--placement", "Default: packed", m_job.placement);
        flags.text("--racks", "RANGES", "Place it on these racks, such as 1-32,40", m_job.racks);
        flags.flag("--suggest", "Find the fastest layouts that fit, and time the first", m_suggests);
        flags.number("--exposed-under",
                     "Find the least network that keeps exposed communication under this share, such as 0.2",
                     m_exposedShare, 1, 0.0001, 1);
        flags.text("--name", "TEXT", "The job's name", m_job.name);
        flags.path("--save", "Write the design with this job added to its own", m_saveTo);
        m_flags.declareConditions(flags);
        flags.json(m_json);
    }

    int run() override
    {
        const Cluster cluster = buildCluster(loadDesign(m_source));
        std::vector<Job> jobs = jobsOf(cluster.design());
        const Workload& options = m_flags.workload;
        const Damage none;
        const Damage damage = damageFrom(cluster, m_flags.failures, m_flags.randomFailures, m_flags.seed);
        const std::vector<GpuId> gpus = placeJobs(cluster.fabric, jobs, m_flags.seed).front();
        Json extras = Json::object();
        Table layouts{{"Layout", "Virtual stages", "Recompute", "Step", "MFU"}};
        for (const Suggestion& each : m_suggests
                                          ? suggestLayouts(StepModel(cluster, none, gpus, options), jobs.front(), 5)
                                          : std::vector<Suggestion>()) {
            const Job& job = each.job;
            jobs.front() = layouts.size() == 1 ? job : jobs.front();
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
        if (m_suggests && layouts.size() == 1)
            refuse(
                "no layout divides this batch and fits in memory; use more GPUs, a higher ZeRO stage or another batch");
        const std::vector<JobOutcome> healthy = runJobs(cluster, none, jobs, options);
        const std::vector<JobOutcome> outcomes = damage.empty() ? healthy : runJobs(cluster, damage, jobs, options);
        if (m_exposedShare > 0) {
            const std::optional<NetworkNeed> need = leastNetwork(cluster, gpus, jobs.front(), options, m_exposedShare);
            extras["least_network"] = {{"summary", describeNeed(need, m_exposedShare)},
                                       {"adapter_gbps", need ? Json(need->adapterGbps) : Json()},
                                       {"extra_oversubscription", need ? Json(need->extraOversubscription) : Json()}};
        }

        if (!m_saveTo.isEmpty() && !m_model.isEmpty()) {
            Design design = cluster.design();
            design.jobs.push_back(jobs.front());
            if (options.routing.queuePairs > 1)
                design.collective.queuePairs = options.routing.queuePairs;
            validate(design);
            placeJobs(cluster.fabric, design.jobs, m_flags.seed);
            saveDesign(design, m_saveTo);
        }
        for (std::size_t index = 0; index < jobs.size(); ++index) {
            const Step& step = outcomes[index].alone;
            extras["jobs"].push_back(jsonOf(cluster, jobs[index], outcomes[index], healthy[index].alone));
            if (!step.work.fits)
                fmt::print(stderr, "fabricscape: warning: this layout needs {} a GPU, and does not fit in memory\n",
                           formatBytes(step.work.memoryBytes));
            if (m_json)
                continue;
            printLine(describeStep(jobs[index], step, damage.empty() ? nullptr : &healthy[index].alone));
            Table facts;
            for (const auto& [name, value] : factsOf(cluster, jobs[index], step))
                facts.push_back({name, value});
            if (outcomes[index].sharedStepS)
                facts.push_back({"Beside the other jobs", "up to " + formatSeconds(*outcomes[index].sharedStepS)});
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
    std::vector<Job> jobsOf(const Design& design)
    {
        if (m_model.isEmpty() && (design.jobs.empty() || m_job != Job{.batch = 0}))
            refuse("--model is required{}",
                   design.jobs.empty() ? ", since the design has no jobs of its own" : " with the flags of a job");
        if (m_model.isEmpty())
            return design.jobs;
        if (m_job.batch == 0)
            refuse("--batch is required with --model");
        m_job.model = loadModel(m_model);
        m_job.placement = m_job.racks.empty() ? m_job.placement : Placement::Racks;
        return {m_job};
    }

    QString m_source;
    QString m_model;
    QString m_saveTo;
    Job m_job{.batch = 0};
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
