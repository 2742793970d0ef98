#pragma once

#include "model/bill/cluster.h"

namespace fabricscape {

/// How often a set of parts fails, and how often such a failure stops a job that runs on all the GPUs.
struct FailureRate {
    double parts = 0;
    double failuresPerDay = 0;
    double interruptionsPerDay = 0; ///< This is below `failuresPerDay` where traffic can be rerouted.

    FailureRate& operator+=(const FailureRate& other)
    {
        parts += other.parts;
        failuresPerDay += other.failuresPerDay;
        interruptionsPerDay += other.interruptionsPerDay;
        return *this;
    }
};

constexpr double perDay(double yearsBetween)
{
    return 1 / (365 * yearsBetween);
}

/// The failure rates of one assembly's scale-up parts, all of which are estimates. A failure interrupts the job unless
/// the system reroutes.
struct ScaleUpRates {
    FailureRate links;
    FailureRate chips;
    double opticalCables = 0;
};

/// Returns the scale-up failure rates of each assembly.
IdVector<AssemblyId, ScaleUpRates> scaleUpRatesOf(const Fabric& fabric);

} // namespace fabricscape
