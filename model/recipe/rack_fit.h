#pragma once

#include "model/design/design.h"

namespace fabricscape {

/// What a device takes of a rack, or what a rack has left.
struct RackShare {
    double heightU = 0;
    double powerW = 0;
    double weightKg = 0;

    RackShare operator*(double count) const { return {heightU * count, powerW * count, weightKg * count}; }

    RackShare operator+(const RackShare& other) const
    {
        return {heightU + other.heightU, powerW + other.powerW, weightKg + other.weightKg};
    }

    RackShare operator-(const RackShare& other) const { return *this + other * -1; }
};

RackShare emptyRack(double powerLimitW);
/// The rack that a system stands in, with nothing in it yet. A wider rack bears more weight.
RackType bareRackFor(const SystemPart& system, double powerLimitW);
RackShare emptyRackFor(const SystemPart& system, double powerLimitW);
/// The system's own limit or, for dense racks, enough for all the servers that fit.
double usualRackPowerW(const SystemPart& system, const Catalog& parts);
/// Stacks the servers around the system's switch trays, leaving `gapU` units free above the trays. Returns the gap's
/// lowest unit.
int addServers(RackType& type, const SystemPart& system, int servers, int gapU = 0);
RackType scaleUpSwitchRack();

/// What one server takes of a rack. The height includes its share of a second tier of scale-up switches. The power does
/// not, since that tier's power is added on top of the rack's limit.
RackShare shareOf(const SystemPart& server, const Catalog& parts);
RackShare shareOf(const SwitchPart& part, const Catalog& parts);
/// Returns how many devices fit in the room, by the tightest of height, power and weight.
int howManyFit(const RackShare& device, const RackShare& room);
/// How many of a switch a network rack gets: the largest power of two that fits, since that divides most tiers.
int switchesPerRack(const SwitchPart& part, const Catalog& parts);
/// Refuses if not even one server fits. A system sold as a rack goes in whole, and alone.
int serversThatFit(const SystemPart& system, const RackShare& room, const Catalog& parts);

} // namespace fabricscape
