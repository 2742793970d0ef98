#include "model/fabric/patterns.h"

#include "model/base/arithmetic.h"

#include <set>

namespace fabricscape {
namespace {

/// The leaves that still have room, searched by distance.
class LeafFinder {
public:
    LeafFinder(const LayerWirer& wirer, Devices leaves) : m_wirer(wirer)
    {
        for (const DeviceId leaf : leaves)
            m_byX.emplace(placeOf(leaf).xM, leaf);
    }

    /// Invalid when no leaf has room for that many links.
    DeviceId nearest(DeviceId server, int links)
    {
        const Point from = placeOf(server);
        std::pair best{std::numeric_limits<double>::infinity(), DeviceId()};
        const auto consider = [&](const std::pair<double, DeviceId>& entry) {
            if (m_wirer.roomIn(entry.second) >= links)
                best = std::min(best, {roundedToMillimeter(gridDistanceM(from, placeOf(entry.second))), entry.second});
            return std::abs(entry.first - from.xM) <= best.first + halfMillimeterM;
        };
        const auto start = m_byX.lower_bound({from.xM, DeviceId(0)});
        for (auto east = start; east != m_byX.end() && consider(*east);)
            ++east;
        for (auto west = std::make_reverse_iterator(start); west != m_byX.rend() && consider(*west);)
            ++west;
        return best.second;
    }

    void dropIfShort(DeviceId leaf, int links)
    {
        if (m_wirer.roomIn(leaf) < links)
            m_byX.erase({placeOf(leaf).xM, leaf});
    }

private:
    Point placeOf(DeviceId device) const { return m_wirer.fabric().rackOf(device).bounds.center(); }

