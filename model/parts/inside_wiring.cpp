#include "model/parts/inside_layout.h"

namespace fabricscape {
namespace {

InsideEnd gpuEnd(const InsideLayout& layout, int gpu)
{
    return {.gpu = gpu, .node = layout.nodes - layout.gpus + gpu};
}

void wireMesh(InsideLayout& layout)
{
    for (int first = 0; first < layout.gpus; ++first)
        for (int second = first + 1; second < layout.gpus; ++second)
            layout.links.add({gpuEnd(layout, first), gpuEnd(layout, second), layout.linkGbs});
}

/// Every GPU has a link to the next along each axis, so an axis of two has two links between its GPUs.
void wireInsideTorus(InsideLayout& layout, const Inside& inside)
{
    int stride = 1;
    for (int axis = 0; axis < std::ssize(layout.shape); stride *= layout.shape[axis++]) {
        const int size = layout.shape[axis];
        const double gbs = inside.axisGbs.empty() ? layout.linkGbs : inside.axisGbs[axis];
        for (int gpu = 0; gpu < layout.gpus && size > 1; ++gpu) {
            const bool isLast = gpu / stride % size == size - 1;
            if (const int next = gpu + stride * (isLast ? 1 - size : 1); next < layout.gpus)
                layout.links.add({gpuEnd(layout, gpu), gpuEnd(layout, next), gbs, axis});
        }
    }
}

class SwitchedWirer {
public:
    explicit SwitchedWirer(InsideLayout& layout)
        : m_layout(layout), m_planes(static_cast<int>(layout.chipOfPlane.size())),
          m_chipsPerSection(layout.chipOfPlane.back() + 1),
          m_sections(layout.secondTier ? layout.secondTier->sections : 1)
    {
    }

    void wire()
    {
        const int upperPerPlane = m_layout.secondTier ? m_layout.secondTier->switchesPerPlane : 0;
        m_layout.forwardingNodes = (m_sections + upperPerPlane) * m_planes;
        m_layout.nodes = m_layout.forwardingNodes + m_layout.gpus;
        for (int section = 0; section < m_sections; ++section) {
            const Places gpus = m_layout.chips[lowerEnd(section, 0).chip].gpus;
            for (int gpu = gpus.first; gpu < gpus.first + gpus.count; ++gpu)
                for (int plane = 0; plane < m_planes; ++plane)
                    m_layout.links.add({gpuEnd(m_layout, gpu), lowerEnd(section, plane), m_layout.linkGbs});
        }
        if (m_layout.secondTier)
            wireSecondTier(*m_layout.secondTier);
    }

private:
    InsideEnd lowerEnd(int section, int plane) const
    {
        return {.chip = ChipId(section * m_chipsPerSection + m_layout.chipOfPlane[plane]),
                .node = static_cast<std::uint32_t>(section * m_planes + plane)};
    }

    InsideEnd upperEnd(const SecondTier& tier, int section, int upperSwitch) const
    {
        const int chip =
            upperSwitch / tier.switchesPerChip * tier.chipsPerSwitch + section * tier.chipsPerSwitch / m_sections;
        return {.chip = ChipId(m_sections * m_chipsPerSection + chip),
                .node = static_cast<std::uint32_t>(m_sections * m_planes + upperSwitch)};
    }

    InsideSwitchId holderOf(const InsideEnd& end) const { return m_layout.chips[end.chip].holder; }

    /// Returns a key for the device that the link's cable leaves from: its server if the chip is on a board, and
    /// otherwise its tray.
    int cagesOf(const InsideLink& link) const
    {
        const InsideSwitch& holder = m_layout.switches[holderOf(link.a)];
        return holder.isOnBoard ? holder.served.first : static_cast<int>(holderOf(link.a).index());
    }

    void wireSecondTier(const SecondTier& tier)
    {
        std::vector<InsideLink> uplinks;
        for (int section = 0; section < m_sections; ++section) {
            for (int plane = 0; plane < m_planes; ++plane) {
                for (int link = 0; link < tier.sectionGpus; ++link) {
                    const int upperSwitch = plane * tier.switchesPerPlane + link % tier.switchesPerPlane;
                    uplinks.push_back(
                        {lowerEnd(section, plane), upperEnd(tier, section, upperSwitch), m_layout.linkGbs});
                }
            }
        }
        // Sorting puts links between the same two places next to each other, so that they share cables.
        std::ranges::stable_sort(uplinks, {},
                                 [&](const InsideLink& link) { return std::pair(cagesOf(link), link.b.node); });
        int inCable = tier.linksPerCable;
        for (InsideLink& link : uplinks) {
            if (inCable == tier.linksPerCable || cagesOf(link) != cagesOf(m_layout.links.back())) {
                m_layout.cables.add({holderOf(link.a), holderOf(link.b)});
                inCable = 0;
            }
            ++inCable;
            link.cable = InsideCableId(m_layout.cables.size() - 1);
            m_layout.links.add(link);
        }
    }

    InsideLayout& m_layout;
    int m_planes;
    int m_chipsPerSection;
    int m_sections;
};

} // namespace

InsideLayout wireInside(const SystemPart& system, std::vector<int> enclosureGpus, int cableGbps)
{
    InsideLayout layout = planInside(system, std::move(enclosureGpus), cableGbps);
    layout.nodes = layout.forwardingNodes = layout.gpus;
    if (layout.kind == ScaleUpKind::Mesh)
        wireMesh(layout);
    else if (layout.kind == ScaleUpKind::Torus)
        wireInsideTorus(layout, system.inside);
    else if (!layout.chips.empty())
        SwitchedWirer(layout).wire();
    layout.linksByGpu = Grouped<InsideLinkId>(layout.gpus, [&](auto add) {
        for (const InsideLinkId link : layout.links.ids())
            for (const InsideEnd& end : {layout.links[link].a, layout.links[link].b})
                if (end.isGpu())
                    add(end.gpu, link);
    });
    return layout;
}

} // namespace fabricscape
