#pragma once

#include "model/fabric/fabric.h"

namespace fabricscape {

/// What is broken inside one assembly: the share of its speed that each part keeps.
struct InsideDamage {
    std::map<InsideLinkId, float> links;
    std::map<ChipId, float> chips;

    bool operator==(const InsideDamage&) const = default;

    bool empty() const { return links.empty() && chips.empty(); }

    double ownShareOf(InsideLinkId link) const { return links.contains(link) ? links.at(link) : 1; }

    /// Returns the share of its speed that the chip keeps. The GPU end of a link has an invalid chip id, which gives 1.
    double shareOf(ChipId chip) const { return chips.contains(chip) ? chips.at(chip) : 1; }

    /// A link is no faster than the chips at its ends.
    double shareOf(const InsideLayout& layout, InsideLinkId link) const
    {
        return std::min({ownShareOf(link), shareOf(layout.links[link].a.chip), shareOf(layout.links[link].b.chip)});
    }
};

/// What is broken in a fabric. The default is a healthy one.
struct Damage {
    IdVector<LinkId, float> remaining; ///< The share of each link's capacity that is left; empty when all are whole.
    std::vector<LinkId> links;         ///< The links that are dead, slow or flapping.
    std::vector<DeviceId> devices;     ///< The dead devices, sorted by id.
    /// The share of its speed that each listed GPU keeps; 0 if it is dead or drained.
    std::map<GpuId, double> slowGpus;
    std::map<AssemblyId, InsideDamage> insides;
    /// The damage while the flapping links are down. They are assumed to go down together. This is null if nothing
    /// flaps.
    std::shared_ptr<const Damage> whileDown;
    double downShare = 0;

    bool operator==(const Damage&) const = default;

    bool empty() const { return links.empty() && devices.empty() && slowGpus.empty() && insides.empty() && !whileDown; }

    double shareOf(LinkId link) const { return remaining.empty() ? 1 : remaining[link]; }

    /// Returns the link's share of its capacity, averaged over the times when the flapping links are up and down.
    double meanShareOf(LinkId link) const
    {
        return whileDown ? std::lerp(shareOf(link), whileDown->shareOf(link), downShare) : shareOf(link);
    }

    const InsideDamage& insideOf(AssemblyId assembly) const
    {
        static const InsideDamage none;
        return insides.contains(assembly) ? insides.at(assembly) : none;
    }

    /// Whether the GPU itself, or its server, is dead.
    bool hasKilled(const Fabric& fabric, GpuId gpu) const
    {
        return speedOf(gpu) == 0 || std::ranges::binary_search(devices, fabric.gpus[gpu].server);
    }

    double speedOf(GpuId gpu) const
    {
        const auto slow = slowGpus.find(gpu);
        return slow == slowGpus.end() ? 1 : slow->second;
    }
};

} // namespace fabricscape
