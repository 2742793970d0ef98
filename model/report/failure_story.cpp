#include "model/report/failure_story.h"

#include "model/analysis/incident.h"
#include "model/analysis/item.h"
#include "model/base/quantity.h"
#include "model/fabric/names.h"
#include "model/reliability/failures.h"
#include "model/reliability/targets.h"

namespace fabricscape {
namespace {

std::string plainNounOf(const Cluster& cluster, const Target& target, std::string_view name)
{
    const Fabric& fabric = cluster.fabric;
    const auto roleOf = [&](DeviceId device) { return spoken(nameOf(fabric.devices[device].role)); };
    switch (target.kind) {
    case TargetKind::Link: {
        const Link& link = fabric.links[target.links.front()];
        return fmt::format("a {}-to-{} cable", roleOf(link.a), roleOf(link.b));
    }
    case TargetKind::Switch: return fmt::format("a {} switch", roleOf(target.devices.front()));
    case TargetKind::Rack:
        return !target.devices.empty() && !fabric.devices[target.devices.front()].isServer() ? "a rack of switches"
                                                                                             : "a rack";
    case TargetKind::Tray: return lowercase(name).starts_with("duct") ? "a duct" : "a cable tray";
    case TargetKind::Trunk: return "a trunk cable";
    case TargetKind::Gpu: return withChipWords(fabric, "a GPU");
    case TargetKind::Row: return "a row of racks";
    case TargetKind::CoolantUnit: return "a coolant unit";
    case TargetKind::PowerFeed: return "a power feed";
    case TargetKind::ScaleUpLink: return "a scale-up link";
    case TargetKind::ScaleUpChip: return "a scale-up switch chip";
    case TargetKind::ScaleUpTray: return "a scale-up switch tray";
    default: return fmt::format("a {}", nameOf(target.kind));
    }
}

FailureStory::Beat tellWhatBroke(const Snapshot& snapshot)
{
    const std::vector<Failure>& failures = *snapshot.failures;
    // A feed or a coolant unit that its spares make up for is not to blame for what other failures do.
    const std::vector<Failure> ofPlant = plantFailuresOf(snapshot);
    const bool blamesPlant = ofPlant.size() == failures.size() || !damageFrom(*snapshot.cluster, ofPlant).empty();
    const Failure& latest = *std::find_if(failures.rbegin(), failures.rend(), [&](const Failure& failure) {
        return blamesPlant || std::ranges::count(ofPlant, failure) == 0;
    });
    const std::string& name = latest.names[latest.names.size() / 2];
    std::size_t parts = 0;
    for (const Failure& failure : failures)
        parts += failure.names.size();
    const std::string how = latest.isTotal()       ? "is down"
                            : latest.downShare > 0 ? "keeps dropping"
                                                   : "runs at " + formatPercent(latest.remaining);
    const std::size_t links = snapshot.damage->links.size();
    std::string text = parts > 1 ? fmt::format("It is one of {} in trouble. ", counted(parts, "part")) : "";
    if (links > 1)
        text += fmt::format("{} {}.", parts > 1 ? "Together they touch" : "That touches", counted(links, "link"));
    return {capitalized(describePlainly(*snapshot.cluster, name)) + " " + how, std::string(trimmed(text)), name};
}

FailureStory::Beat tellHotSpot(const Fabric& fabric, const HotSpots& spots)
{
    const HotSpot& spot = spots.hottest.front();
    const std::string links = spots.linksAsHot == 1 ? "One link is" : counted(spots.linksAsHot, "link") + " are";
    if (spot.after > 1)
        return {"Traffic squeezes through here",
                fmt::format("{} asked for {} of what {} carry, up from {}.", links, formatPercent(spot.after),
                            spots.linksAsHot == 1 ? "it can" : "they can", formatPercent(spot.before)),
                linkName(fabric, spot.link)};
    return {"Traffic moves over to here",
            fmt::format("{} now {} busy, up by {}.", links, formatPercent(spot.after),
                        formatPercent(spot.after - spot.before)),
            linkName(fabric, spot.link)};
}

std::optional<FailureStory::Beat> tellWhoWaits(const Snapshot& snapshot)
{
    const Fabric& fabric = snapshot.cluster->fabric;
    const Impact& impact = *snapshot.impact;
    const std::string all = counted(snapshot.run->gpus, "GPU");
    if (impact.status == Status::Stopped && impact.traffic && !impact.traffic->cutOff.empty()) {
        const DeviceId server = fabric.gpus[impact.traffic->cutOff.front()].server;
        return {{counted(snapshot.run->cutOffGpus, "GPU is", "GPUs are") + " cut off",
                 fmt::format("The job needs every one, so all {} stop.", all), deviceName(fabric, server)}};
    }
    const LinkId busiest = impact.traffic ? impact.traffic->busiestLink : LinkId();
    if (impact.status != Status::Slowed || (!impact.straggler.valid() && !busiest.valid()))
        return std::nullopt;
    // The slow link holds up the servers below it, so the story goes down to one of them.
    DeviceId device = impact.straggler.valid() ? fabric.gpus[impact.straggler].server : fabric.links[busiest].a;
    for (const Role role : {Role::Core, Role::Spine, Role::Leaf, Role::Server})
        for (const LinkId link : fabric.linksOf(device))
            if (fabric.links[link].b == device && fabric.devices[fabric.links[link].a].role == role)
                device = fabric.links[link].a;
    const bool isOneLink = snapshot.damage->links.size() == 1 && snapshot.damage->slowGpus.empty();
    return {
        {impact.straggler.valid() ? "Everyone waits for one GPU" : "Everyone waits for these GPUs",
         fmt::format("All {} move in step{}.", all,
                     isOneLink ? ", so one link can cost as much as a whole switch" : ", at the pace of the slowest"),
         deviceName(fabric, device)}};
}

} // namespace

std::vector<Failure> plantFailuresOf(const Snapshot& snapshot)
{
    std::vector<Failure> found;
    for (const Failure& failure : *snapshot.failures)
        if (findPlantUnit(snapshot.cluster->fabric, failure.names.front()))
            found.push_back(failure);
    return found;
}

std::string neighborhoodOf(const Fabric& fabric, RackId rack)
{
    const Rack& placed = fabric.racks[rack];
    const bool hasHalls = fabric.design->halls.size() > 1;
    return placed.groups.pod > 0                 ? fmt::format("Pod {}", placed.groups.pod)
           : placed.groups.unit > 0 && !hasHalls ? fmt::format("Unit {}", placed.groups.unit)
           : placed.hall.valid()                 ? fabric.design->halls[placed.hall.index()].name
                                                 : "the open";
}

std::string describePlainly(const Cluster& cluster, std::string_view name)
{
    const Target target = findTarget(cluster, name).value();
    if (target.kind == TargetKind::Hall)
        return std::string(trimmed(name.substr(name.find(':') + 1)));
    if (target.kind == TargetKind::Pod || target.kind == TargetKind::Plane)
        return capitalized(spoken(lowercase(name)));
    // A feed or a coolant unit may stand far from the racks that it serves.
    if (target.kind == TargetKind::PowerFeed || target.kind == TargetKind::CoolantUnit)
        return plainNounOf(cluster, target, name);
    const std::vector<RackId> racks =
        target.stretch ? std::vector<RackId>() : membersOf(cluster, itemNamed(cluster, name), false).racks;
    if (target.kind == TargetKind::Link) {
        const Fabric& fabric = cluster.fabric;
        const HallId from = fabric.rackOf(fabric.links[target.links.front()].a).hall;
        const HallId to = fabric.rackOf(fabric.links[target.links.front()].b).hall;
        if (from != to && from.valid() && to.valid())
            return fmt::format("{} from {} to {}", plainNounOf(cluster, target, name),
                               fabric.design->halls[from.index()].name, fabric.design->halls[to.index()].name);
    }
    return plainNounOf(cluster, target, name) + (racks.empty() ? ""
                                                               : (target.kind == TargetKind::Link ? " from " : " in ") +
                                                                     neighborhoodOf(cluster.fabric, racks.front()));
}

FailureStory tellFailure(const Snapshot& snapshot)
{
    if (snapshot.failures->empty() || !snapshot.healthy->timeS)
        return {};
    const Impact& impact = *snapshot.impact;
    FailureStory story{impact.status == Status::Stopped  ? "Stopped"
                       : impact.status == Status::Slowed ? formatPercent(impact.slowdown) + " slower"
                                                         : "No slower"};
    if (impact.usdPerDay > 0.0)
        story.worth = impact.status == Status::Stopped
                          ? fmt::format("About {} until it is repaired", formatMoney(*incidentUsdOf(snapshot)))
                          : fmt::format("About {} a day, until it is repaired", formatMoney(*impact.usdPerDay));
    story.beats.push_back(tellWhatBroke(snapshot));
    if (impact.status == Status::Slowed && impact.slowdown < leastNotableSlowdown) {
        story.beats.front().text = fmt::format("The rest make up for it, and the work is {}.", story.answer);
        return story;
    }
    if (impact.status != Status::Stopped && !snapshot.damage->empty() && !impact.hotSpots.hottest.empty())
        story.beats.push_back(tellHotSpot(snapshot.cluster->fabric, impact.hotSpots));
    if (std::optional<FailureStory::Beat> waiting = tellWhoWaits(snapshot))
        story.beats.push_back({withChipWords(snapshot.cluster->fabric, waiting->title),
                               withChipWords(snapshot.cluster->fabric, waiting->text), waiting->target});
    return story;
}

} // namespace fabricscape
