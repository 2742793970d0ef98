#include "app/cli/traffic_flags.h"

#include "model/base/error.h"

namespace fabricscape {

void TrafficFlags::declare(Flags& flags)
{
    flags.value("--collective", fmt::format("{}", fmt::join(enumNames(Collective{}), "|")), "What the GPUs do together",
                [this](const std::string& typed) {
                    std::tie(workload.collective, hasCollective) = std::pair(parseEnum<Collective>(typed), true);
                });
    flags.value(
        "--bytes", "SIZE", "A GPU's whole buffer, as in nccl-tests: 1GB, 512MiB, 1e9",
        [this](const std::string& typed) { std::tie(workload.bytes, hasBytes) = std::pair(parseBytes(typed), true); });
    flags.choice("--algorithm", "Default: auto, the fastest", workload.algorithm);
    flags.flag("--switch-reduction", "Let auto reduce in scale-out switches", workload.switchReduction);
    flags.count("--gpus", "Use only the first so many", workload.gpus, 1, limits::gpus);
    flags.count("--group-size", "Consecutive groups each run the collective, all at once", workload.groupSize, 1,
                limits::gpus);
    flags.text("--racks", "RANGES", "Use only these racks, such as 1-32,40", workload.racks);
    declareConditions(flags);
}

void TrafficFlags::declareConditions(Flags& flags)
{
    flags.choice("--routing", "Share among all shortest paths (default), or hash each flow onto one",
                 workload.routing.routing);
    flags.count("--queue-pairs", "Flows between two GPUs, when hashing (default: 1)", workload.routing.queuePairs, 1,
                1024);
    flags.flag("--ideal", "Leave out efficiencies and latencies", workload.ideal);
    flags.value(
        "--fail", "NAME", "A device, rack, tray or DEVICE:PORT; repeatable",
        [this](const std::string& typed) { failures.push_back({typed}); }, Flags::Repeatable);
    flags.value(
        "--degrade", "NAME=SHARE", "The share of capacity that remains, such as 0.25; repeatable",
        [this](const std::string& typed) {
            const std::size_t equals = typed.rfind('=');
            if (equals == std::string::npos)
                refuse("expected NAME=SHARE, such as R1-server1:1=0.25, not {}", inQuotes(typed));
            failures.push_back({typed.substr(0, equals), parseBetween(typed.substr(equals + 1), 0, 1)});
        },
        Flags::Repeatable);
    flags.count("--fail-random", "Fail so many links between switches", randomFailures, 0, limits::links);
    flags.value("--seed", "N", "For hashing and random failures (default: 0)", [this](const std::string& typed) {
        workload.routing.seed = seed = parseCount(typed, 0, std::int64_t{1} << 53);
    });
}

} // namespace fabricscape
