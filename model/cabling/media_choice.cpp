#include "model/cabling/media_choice.h"

#include "model/base/partition.h"
#include "model/base/progress.h"
#include "model/base/quantity.h"
#include "model/cabling/media_options.h"
#include "model/fabric/names.h"

#include "model/base/random.h"
#include "model/cabling/reach_problems.h"
#include <bit>
#include <fmt/format.h>

namespace fabricscape {
namespace {

CageNeed needOf(const Fabric& fabric, DeviceId device, const Link& link)
{
    const int gbps = link.gbps;
    if (fabric.devices[device].isServer()) {
        const SystemPart& system = fabric.systemOf(device);
        if (link.network == Network::Compute)
            return {system.adapterGbps * system.adaptersPerCage, gbps, fabric.devices[device].lanesPerCage};
        // A torus link's rate is below that of the module that carries it.
        return {(link.network == Network::ScaleUp ? 2 : 1) * system.bankOf(link.network).gbps, gbps};
    }
    const SwitchPart& part = fabric.switchOf(device);
    return {.physicalGbps = gbps > part.fastestPortGbps ? part.uplinkGbps : part.cageGbps,
            .linkGbps = gbps,
            .ports = fabric.devices[device].lanesPerCage / link.lanesAt(device),
            .coPackaged = part.coPackaged,
            .passesLight = part.switchesCircuits};
}

constexpr std::uint32_t unplaced = std::numeric_limits<std::uint32_t>::max();

/// Several choosers may run in parallel, each on its own cage sets.
class MediaChooser {
public:
    MediaChooser(const Fabric& fabric, Cabling& cabling, IdVector<CageId, std::uint32_t>& placeInSet)
        : m_fabric(fabric), m_cabling(cabling), m_options(fabric.parts()), m_placeInSet(placeInSet)
    {
    }

    /// The links seen so far that need a further check: those that no medium reaches, and those with coherent modules.
    const std::vector<LinkId>& doubtful() const { return m_doubtful; }

    void choose(std::span<const LinkId> links)
    {
        describe(links);
        const std::optional<MediaOption>& option = optionFor(m_set);
        for (std::size_t cage = 0; option && cage < m_cageIds.size(); ++cage)
            m_cabling.cageMedia[m_cageIds[cage]] = option->cageMedia[cage];
        const bool hasFixedEnds = option && !isModule(option->kind);
        const double longestM = hasFixedEnds ? std::ranges::max(m_set.runs, {}, &CageSet::Run::lengthM).lengthM : 0;
        for (std::size_t run = 0; run < links.size(); ++run) {
            Cable& cable = m_cabling.cables[links[run]];
            cable.boughtMm = toMillimeters(std::max(longestM, m_set.runs[run].lengthM));
            cable.kind = option ? option->kind : m_set.forced.value_or(MediumKind::SingleModeDr);
            cable.strands = option ? option->fibers[run].strands : 0;
            cable.cord = option ? option->fibers[run].cord : noPart;
            cable.patchPanels = cable.cord == noPart ? 0 : m_set.runs[run].patchPanels;
            cable.reach = reachOf(option, run);
            cable.carries = cable.reaches() || restsOnAGuess(links[run], cable.reach);
            if (!cable.reaches() || cable.kind == MediumKind::Coherent)
                m_doubtful.push_back(links[run]);
        }
    }

private:
    /// Neighboring sets mostly differ only in their lengths, so the last answer for each length is kept.
    const std::optional<MediaOption>& optionFor(const CageSet& set)
    {
        double lengthsM = 0;
        for (const CageSet::Run& run : set.runs)
            lengthsM += run.lengthM;
        auto& [known, option] = m_recent[mixBits(std::bit_cast<std::uint64_t>(lengthsM)) % m_recent.size()];
        if (known != set) {
            known = set;
            option = m_options.best(set);
        }
        return option;
    }

    Reach reachOf(const std::optional<MediaOption>& option, std::size_t run) const
    {
        if (!option)
            return Reach::NoMedium;
        if (m_set.runs[run].lengthM > option->ratedReachM)
            return Reach::TooFar;
        if (m_set.runs[run].lengthM > option->fibers[run].reachM)
            return Reach::TooLossy;
        return option->isCoherentForLoss ? Reach::CoherentForLoss : Reach::Reaches;
    }

    /// Whether the verdict on reach rests on an import's guesses. An import invents the floor and guesses the parts, so
    /// only a length stated in its file can show that a link does not reach.
    bool restsOnAGuess(LinkId id, Reach reach) const
    {
        const bool isImported =
            !m_fabric.design->guesses.empty() && m_fabric.links[id].layer == m_fabric.design->layers.size();
        const auto change = m_fabric.changes.find(id);
        const bool lengthIsStated = change != m_fabric.changes.end() && change->second.lengthM > 0;
        return isImported && (reach == Reach::NoMedium || !lengthIsStated);
    }

