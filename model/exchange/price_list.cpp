#include "model/exchange/price_list.h"

#include "model/base/error.h"
#include "model/base/quantity.h"
#include "model/exchange/column_table.h"

namespace fabricscape {
namespace {

/// By lower-case name on the bill, the way to set each price.
std::map<std::string, std::function<void(double)>> priceSetters(Catalog& parts)
{
    std::map<std::string, std::function<void(double)>> setters;
    const auto add = [&](Part& part, std::string_view suffix, const char* key, auto& price) {
        for (const std::string& name :
             {part.id + std::string(suffix), part.name + (suffix.empty() ? "" : ", " + spoken(suffix.substr(1)))})
            setters.try_emplace(lowercase(name), [&part, key, &price](double usd) {
                price = usd;
                part.grades[key] = nameOf(Grade::UsersOwn);
            });
    };
    const auto addAll = [&](auto& list) {
        for (auto& part : list) {
            add(part, "", "cost_usd", part.costUsd);
            if constexpr (requires { part.costPerMeterUsd; })
                add(part, "-meters", "cost_per_meter_usd", part.costPerMeterUsd);
            if constexpr (requires { part.lineCardCostUsd; })
                add(part, "-line-card", "line_card_cost_usd", part.lineCardCostUsd);
        }
    };
    addAll(parts.systems);
    for (SystemPart& system : parts.systems)
        if (system.inside.gpus > 0)
            for (const char* suffix : {"-scale-up-chip", "-added-scale-up-chip"})
                add(system, suffix, "chip_cost_usd", system.inside.chipCostUsd);
    addAll(parts.switches);
    addAll(parts.media);
    addAll(parts.cords);
    return setters;
}

} // namespace

PriceListResult applyPriceList(Catalog& parts, std::string_view csv)
{
    const ColumnTable table(csv,
                            namesInOrder("part|part_id|item",
                                         "unit_cost_usd|unit_cost_(usd)|each,_usd|unit_cost|unit_price_usd|unit_price_"
                                         "(usd)|unit_price|price_usd|price_(usd)|price"),
                            100'000);
    const auto setters = priceSetters(parts);
    std::map<std::string, double> seen;
    PriceListResult result;
    for (const ColumnTable::Record& record : table.records()) {
        const std::string name = lowercase(record.cells[0]);
        if (record.cells[1].empty() || name.ends_with("-spare")) // A spare costs what its part does.
            continue;
        if (name.empty())
            refuse("row {}: there is a price, but no part", record.row);
        const double usd = within(fmt::format("row {}", record.row), [&] { return table.number(record.cells[1]); });
        if (usd < 0 || usd > 1e10)
            refuse("row {}: expected a price from $0 to $10B, not {}", record.row, inQuotes(record.cells[1]));
        if (seen.try_emplace(name, usd).first->second != usd)
            refuse("row {}: {} has another price in an earlier row", record.row, inQuotes(record.cells[0]));
        if (const auto setter = setters.find(name); setter != setters.end()) {
            setter->second(usd);
            ++result.applied;
        } else {
            within(fmt::format("row {}", record.row), [&] { requireDecoded(record.cells[0]); });
            result.unknownParts.push_back(record.cells[0]);
        }
    }
    return result;
}

} // namespace fabricscape
