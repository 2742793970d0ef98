#include "widgets/paint/link_summary.h"

#include "widgets/controls/theme.h"
#include "widgets/paint/shown_snapshot.h"

namespace fabricscape {
namespace {

static_assert(strandColors < shadeCount, "one more shade is for links that serve several rails or planes");
constexpr std::size_t tierShades = enumCount<Role> - 1;

/// The compute network has a shade for each tier, and the other networks one each.
std::size_t tierShade(Network network, Role lower, Role upper)
{
    return network == Network::Compute ? indexOf(upper) - 1 + (lower == upper && upper < Role::SuperCore ? 1 : 0)
                                       : tierShades + indexOf(network) - 1;
}

} // namespace

void LinkSummary::add(const LinkSummary& other)
{
    links += other.links;
    deadLinks += other.deadLinks;
    ailingLinks += other.ailingLinks;
    harm = std::max(harm, other.harm);
    strands += other.strands;
    heat = std::max(heat, other.heat);
    isHotSpot = isHotSpot || other.isHotSpot;
    for (std::size_t way = 0; way < bytes.size(); ++way)
        bytes[way] += other.bytes[way];
    for (std::size_t shade = 0; shade < shadeCount; ++shade)
        strandsByShade[shade] += other.strandsByShade[shade];
}

std::size_t LinkSummary::mainShade() const
{
    return std::ranges::max_element(strandsByShade) - strandsByShade.begin();
}

LinkReader::LinkReader(const ShownSnapshot& snapshot) : m_snapshot(snapshot), m_fabric(snapshot.cluster->fabric)
{
    for (std::size_t layer = 0; layer < m_fabric.layerCount(); ++layer)
        m_shownLayers.push_back(!snapshot.options().hiddenLayers.contains(m_fabric.layerName(layer)));
    // Harm is the square root of the scaled slowdown, so a few percent give a dull red and `fullyRed` a full one.
    constexpr double fullyRed = 0.5;
    if (const double slowdown = snapshot.impact->slowdown; !snapshot.damage->empty())
        m_harm =
            slowdown < leastNotableSlowdown ? 0 : static_cast<float>(std::sqrt(std::min(1.0, slowdown / fullyRed)));
    // A hot spot is a link whose load rose at least half as much as the worst one's.
    if (!snapshot.damage->empty() && !snapshot.hotSpots->hottest.empty())
        m_hotRise = riseOf(snapshot.hotSpots->hottest.front().link, *snapshot.healthyTraffic, *snapshot.traffic) / 2;
}

bool LinkReader::isShown(LinkId link) const
{
    const Link& ends = m_fabric.links[link];
    return m_shownLayers[ends.layer] != 0 && isSingledOut(m_snapshot.options(), ends.rail, ends.plane);
}

double LinkReader::heatOf(LinkId link) const
{
    if (m_snapshot.options().coloring != Coloring::Change)
        return m_snapshot.traffic->utilization(link);
    // A logarithmic scale, from +0.1% to +100% of capacity.
    const double rise = riseOf(link, *m_snapshot.healthyTraffic, *m_snapshot.traffic);
    return rise > 0 ? std::clamp(1 + std::log10(rise) / 3, 0.0, 1.0) : 0;
}

std::size_t LinkReader::shadeOf(LinkId link) const
{
    if (m_snapshot.options().coloring == Coloring::Medium)
        return indexOf(m_snapshot.cluster->cabling.cables[link].kind);
    if (const Coloring coloring = m_snapshot.options().coloring; showsStrands(coloring)) {
        const std::uint8_t strand = coloring == Coloring::Rail ? m_fabric.links[link].rail : m_fabric.links[link].plane;
        return strand == mixed || m_fabric.links[link].network != Network::Compute ? strandColors
                                                                                   : strand % strandColors;
    }
    return tierShade(m_fabric.links[link].network, m_fabric.devices[m_fabric.links[link].a].role,
                     m_fabric.devices[m_fabric.links[link].b].role);
}

void LinkReader::addTo(LinkSummary& summary, LinkId link) const
{
    if (!isShown(link))
        return;
    const float strands = drawnStrandsOf(m_snapshot.cluster->cabling.cables[link]);
    ++summary.links;
    const Damage& damage = *m_snapshot.damage;
    const double share = damage.shareOf(link);
    summary.deadLinks += share == 0 ? 1 : 0;
    summary.ailingLinks +=
        share > 0 && (share < 1 || (damage.whileDown && damage.whileDown->shareOf(link) == 0)) ? 1 : 0;
    summary.harm = m_harm;
    summary.strands += strands;
    summary.strandsByShade[shadeOf(link)] += strands;
    summary.heat = std::max<float>(summary.heat, heatOf(link));
    summary.isHotSpot = summary.isHotSpot ||
                        (m_hotRise > 0 && riseOf(link, *m_snapshot.healthyTraffic, *m_snapshot.traffic) >= m_hotRise);
    for (std::size_t way = 0; way < summary.bytes.size(); ++way)
        summary.bytes[way] += static_cast<float>(m_snapshot.traffic->bytes[link][way]);
}

QColor shadeColor(Coloring coloring, std::size_t shade)
{
    if (ViewOptions{coloring}.colorsRacks() || (showsStrands(coloring) && shade == strandColors))
        return blend(theme().tray, theme().wall, 0.5);
    if (showsStrands(coloring))
        return strandColor(shade);
    if (coloring == Coloring::Medium)
        return colorOf(static_cast<MediumKind>(shade));
    return shade < tierShades ? colorOf(static_cast<Role>(shade + 1))
                              : colorOf(static_cast<Network>(shade - tierShades + 1));
}

QColor summaryColor(const ViewOptions& options, const LinkSummary& summary)
{
    if (options.coloring == Coloring::Change)
        return loadColor(summary.heat);
    if (options.coloring != Coloring::Load)
        return shadeColor(options.coloring, summary.mainShade());
    const bool isScaleUp =
        summary.links > 0 && summary.mainShade() == tierShade(Network::ScaleUp, Role::Server, Role::Server);
    const QColor calm = isScaleUp ? scaleUpLoadColor(summary.heat) : loadColor(summary.heat);
    // While something is broken, links are dimmed except for hot spots, which get redder as the harm grows.
    if (summary.harm < 0 || (summary.isHotSpot && summary.harm == 0))
        return calm;
    return summary.isHotSpot ? blend(theme().tray, theme().error, std::lerp(0.1, 1.0, summary.harm))
                             : blend(calm, blend(theme().hall, theme().wall, 0.35), 0.7);
}

QColor layerColor(const Layer& layer)
{
    return shadeColor(Coloring::Tier, tierShade(layer.network, layer.from, layer.to));
}

} // namespace fabricscape
