#pragma once

#include "model/bill/cluster.h"

namespace fabricscape {

/// How often some parts fail, and how often that stops a job on all the GPUs.
struct FailureRate {
    double parts = 0;
    double failuresPerDay = 0;
    double interruptionsPerDay = 0; ///< Less where there is another way.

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

/// All are estimates. A failure interrupts unless the system reroutes.
struct ScaleUpRates {
    FailureRate links;
    FailureRate chips;
    double opticalCables = 0;
};

/// Of each assembly.
IdVector<AssemblyId, ScaleUpRates> scaleUpRatesOf(const Fabric& fabric);

} // namespace fabricscape
