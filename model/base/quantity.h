#pragma once

#include <cstdint>
#include <string>
#include <string_view>

/// Parses numbers as people type them, and formats numbers for reading. The parsers refuse text that they cannot read.
namespace fabricscape {

/// Accepts forms such as "16384", "16,384", "16 384", "1.5", "1,5" and "1e9". A comma before exactly three digits
/// groups thousands.
double parseNumber(std::string_view text);
double parseBetween(std::string_view text, double lowest, double highest);
/// Parses a whole number from `lowest` to `highest`.
std::int64_t parseCount(std::string_view text, std::int64_t lowest, std::int64_t highest);
/// Parses a size such as "1GB", "512 MiB" or "1e9". GB is 10^9 bytes and GiB is 2^30; a bare "G" is 2^30, as in
/// nccl-tests.
double parseBytes(std::string_view text);
/// Parses a ratio. "7", "7:1" and "1:7" all give 7.
double parseRatio(std::string_view text);
/// Parses a speed such as "400", "400G", "400 Gb/s", "1.6T" or "1000Mbps", and returns it in Gb/s.
double parseSpeed(std::string_view text);

/// Formats a count with thousands separators, such as "24,576".
std::string formatCount(double count);
/// Formats a count with its noun: "1 rack", "2 racks". Pass `plural` if adding an "s" does not form the plural.
std::string counted(double count, std::string_view noun, std::string_view plural = {});
/// Formats three significant digits, without trailing zeros. Values of 1,000 or more are shown as whole numbers.
std::string formatShort(double value);
/// Formats an abbreviated amount, such as "$1.2B".
std::string formatMoney(double usd);
/// Formats an amount in full, such as "$1,200" or "$0.30".
std::string formatExactMoney(double usd);
std::string formatPower(double watts);
std::string formatEnergy(double kwh);
std::string formatBytes(double bytes);
std::string formatSeconds(double seconds);
/// Formats a long wait, such as "26.3 min", "3.09 h" or "12 days". Use `formatSeconds` for the time that traffic takes.
std::string formatDuration(double seconds);
std::string formatLength(double meters);
/// Formats a speed such as "400G" or "1.6T".
std::string formatSpeed(double gbps);
/// Formats a fraction as a percentage: 0.078 gives "7.8%".
std::string formatPercent(double share);
/// Formats `part` as a percentage of `whole`, or as "0%" if `whole` is 0.
std::string formatShare(double part, double whole);
/// Formats a ratio such as "7.1:1".
std::string formatRatio(double ratio);

} // namespace fabricscape
