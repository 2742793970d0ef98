#include "model/exchange/price_list.h"

#include "model/base/error.h"
#include "model/base/quantity.h"
#include "model/exchange/column_table.h"

namespace fabricscape {
namespace {

/// What a name on the bill stands for.
struct PricedThing {
    Part* part = nullptr;
    std::string kind; ///< Its key among the part's numbers.
    std::function<void(double)> setPrice;
};

/// By lower-case name on the bill.
std::map<std::string, PricedThing> pricedThingsOf(Catalog& parts)
{
    std::map<std::string, PricedThing> things;
    const auto add = [&](Part& part, const std::string& suffix, const std::string& kind, const char* key, auto& price) {
        const auto setPrice = [&part, key, &price](double usd) {
            price = usd;
            part.grades[key] = nameOf(Grade::UsersOwn);
        };
        for (const std::string& name : {part.id + (suffix.empty() ? "" : "-" + suffix),
                                        part.name + (suffix.empty() ? "" : ", " + spoken(suffix))})
            things.try_emplace(lowercase(name), PricedThing{&part, kind, setPrice});
    };
    const auto addAll = [&](auto& list) {
        for (auto& part : list) {
            add(part, "", "part", "cost_usd", part.costUsd);
            if constexpr (requires { part.costPerMeterUsd; })
                add(part, "meters", "meters", "cost_per_meter_usd", part.costPerMeterUsd);
            if constexpr (requires { part.lineCardCostUsd; })
                add(part, "line-card", "line-card", "line_card_cost_usd", part.lineCardCostUsd);
        }
    };
    addAll(parts.systems);
    for (SystemPart& system : parts.systems)
        if (system.inside.gpus > 0)
            for (const char* suffix : {"scale-up-chip", "added-scale-up-chip"})
                add(system, suffix, "scale-up-chip", "chip_cost_usd", system.inside.chipCostUsd);
    addAll(parts.switches);
    addAll(parts.media);
    addAll(parts.cords);
    return things;
}

class PriceListReader {
public:
    PriceListReader(Catalog& parts, std::string_view content)
        : m_table(content,
                  namesInOrder("part|part_id|item",
                               "unit_cost_usd|unit_cost_(usd)|each,_usd|unit_cost|unit_price_usd|unit_price_(usd)|"
                               "unit_price|price_usd|price_(usd)|price",
                               "?part_number|part_no|part_no.|part_#|p/n|pn|sku|mpn", "?length_m|length_(m)"),
                  100'000),
          m_things(pricedThingsOf(parts))
    {
    }

    PriceListResult read()
    {
        for (const ColumnTable::Record& record : m_table.records())
            within(fmt::format("row {}", record.row),
                   [&] { readRow(record.cells[0], record.cells[1], record.cells[2], record.cells[3]); });
        return std::move(m_result);
    }

private:
    void readRow(const std::string& typedName, const std::string& price, const std::string& number,
                 const std::string& length)
    {
        const std::string name = lowercase(typedName);
        const bool isSpare =
            name.ends_with("-spare") || name.ends_with("-spare-meters"); // A spare costs what its part does.
        if ((price.empty() && number.empty()) || isSpare)
            return;
        if (name.empty())
            refuse("there is a {}, but no part", price.empty() ? "part number" : "price");
        const double lengthM = length.empty() ? 0 : m_table.number(length);
        const std::optional<double> usd =
            price.empty() || lengthM > 0 ? std::nullopt : std::optional(priceIn(name, typedName, price));
        const auto thing = m_things.find(name);
        if (thing == m_things.end()) {
            requireDecoded(typedName);
            m_result.unknownParts.push_back(typedName);
            return;
        }
        if (usd)
            thing->second.setPrice(*usd);
        m_result.applied += usd ? 1 : 0;
        m_result.pricesOfLengths += !price.empty() && !usd ? 1 : 0;
        if (number.empty())
            return;
        requireDecoded(number);
        const std::string key = lengthM > 0 ? fmt::to_string(lengthM) : thing->second.kind;
        if (m_numbers.try_emplace({thing->second.part, key}, number).first->second != number)
            refuse("{} has another part number in an earlier row", inQuotes(typedName));
        thing->second.part->partNumbers[key] = number;
        m_result.partNumbers = m_numbers.size();
    }

    double priceIn(const std::string& name, const std::string& typedName, const std::string& cell)
    {
        const double usd = m_table.number(cell);
        if (usd < 0 || usd > 1e10)
            refuse("expected a price from $0 to $10B, not {}", inQuotes(cell));
        if (m_prices.try_emplace(name, usd).first->second != usd)
            refuse("{} has another price in an earlier row", inQuotes(typedName));
        return usd;
    }

    ColumnTable m_table;
    std::map<std::string, PricedThing> m_things;
    std::map<std::string, double> m_prices;
    std::map<std::pair<const Part*, std::string>, std::string> m_numbers;
    PriceListResult m_result;
};

} // namespace

PriceListResult applyPriceList(Catalog& parts, std::string_view csv)
{
    return PriceListReader(parts, csv).read();
}

} // namespace fabricscape
