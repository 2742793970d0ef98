#pragma once

#include "model/reliability/trials.h"

namespace fabricscape {

/// Tells which failures are alike, so that only one of them need be tried.
///
/// Devices and links are colored by what they are and what they carry, and then again and again by the colors around
/// them, until no color splits (color refinement). Parts that some symmetry of the fabric swaps always end with one
/// color. The converse holds for the usual fabrics, but not for every graph.
class Symmetry {
public:
    explicit Symmetry(const Trials& trials);
    /// Returns a Symmetry under which no two links or devices are alike.
    static Symmetry none(const Fabric& fabric);

    /// Returns a hash that is equal for failures that remove equivalent links from equivalent devices in the same
    /// pattern.
    std::uint64_t signatureOf(std::span<const LinkId> links, std::span<const DeviceId> devices);

private:
    explicit Symmetry(const Fabric& fabric);
    void refine();

    const Fabric& m_fabric;
    IdVector<DeviceId, std::uint64_t> m_deviceColors;
    IdVector<LinkId, std::uint64_t> m_linkColors;
    IdVector<DeviceId, std::uint64_t> m_losses; ///< Scratch space for `signatureOf`, all 0 between calls.
};

} // namespace fabricscape
