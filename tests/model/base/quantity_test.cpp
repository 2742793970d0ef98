#include "model/base/quantity.h"
#include "tests/model/fixtures.h"

namespace fabricscape {

TEST(Quantity, ReadsNumbersAsPeopleTypeThem)
{
    for (const char* text : {"16384", "16,384", " 16 384 ", "16_384", "1.6384e4", "+16384", "16\u00a0384"})
        EXPECT_EQ(parseCount(text, 1, 100000), 16384) << text;
    EXPECT_EQ(parseNumber("1,5"), 1.5);
    EXPECT_EQ(parseNumber("0,125"), 0.125);
    EXPECT_EQ(parseNumber("1,234.5"), 1234.5);
    EXPECT_EQ(parseNumber("1.234,5"), 1234.5);
    EXPECT_EQ(parseNumber("1.048.576"), 1048576);
}

TEST(Quantity, RefusesWhatIsNotANumber)
{
    for (const char* text : {"", "many", "1,2,3", "nan", "inf", "1e999", "12 GPUs"})
        EXPECT_THAT(refusalOf([&] { parseNumber(text); }), HasSubstr("expected a number")) << text;
    EXPECT_THAT(refusalOf([] { parseCount("16.000", 1, 100000); }), HasSubstr("could be a fraction or thousands"));
    EXPECT_THAT(refusalOf([] { parseCount("2.5", 1, 9); }), HasSubstr("whole number from 1 to 9"));
}

TEST(Quantity, SizesAreDecimalOrBinary)
{
    EXPECT_EQ(parseBytes("1GB"), 1e9);
    EXPECT_EQ(parseBytes("1e9"), 1e9);
    EXPECT_EQ(parseBytes("512 MiB"), 536870912);
    EXPECT_EQ(parseBytes("1,5 gb"), 1.5e9);
    EXPECT_EQ(parseBytes("8G"), 8589934592);
    for (const char* text : {"GB", "1 parsec", "0", "-1GB", "1Gbit"})
        EXPECT_THAT(refusalOf([&] { parseBytes(text); }), HasSubstr("expected a size")) << text;
}

TEST(Quantity, RatiosReadEitherWayRound)
{
    for (const char* text : {"7", "7:1", "1:7", " 14 : 2"})
        EXPECT_EQ(parseRatio(text), 7) << text;
    EXPECT_THAT(refusalOf([] { parseRatio("0:1"); }), HasSubstr("ratio"));
}

TEST(Quantity, FiguresAreShort)
{
    EXPECT_EQ(formatMoney(1.2e9), "$1.2B");
    EXPECT_EQ(formatMoney(999.7e6), "$1B");
    EXPECT_EQ(formatPower(148.2e6), "148 MW");
    EXPECT_EQ(formatCount(1048576), "1,048,576");
    EXPECT_EQ(formatSeconds(0.019844), "19.8 ms");
    EXPECT_EQ(formatPercent(0.078), "7.8%");
}

} // namespace fabricscape
