#pragma once

#include "model/base/text.h"

#include <optional>

namespace fabricscape {

enum class Severity : std::uint8_t { Error, Warning };

constexpr auto enumNames(Severity)
{
    return namesInOrder("error", "warning");
}

enum class ProblemKind : std::uint8_t {
    OutOfPorts,
    OutOfReach,
    SpeedMismatch,
    ProtocolMismatch,
    Overlap,
    OutsideHall,
    RackLimit,
    HallLimit,
    UnwiredGpus,
    Islands,
    IdleSwitches,
    NoRoute,
    StaleLink,
    UnevenWiring,
    IncompletePlane,
    LeavesBuilding,
    LossBudget,
    CoherentModule,
    BlockedAisle,
    OverlongRow,
    OverfullTray,
    FloorOverload,
    NoCoolant,
    NoPowerFeed,
    BrokenPhase,
    FaultyScene,
};

constexpr auto enumNames(ProblemKind)
{
    return namesInOrder("out-of-ports", "out-of-reach", "speed-mismatch", "protocol-mismatch", "overlap",
                        "outside-hall", "rack-limit", "hall-limit", "unwired-gpus", "islands", "idle-switches",
                        "no-route", "stale-link", "uneven-wiring", "incomplete-plane", "leaves-building", "loss-budget",
                        "coherent-module", "blocked-aisle", "overlong-row", "overfull-tray", "floor-overload",
                        "no-coolant", "no-power-feed", "broken-phase", "faulty-scene");
}

/// Something wrong with a design that can still be drawn, billed and saved. Similar cases are reported as one.
struct Problem {
    Severity severity = Severity::Error;
    ProblemKind kind = ProblemKind::OutOfPorts;
    std::string message;
    std::string remedy;
    std::string where;                ///< The name of the first hall, rack, device or link concerned.
    std::optional<std::size_t> layer; ///< An index into the design's layers, if the problem concerns just one.
};

} // namespace fabricscape
