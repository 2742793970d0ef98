#pragma once

#include "model/analysis/snapshot.h"
#include "model/report/report_tables.h"

#include <nlohmann/json.hpp>

namespace fabricscape {

using Json = nlohmann::ordered_json;
using Table = std::vector<std::vector<std::string>>;

void printJson(const Json& json);
/// `alignment` has an "l" or an "r" for each column.
void printTable(const Table& rows, std::string_view alignment);
/// One line, with any control characters in users' text made harmless to a terminal.
void printLine(std::string_view text = {});

/// Null for an empty value.
template <class Value>
Json orNull(const std::optional<Value>& value)
{
    return value ? Json(*value) : Json();
}

/// A whole number is written without a point.
Json jsonNumber(double value);

/// Tells that a file was written.
void printWritten(const std::string& path, bool asJson);

/// With its title and its note, after an empty line.
void printReport(const ReportTable& table);
/// The verdict, without the hot spots.
Json jsonOfVerdict(const Snapshot& snapshot);
Json jsonOf(const std::vector<Finding>& findings);
void printFindings(const std::vector<Finding>& findings);

/// Runs `work`, and says on standard error how far it is once it has taken a few seconds.
void withProgress(std::string_view what, const std::function<void()>& work);

/// Says on standard error that the design has errors, if it has.
void warnOfErrors(const Cluster& cluster);

} // namespace fabricscape
