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

int SwitchPart::portsPerCage(int gbps) const
{
    return gbps > fastestPortGbps ? 0 : lanesPerCage() / divideUp(std::max(gbps, 1), slowestPortGbps);
}

int SwitchPart::lineCardsFor(int cagesInUse) const
{
    return lineCardCages == 0 ? 0 : divideUp(std::max(0, cagesInUse - baseCages), lineCardCages);
}

} // namespace fabricscape
