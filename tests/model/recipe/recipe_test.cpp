#include "model/recipe/rack_fit.h"
#include "tests/model/fixtures.h"

namespace fabricscape {
namespace {

using Counts = std::vector<std::int64_t>;

Counts switchesOf(const Recipe& recipe)
{
    const Cluster cluster = clusterOf(recipe);
    EXPECT_THAT(messagesOf(cluster), IsEmpty());
    return cluster.bill.network(Network::Compute).switchesByTier;
}

std::string refusalOfRecipe(const Recipe& recipe)
{
    return refusalOf([&] { buildDesign(recipe, catalog()); });
}

} // namespace

// NVIDIA's DGX SuperPOD reference architectures, compute fabric.
TEST(Recipe, ReproducesTheSuperPodTables)
{
    const std::map<int, Counts> published{{256, {8, 4}},    {768, {24, 16}},        {1024, {32, 16}},
                                          {2048, {64, 32}}, {4096, {128, 128, 64}}, {16384, {512, 512, 256}}};
    for (const char* system : {"dgx-h100", "dgx-b200"}) {
        for (const auto& [gpus, switches] : published) {
            const Cluster cluster = clusterOf({.gpus = gpus, .system = system});
            EXPECT_EQ(cluster.bill.network(Network::Compute).switchesByTier, switches) << system << " " << gpus;
            EXPECT_EQ(cluster.bill.network(Network::Compute).linksByTier, Counts(switches.size(), gpus));
            EXPECT_THAT(messagesOf(cluster), IsEmpty());
        }
    }
    EXPECT_THAT(switchesOf({.gpus = 576, .system = "dgx-b300", .leafSwitch = "q3400"}), ElementsAre(8, 4));
    EXPECT_THAT(switchesOf({.gpus = 2304, .system = "dgx-b300", .leafSwitch = "q3400"}), ElementsAre(32, 18));
    EXPECT_THAT(switchesOf({.gpus = 1024, .system = "dgx-b300", .leafSwitch = "sn5600", .planes = 2}),
                ElementsAre(32, 16));
}

TEST(Recipe, OversubscriptionThinsTheTopTier)
{
    EXPECT_THAT(switchesOf({.oversubscription = 2}), ElementsAre(32, 8));
    EXPECT_THAT(switchesOf({.oversubscription = 4}), ElementsAre(32, 4));
    // 32 ÷ 7 rounds to 5 uplinks a spine, so the ratio that results is 6.4.
    const NetworkBill network = clusterOf({.gpus = 4096, .oversubscription = 7}).bill.network(Network::Compute);
    EXPECT_THAT(network.linksByTier, ElementsAre(4096, 4096, 128 * 5));
    EXPECT_DOUBLE_EQ(network.oversubscriptionByTier[1], 6.4);
}

// The DeepSeek-V3 hardware paper, table 3: 96, 768 and 5,120 switches of 64 ports.
TEST(Recipe, ReproducesTheLargestFabricsOf64Ports)
{
    EXPECT_THAT(switchesOf({.gpus = 2048}), ElementsAre(64, 32));
    EXPECT_THAT(switchesOf({.gpus = 16384, .topology = Topology::RailOnly}), ElementsAre(512, 256));
    EXPECT_THAT(switchesOf({.gpus = 65536}), ElementsAre(2048, 2048, 1024));
}

// k²/2 and k³/4.
TEST(Recipe, SaysWhereTheTiersEnd)
{
    const auto beyond = [](const char* system, const char* part, int tiers) {
        return refusalOfRecipe({.gpus = 1'000'000, .system = system, .leafSwitch = part, .tiers = tiers});
    };
    EXPECT_THAT(beyond("dgx-h100", "qm9700", 2), HasSubstr("end at 2,048 GPUs"));
    EXPECT_THAT(beyond("dgx-h100", "sn5600", 2), HasSubstr("end at 8,192 GPUs"));
    EXPECT_THAT(beyond("dgx-h100", "sn5600", 3), HasSubstr("end at 524,288 GPUs"));
    EXPECT_THAT(beyond("dgx-b300", "q3400", 2), HasSubstr("end at 10,368 GPUs"));
    EXPECT_THAT(beyond("dgx-b300", "q3400", 3), HasSubstr("end at 746,496 GPUs"));
    EXPECT_THAT(refusalOfRecipe({.gpus = 100000, .tiers = 3}),
                testing::AllOf(HasSubstr("end at 65,536 GPUs"), HasSubstr("4 tiers"), HasSubstr("sn5600")));
}

TEST(Recipe, TiersAppearAsServersAreAdded)
{
    EXPECT_THAT(switchesOf({.gpus = 64}), ElementsAre(1));
    EXPECT_THAT(switchesOf({.gpus = 65}), ElementsAre(8, 4));
    // A ninth unit has all its leaves, and a third pod all its spines; 3 pods × 32 uplinks need 2 cores a stripe.
    EXPECT_THAT(switchesOf({.gpus = 2056}), ElementsAre(72, 96, 64));
}

// Meta's Llama 3 cluster: 2 servers a rack, 192 racks a pod, 8 pods at 7:1.
TEST(Recipe, BuildsATopOfRackFabricWithChassis)
{
    const Cluster cluster = clusterOf({.gpus = 24576,
                                       .system = "hgx-h100",
                                       .leafSwitch = "minipack2",
                                       .spineSwitch = "arista-7800r3",
                                       .coreSwitch = "arista-7800r3",
                                       .topology = Topology::TopOfRack,
                                       .oversubscription = 7,
                                       .podGpus = 3072,
                                       .leafDownlinks = 16});
    EXPECT_THAT(cluster.bill.network(Network::Compute).switchesByTier, ElementsAre(1536, 128, 16));
    EXPECT_THAT(cluster.bill.network(Network::Compute).linksByTier, ElementsAre(24576, 24576, 128 * 27));
    EXPECT_EQ(cluster.bill.racks, 1536 + 128 + 16);
    EXPECT_THAT(messagesOf(cluster), IsEmpty());
}

TEST(Recipe, RacksFillByWhateverEndsFirst)
{
    EXPECT_EQ(serversThatFit(catalog().system("dgx-a100"), emptyRack(40000), catalog()), 6);
    EXPECT_EQ(serversThatFit(catalog().system("dgx-b200"), emptyRack(500000), catalog()), 4);
    // 64 servers of 6.5 kW in racks of 40 kW make 11 racks.
    const Cluster cluster = clusterOf({.gpus = 512, .system = "dgx-a100", .leafSwitch = "sn5600", .rackPowerW = 40000});
    EXPECT_EQ(std::ranges::count_if(cluster.fabric.racks, [](const Rack& rack) { return rack.bounds.widthM == 0.6; }),
              11);
    EXPECT_THAT(refusalOfRecipe({.rackPowerW = 5000}), HasSubstr("power limit"));
}

TEST(Recipe, RefusesPartsThatDoNotGoTogether)
{
    EXPECT_THAT(refusalOfRecipe({.system = "dgx-b300", .leafSwitch = "qm9700"}), HasSubstr("400G at most"));
    EXPECT_THAT(refusalOfRecipe({.spineSwitch = "sn5600"}), HasSubstr("one protocol"));
    EXPECT_THAT(refusalOfRecipe({.leafDownlinks = 48}), HasSubstr("needs 48 uplinks"));
}

} // namespace fabricscape
