#include "app/cli/traffic_flags.h"

#include "model/design/rack_load.h"
#include "widgets/files/design_files.h"

namespace fabricscape {

void TrafficFlags::declareCollective(Flags& flags)
{
    flags.choice("--collective", "What the GPUs do together", collective);
    flags.value("--bytes", "SIZE", "A GPU's whole buffer, as in nccl-tests: 1GB, 512MiB, 1e9",
                [this](const std::string& typed) { bytes = parseBytes(typed); });
    flags.choice("--algorithm", "Default: auto, the fastest", workload.algorithm);
    flags.flag("--switch-reduction", "Let auto reduce in scale-out switches", workload.switchReduction);
    flags.count("--gpus", "Use the first so many (default: all that are in whole scale-up domains)", workload.gpus, 1,
                limits::gpus);
    flags.count("--group-size", "Consecutive groups each run the collective, all at once", workload.groupSize, 1,
                limits::gpus);
    flags.text("--racks", "RANGES", "Use only these racks, such as 1-32,40", workload.racks);
}

void TrafficFlags::declareRouting(Flags& flags)
{
    flags.choice(
        "--routing",
        "Share among all shortest paths, or hash each flow onto one (default: the design's, which is hashed on RoCE)",
        routing);
    flags.value("--queue-pairs", "N",
                "Connections between two GPUs, when hashing (default: the design's; 1 with --flows)",
                [this](const std::string& typed) { queuePairs = static_cast<int>(parseCount(typed, 1, 1024)); });
    flags.phase(phase);
    flags.flag("--ideal", "Leave out efficiencies and latencies", workload.ideal);
    flags.flag("--failover", "Let a GPU whose link is dead send through a neighbor", failover);
    flags.value("--seed", "N", "For hashing and random failures (default: the design's, or 0)",
                [this](const std::string& typed) { seed = parseCount(typed, 0, std::int64_t{1} << 53); });
}

void TrafficFlags::declareFailures(Flags& flags)
{
    const auto addShare = [&](const std::string& flag, const std::string& help, double Failure::*share, double lowest,
                              double highest) {
        flags.value(
            flag, "NAME=SHARE", help + "; repeatable",
            [=, this](const std::string& typed) {
                const std::size_t equals = typed.rfind('=');
                if (equals == std::string::npos)
                    refuse("expected NAME=SHARE, such as R1-server1:1=0.25, not {}", inQuotes(typed));
                failures.emplace_back(Failure{{typed.substr(0, equals)}}).*share =
                    parseBetween(typed.substr(equals + 1), lowest, highest);
            },
            Flags::Repeatable);
    };
    flags.value(
        "--fail", "NAME", "A device, rack, tray, trunk-N, plane-N, gpu-N, DEVICE:PORT or DEVICE:cageN; repeatable",
        [this](const std::string& typed) { failures.push_back({{typed}}); }, Flags::Repeatable);
    addShare("--degrade", "The share of its speed that remains, such as 0.25", &Failure::remaining, 0, 1);
    addShare("--flap", "The share of the time that it is down, such as 0.1", &Failure::downShare, 0.0001, 0.99);
    flags.count("--fail-random", "Fail so many links between switches", randomFailures, 0, limits::links);
    flags.choice("--random-kind", "What --fail-random fails instead", randomKind);
    flags.text("--scenario", "NAME", "Start from failures saved in the design", scenario);
}

CollectiveWorkload TrafficFlags::workloadOn(const Design& design) const
{
    return appliedTo({.routing = startingWorkload(design).routing});
}

CollectiveWorkload TrafficFlags::appliedTo(CollectiveWorkload base) const
{
    base.collective = collective.value_or(base.collective);
    base.bytes = bytes.value_or(base.bytes);
    base.algorithm = collective || workload.algorithm != Algorithm::Auto ? workload.algorithm : base.algorithm;
    base.gpus = workload.gpus > 0 ? workload.gpus : base.gpus;
    base.groupSize = workload.groupSize > 0 ? workload.groupSize : base.groupSize;
    base.racks = workload.racks.empty() ? base.racks : workload.racks;
    base.ideal = base.ideal || workload.ideal;
    base.switchReduction = base.switchReduction || workload.switchReduction;
    base.routing = {routing.value_or(base.routing.routing), queuePairs.value_or(base.routing.queuePairs),
                    seed.value_or(base.routing.seed)};
    return base;
}

Design TrafficFlags::load(const QString& source) const
{
    Design design = loadDesign(source);
    design.reliability.failover = design.reliability.failover || failover;
    return design;
}

Snapshot TrafficFlags::build(const QString& source, bool hidesPrices) const
{
    Design design = load(source);
    const int buildPhase = phase.of(design);
    return analyze(std::move(design), hidesPrices, buildPhase);
}

std::vector<Failure> TrafficFlags::failuresOn(const Cluster& cluster) const
{
    std::vector<Failure> all;
    if (!scenario.empty())
        all = within("--scenario", [&] { return findNamed(cluster.design().scenarios, scenario).failures; });
    all.insert(all.end(), failures.begin(), failures.end());
    std::ranges::move(fabricscape::randomFailures(cluster, damageFrom(cluster, all), randomKind, randomFailures,
                                                  workloadOn(cluster.design()).routing.seed),
                      std::back_inserter(all));
    return all;
}

void JobFlags::declare(Flags& flags, bool withPlacement)
{
    constexpr int mostDegree = 4096;
    flags.input("--model", "A built-in model, or a Hugging Face config.json (default: the design's own jobs)", model);
    flags.count("--batch", "Sequences per step", job.batch, 1, 100'000'000);
    flags.count("--sequence", "Tokens a sequence (default: 8,192)", job.sequence, 1, 100'000'000);
    flags.count("--tp", "Tensor parallelism", job.tensor, 1, mostDegree);
    flags.count("--cp", "Context parallelism", job.context, 1, mostDegree);
    flags.count("--ep", "Expert parallelism", job.expert, 1, mostDegree);
    flags.count("--expert-tp", "GPUs that share one expert (default: --tp, or 1 where only that fits)",
                job.expertTensor, 1, mostDegree);
    flags.count("--pp", "Pipeline stages; data parallelism takes the rest", job.pipeline, 1, mostDegree);
    flags.count("--virtual-stages", "Interleaved parts of each stage", job.virtualStages, 1, mostDegree);
    flags.count("--micro-batch", "Sequences a micro-batch", job.microBatch, 1, mostDegree);
    flags.count("--zero", "ZeRO stage (default: 1)", job.zero, 0, 3);
    flags.choice("--recompute", "Default: none", job.recompute);
    flags.choice("--precision", "The precision of the multiplications (default: bf16)", job.precision);
    flags.flag("--expert-overlap", "Compute one micro-batch while another's tokens travel", job.overlapsExperts);
    flags.flag("--no-tensor-overlap", "Expose all tensor traffic", job.exposesTensor);
    flags.number("--expert-imbalance", "How many more tokens than the mean the busiest GPU gets, such as 0.15",
                 job.imbalance, 1, 0, 100);
    flags.text("--order", "AXES", "Nearest ranks first (default: tp-cp-ep-dp-pp)", job.order);
    flags.number("--tokens", "The tokens in the whole run, which give its days and dollars", job.tokens, 1, 1, 1e18);
    flags.choice("--placement", "Default: packed", job.placement);
    if (!withPlacement)
        return;
    flags.count("--gpus", "Default: all that are in whole scale-up domains", job.gpus, 1, limits::gpus);
    flags.text("--racks", "RANGES", "Place it on these racks, such as 1-32,40", job.racks);
}

std::vector<Job> JobFlags::jobsOf(const Design& design) const
{
    if (model.isEmpty() && (design.jobs.empty() || job != Job{.batch = 0}))
        refuse("--model is required{}",
               design.jobs.empty() ? ", since the design has no jobs of its own" : " with the flags of a job");
    if (model.isEmpty())
        return design.jobs;
    if (job.batch == 0)
        refuse("--batch is required with --model");
    Job described = job;
    described.model = loadModel(model);
    described.placement = job.racks.empty() ? job.placement : Placement::Racks;
    return {described};
}

void WorkloadFlags::declare(Flags& flags)
{
    traffic.declareCollective(flags);
    traffic.declareRouting(flags);
    training.declare(flags, false);
}

Workload WorkloadFlags::workloadFor(const Design& design, const Design* target) const
{
    CollectiveWorkload collective = collectiveFor(design);
    const std::optional<Job> job = jobFor(design);
    std::vector<Job> jobs = job ? std::vector{*job} : std::vector<Job>();
    if (target) {
        collective.routing = traffic.workloadOn(*target).routing;
        if (!job || std::ranges::count(target->jobs, *job) == 0) // The target's own job needs no fitting.
            jobs = fittedJobs(jobs, *target);
        if (!training.model.isEmpty() && !jobs.empty()) // Fitting must not change the precision asked for.
            jobs.front().precision = job->precision;
    }
    // A job that is described by flags runs as it is, while a saved one shrinks to the phase.
    if (const Design& runner = target ? *target : design; training.model.isEmpty() && !traffic.phase.typed.empty()) {
        Design withJobs = runner;
        withJobs.jobs = jobs;
        jobs = jobsByPhase(withJobs, traffic.phase.of(design));
    }
    return chooseWorkload(collective, jobs, job ? job->name : "");
}

Question WorkloadFlags::questionOn(Design design) const
{
    const CollectiveWorkload collective = collectiveFor(design);
    const std::optional<Job> job = jobFor(design);
    const int buildPhase = traffic.phase.of(design);
    if (!training.model.isEmpty())
        design.jobs = {job.value()};
    if (collective != startingWorkload(design)) {
        design.collective = savedFormOf(collective);
        if (collective.routing.routing == usualRoutingOf(design))
            design.collective.routing.clear();
    }
    return {.design = std::make_shared<const Design>(std::move(design)),
            .collective = collective,
            .job = job ? job->name : "",
            .keepsRouting = traffic.routing.has_value(),
            .keepsJobs = !training.model.isEmpty(),
            .buildPhase = buildPhase};
}

CollectiveWorkload WorkloadFlags::collectiveFor(const Design& design) const
{
    if (traffic.collective || traffic.bytes || traffic.workload.gpus > 0 || traffic.workload.groupSize > 0 ||
        !traffic.workload.racks.empty() || traffic.workload.algorithm != Algorithm::Auto)
        return traffic.workloadOn(design);
    CollectiveWorkload saved = traffic.appliedTo(startingWorkload(design));
    saved.ideal = traffic.workload.ideal;
    return saved;
}

std::optional<Job> WorkloadFlags::jobFor(const Design& design) const
{
    const bool wantsJob = !training.model.isEmpty() || training.job != Job{.batch = 0};
    if (traffic.collective && wantsJob)
        refuse("give either --collective or a training job, not both");
    if (!wantsJob && (traffic.collective || traffic.bytes || design.jobs.empty()))
        return std::nullopt;
    JobFlags placed = training;
    placed.job.gpus = traffic.workload.gpus;
    placed.job.racks = traffic.workload.racks;
    return placed.jobsOf(design).front();
}

} // namespace fabricscape
