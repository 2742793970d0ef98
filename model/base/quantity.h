#pragma once

#include <cstdint>
#include <string>
#include <string_view>

/// Numbers as people type them and as they like to read them. The parsers refuse what they cannot read.
namespace fabricscape {

/// "16384", "16,384", "16 384", "1.5", "1,5", "1e9". A comma before exactly three digits groups thousands.
double parseNumber(std::string_view text);
double parseBetween(std::string_view text, double lowest, double highest);
/// A whole number from `lowest` to `highest`.
std::int64_t parseCount(std::string_view text, std::int64_t lowest, std::int64_t highest);
/// "1GB", "512 MiB", "1e9". GB is 10^9 bytes and GiB is 2^30; a bare "G" is 2^30, as in nccl-tests.
double parseBytes(std::string_view text);
/// "7", "7:1" and "1:7" are all 7.
double parseRatio(std::string_view text);
/// "400", "400G", "400 Gb/s", "1.6T", "1000Mbps", in Gb/s.
double parseSpeed(std::string_view text);

/// "24,576".
std::string formatCount(double count);
/// "1 rack", "2 racks"; `plural` where an "s" is not enough.
std::string counted(double count, std::string_view noun, std::string_view plural = {});
/// Three significant digits, without trailing zeros.
std::string formatShort(double value);
/// "$1.2B".
std::string formatMoney(double usd);
/// "$1,200" or "$0.30".
std::string formatExactMoney(double usd);
std::string formatPower(double watts);
std::string formatEnergy(double kwh);
std::string formatBytes(double bytes);
std::string formatSeconds(double seconds);
/// "26.3 min", "3.09 h", "12 days": for waits, where `formatSeconds` is for the time that traffic takes.
std::string formatDuration(double seconds);
std::string formatLength(double meters);
/// "400G", "1.6T".
std::string formatSpeed(double gbps);
/// 0.078 is "7.8%".
std::string formatPercent(double share);
/// A percentage; "0%" of nothing.
std::string formatShare(double part, double whole);
/// "7.1:1".
std::string formatRatio(double ratio);

} // namespace fabricscape
