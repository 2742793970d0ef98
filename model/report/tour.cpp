#include "model/report/tour.h"

#include "model/fabric/names.h"
#include "model/report/bill_words.h"

namespace fabricscape {

std::vector<Scene> makeTour(const Snapshot& snapshot, const CollectiveWorkload& collective)
{
    const Cluster& cluster = *snapshot.cluster;
    const std::optional<Axis> heaviest = snapshot.run->heaviestAxis();
    const Fabric& fabric = cluster.fabric;
    std::vector<Scene> scenes;
    const auto add = [&](const char* name, const char* caption, ViewKind view, Coloring coloring) -> Scene& {
        return scenes.emplace_back(Scene{.name = name,
                                         .caption = caption,
                                         .view = view,
                                         .options = {coloring},
                                         .collective = savedFormOf(collective),
                                         .job = snapshot.run->job ? snapshot.run->job->name : "",
                                         .phase = std::string(heaviest ? nameOf(*heaviest) : "")});
    };
    // A field many times the floor would leave the floor a speck.
    add("The whole cluster", "{gpus} in {racks}, on {fields}. It would cost about {cost}.", ViewKind::Floor,
        Coloring::Tier)
        .options.showsField = hallAreaM2(cluster.design()) > 1000;
    if (fabric.gpus.empty())
        return scenes;
    const Rack& first = fabric.rackOf(fabric.gpus.front().server);
    Scene& close = add("Up close",
                       "Within each group of {domain}, short copper carries {scale-up-speed}. To all the rest, a GPU "
                       "has {scale-out-speed}.",
                       ViewKind::Floor, Coloring::Load);
    close.frame =
        first.bounds.grown(0.9).moved({first.direction == Direction::East ? first.bounds.widthM * 3.5 : 0, 0});
    if (!fabric.links.empty()) {
        add("The network", "The network has {tiers} and {links}, with {switches}. It is {oversubscription}.",
            ViewKind::Topology, Coloring::Tier);
        add("Copper and glass",
            "Copper serves {copper-share} of the links. The rest take {optics} and {fiber} of fiber. There are also "
            "{optical-cables} with the optics built in. The network costs about {network-cost}.",
            ViewKind::Floor, Coloring::Medium);
    }
    add("Power",
        "The equipment draws {power}, as much as {homes}, and cooling takes more. The network's share is "
        "{network-power-share}.",
        ViewKind::Floor, Coloring::RackPower);
    add("At work", "{verdict}", ViewKind::Floor, Coloring::Load).phase.clear();
    const auto top = std::ranges::max_element(
        fabric.devices, {}, [](const Device& device) { return isCountedSwitch(device) ? device.role : Role::Server; });
    if (isCountedSwitch(*top))
        add("When a switch fails", "{verdict}", ViewKind::Floor, Coloring::Load).failures = {
            {{deviceName(fabric, DeviceId(top - fabric.devices.begin()))}}};
    add("Things break",
        "Something stops the job about every {interruptions}, which leaves {goodput} of its time for useful work.",
        ViewKind::Floor, Coloring::Load)
        .page = timeLapsePage;
    return scenes;
}

} // namespace fabricscape