    int panelsOn(LinkId id) const
    {
        const Bundle& bundle = m_cabling.bundles[m_cabling.cables[id].bundle];
        int asked = 0;
        if (const AddedLink* added = m_fabric.addedLinkOf(id))
            asked = added->patchPanels;
        else if (bundle.run != RunKind::Direct)
            asked = m_fabric.design->layers[bundle.layer].patchPanels;
        return std::max(asked, m_fabric.racks[bundle.a].hall != m_fabric.racks[bundle.b].hall ? 2 : 0);
    }

    void describe(std::span<const LinkId> links)
    {
        m_set.cages.clear();
        m_set.runs.clear();
        m_set.policy = MediaPolicy::Auto;
        m_set.preferLinear = false;
        m_set.forced.reset();
        m_cageIds.clear();
        m_firstFarCage.clear();
        for (const LinkId id : links) {
            const Link& link = m_fabric.links[id];
            const CageId lower = m_fabric.devices[link.a].cageOf(link.portA);
            const CageId upper = m_fabric.devices[link.b].cageOf(link.portB);
            m_set.runs.push_back({place(lower, upper, link.a, link, false), place(upper, lower, link.b, link, true),
                                  boughtLengthM(m_cabling.routeM(id), m_fabric.design->assumptions), panelsOn(id),
                                  m_fabric.devices[link.b].isServer() ? 0 : m_fabric.switchOf(link.b).circuitLossDb});
            if (link.layer < m_fabric.design->layers.size()) {
                m_set.policy = std::max(m_set.policy, m_fabric.design->layers[link.layer].media);
                m_set.preferLinear = m_set.preferLinear || m_fabric.design->layers[link.layer].linearOptics;
            }
            if (const auto change = m_fabric.changes.find(id);
                change != m_fabric.changes.end() && !change->second.medium.empty())
                m_set.forced = parseEnum<MediumKind>(change->second.medium);
        }
    }

    std::uint32_t place(CageId cage, CageId far, DeviceId device, const Link& link, bool atUpperEnd)
    {
        std::uint32_t& index = m_placeInSet[cage];
        if (index == unplaced) {
            index = m_cageIds.size();
            m_cageIds.push_back(cage);
            m_firstFarCage.push_back(far);
            m_set.cages.push_back({needOf(m_fabric, device, link), atUpperEnd});
        } else {
            CageNeed& need = m_set.cages[index].need;
            need.fansOut = need.fansOut || m_firstFarCage[index] != far;
            need.linkGbps = std::max<int>(need.linkGbps, link.gbps);
        }
        return index;
    }

    const Fabric& m_fabric;
    Cabling& m_cabling;
    MediaOptions m_options;
    IdVector<CageId, std::uint32_t>& m_placeInSet;
    std::vector<LinkId> m_doubtful;
    CageSet m_set;
    std::vector<CageId> m_cageIds;
    std::vector<CageId> m_firstFarCage;
    std::array<std::pair<CageSet, std::optional<MediaOption>>, 64> m_recent;
};

} // namespace

Grouped<LinkId> linksBySet(const Fabric& fabric)
{
    const auto lowerCage = [&](const Link& link) { return fabric.devices[link.a].cageOf(link.portA).index(); };
    Partition cages(fabric.cageCount);
    for (const Link& link : fabric.links)
        cages.join(lowerCage(link), fabric.devices[link.b].cageOf(link.portB).index());
    std::vector<std::uint32_t> numberOf(fabric.cageCount, 0);
    std::uint32_t sets = 0;
    for (const Link& link : fabric.links)
        if (std::uint32_t& number = numberOf[cages.find(lowerCage(link))]; number == 0)
            number = ++sets;
    return {sets, [&](auto add) {
                for (const LinkId id : fabric.links.ids())
                    add(numberOf[cages.find(lowerCage(fabric.links[id]))] - 1, id);
            }};
}

void chooseMedia(const Fabric& fabric, const Grouped<LinkId>& sets, Cabling& cabling)
{
    cabling.cageMedia.assign(fabric.cageCount, noPart);
    IdVector<CageId, std::uint32_t> placeInSet(fabric.cageCount, unplaced);
    const auto chooseFor = [&](std::size_t first, std::size_t last) {
        MediaChooser chooser(fabric, cabling, placeInSet);
        for (std::size_t set = first; set < last; ++set)
            chooser.choose(sets[set]);
        return chooser.doubtful();
    };
    std::vector<LinkId> doubtful;
    for (const std::vector<LinkId>& run : resultsOfRuns(sets.groupCount(), chooseFor))
        doubtful.insert(doubtful.end(), run.begin(), run.end());
    cabling.allCarry = std::ranges::all_of(doubtful, [&](LinkId id) { return cabling.cables[id].carries; });
    reportReach(fabric, doubtful, cabling);
}

} // namespace fabricscape
