#include "model/story/money_story.h"

#include "model/base/quantity.h"
#include "model/fabric/names.h"
#include "model/report/bill_words.h"

namespace fabricscape {

std::string MoneyStory::format(double amount) const
{
    return isPower ? formatPower(amount) : formatMoney(amount);
}

MoneyStory tellMoney(const Cluster& cluster)
{
    using enum MoneyPartKind;
    const Bill& bill = cluster.bill;
    const double years = cluster.design().assumptions.years;
    MoneyStory story{.isPower = bill.pricesAreHidden};
    const auto amountOf = [&](const Totals& totals) { return story.isPower ? totals.powerW : totals.costUsd; };
    const auto ofCategory = [&](Category category) { return amountOf(bill.byCategory[indexOf(category)]); };
    const std::string gpus = withChipWords(cluster.fabric, "GPUs");
    story.parts = {{Gpus, capitalized(gpus) + " and their servers", ofCategory(Category::Servers)},
                   {Network, "Network", amountOf(bill.networkTotals())}};
    if (story.isPower) {
        story.parts.push_back({Buildings, "Cooling and losses", bill.facilityPowerW - bill.totals.powerW});
        story.totalIs = "of power at full load, with cooling";
    } else {
        story.parts.push_back({Buildings, "Buildings", bill.buildingCostUsd});
        story.parts.push_back({Energy, "Energy for " + counted(years, "year"), bill.energyUsdPerYear * years});
        story.totalIs = "to build it and run it for " + counted(years, "year");
        if (bill.gpus > 0 && ofCategory(Category::Servers) == 0)
            story.totalIs = fmt::format("without the {}, which have no public price", gpus);
    }
    story.network = {{Switches, "Switches", ofCategory(Category::Switches)},
                     {Optics, "Optics (laser modules)", ofCategory(Category::Optics)},
                     {Fiber, "Fiber", ofCategory(Category::Fiber)},
                     {Copper, "Copper cables", ofCategory(Category::Copper)}};
    for (std::vector<MoneyPart>* parts : {&story.parts, &story.network})
        std::erase_if(*parts, [](const MoneyPart& part) { return part.amount <= 0; });
    for (const MoneyPart& part : story.parts)
        story.total += part.amount;
    story.leftOut = "These are estimates. They " + leftOutOfTotals(bill, true);
    return story;
}

} // namespace fabricscape
