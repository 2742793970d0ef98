#include "model/importing/readers/sheet_habits.h"

#include "model/base/quantity.h"
#include "model/importing/readers/header_meaning.h"

#include <charconv>
#include <map>
#include <unordered_map>

namespace fabricscape {
namespace {

constexpr std::string_view decimalDigits = "0123456789";

template <class Visit>
void forEachCellOf(const Sheet& sheet, const CableColumns& columns, ColumnRole role, Visit visit)
{
    if (const std::optional<std::size_t> column = columns.find(role))
        for (std::size_t row = columns.firstRow; row < sheet.rowCount(); ++row)
            visit(sheet.cell(row, *column));
}

bool listsPortRanges(const Sheet& sheet, const CableColumns& columns)
{
    bool hasRange = false;
    bool hasName = false;
    for (const ColumnRole role : {ColumnRole::FromPort, ColumnRole::ToPort})
        forEachCellOf(sheet, columns, role, [&](std::string_view port) {
            if (const std::optional<PortRange> range = portRangeIn(port))
                (range->count() > 1 ? hasRange : hasName) = true;
        });
    return hasRange && !hasName;
}

/// Calls `visit(device, port, rack)` for each end that names its rack.
template <class Visit>
void forEachEndInARack(const Sheet& sheet, const CableColumns& columns, Visit visit)
{
    for (const std::size_t side : {0, 1}) {
        const auto columnOf = [&](ColumnRole role) {
            return columns.find(roleAtSide(role, side)).value_or(limits::sheetColumns);
        };
        const std::size_t device = columnOf(ColumnRole::From);
        const std::size_t port = columnOf(ColumnRole::FromPort);
        const std::size_t rack = columnOf(ColumnRole::FromRack);
        for (std::size_t row = columns.firstRow; row < sheet.rowCount() && rack < limits::sheetColumns; ++row)
            if (!sheet.cell(row, rack).empty() && !sheet.cell(row, device).empty())
                visit(sheet.cell(row, device), sheet.cell(row, port), sheet.cell(row, rack));
    }
}

/// A name that appears in two racks may just be a typo. It means two devices if the same port is in use in both.
std::unordered_set<std::string_view> findNamesWithinRacks(const Sheet& sheet, const CableColumns& columns)
{
    std::unordered_map<std::string_view, std::string_view> firstRacks;
    std::unordered_set<std::string_view> inSeveralRacks;
    forEachEndInARack(sheet, columns, [&](std::string_view device, std::string_view, std::string_view rack) {
        if (!sameLetters(firstRacks.try_emplace(device, rack).first->second, rack))
            inSeveralRacks.insert(device);
    });
    if (inSeveralRacks.empty())
        return {};
    std::map<std::pair<std::string_view, std::string_view>, std::string_view> racksOfPorts;
    std::unordered_set<std::string_view> names;
    forEachEndInARack(sheet, columns, [&](std::string_view device, std::string_view port, std::string_view rack) {
        if (inSeveralRacks.contains(device) &&
            !sameLetters(racksOfPorts.try_emplace({device, port}, rack).first->second, rack))
            names.insert(device);
    });
    return names;
}

std::optional<double> unitOfLargeSpeeds(const Sheet& sheet, const CableColumns& columns)
{
    constexpr double fastestGbps = 6400;
    double largest = 0;
    forEachCellOf(sheet, columns, ColumnRole::Speed, [&](std::string_view text) {
        if (text.size() > 4 && text.size() < 20 && text.find_first_not_of(decimalDigits) == std::string_view::npos)
            largest = std::max(largest, parseNumber(text));
    });
    for (const double unit : {1e-3, 1e-6, 1e-9})
        if (largest > fastestGbps && largest * unit <= fastestGbps)
            return unit;
    return std::nullopt;
}

std::optional<int> portNumberIn(std::string_view digits)
{
    constexpr std::size_t mostDigits = 3;
    int number = 0;
    if (digits.empty() || digits.size() > mostDigits ||
        digits.find_first_not_of(decimalDigits) != std::string_view::npos)
        return std::nullopt;
    std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return number;
}

} // namespace

std::optional<PortRange> portRangeIn(std::string_view port)
{
    const std::size_t dash = port.rfind('-');
    if (dash == std::string_view::npos)
        return std::nullopt;
    const std::string_view start = trimmed(port.substr(0, dash));
    const std::string_view prefix = start.substr(0, start.find_last_not_of(decimalDigits) + 1);
    std::string_view end = trimmed(port.substr(dash + 1));
    end.remove_prefix(end.starts_with(prefix) ? prefix.size() : 0);
    const std::optional<int> first = portNumberIn(start.substr(prefix.size()));
    const std::optional<int> last = portNumberIn(end);
    return first && last ? std::optional(PortRange{prefix, *first, *last}) : std::nullopt;
}

SheetHabits habitsOf(const Sheet& sheet, const CableColumns& columns)
{
    return {listsPortRanges(sheet, columns), findNamesWithinRacks(sheet, columns), unitOfLargeSpeeds(sheet, columns)};
}

} // namespace fabricscape
