#include "tests/model/fixtures.h"

namespace fabricscape {

TEST(Catalog, EveryPriceIsAnEstimateAndEveryPartHasASource)
{
    for (const Part* part : catalog().allParts()) {
        EXPECT_TRUE(!part->costUsd || part->gradeOf("cost_usd") == Grade::Estimate) << part->id;
        EXPECT_FALSE(part->source.empty()) << part->id;
    }
    EXPECT_EQ(catalog().system("dgx-h100").gradeOf("adapters_per_cage"), Grade::Published);
    EXPECT_EQ(catalog().system("DGX-H100").gradeOf("power_w"), Grade::SecondHand);
}

TEST(Catalog, PortsFollowTheLinkSpeed)
{
    EXPECT_EQ(catalog().switchPart("qm9700").portsAt(400), 64);
    EXPECT_EQ(catalog().switchPart("qm9700").portsAt(800), 0);
    EXPECT_EQ(catalog().switchPart("sn5600").portsAt(800), 64);
    EXPECT_EQ(catalog().switchPart("sn5600").portsAt(400), 128);
    EXPECT_EQ(catalog().switchPart("tomahawk5").portsAt(100), 512);
    EXPECT_EQ(catalog().switchPart("q3400").portsAt(800), 144);
}

TEST(Catalog, AnUnknownPartListsTheKnown)
{
    EXPECT_THAT(refusalOf([] { catalog().system("h100"); }), HasSubstr("dgx-h100"));
}

} // namespace fabricscape
