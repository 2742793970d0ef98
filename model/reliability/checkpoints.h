#pragma once

namespace fabricscape {

/// These return the best interval between checkpoints (Young, 1974; Daly, 2006) for a job that takes `saveS` to save
/// one and is interrupted at random, every `meanS` on average.

double youngIntervalS(double saveS, double meanS);
double dalyIntervalS(double saveS, double meanS);
/// Returns the fraction of time spent on useful work, with `intervalS` of work between checkpoints. A restart can
/// itself be interrupted.
double usefulShare(double intervalS, double saveS, double restartS, double meanS);

} // namespace fabricscape
