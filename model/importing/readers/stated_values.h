#pragma once

#include <optional>
#include <string_view>

/// Speeds, lengths and delays as other tools and people write them.
namespace fabricscape {

/// Whether the text is empty, or a word such as "n/a" or "TBD".
bool statesNothing(std::string_view text);
/// Like `statesNothing`, but also true for words such as "spare" or "not connected".
bool namesNoDevice(std::string_view text);

/// The Gb/s of one InfiniBand lane, by a name such as "NDR"; 0 for any other word.
double laneGbpsOfRate(std::string_view name);
/// The data rate of one InfiniBand lane in Gb/s, given its signaling rate, such as 106.25.
double laneGbpsOfSignal(double gbps);
/// The Gb/s of a link described as "NDR", "4xNDR" or "HDR100"; 0 for any other word.
double infiniBandGbpsOf(std::string_view word);

/// The speed that any word of the text gives with its unit, as in "400G AOC", "10GBASE-T" or "NDR DAC"; 0 if none does.
double gbpsMentionedIn(std::string_view text);
/// The Gb/s implied by a port's name, such as "HundredGigE0/1" or "xe-0/0/1"; 0 if it implies none.
double gbpsOfPortName(std::string_view name);

/// These convert one of the named unit to Gb/s, meters or microseconds. They return nothing for an unknown unit.
std::optional<double> gbpsOfUnit(std::string_view unit);
std::optional<double> metersOfUnit(std::string_view unit);
std::optional<double> microsecondsOfUnit(std::string_view unit);

/// A unit in the text wins over the one given. They refuse what they cannot read.
double parseLengthM(std::string_view text, double metersPerUnit);
double parseDelayUs(std::string_view text, std::optional<double> microsecondsPerUnit);
/// Where no unit is known, a number is in Gb/s if a link can have that speed, and otherwise in Mb/s.
double parseLinkGbps(std::string_view text, std::optional<double> gbpsPerUnit);

} // namespace fabricscape
