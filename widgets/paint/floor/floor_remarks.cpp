#include "widgets/paint/floor/floor_remarks.h"

#include "model/base/quantity.h"
#include "model/fabric/names.h"
#include "model/report/plain_words.h"
#include "widgets/paint/shown_snapshot.h"

namespace fabricscape {
namespace {

Anchor anchorOf(const Cluster& cluster, const Item& item)
{
    const std::string& name = item.names[item.names.size() / 2];
    if (item.kind == ItemKind::Devices)
        return {findDevice(cluster.fabric, name)};
    const DeviceId holder = holderOf(cluster.fabric, item);
    return holder.valid() ? Anchor{holder, membersOf(cluster, {item.kind, {name}}).links.front()} : Anchor();
}

/// One pin for each rack that has findings, and the routes of the first few cables.
void flagFindings(const ShownSnapshot& snapshot, FloorScene& scene)
{
    constexpr std::size_t mostPins = 40;
    constexpr std::size_t mostRoutes = 200;
    const Fabric& fabric = snapshot.cluster->fabric;
    std::map<RackId, std::vector<const Finding*>> byRack;
    for (const Finding& finding : *snapshot.findings) {
        if (const DeviceId device = findDeviceOfEnd(fabric, finding.where);
            device.valid() && (byRack.size() < mostPins || byRack.contains(fabric.devices[device].rack)))
            byRack[fabric.devices[device].rack].push_back(&finding);
        if (const LinkId link = findLink(fabric, finding.where); link.valid() && scene.flaggedLinks.size() < mostRoutes)
            scene.flaggedLinks.emplace_back(link,
                                            finding.kind == FindingKind::Missing ? Status::Stopped : Status::Slowed);
    }
    for (const auto& [rack, findings] : byRack) {
        const Finding& first = *findings.front();
        std::vector<std::string> counts;
        for (const FindingKind kind : allOf<FindingKind>())
            if (const auto alike = std::ranges::count(findings, kind, &Finding::kind); alike > 0)
                counts.push_back(kind == FindingKind::ThinUplinks
                                     ? (alike == 1 ? (*std::ranges::find(findings, kind, &Finding::kind))->what
                                                   : formatCount(alike) + " thin leaves")
                                     : fmt::format("{} {}", formatCount(alike),
                                                   kind == FindingKind::SlowLink ? "slow" : spoken(nameOf(kind))));
        const std::string words = listed(counts, "and");
        scene.pins.push_back({fabric.racks[rack].bounds.center(),
                              words,
                              first.kind == FindingKind::Missing ? Status::Stopped : Status::Slowed,
                              {findDeviceOfEnd(fabric, first.where), findLink(fabric, first.where)}});
    }
}

std::optional<Pin> pinOn(const Cluster& cluster, const std::string& target, const std::string& text = {})
{
    const Item item = itemNamed(cluster, target);
    const std::optional<Point> place = markPlace(cluster, item);
    return place ? std::optional(Pin{.place = *place, .text = text, .anchor = anchorOf(cluster, item)}) : std::nullopt;
}

std::optional<FloorScene::Bottleneck> designedBottleneck(const ShownSnapshot& snapshot)
{
    // Port counts that do not divide leave a little over 1:1, which nobody designed.
    constexpr double leastDesigned = 1.2;
    const Fabric& fabric = snapshot.cluster->fabric;
    const NetworkBill& network = snapshot.cluster->bill.network(Network::Compute);
    const auto thinnest = std::ranges::max_element(network.oversubscriptionByTier);
    if (!network.isFullyWired || thinnest == network.oversubscriptionByTier.end() || *thinnest < leastDesigned)
        return std::nullopt;
    const auto tier = thinnest - network.oversubscriptionByTier.begin() + 1;
    const LinkId busiest = snapshot.traffic->busiestLink;
    const bool setsPace = !snapshot.healthy->step() && busiest.valid() && fabric.tierOf(busiest) == tier;
    const LinkReader reader(snapshot);
    for (const LinkId link : fabric.links.ids())
        if (fabric.tierOf(link) == tier && fabric.links[link].network == Network::Compute && reader.isShown(link))
            return {{link, snapshot.settings.inPlainWords()
                               ? describeNarrowing(*thinnest) + " here, by design"
                               : (setsPace ? "The bottleneck, by design: " : "Thinned by design: ") +
                                     formatRatio(*thinnest)}};
    return std::nullopt;
}

/// Adds the remarks on a healthy fabric's traffic: spare GPUs, the designed bottleneck, and the worst hash collision.
void remarkOnTraffic(const ShownSnapshot& snapshot, FloorScene& scene)
{
    const Cluster& cluster = *snapshot.cluster;
    const Fabric& fabric = cluster.fabric;
    if (const std::vector<GpuId>& spares = snapshot.healthy->spares; !spares.empty())
        scene.pins.push_back({fabric.rackOf(fabric.gpus[spares.front()].server).bounds.center(),
                              withChipWords(fabric, counted(spares.size(), "spare GPU"))});
    scene.bottleneck = designedBottleneck(snapshot);
    if (scene.bottleneck)
        if (const auto pin = pinOn(cluster, linkName(fabric, scene.bottleneck->link), scene.bottleneck->text))
            scene.pins.push_back(*pin);
    // The phases of a step pass too quickly for a card to be read.
    scene.collision = snapshot.healthy->step() ? std::nullopt : worstCollision(fabric, *snapshot.traffic);
    if (scene.collision) {
        const std::string name = deviceName(fabric, fabric.links[scene.collision->crowded].a);
        scene.cardPlaces.push_back({name, pinOn(cluster, name)});
    }
}

} // namespace

void addRemarks(const ShownSnapshot& snapshot, FloorScene& scene)
{
    const Cluster& cluster = *snapshot.cluster;
    for (const Failure& failure : *snapshot.failures) {
        const Item item = itemOf(cluster, failure);
        scene.failures.push_back({failure, item, markPlace(cluster, item).value_or(Point()), anchorOf(cluster, item)});
    }
    scene.story = tellFailure(snapshot);
    for (FailureStory::Beat& beat : scene.story.beats) {
        beat.title = snapshot.worded(beat.title);
        scene.cardPlaces.push_back({beat.target, pinOn(cluster, beat.target)});
    }
    for (const Callout& callout : snapshot.options().callouts)
        if (const std::optional<Point> place = markPlace(cluster, itemNamed(cluster, callout.target)))
            scene.pins.push_back({*place, snapshot.forAudience(callout.text)});
    if (!snapshot.damage->empty())
        return;
    flagFindings(snapshot, scene);
    if (scene.story.beats.empty() && snapshot.options().showsHeat() && !snapshot.options().overlaysPattern)
        remarkOnTraffic(snapshot, scene);
}

} // namespace fabricscape
