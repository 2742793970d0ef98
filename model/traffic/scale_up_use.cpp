#include "model/traffic/scale_up_use.h"

namespace fabricscape {

IdVector<GpuId, ScaleUpUse> scaleUpUseOf(const Fabric& fabric, const DomainDemands& demands)
{
    IdVector<GpuId, ScaleUpUse> uses(fabric.gpus.size());
    const auto usableShareOf = [&](GpuId gpu, std::size_t partners) {
        const SystemPart& system = fabric.systemOf(fabric.gpus[gpu].server);
        return system.scaleUpKind == ScaleUpKind::Mesh && partners > 0 ? 1.0 * partners / (system.domainGpus - 1) : 1;
    };
    const auto add = [&](GpuId gpu, double sent, double received, double usableShare) {
        uses[gpu] = {uses[gpu].sent + sent, uses[gpu].received + received, usableShare};
    };
    for (std::size_t group = 0; group < demands.patterns.size(); ++group) {
        const std::span<const GpuWeight> ranks = demands.ranks[group];
        const std::size_t partners = ranks.size() - 1;
        const double usable = usableShareOf(ranks.front().gpu, partners);
        double total = 0;
        for (const GpuWeight& rank : ranks)
            total += rank.weight;
        for (std::size_t place = 0; place < ranks.size(); ++place) {
            const auto [gpu, weight] = ranks[place];
            const double before = ranks[place == 0 ? partners : place - 1].weight;
            const double after = ranks[place == partners ? 0 : place + 1].weight;
            switch (demands.patterns[group]) {
            case DomainPattern::Ring: add(gpu, weight, before, usable); break;
            case DomainPattern::Tree: add(gpu, 2 * weight, before + after, usable); break;
            case DomainPattern::AllPairs: add(gpu, total - weight, partners * weight, usable); break;
            case DomainPattern::InSwitches: add(gpu, weight, weight, usable); break;
            }
        }
    }
    for (const Flow& pair : demands.pairs) {
        add(pair.from, pair.bytes, 0, usableShareOf(pair.from, 1));
        add(pair.to, 0, pair.bytes, usableShareOf(pair.to, 1));
    }
    return uses;
}

} // namespace fabricscape
