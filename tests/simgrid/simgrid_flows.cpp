// Runs a list of flows in SimGrid 3.32 under pure max-min fair sharing, for the benchmarks.
// The file named holds "LINKS FLOWS", the links' bytes a second, and for each flow "BYTES COUNT LINK...".
// It prints the seconds that the solver took, and then when each flow ends.
#include <simgrid/kernel/routing/NetPoint.hpp>
#include <simgrid/kernel/routing/NetZoneImpl.hpp>
#include <simgrid/s4u.hpp>
#include <sys/resource.h>

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <string>
#include <vector>

namespace {

namespace s4u = simgrid::s4u;
namespace routing = simgrid::kernel::routing;

struct ListedFlow {
    double bytes = 0;
    std::vector<std::size_t> path;
    double endS = 0;
};

/// A zone with no routing table: it hands SimGrid the path of the flow that a host starts next.
struct GivenPaths : routing::NetZoneImpl {
    GivenPaths() : NetZoneImpl("net") {}

    void get_local_route(const routing::NetPoint* from, const routing::NetPoint*, routing::Route* route,
                         double*) override
    {
        for (const std::size_t link : flows[nextFlowOfHost.at(from->id())++].path)
            route->link_list_.push_back(links[link]->get_impl());
    }

    void get_graph(const s_xbt_graph_t*, std::map<std::string, xbt_node_t, std::less<>>*,
                   std::map<std::string, xbt_edge_t, std::less<>>*) override
    {
    }

    std::vector<ListedFlow> flows;
    std::vector<s4u::Link*> links;
    std::vector<std::size_t> nextFlowOfHost;
};

void readProblem(const char* path, GivenPaths& zone)
{
    std::ifstream file(path);
    std::size_t links = 0;
    std::size_t flows = 0;
    file >> links >> flows;
    std::vector<double> capacities(links);
    for (double& capacity : capacities)
        file >> capacity;
    zone.links.resize(links);
    zone.flows.resize(flows);
    for (ListedFlow& flow : zone.flows) {
        std::size_t hops = 0;
        file >> flow.bytes >> hops;
        flow.path.resize(hops);
        for (std::size_t& link : flow.path) {
            file >> link;
            if (!zone.links.at(link)) // Links that no flow crosses are never made.
                zone.links[link] = zone.get_iface()->create_link(std::to_string(link), capacities[link])->seal();
        }
    }
}

/// Through mailboxes, and not detached: both other ways scan all live flows whenever one ends.
void sendAndWait(std::vector<ListedFlow>& flows, std::size_t first, std::size_t last)
{
    auto* box = s4u::Mailbox::by_name(std::to_string(first));
    std::vector<s4u::CommPtr> gets;
    std::vector<s4u::CommPtr> puts;
    int token = 0;
    int* received = nullptr;
    for (std::size_t flow = first; flow < last; ++flow) {
        gets.push_back(box->get_async(&received));
        puts.push_back(box->put_async(&token, static_cast<std::uint64_t>(flows[flow].bytes)));
    }
    for (std::size_t flow = first; flow < last; ++flow)
        flows[flow].endS = gets[flow - first]->wait()->get_finish_time();
    for (const s4u::CommPtr& put : puts)
        put->wait();
}

} // namespace

int main(int argc, char** argv)
{
    if (argc != 2)
        return 2;
    // The lazy solver recurses once for each link of a connected component.
    rlimit stack{};
    getrlimit(RLIMIT_STACK, &stack);
    stack.rlim_cur = std::min<rlim_t>(stack.rlim_max, rlim_t{1} << 30U);
    setrlimit(RLIMIT_STACK, &stack);

    std::vector<std::string> words{argv[0],
                                   "--log=root.thres:warning",
                                   "--cfg=network/model:CM02",
                                   "--cfg=network/crosstraffic:0",
                                   "--cfg=network/TCP-gamma:0",
                                   "--cfg=network/latency-factor:1",
                                   "--cfg=network/bandwidth-factor:1",
                                   "--cfg=network/weight-S:0",
                                   "--cfg=maxmin/precision:1e-9",
                                   "--cfg=surf/precision:1e-12",
                                   "--cfg=contexts/stack-size:64",
                                   "--cfg=contexts/guard-size:0"};
    std::vector<char*> arguments(words.size() + 1);
    std::transform(words.begin(), words.end(), arguments.begin(), [](std::string& word) { return word.data(); });
    int count = static_cast<int>(words.size());
    s4u::Engine engine(&count, arguments.data());
    auto* zone = new GivenPaths;
    readProblem(argv[1], *zone);

    constexpr std::size_t flowsPerActor = 32;
    std::vector<s4u::Host*> hosts;
    for (std::size_t first = 0; first < zone->flows.size(); first += flowsPerActor) {
        hosts.push_back(zone->get_iface()->create_host("h" + std::to_string(first), 1.0)->seal());
        zone->nextFlowOfHost.push_back(first);
    }
    zone->get_iface()->seal();
    for (std::size_t host = 0; host < hosts.size(); ++host)
        s4u::Actor::create("a", hosts[host], [=] {
            sendAndWait(zone->flows, host * flowsPerActor, std::min(zone->flows.size(), (host + 1) * flowsPerActor));
        });
    const std::clock_t start = std::clock();
    engine.run();
    std::printf("%.4f\n", 1.0 * (std::clock() - start) / CLOCKS_PER_SEC);
    for (const ListedFlow& flow : zone->flows)
        std::printf("%.15g\n", flow.endS);
    std::fflush(stdout);
    std::_Exit(0); // Tearing down is not charged to SimGrid.
}
