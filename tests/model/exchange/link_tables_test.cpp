#include "model/exchange/link_tables.h"
#include "tests/model/fixtures.h"

namespace fabricscape {

TEST(LinkTables, ARowALinkWithItsLengths)
{
    std::string csv;
    writeLinks(
        Sketch().row(1, "dgx-h100", Role::Server, 1, {0, 0}).row(1, "qm9700", Role::Leaf, 1, {3, 0}).layer({}).build(),
        [&](std::string_view piece) { csv += piece; });
    EXPECT_THAT(
        csv, testing::StartsWith(
                 "link,network,tier,gpu,a_device,a_port,a_rack,b_device,b_port,b_rack,gbps,medium,route_m,length_m"));
    EXPECT_THAT(csv, HasSubstr("\nR1-server1:3,compute,0,2,R1-server1,3,R1,R2-leaf1,3,R2,400,multimode,9,10,8"));
    EXPECT_EQ(std::ranges::count(csv, '\n'), 9);
}

TEST(LinkTables, TextStaysTextInASpreadsheet)
{
    std::string csv;
    CsvWriter writer([&](std::string_view piece) { csv += piece; }, "a,b,c,d");
    writer.row("=1+1", "a\"b", "x,y", -2);
    writer.finish();
    EXPECT_EQ(csv, "a,b,c,d\n\"'=1+1\",\"a\"\"b\",\"x,y\",-2\n");
}

} // namespace fabricscape
