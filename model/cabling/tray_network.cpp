#include "model/cabling/tray_network.h"

#include "model/base/quantity.h"

#include <fmt/format.h>

namespace fabricscape {

StopId TrayNetwork::stopAt(LineId line, int alongMm) const
{
    const auto first = stops.begin() + firstStop[line].index();
    const auto after =
        std::ranges::upper_bound(first + 1, stops.begin() + firstStop[line + 1].index(), alongMm, {}, &Stop::alongMm);
    return StopId(after - 1 - stops.begin());
}

std::string TrayNetwork::segmentName(SegmentId segment) const
{
    return fmt::format("{}@{}", lines[stops[segment].line].name,
                       std::midpoint(stops[segment].alongMm, stops[segment + 1].alongMm) / 1000.0);
}

std::optional<Leg> TrayNetwork::findStretch(std::string_view name) const
{
    const std::size_t at = name.rfind('@');
    for (const LineId line : lines.ids()) {
        if (sameLetters(lines[line].name, trimmed(name)))
            return wholeOf(line);
        if (at == std::string_view::npos || !sameLetters(lines[line].name, trimmed(name.substr(0, at))))
            continue;
        const int alongMm = toMillimeters(std::clamp(parseNumber(name.substr(at + 1)), -1e6, 1e6));
        if (alongMm >= lines[line].fromMm && alongMm < lines[line].toMm)
            return Leg{stopAt(line, alongMm), stopAt(line, alongMm) + 1};
    }
    return std::nullopt;
}

TrayNetwork buildTrayNetwork(const Design& design, const Racks& racks)
{
    TrayLines laid = layTrays(design, racks);
    const std::vector<Meeting> meetings = findMeetings(laid.lines);
    Grouped<int> places(laid.lines.size(), [&](auto add) {
        for (const LineId line : laid.lines.ids()) {
            add(line.index(), laid.lines[line].fromMm);
            add(line.index(), laid.lines[line].toMm);
        }
        for (const Tap& tap : laid.taps)
            add(tap.line.index(), tap.alongMm);
        for (const Meeting& meeting : meetings)
            for (const Tap& tap : {meeting.first, meeting.second})
                add(tap.line.index(), tap.alongMm);
    });

    TrayNetwork network{.lines = std::move(laid.lines)};
    for (const LineId line : network.lines.ids()) {
        network.firstStop.add(StopId(network.stops.size()));
        const std::span<int> along = places[line.index()];
        std::ranges::sort(along);
        for (const int place : std::span(along.begin(), std::unique(along.begin(), along.end())))
            network.stops.add({line, place});
    }
    network.firstStop.add(StopId(network.stops.size()));
    for (const Tap& tap : laid.taps)
        network.rackStops.add(network.stopAt(tap.line, tap.alongMm));
    for (const auto& [first, second] : meetings)
        network.meetings.emplace_back(network.stopAt(first.line, first.alongMm),
                                      network.stopAt(second.line, second.alongMm));
    return network;
}

} // namespace fabricscape
