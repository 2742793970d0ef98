#pragma once

namespace fabricscape {

/// Checkpointing a job whose interruptions come at random, `meanS` apart on average (Young, 1974; Daly, 2006).

double youngIntervalS(double saveS, double meanS);
double dalyIntervalS(double saveS, double meanS);
/// The share of all time that is useful work, with `intervalS` of work between saves. A restart can itself be
/// interrupted.
double usefulShare(double intervalS, double saveS, double restartS, double meanS);

} // namespace fabricscape
