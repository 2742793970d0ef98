#include "model/exchange/price_list.h"
#include "tests/model/fixtures.h"

namespace fabricscape {

TEST(PriceList, ReadsTheSameHoweverItWasSaved)
{
    for (const char* csv : {"part,unit_cost_usd\nqm9700,1200.5\n",
                            "Our prices\r\n\r\n Unit Cost USD ;PART;note\r\n;;\r\n1200,5;QM9700;x\r\n",
                            "part\tunit_cost_usd\n\"qm9700\"\t$1,200.50",
                            "part,unit_cost_usd\nQuantum-2 QM9700,\"1,200.5 USD\"\nsn5600,\n"}) {
        Catalog parts = catalog();
        EXPECT_EQ(applyPriceList(parts, csv).applied, 1) << csv;
        EXPECT_EQ(parts.switchPart("qm9700").costUsd, 1200.5) << csv;
        EXPECT_EQ(parts.switchPart("qm9700").gradeOf("cost_usd"), Grade::UsersOwn);
    }
}

TEST(PriceList, NamesWhatItCannotRead)
{
    Catalog parts = catalog();
    const auto refusal = [&](const char* csv) { return refusalOf([&] { applyPriceList(parts, csv); }); };
    EXPECT_THAT(refusal("name,price\na,1"), HasSubstr("columns part and unit_cost_usd"));
    EXPECT_THAT(refusal("part,unit_cost_usd\r\n\r\nqm9700,cheap"), HasSubstr("row 3: expected a number"));
    EXPECT_THAT(refusal("part;unit_cost_usd\nqm9700;1.200"), HasSubstr("thousands or a fraction"));
    EXPECT_THAT(refusal("part,unit_cost_usd\nqm9700,$1,200"), HasSubstr("more cells than the header"));
    EXPECT_THAT(refusal("part,unit_cost_usd\nqm9700,1\nqm9700,2"), HasSubstr("another price"));
    EXPECT_THAT(applyPriceList(parts, "part,unit_cost_usd\nabacus,1").unknownParts, ElementsAre("abacus"));
}

} // namespace fabricscape
