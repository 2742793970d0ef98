#include "app/cli/output.h"

#include "model/base/quantity.h"
#include "model/report/verdict.h"

#include "model/analysis/incident.h"
#include <future>

namespace fabricscape {

void printJson(const Json& json)
{
    fmt::print("{}\n", json.dump(2, ' ', false, Json::error_handler_t::replace));
}

void printLine(std::string_view text)
{
    std::string line(text);
    std::ranges::replace_if(
        line, [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
    fmt::print("{}\n", line);
}

void printTable(const Table& rows, std::string_view alignment)
{
    std::vector<std::size_t> widths(alignment.size());
    for (const auto& row : rows)
        for (std::size_t column = 0; column < row.size(); ++column)
            widths[column] = std::max<std::size_t>(
                widths[column],
                std::ranges::count_if(row[column], [](unsigned char c) { return (c & 0xC0U) != 0x80U; }));
    for (const auto& row : rows) {
        std::string line;
        for (std::size_t column = 0; column < row.size(); ++column)
            line += alignment[column] == 'r' ? fmt::format("{:>{}}  ", row[column], widths[column])
                                             : fmt::format("{:<{}}  ", row[column], widths[column]);
        printLine(line.substr(0, line.find_last_not_of(' ') + 1));
    }
}

Json jsonNumber(double value)
{
    return value == std::floor(value) && std::abs(value) < 9e15 ? Json(static_cast<std::int64_t>(value)) : Json(value);
}

void printWritten(const std::string& path, bool asJson)
{
    asJson ? printJson({{"file", path}}) : printLine("Wrote " + path + ".");
}

void printReport(const ReportTable& table)
{
    printLine();
    printLine("== " + table.title);
    printTable(table.rows, table.alignment);
    if (!table.note.empty())
        printLine(table.note);
}

Json jsonOfVerdict(const Snapshot& snapshot)
{
    const Impact& impact = *snapshot.impact;
    return {{"status", nameOf(impact.status)},
            {"summary", describeVerdict(snapshot)},
            {"slowdown", impact.slowdown},
            {"lost_usd_per_day", orNull(impact.usdPerDay)},
            {"incident_usd", orNull(incidentUsdOf(snapshot))},
            {"straggler_gpu", impact.straggler.valid() ? Json(impact.straggler.index()) : Json()}};
}

Json jsonOf(const std::vector<Finding>& findings)
{
    Json list = Json::array();
    for (const Finding& each : findings)
        list.push_back({{"kind", nameOf(each.kind)},
                        {"where", each.where},
                        {"what", each.what},
                        {"planned", each.planned},
                        {"found", each.found}});
    return list;
}

void printFindings(const std::vector<Finding>& findings)
{
    printLine(describeFindings(findings));
    Table table;
    for (const Finding& each : findings)
        table.push_back({std::string(nameOf(each.kind)), each.planned.empty() ? each.where : each.planned,
                         each.kind == FindingKind::Missing ? "" : each.what});
    printTable(table, "lll");
}

void withProgress(std::string_view what, const std::function<void()>& work)
{
    Progress progress;
    std::future<void> done = std::async(std::launch::async, [&] {
        const Progress::Scope scope(&progress);
        work();
    });
    for (int shown = 0; done.wait_for(std::chrono::seconds(2)) == std::future_status::timeout;)
        if (const auto percent = static_cast<int>(100 * progress.share());
            percent >= shown + 10 || percent < shown - 10) {
            shown = std::max(0, percent);
            fmt::print(stderr, "fabricscape: {}: {}%\n", what, shown);
        }
    done.get();
}

void warnOfErrors(const Cluster& cluster)
{
    if (const auto errors = std::ranges::count(cluster.problems, Severity::Error, &Problem::severity); errors > 0)
        fmt::print(stderr, "fabricscape: warning: the design has {}; see `fabricscape check`\n",
                   counted(errors, "error"));
}

} // namespace fabricscape
