#include "model/bill/order.h"

#include "model/bill/ledger.h"

#include <boost/algorithm/string/replace.hpp>

namespace fabricscape {

namespace {

std::string withLength(std::string number, const std::string& length)
{
    constexpr int mostDigits = 6;
    boost::replace_all(number, "{length}", length);
    for (int digits = 1; digits <= mostDigits && number.find("{length:") != std::string::npos; ++digits)
        boost::replace_all(number, fmt::format("{{length:{}}}", digits), fmt::format("{:0>{}}", length, digits));
    return number;
}

/// `meters` is the line for the same part's length; it is null for a part without one.
std::string_view sourceOfPrice(const BillLine& line, const BillLine* meters)
{
    const bool isOwn = line.costGrade == Grade::UsersOwn;
    if (meters && meters->unitCostUsd > 0.0 && (meters->costGrade == Grade::UsersOwn) != isOwn)
        return isOwn ? "price list, plus an estimate per meter" : "estimate, plus the price list's per meter";
    return isOwn ? "price list" : "estimate";
}

} // namespace

std::string partNumberOf(const Part& part, std::string_view kind, double lengthM)
{
    if (part.partNumbers.empty())
        return {};
    const std::string length = fmt::to_string(lengthM);
    for (const std::string& key : {length, std::string(kind)})
        if (const auto found = part.partNumbers.find(key); found != part.partNumbers.end())
            return withLength(found->second, length);
    return {};
}

std::vector<OrderLine> orderOf(const Cluster& cluster, OrderSplit split)
{
    const IdVector<BillLineId, BillLine> lines = possibleLinesOf(cluster.design());
    std::map<std::tuple<int, HallId, bool, Category, BillLineId, int, BillLineId>, double> counts;
    for (const auto& [purchase, count] : cluster.bill.purchases)
        counts[{split.byPhase ? purchase.account.buildPhase : 0, split.byHall ? purchase.account.hall : HallId(),
                lines[purchase.line].isSpare, lines[purchase.line].category, purchase.line, purchase.lengthMm,
                purchase.fits}] += count;

    std::vector<OrderLine> order;
    order.reserve(counts.size());
    for (const auto& [key, count] : counts) {
        const auto& [buildPhase, hall, isSpare, category, id, lengthMm, fits] = key;
        const BillLine& line = lines[id];
        const double lengthM = lengthMm / 1000.0;
        std::optional<double> unitCostUsd = line.unitCostUsd;
        if (const double lengthUsd = lengthM > 0 ? lengthM * lines[id + 1].unitCostUsd.value_or(0) : 0; lengthUsd > 0)
            unitCostUsd = unitCostUsd.value_or(0) + lengthUsd;
        order.push_back(
            {.part = line.part,
             .name = line.name,
             .catalogPart = line.catalogPart,
             .partNumber = partNumberOf(
                 *cluster.design().parts.findPart(line.catalogPart),
                 roleOf(id) == LineRole::Extras ? line.part.substr(line.catalogPart.size() + 1) : "part", lengthM),
             .category = category,
             .isSpare = isSpare,
             .lengthM = lengthM,
             .fits = fits.valid() ? lines[fits].name : "",
             .hall = hall,
             .buildPhase = buildPhase,
             .count = count,
             .unitCostUsd = cluster.bill.pricesAreHidden ? std::nullopt : unitCostUsd,
             .priceFrom = sourceOfPrice(line, lengthM > 0 ? &lines[id + 1] : nullptr)});
    }
    return order;
}

} // namespace fabricscape
