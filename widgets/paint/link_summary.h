#pragma once

#include "model/bill/cluster.h"

#include <QColor>

namespace fabricscape {

struct ShownSnapshot;

/// Links are told apart by color in at most this many ways: by tier and network, by medium, or by rail or plane.
constexpr std::size_t shadeCount = enumCount<MediumKind>;

inline bool showsStrands(Coloring coloring)
{
    return coloring == Coloring::Rail || coloring == Coloring::Plane;
}

/// Whether the rail and plane filters let this rail and plane be drawn. Both arguments count from 0.
inline bool isSingledOut(const ViewOptions& options, int rail, int plane)
{
    return (options.onlyRail == 0 || options.onlyRail == rail + 1) &&
           (options.onlyPlane == 0 || options.onlyPlane == plane + 1);
}

/// A link without fiber is drawn as wide as the usual eight strands.
inline float drawnStrandsOf(const Cable& cable)
{
    return cable.strands > 0 ? cable.strands : 8;
}

/// Totals for a group of links that are drawn as one. `heat` is the maximum over the links.
struct LinkSummary {
    std::uint32_t links = 0;
    std::uint32_t deadLinks = 0;
    std::uint32_t ailingLinks = 0; ///< Links that are slowed or flapping.
    float strands = 0;
    float heat = 0;
    bool isHotSpot = false;
    /// How much the workload is slowed, from 0 for next to nothing to 1. It is negative while nothing has failed.
    float harm = -1;
    std::array<float, 2> bytes{}; ///< Bytes sent away from the lower end, and toward it.
    std::array<float, shadeCount> strandsByShade{};

    void add(const LinkSummary& other);
    std::size_t mainShade() const;
};

/// Reads links for drawing, under the snapshot's view options.
class LinkReader {
public:
    explicit LinkReader(const ShownSnapshot& snapshot);

    bool isShown(LinkId link) const;
    /// The link's value on the heat scale, from 0 to 1: its load or, when coloring by change, the rise in its load.
    double heatOf(LinkId link) const;
    void addTo(LinkSummary& summary, LinkId link) const;

private:
    std::size_t shadeOf(LinkId link) const;

    const ShownSnapshot& m_snapshot;
    const Fabric& m_fabric;
    std::vector<std::uint8_t> m_shownLayers;
    double m_hotRise = 0;
    float m_harm = -1;
};

QColor shadeColor(Coloring coloring, std::size_t shade);
QColor summaryColor(const ViewOptions& options, const LinkSummary& summary);
QColor layerColor(const Layer& layer);

} // namespace fabricscape
