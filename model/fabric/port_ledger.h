#pragma once

#include "model/fabric/fabric.h"

namespace fabricscape {

/// Knows which ports are taken while a fabric is wired, and is the only way to add a link, so no port is used twice.
class PortLedger {
public:
    explicit PortLedger(Fabric& fabric);

    /// Whether the port exists at that speed and is unused. All the ports of a switch's cage are equally wide.
    bool isFree(DeviceId device, Port port, int gbps, Network network) const;

    /// A port, and how many lanes it takes.
    struct Place {
        Port port = 0;
        std::uint8_t lanes = 1;
    };

    /// Returns the named port if it is free or, without a name, the next free one. The result has port 0 if there is
    /// none. Naming a whole port takes all of it, even for a slower link.
    Place freePlace(DeviceId device, PortName name, int gbps, Network network) const;
    /// The next free port from the device's cursor on, wrapping around; 0 when there is none.
    Port nextFree(DeviceId device, int gbps, Network network) const;
    int countFree(DeviceId device, int gbps) const;
    /// Moves the cursor to the device's last `ports` ports, so that uplinks keep their numbers as downlinks come and
    /// go.
    void seekLast(DeviceId device, int ports, int gbps);

    /// Why the two devices cannot be joined at that speed, if they cannot.
    std::optional<ProblemKind> mismatch(DeviceId a, DeviceId b, int gbps) const;
    /// Both ports must be free. Each is as wide as the link's speed needs, or as the link says if that is wider.
    void connect(Link link);
    /// Frees the link's ports; the caller removes it from the fabric.
    void release(const Link& link);

private:
    struct CageUse {
        std::uint16_t stride = 0;
        std::uint16_t lanes = 0; ///< A bit for the first lane of each port in use.
    };

    struct KnownStride {
        int gbps = -1;
        Network network = Network::Compute;
        std::uint16_t lanes = 0;
    };

    /// Lanes per port; 0 if the device cannot run at that speed.
    int strideOf(DeviceId device, int gbps, Network network) const;
    bool hasLane(DeviceId device, int lane, int gbps, Network network) const;
    bool isFreeAt(const Device& device, int lane, int stride) const;
    void mark(DeviceId device, Port port, int lanes, bool used);

    Fabric& m_fabric;
    IdVector<CageId, CageUse> m_cages;
    IdVector<DeviceId, std::uint16_t> m_cursors; ///< The lane where the search for a free port starts.
    /// The last answer of `strideOf` for each device, since a layer asks the same for each of its links.
    mutable IdVector<DeviceId, KnownStride> m_strides;
};

/// Builds the Problem for a mismatch between two devices. `subject` names the layer or link concerned.
Problem describeMismatch(const Fabric& fabric, ProblemKind kind, DeviceId a, DeviceId b, int gbps,
                         std::string_view subject);

} // namespace fabricscape
