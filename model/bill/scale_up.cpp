#include "model/bill/scale_up.h"

namespace fabricscape {
namespace {

constexpr int linkGbps = 800;

class ScaleUpBiller {
public:
    ScaleUpBiller(const Fabric& fabric, const Cabling& cabling)
        : m_fabric(fabric), m_cabling(cabling), m_options(fabric.parts())
    {
    }

    ScaleUpBill make()
    {
        for (const Domain& domain : m_fabric.domains)
            addDomain(domain);
        for (const LinkId link : m_fabric.links.ids()) {
            if (m_fabric.links[link].network == Network::ScaleUp) {
                // A circuit is two links, one from each chip.
                const bool isCopperLink = isCopper(m_cabling.cables[link].kind);
                (isCopperLink ? m_bill.copperGbps : m_bill.opticalGbps) +=
                    m_fabric.links[link].gbps / (m_fabric.devices[m_fabric.links[link].b].isServer() ? 1.0 : 2.0);
                m_bill.copperPairs +=
                    isCopperLink ? pairsFor(m_fabric.links[link].gbps, m_fabric.systemOf(m_fabric.links[link].a)) : 0;
            }
            m_bill.scaleOutGbsPerGpu += m_fabric.gpuOf(link).valid() ? m_fabric.links[link].gbps / 8.0 : 0;
        }
        if (m_torusChips > 0) {
            ++m_bill.domains;
            m_bill.largestDomainGpus = std::max(m_bill.largestDomainGpus, m_torusChips);
        }
        for (double* perGpu : {&m_bill.gbsPerGpu, &m_bill.scaleOutGbsPerGpu})
            *perGpu /= std::max<std::size_t>(1, m_fabric.gpus.size());
        const MediumPart* fastest = nullptr;
        for (const MediumPart& medium : m_fabric.parts().media)
            if (medium.kind == MediumKind::SingleModeDr && !medium.linear && (!fastest || medium.gbps > fastest->gbps))
                fastest = &medium;
        m_bill.avoidedModules = fastest ? std::ceil(2 * m_bill.copperGbps / fastest->gbps) : 0;
        m_bill.avoidedPowerW = fastest ? m_bill.avoidedModules * fastest->powerW : 0;
        return std::move(m_bill);
    }

private:
    static double pairsFor(double gbps, const SystemPart& system) { return 2 * gbps / system.scaleUpLaneGbps; }

    void addDomain(const Domain& domain)
    {
        const SystemPart& system = m_fabric.systemOf(m_fabric.gpus[domain.firstGpu].server);
        const bool isTorus = system.scaleUpKind == ScaleUpKind::Torus;
        m_bill.gbsPerGpu += domain.gpus > 1 || isTorus ? domain.gpus * system.scaleUpGbs : 0;
        if (isTorus) {
            ++m_torusChips;
            return;
        }
        m_racks.clear();
        for (const GpuId gpu : IdRange(domain.firstGpu, domain.gpus)) {
            if (const RackId rack = m_fabric.devices[m_fabric.gpus[gpu].server].rack;
                m_racks.empty() || m_racks.back().first != rack)
                m_racks.emplace_back(rack, 0);
            ++m_racks.back().second;
        }
        ++m_bill.domains;
        m_bill.largestDomainGpus = std::max(m_bill.largestDomainGpus, domain.gpus);
        m_bill.mostRacksInDomain = std::max(m_bill.mostRacksInDomain, static_cast<int>(m_racks.size()));
        // A link of a mesh has a GPU at both ends.
        const double gbpsPerGpu =
            domain.gpus < 2 ? 0 : system.scaleUpGbs * 8 / (system.scaleUpKind == ScaleUpKind::Mesh ? 2 : 1);
        double copperGbps = domain.gpus * gbpsPerGpu;
        for (auto a = m_racks.begin(); a != m_racks.end(); ++a)
            for (auto b = a + 1; b != m_racks.end(); ++b)
                copperGbps -=
                    addOpticsBetween(a->first, b->first, 2.0 * a->second * b->second / domain.gpus * gbpsPerGpu);
        m_bill.copperGbps += copperGbps;
        m_bill.copperPairs += pairsFor(copperGbps, system);
    }

    /// Gives the bandwidth that went onto optics: all of it, or none if copper reaches.
    double addOpticsBetween(RackId a, RackId b, double gbps)
    {
        const Assumptions& assumed = m_fabric.design->assumptions;
        const double apartM = gridDistanceM(m_fabric.racks[a].bounds.center(), m_fabric.racks[b].bounds.center());
        const bool touch = m_fabric.racks[a].bounds.grown(2 * halfMillimeterM).overlaps(m_fabric.racks[b].bounds);
        const double lengthM = boughtLengthM(
            apartM + (touch ? assumed.directSlackM : 2 * (assumed.trayRiseM + assumed.traySlackM)), assumed);
        auto known = m_mediaByLength.find(lengthM);
        if (known == m_mediaByLength.end()) {
            const CageNeed need{linkGbps, linkGbps};
            known =
                m_mediaByLength
                    .emplace(lengthM,
                             m_options.best({{{need, false}, {need, true}}, {{0, 1, lengthM}}, MediaPolicy::Pluggable}))
                    .first;
        }
        if (!known->second || isCopper(known->second->kind))
            return 0;
        m_bill.opticalRuns.push_back({a, b, std::ceil(gbps / linkGbps), lengthM, *known->second});
        m_bill.opticalGbps += gbps;
        return gbps;
    }

    const Fabric& m_fabric;
    const Cabling& m_cabling;
    MediaOptions m_options;
    ScaleUpBill m_bill;
    int m_torusChips = 0;
    std::vector<std::pair<RackId, int>> m_racks; ///< Of one domain, with their GPUs.
    std::map<double, std::optional<MediaOption>> m_mediaByLength;
};

} // namespace

ScaleUpBill billScaleUp(const Fabric& fabric, const Cabling& cabling)
{
    return ScaleUpBiller(fabric, cabling).make();
}

} // namespace fabricscape
