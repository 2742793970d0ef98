#pragma once

#include "model/cabling/media_options.h"

namespace fabricscape {

enum class Carrier : std::uint8_t {
    Board, ///< A trace on a circuit board.
    Spine, ///< A cable that is bought separately.
    Cable, ///< One that is bought.
};

/// How one scale-up link, or one cable of them, gets to its far end.
struct ScaleUpRun {
    Carrier carrier = Carrier::Board;
    double lengthM = 0; ///< For a cable, the length as bought; otherwise an estimate.
    std::array<RackId, 2> racks;
    /// A cable's media; null if no medium fits. It points into the ScaleUpCabler that chose it.
    const MediaOption* media = nullptr;

    bool isOptical() const { return media && !isCopper(media->kind); }

    bool reaches() const { return carrier != Carrier::Cable || (media && media->reachM >= lengthM); }
};

/// Measures scale-up links, and gives each cable the cheapest medium that reaches. A cable runs straight within a rack
/// or to one that touches it, and otherwise overhead along the floor's axes. It is not routed through the trays.
class ScaleUpCabler {
public:
    explicit ScaleUpCabler(const Fabric& fabric) : m_fabric(fabric), m_options(fabric.parts()) {}

    ScaleUpRun runOf(AssemblyId assembly, InsideCableId cable);
    ScaleUpRun runOf(AssemblyId assembly, InsideLinkId link);

private:
    double routeM(const SwitchPlace& from, const SwitchPlace& to) const;
    std::optional<MediaOption> chooseMedia(const SystemPart& system, double lengthM) const;

    const Fabric& m_fabric;
    MediaOptions m_options;
    std::map<std::pair<const SystemPart*, double>, std::optional<MediaOption>> m_mediaByLength;
};

/// How many of an assembly's links are traces on a board.
std::size_t countTraces(const InsideLayout& layout, const SystemPart& system);

} // namespace fabricscape
