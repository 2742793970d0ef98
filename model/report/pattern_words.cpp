#include "model/report/pattern_words.h"

#include "model/base/quantity.h"
#include "model/fabric/names.h"

namespace fabricscape {
namespace {

std::string whatItDoes(const TrafficPattern& pattern)
{
    const bool leavesDomain = pattern.total().scaleOut > 0;
    switch (pattern.shape) {
    case TrafficShape::Pairs: return "Each GPU sends to a partner of its own.";
    case TrafficShape::Ring: return "Each GPU passes a piece to the next, until it has gone all the way around.";
    case TrafficShape::Chain: return "Each GPU hands its results on to the next, from the first to the last.";
    case TrafficShape::Tree:
        return leavesDomain
                   ? "Data is gathered toward one root and handed back, in few steps. A second tree carries half."
                   : "Within one domain, the tree has no branches: sums go one way, and come back.";
    case TrafficShape::Hub: return "Each GPU sends to the switches, which add up and send the sum back.";
    case TrafficShape::Mesh:
        return leavesDomain && pattern.total().scaleUp > 0
                   ? "Everyone sends to everyone. To reach another rail, data takes one more hop inside a domain."
                   : "Everyone sends to everyone.";
    case TrafficShape::Doubling: return "Each sends to those 1, 2, 4 and so on places ahead, which takes few steps.";
    case TrafficShape::Grid: return "Each GPU sends to its neighbors in the torus, along all three axes.";
    }
    return {};
}

} // namespace

std::string_view titleOf(TrafficShape shape)
{
    return namesInOrder("Pairs", "Ring", "Chain", "Tree", "Hub", "Mesh", "Doubling steps", "Neighbors")[indexOf(shape)];
}

std::string_view strandTitleOf(TrafficShape shape)
{
    switch (shape) {
    case TrafficShape::Ring: return "One ring";
    case TrafficShape::Chain: return "One direction";
    case TrafficShape::Tree: return "One tree";
    default: return {};
    }
}

std::vector<std::string> describePattern(const Fabric& fabric, const TrafficPattern& pattern)
{
    const TrafficPattern::Bytes total = pattern.total();
    const auto [fewest, most] = std::ranges::minmax(pattern.members, {}, &TrafficPattern::Member::gpus);
    std::vector<std::string> sentences{whatItDoes(pattern), total.scaleOut == 0 ? "All of it stays on scale-up links."
                                                            : total.scaleUp == 0
                                                                ? "All of it crosses the network."
                                                                : formatPercent(total.scaleOut / total.all()) +
                                                                      " of the bytes cross the network."};
    if (pattern.groups > 1)
        sentences.push_back(fmt::format("This is one of {} groups of {}, which all do so at once.",
                                        formatCount(pattern.groups), counted(pattern.gpus, "GPU")));
    if (most.gpus > 1)
        sentences.push_back(
            fmt::format("A square is {}{}.", fewest.gpus < most.gpus ? "up to " : "", counted(most.gpus, "GPU")));
    for (std::string& sentence : sentences)
        sentence = withChipWords(fabric, sentence);
    return sentences;
}

std::string nameOfMember(const Fabric& fabric, const TrafficPattern& pattern, std::size_t member)
{
    const TrafficPattern::Member& gpus = pattern.members[member];
    const DeviceId first = fabric.gpus[gpus.first].server;
    const DeviceId last = fabric.gpus[gpus.last].server;
    if (gpus.gpus == 1)
        return std::to_string(gpus.first.index());
    if (first == last && std::cmp_equal(gpus.gpus, fabric.gpusOf(first).size()))
        return deviceName(fabric, first);
    if (gpus.domains == 1 && gpus.gpus < fabric.domains[fabric.gpus[gpus.first].domain].gpus)
        return fmt::format("{}–{}", gpus.first.index(), gpus.last.index());
    const int pod = fabric.rackOf(first).groups.pod;
    const auto touchesPod = [&](const TrafficPattern::Member& other) {
        return fabric.rackOf(fabric.gpus[other.first].server).groups.pod <= pod &&
               pod <= fabric.rackOf(fabric.gpus[other.last].server).groups.pod;
    };
    if (pod > 0 && pod == fabric.rackOf(last).groups.pod && std::ranges::count_if(pattern.members, touchesPod) == 1)
        return fmt::format("Pod {}", pod);
    const std::string from = rackName(fabric, fabric.devices[first].rack);
    const std::string to = rackName(fabric, fabric.devices[last].rack);
    return from == to ? from : from + "–" + to;
}

} // namespace fabricscape
