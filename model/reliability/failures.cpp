#include "model/reliability/failures.h"

#include "model/base/error.h"
#include "model/base/quantity.h"
#include "model/base/random.h"
#include "model/fabric/names.h"

namespace fabricscape {
namespace {

std::vector<DeviceId> devicesOf(const Fabric& fabric, const Target& target)
{
    std::vector<DeviceId> devices;
    if (target.device.valid())
        devices.push_back(target.device);
    if (target.rack.valid())
        for (const DeviceId device : fabric.devicesIn(target.rack))
            devices.push_back(device);
    return devices;
}

void weaken(Damage& damage, const Fabric& fabric, LinkId link, double remaining)
{
    if (remaining >= 1)
        return;
    damage.remaining.resize(fabric.links.size(), 1);
    if (damage.remaining[link] == 1)
        damage.links.push_back(link);
    damage.remaining[link] = std::min(damage.remaining[link], static_cast<float>(remaining));
}

void failAtRandom(Damage& damage, const Fabric& fabric, int count, std::uint64_t seed)
{
    std::vector<LinkId> live;
    for (const LinkId link : fabric.links.ids())
        if (fabric.tierOf(link) > 0 && fabric.links[link].network == Network::Compute && damage.shareOf(link) > 0)
            live.push_back(link);
    if (count > std::ssize(live))
        refuse("{} cannot fail at random: the design has {} between switches", counted(count, "link"),
               counted(live.size(), "live link"));
    Random random(seed);
    for (int drawn = 0; drawn < count; ++drawn) {
        std::swap(live[drawn], live[drawn + random.below(live.size() - drawn)]);
        weaken(damage, fabric, live[drawn], 0);
    }
}

} // namespace

Target findTarget(const Cluster& cluster, std::string_view name)
{
    Target target{findRack(cluster.fabric, name), findDevice(cluster.fabric, name), findLink(cluster.fabric, name)};
    if (!target.found())
        target.stretch = cluster.cabling.trays.findStretch(name);
    return target;
}

std::vector<LinkId> linksOf(const Cluster& cluster, const Target& target)
{
    std::vector<LinkId> links;
    const auto append = [&](std::span<const LinkId> more) { links.insert(links.end(), more.begin(), more.end()); };
    if (target.link.valid())
        links.push_back(target.link);
    for (const DeviceId device : devicesOf(cluster.fabric, target))
        append(cluster.fabric.linksOf(device));
    if (target.stretch)
        for (const BundleId bundle : cluster.cabling.bundlesThrough(*target.stretch))
            append(cluster.cabling.linksOf(bundle));
    std::ranges::sort(links);
    links.erase(std::unique(links.begin(), links.end()), links.end());
    return links;
}

Damage damageFrom(const Cluster& cluster, std::span<const Failure> failures, int randomLinks, std::uint64_t seed)
{
    const Fabric& fabric = cluster.fabric;
    Damage damage;
    for (const Failure& failure : failures) {
        const Target target = findTarget(cluster, failure.name);
        if (!target.found())
            refuse("there is no rack, device, link or tray named {}{}", inQuotes(failure.name),
                   fabric.links.empty()
                       ? ""
                       : fmt::format("; names look like {}, {} and {}", rackName(fabric, RackId(0)),
                                     deviceName(fabric, fabric.links.back().b), linkName(fabric, LinkId(0))));
        for (const LinkId link : linksOf(cluster, target))
            weaken(damage, fabric, link, failure.remaining);
        for (const DeviceId device : devicesOf(fabric, target))
            if (failure.remaining == 0 && std::ranges::find(damage.devices, device) == damage.devices.end())
                damage.devices.push_back(device);
    }
    if (randomLinks > 0)
        failAtRandom(damage, fabric, randomLinks, seed);
    return damage;
}

} // namespace fabricscape
