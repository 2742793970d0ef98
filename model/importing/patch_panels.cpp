#include "model/importing/inference.h"

#include "model/fabric/port_spelling.h"
#include "model/importing/name_evidence.h"
#include <utility>

namespace fabricscape {

namespace {

/// Identifies a cable's end: twice the cable's index, plus the side.
using EndIndex = std::size_t;

/// The cables in one panel.
struct PanelPorts {
    std::map<std::vector<int>, std::vector<EndIndex>>
        byNumbers; ///< A front port and its rear port have the same numbers.
    std::vector<EndIndex> rears;
    std::size_t fronts = 0;

    /// Several front ports share one rear port, as in a cassette on an MPO trunk.
    bool fansOut() const { return rears.size() == 1 && fronts > 1; }
};

class PanelTracer {
public:
    explicit PanelTracer(Wiring& wiring) : m_wiring(wiring) {}

    void trace()
    {
        findPanels();
        if (m_panels.empty())
            return;
        std::vector<Wiring::Cable> whole;
        std::size_t traced = 0;
        std::size_t loose = 0;
        for (EndIndex start = 0; start < 2 * m_wiring.cables.size(); ++start) {
            const std::optional<Run> run = isAtPanel(start) ? std::nullopt : follow(start);
            loose += isAtPanel(start) || run ? 0 : 1;
            // Each run is found from both of its ends.
            if (run && start < run->last) {
                traced += run->cable.patchPanels > 0 ? 1 : 0;
                whole.push_back(run->cable);
            }
        }
        m_wiring.cables = std::move(whole);
        // A link of two cords takes two ways through its panels, between the same two ports.
        if (traced > 0)
            dropRepeatedCables(m_wiring);
        m_wiring.note(traced, "link", "traced through patch panels, by the numbers of their ports.");
        m_wiring.note(loose, "cable", "into a patch panel, with no way on to another device, and left out.");
    }

private:
    struct Run {
        Wiring::Cable cable;
        EndIndex last = 0;
    };

    const Wiring::End& endAt(EndIndex index) const
    {
        return index % 2 == 0 ? m_wiring.cables[index / 2].a : m_wiring.cables[index / 2].b;
    }

    bool isAtPanel(EndIndex index) const { return m_panels.contains(endAt(index).node); }

    /// A device that merely has a panel's name counts as a panel only if some cable passes through it.
    void findPanels()
    {
        for (const Wiring::NodeId id : m_wiring.nodes.ids())
            if (const Wiring::Node& node = m_wiring.nodes[id];
                node.kind == Wiring::Kind::Panel || (node.kind == Wiring::Kind::Unknown && namesAPatchPanel(node.name)))
                m_panels[id];
        for (EndIndex index = 0; !m_panels.empty() && index < 2 * m_wiring.cables.size(); ++index) {
            const auto panel = m_panels.find(endAt(index).node);
            if (panel == m_panels.end())
                continue;
            panel->second.byNumbers[spellingOf(endAt(index).port).numbers].push_back(index);
            panel->second.fronts += endAt(index).face == Wiring::Face::Front ? 1 : 0;
            if (endAt(index).face == Wiring::Face::Rear)
                panel->second.rears.push_back(index);
        }
        std::erase_if(m_panels, [&](const auto& panel) {
            const bool passesThrough =
                std::ranges::any_of(panel.second.byNumbers, [](const auto& port) { return port.second.size() == 2; });
            if (passesThrough)
                m_wiring.nodes[panel.first].kind = Wiring::Kind::Panel;
            return m_wiring.nodes[panel.first].kind != Wiring::Kind::Panel;
        });
    }

    /// The end by which light that comes in at `entry` leaves its panel. `strand` remembers the front port by which it
    /// went into a shared trunk.
    std::optional<EndIndex> passThrough(EndIndex entry, std::optional<std::vector<int>>& strand) const
    {
        const PanelPorts& panel = m_panels.at(endAt(entry).node);
        std::vector<int> numbers = spellingOf(endAt(entry).port).numbers;
        if (endAt(entry).face == Wiring::Face::Front &&
            (panel.fansOut() || (panel.rears.size() == 1 && panel.byNumbers.at(numbers).size() == 1))) {
            strand = numbers;
            return panel.rears.front();
        }
        if (endAt(entry).face == Wiring::Face::Rear && strand)
            numbers = *std::exchange(strand, std::nullopt);
        const auto port = panel.byNumbers.find(numbers);
        if (port == panel.byNumbers.end() || port->second.size() > 2)
            return std::nullopt;
        for (const EndIndex other : port->second)
            if (other != entry &&
                (endAt(other).face != endAt(entry).face || endAt(other).face == Wiring::Face::Unstated))
                return other;
        return std::nullopt;
    }

    std::optional<Run> follow(EndIndex start) const
    {
        constexpr int mostPanels = 32;
        Run run{m_wiring.cables[start / 2], start ^ 1U};
        run.cable.a = endAt(start);
        std::optional<std::vector<int>> strand;
        while (isAtPanel(run.last)) {
            const std::optional<EndIndex> exit = passThrough(run.last, strand);
            if (!exit || ++run.cable.patchPanels > mostPanels)
                return std::nullopt;
            extend(run.cable, m_wiring.cables[*exit / 2]);
            run.last = *exit ^ 1U;
        }
        run.cable.b = endAt(run.last);
        return run;
    }

    /// Appends a piece to the run. The total length is known only if every piece's length is.
    static void extend(Wiring::Cable& run, const Wiring::Cable& piece)
    {
        run.lengthM = run.lengthM > 0 && piece.lengthM > 0 ? std::min(1e6, run.lengthM + piece.lengthM) : 0;
        run.delayUs = std::min(limits::linkDelayUs, run.delayUs + piece.delayUs);
        run.gbps = run.gbps > 0 ? run.gbps : piece.gbps;
        run.network = run.network ? run.network : piece.network;
        run.mediumText = run.mediumText.empty() ? piece.mediumText : run.mediumText;
        run.label = run.label.empty() ? piece.label : run.label;
    }

    Wiring& m_wiring;
    std::map<Wiring::NodeId, PanelPorts> m_panels;
};

} // namespace

void tracePanels(Wiring& wiring)
{
    PanelTracer(wiring).trace();
}

} // namespace fabricscape
