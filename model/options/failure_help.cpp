#include "model/options/failure_help.h"

#include "model/base/mapped.h"
#include "model/base/quantity.h"
#include "model/options/like_failures.h"
#include "model/reliability/targets.h"

namespace fabricscape {
namespace {

/// The racks whose GPUs are cut off or slow, or else those that the busiest link serves.
std::set<RackId> racksInTrouble(const Snapshot& broken)
{
    const Fabric& fabric = broken.cluster->fabric;
    const Impact& impact = *broken.impact;
    const auto rackOf = [&](GpuId gpu) { return fabric.devices[fabric.gpus[gpu].server].rack; };
    std::set<RackId> racks;
    if (impact.straggler.valid())
        return {rackOf(impact.straggler)};
    if (!impact.traffic)
        return racks;
    for (const GpuId gpu : impact.traffic->cutOff)
        racks.insert(rackOf(gpu));
    if (!racks.empty() || !impact.traffic->busiestLink.valid())
        return racks;
    std::vector<DeviceId> below{fabric.links[impact.traffic->busiestLink].a};
    std::set<DeviceId> seen;
    while (!below.empty()) {
        const DeviceId device = below.back();
        below.pop_back();
        if (fabric.devices[device].isServer())
            racks.insert(fabric.devices[device].rack);
        for (const LinkId id : fabric.linksOf(device))
            if (const Link& link = fabric.links[id]; fabric.devices[link.a].role < fabric.devices[device].role &&
                                                     link.network == Network::Compute && seen.insert(link.a).second)
                below.push_back(link.a);
    }
    return racks;
}

std::optional<Option> goingOnWithout(const Snapshot& broken)
{
    const Racks& all = broken.cluster->fabric.racks;
    const std::set<RackId> racks = racksInTrouble(broken);
    if (racks.empty())
        return std::nullopt;
    const std::vector<int> numbers = mapped(racks, [&](RackId rack) { return all[rack].number; });
    const int pod = all[*racks.begin()].groups.pod;
    const bool isAPod = pod > 0 && std::ranges::all_of(broken.cluster->fabric.gpus, [&](const Gpu& gpu) {
                            const RackId rack = broken.cluster->fabric.devices[gpu.server].rack;
                            return racks.contains(rack) == (all[rack].groups.pod == pod);
                        });
    return Option{"Going on without " + (isAPod              ? fmt::format("Pod {}", pod)
                                         : racks.size() == 1 ? "that rack"
                                                             : counted(racks.size(), "rack")),
                  {{"without-racks", formatRackRanges(rangesOf(numbers))}}};
}

std::vector<Option> candidatesFor(const Question& question, const Snapshot& broken)
{
    const Recipe& recipe = question.basis.recipe;
    bool cutsATray = false;
    for (const Failure& failure : *broken.failures)
        cutsATray = cutsATray || findTarget(*broken.cluster, failure.names.front())->stretch;
    const bool isStopped = !broken.run->timeS;
    // A GPU that is dead or slow itself gains nothing from another network.
    const bool hurtsOnlyTheNetwork = broken.damage->slowGpus.empty() && !broken.damage->links.empty() &&
                                     std::ranges::none_of(broken.damage->devices, [&](DeviceId device) {
                                         return broken.cluster->fabric.devices[device].isServer();
                                     });
    std::vector<Option> options;
    const auto addIf = [&](bool fits, const char* name, Settings settings) {
        if (fits && hurtsOnlyTheNetwork)
            options.push_back({name, std::move(settings)});
    };
    const bool hasOnePlane = recipe.planes == 1 && !recipe.dualHomed;
    addIf(hasOnePlane, "A second plane", {{"planes", "2"}});
    addIf(recipe.planes == 2 && !isStopped, "Four planes", {{"planes", "4"}});
    addIf(recipe.oversubscription > 1 && !isStopped, "More uplinks",
          {{"oversubscription", fmt::format("{}", std::max(1.0, recipe.oversubscription / 2))}});
    addIf(cutsATray && hasOnePlane && !recipe.twoPathways,
          question.design->halls.size() > 1 ? "Half the cables in another duct" : "Another tray",
          {{"two-pathways", "yes"}});
    addIf(question.collective.routing.routing == Routing::Ecmp && !isStopped, "Spraying in place of hashing",
          {{"routing", "spray"}});
    addIf(isStopped && !question.design->reliability.failover, "Failover through a neighbor", {{"failover", "yes"}});
    if (std::optional<Option> without = goingOnWithout(broken))
        options.push_back(std::move(*without));
    return options;
}

std::optional<Help> tryHelp(const Question& question, const Snapshot& broken, const Option& option,
                            const Shipped& shipped)
{
    const Snapshot healthy = analyzeOption(question, option, shipped);
    AnalysisRequest request = healthy.request;
    const auto failures = likeFailures(*broken.cluster, *broken.failures, *healthy.cluster);
    if (!failures)
        return std::nullopt;
    request.failures = *failures;
    const Snapshot tried = analyze(request, healthy);
    if (tried.run->step() && !tried.run->step()->work.fits)
        return std::nullopt;
    const Bill& bill = broken.cluster->bill;
    Help help{option, tried.run->workRate() / broken.healthy->workRate(),
              broken.run->workRate() / broken.healthy->workRate()};
    const Bill& other = tried.cluster->bill;
    help.fewerWorkingGpus = broken.healthy->gpus - tried.healthy->gpus;
    help.fewerBuiltGpus = bill.gpus - other.gpus;
    if (!bill.pricesAreHidden)
        help.addedUsd = other.totals.costUsd - bill.totals.costUsd * (1.0 * other.gpus / bill.gpus);
    if (bill.usdPerGpuHour)
        help.wonUsdPerDay = help.wonShare() * *bill.usdPerGpuHour * 24 * broken.healthy->gpus;
    return help;
}

} // namespace

std::vector<Help> findHelp(const Question& question, const Snapshot& broken, const Shipped& shipped)
{
    constexpr double leastShareOfTheLoss = 0.1;
    if (broken.impact->status == Status::Ok || broken.healthy->workRate() == 0)
        return {};
    const double lostShare = 1 - broken.run->workRate() / broken.healthy->workRate();
    const std::vector<Option> options = candidatesFor(question, broken);
    std::vector<std::optional<Help>> tried(options.size());
    inParallel(options.size(), [&](std::size_t index) {
        try {
            tried[index] = tryHelp(question, broken, options[index], shipped);
        } catch (const InputError&) {
            tried[index].reset(); // What cannot be built is no help.
        }
    });
    std::vector<Help> found;
    for (const std::optional<Help>& help : tried)
        if (help && help->wonShare() >= leastShareOfTheLoss * lostShare)
            found.push_back(*help);
    std::ranges::stable_sort(found, std::greater(), &Help::wonShare);
    return found;
}

} // namespace fabricscape
