#include "model/parts/parts.h"

#include "model/base/arithmetic.h"

namespace fabricscape {

std::string_view meaningOf(Grade grade)
{
    return namesInOrder("estimate", "second-hand", "published", "your figure")[indexOf(grade)];
}

std::string_view titleOf(Protocol protocol)
{
    return protocol == Protocol::Ethernet ? "Ethernet" : "InfiniBand";
}

std::string_view titleOf(MediumKind kind)
{
    return namesInOrder("Passive copper", "Active copper", "Retimed copper", "Twisted pair", "Active optical",
                        "Multimode", "Single-mode DR", "Single-mode FR", "Coherent")[indexOf(kind)];
}

Grade Part::gradeOf(const std::string& key) const
{
    const auto named = grades.find(key);
    return named == grades.end() ? grade : parseEnum<Grade>(named->second);
}

PortBank SystemPart::bankOf(Network network) const
{
    const int torusPorts = isTorusPod() ? torusLinksPerChip * gpusPerServer : 0;
    const std::array<PortBank, enumCount<Network>> banks{{{0, adapterCages(), adapters(), adapterGbps},
                                                          {0, frontEndPorts, frontEndPorts, hostGbps},
                                                          {0, storagePorts, storagePorts, hostGbps},
                                                          {0, managementPorts, managementPorts, 1},
                                                          {0, torusPorts, torusPorts, torusLinkGbps()}}};
    PortBank bank = banks[indexOf(network)];
    for (std::size_t earlier = 0; earlier < indexOf(network); ++earlier)
        bank.firstCage += banks[earlier].cages;
    return bank;
}

int SwitchPart::lanesFor(int gbps) const
{
    return gbps > fastestPortGbps ? 1 : divideUp(std::max(gbps, 1), slowestPortGbps);
}

int SwitchPart::portsPerCage(int gbps) const
{
    return gbps > fastestPortGbps ? (uplinkCages > 0 && gbps <= uplinkGbps ? 1 : 0) : lanesPerCage() / lanesFor(gbps);
}

int SwitchPart::lineCardsFor(int cagesInUse) const
{
    return lineCardCages == 0 ? 0 : divideUp(std::max(0, cagesInUse - baseCages), lineCardCages);
}

} // namespace fabricscape