    const LayerWirer& m_wirer;
    std::set<std::pair<double, DeviceId>> m_byX;
};

} // namespace

Devices evenRun(Devices devices, std::size_t runs, std::size_t index)
{
    const std::size_t first = divideUp(devices.size() * index, runs);
    return devices.subspan(first, divideUp(devices.size() * (index + 1), runs) - first);
}

void wireRails(LayerWirer& wirer, Devices servers, Devices leaves, int plane)
{
    std::size_t rails = 0;
    for (const DeviceId server : servers)
        rails = std::max<std::size_t>(rails, wirer.adaptersOf(server));
    // With several leaves per rail, neighboring leaves serve the same servers, so each rack of leaves has all the
    // rails.
    const std::size_t perRail = rails > 0 && leaves.size() % rails == 0 ? leaves.size() / rails : 0;
    // A layer that states its downlinks fills leaves in turn; otherwise they share the servers evenly.
    const std::size_t places = std::max(servers.size(), perRail * wirer.layer().downlinks);
    for (std::size_t server = 0; server < servers.size(); ++server) {
        for (int rail = 0; rail < wirer.adaptersOf(servers[server]); ++rail) {
            const DeviceId leaf =
                perRail > 0 ? leaves[server * perRail / places * rails + rail]
                            : leaves[(rail * servers.size() + server) * leaves.size() / (rails * servers.size())];
            wirer.standing(leaf).rail = rail;
            wirer.joinAdapter(servers[server], rail, plane, leaf);
        }
    }
}

void wireInOrder(LayerWirer& wirer, Devices servers, Devices leaves, int plane)
{
    const auto attach = [&](DeviceId server, DeviceId leaf) {
        for (int adapter = 0; adapter < wirer.adaptersOf(server); ++adapter)
            wirer.joinAdapter(server, adapter, plane, leaf);
    };
    // Every rack's own leaves serve it first, so that no neighbor takes their ports.
    const auto rackOf = [&](DeviceId device) { return wirer.fabric().devices[device].rack; };
    std::vector<DeviceId> waiting;
    for (const DeviceId server : servers) {
        const auto inRack = std::ranges::equal_range(leaves, rackOf(server), {}, rackOf);
        const auto leaf =
            std::ranges::find_if(inRack, [&](DeviceId own) { return wirer.roomIn(own) >= wirer.adaptersOf(server); });
        if (leaf != inRack.end())
            attach(server, *leaf);
        else if (wirer.adaptersOf(server) > 0)
            waiting.push_back(server);
    }
    if (waiting.empty())
        return;

    int smallest = std::numeric_limits<int>::max();
    for (const DeviceId server : waiting)
        smallest = std::min(smallest, wirer.adaptersOf(server));
    LeafFinder finder(wirer, leaves);
    for (const DeviceId leaf : leaves)
        finder.dropIfShort(leaf, smallest);
    for (const DeviceId server : waiting) {
        if (const DeviceId leaf = finder.nearest(server, wirer.adaptersOf(server)); leaf.valid()) {
            attach(server, leaf);
            finder.dropIfShort(leaf, smallest);
        } else if (wirer.fabric().switchOf(leaves.back()).portsAt(wirer.layer().gbps) == 0) {
            attach(server, leaves.back()); // Makes no link, and reports the speed as the cause.
        } else {
            wirer.fallShort(leaves.back(), wirer.adaptersOf(server));
        }
    }
}

void wireFullMesh(LayerWirer& wirer, Devices lower, Devices upper)
{
    std::int64_t room = 0;
    for (const DeviceId device : upper)
        room += wirer.roomIn(device);
    // If ports are short, every switch loses uplinks equally, so that the last switches are not left with none.
    const auto fairShare = std::max<std::int64_t>(1, room / std::ssize(lower));
    const int uppers = static_cast<int>(upper.size());
    std::vector<int> uplinks;
    uplinks.reserve(lower.size());
    for (const DeviceId device : lower) {
        const int wanted = wirer.beginUplinks(device);
        uplinks.push_back(static_cast<int>(std::min<std::int64_t>(wanted, fairShare)));
        wirer.fallShort(upper.front(), wanted - uplinks.back());
    }

    // Parallel links go first and fill whole cages at both ends. Single links then pair up neighbors on both sides.
    const int gbps = wirer.layer().gbps;
    const int perCage = std::max({1, wirer.fabric().switchOf(lower.front()).portsPerCage(gbps),
                                  wirer.fabric().switchOf(upper.front()).portsPerCage(gbps)});
    for (int bunch = perCage; bunch >= 1; bunch /= 2) {
        for (std::size_t index = 0; index < lower.size(); ++index) {
            const int parallel = uplinks[index] / uppers / bunch * bunch;
            for (int link = 0; link < parallel * uppers; ++link)
                wirer.joinSwitches(lower[index], upper[link / parallel]);
            uplinks[index] -= parallel * uppers;
        }
    }
    std::size_t next = 0;
    for (std::size_t index = 0; index < lower.size(); ++index)
        for (int link = 0; link < uplinks[index]; ++link)
            wirer.joinSwitches(lower[index], upper[next++ % upper.size()]);
}

void wireStriped(LayerWirer& wirer, Devices lower, Devices upper)
{
    std::map<int, int> unwiredInPod;
    std::vector<std::size_t> positions;
    positions.reserve(lower.size());
    for (const DeviceId device : lower) {
        const int position = wirer.standing(device).position;
        positions.push_back(position >= 0 ? position : unwiredInPod[wirer.fabric().rackOf(device).groups.pod]++);
    }
    const std::size_t places = std::ranges::max(positions) + 1;
    const std::size_t stripes = std::min(places, upper.size());
    const Grouped<DeviceId> byStripe(stripes, [&](auto add) {
        for (std::size_t index = 0; index < lower.size(); ++index)
            add(positions[index] * stripes / places, lower[index]);
    });
    for (std::size_t stripe = 0; stripe < stripes; ++stripe)
        if (!byStripe[stripe].empty())
            wireFullMesh(wirer, byStripe[stripe], evenRun(upper, stripes, stripe));
}

} // namespace fabricscape
