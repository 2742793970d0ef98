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
/// Prints one line. Control characters become spaces, so that users' text cannot affect the terminal.
void printLine(std::string_view text = {});

/// Converts an optional value to JSON, with null for an empty one.
template <class Value>
Json orNull(const std::optional<Value>& value)
{
    return value ? Json(*value) : Json();
}

/// Converts a number to JSON. A whole number is written without a decimal point.
Json jsonNumber(double value);

/// Reports on standard output that a file was written.
void printWritten(const std::string& path, bool asJson);

/// Prints an empty line, and then the table with its title and its note.
void printReport(const ReportTable& table);
/// Returns the verdict on the workload and its failures as JSON, without the hot spots.
Json jsonOfVerdict(const Snapshot& snapshot);
Json jsonOf(const std::vector<Finding>& findings);
void printFindings(const std::vector<Finding>& findings);

/// Runs `work`. If that takes more than a few seconds, reports its progress on standard error.
void withProgress(std::string_view what, const std::function<void()>& work);

/// Prints a warning on standard error if the design has errors.
void warnOfErrors(const Cluster& cluster);

} // namespace fabricscape
