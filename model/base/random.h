#pragma once

#include <cstdint>

namespace fabricscape {

/// Scrambles 64 bits (the SplitMix64 finalizer).
constexpr std::uint64_t mixBits(std::uint64_t bits)
{
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9ULL;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebULL;
    return bits ^ (bits >> 31U);
}

/// A seeded random number generator. Unlike the standard distributions, it gives the same numbers on every platform.
class Random {
public:
    explicit Random(std::uint64_t seed) : m_state(mixBits(seed)) {}

    std::uint64_t next() { return mixBits(m_state += 0x9e3779b97f4a7c15ULL); }

    /// Returns an integer in [0, bound).
    std::uint32_t below(std::uint64_t bound) { return static_cast<std::uint32_t>(next() % bound); }

    /// Returns an integer in [low, high].
    int between(int low, int high) { return low + static_cast<int>(below(high - low + 1)); }

    /// Returns a number in [0, 1).
    double fraction() { return static_cast<double>(next() >> 11U) * 0x1p-53; }

private:
    std::uint64_t m_state;
};

} // namespace fabricscape
