#include "model/importing/wiring.h"

#include "model/base/quantity.h"

#include <utility>

namespace fabricscape {

namespace {

/// "0-3,12" to its numbers, as wide as the leading zeros make them.
std::vector<std::string> expandRanges(std::string_view ranges, std::size_t most)
{
    std::vector<std::string> numbers;
    for (const std::string_view range : splitAt(ranges, ",")) {
        const std::string_view from = range.substr(0, range.find('-'));
        const std::int64_t first = parseCount(from, 0, 1'000'000'000'000);
        const std::int64_t last = parseCount(range.substr(range.find('-') + 1), first, 1'000'000'000'000);
        if (std::cmp_greater(last - first + 1 + std::ssize(numbers), most))
            refuse("the host list makes more than the limit of {} names", formatCount(limits::importedDevices));
        for (std::int64_t number = first; number <= last; ++number)
            numbers.push_back(fmt::format("{:0{}}", number, from.size()));
    }
    return numbers;
}

/// "tux[0-3,12],rack[1-2]n[01-04]".
std::vector<std::string> expandHostList(std::string_view list)
{
    std::vector<std::string> hosts;
    std::vector<std::string> names{""};
    for (std::size_t at = 0; at <= list.size(); ++at) {
        if (at == list.size() || list[at] == ',') {
            std::ranges::copy_if(std::exchange(names, {""}), std::back_inserter(hosts),
                                 [](const std::string& name) { return !name.empty(); });
            continue;
        }
        const bool isRange = list[at] == '[';
        const std::size_t end = isRange ? list.find(']', at) : std::min(list.size(), list.find_first_of("[,", at)) - 1;
        if (end == std::string_view::npos || (isRange && end == at + 1))
            refuse("expected numbers and a ] after the [ in {}", inQuotes(list.substr(at)));
        const std::size_t room = limits::importedDevices - std::min(limits::importedDevices, hosts.size());
        const std::vector<std::string> pieces =
            isRange ? expandRanges(list.substr(at + 1, end - at - 1), room / names.size())
                    : std::vector{std::string(list.substr(at, end + 1 - at))};
        if (room == 0 || pieces.empty() || names.back().size() + pieces.back().size() > limits::nameBytes)
            refuse("the host list makes too many names, an empty one, or one of over {} bytes", limits::nameBytes);
        for (const std::string& start : std::exchange(names, {}))
            for (const std::string& piece : pieces)
                names.push_back(start + piece);
        at = end;
    }
    return hosts;
}

/// Keys are in lower case. Spaces around "=" and after "," do not part words.
std::map<std::string, std::string> settingsIn(std::string_view line)
{
    std::vector<std::string> words;
    for (const std::string_view word : splitAt(line.substr(0, line.find('#')), " \t")) {
        if (!words.empty() &&
            (word.front() == '=' || word.front() == ',' || words.back().back() == '=' || words.back().back() == ','))
            words.back() += word;
        else
            words.emplace_back(word);
    }
    std::map<std::string, std::string> settings;
    for (std::string& word : words) {
        std::erase(word, '"');
        if (const std::size_t equals = word.find('='); equals != std::string::npos)
            settings[lowercase(word.substr(0, equals))] = word.substr(equals + 1);
        else if (!settings.empty())
            refuse("expected KEY=VALUE, not {}; a name has no spaces", inQuotes(word));
    }
    return settings;
}

} // namespace

Wiring readSlurm(std::string_view text)
{
    Wiring wiring{.listsGroups = true};
    std::vector<Wiring::NodeId> blocks;
    std::set<std::size_t> blockSizes;
    const auto switchFor = [&](const std::string& name) {
        const Wiring::NodeId id = wiring.nodeFor("switch " + name);
        std::tie(wiring.nodes[id].name, wiring.nodes[id].kind) = std::pair(name, Wiring::Kind::Switch);
        return id;
    };
    std::string continued;
    forEachLine(text, [&](std::string_view line) {
        continued += line.substr(0, line.size() - (line.ends_with('\\') ? 1 : 0));
        if (line.ends_with('\\'))
            return;
        auto settings = settingsIn(std::exchange(continued, {}));
        const bool isBlock = settings.contains("blockname");
        const std::string name = settings[isBlock ? "blockname" : "switchname"];
        if (name.empty() && !(settings["nodes"] + settings["switches"]).empty())
            refuse("expected a SwitchName= or BlockName= for these members");
        if (name.empty())
            return;
        const Wiring::NodeId own = switchFor(name);
        const bool isUpper = !settings["switches"].empty();
        const std::vector<std::string> children = expandHostList(settings[isUpper ? "switches" : "nodes"]);
        for (const std::string& child : children) {
            const Wiring::NodeId id = isUpper ? switchFor(child) : wiring.nodeFor(child);
            wiring.nodes[id].kind = isUpper ? Wiring::Kind::Switch : Wiring::Kind::Host;
            wiring.add({{id, wiring.nodes[own].name + "."}, {own}});
        }
        if (isBlock) {
            blocks.push_back(own);
            blockSizes.insert(children.size());
        }
    });
    if (wiring.cables.empty())
        refuse("expected lines such as `SwitchName=s1 Nodes=node[1-8]` or `BlockName=b1 Nodes=node[1-8]`");
    wiring.guesses.emplace_back("Slurm's file names groups, not cables or GPUs. A host has one GPU unless you name its "
                                "system, and a switch has one uplink, which is probably far fewer than it really has.");
    if (blocks.empty())
        return wiring;
    for (const Wiring::NodeId block : blocks)
        if (blocks.size() > 1)
            wiring.add({{block}, {switchFor("all-blocks")}});
    wiring.domainGpus =
        blockSizes.size() == 1 ? static_cast<int>(std::min<std::size_t>(*blockSizes.begin(), mostDomainGpus)) : 0;
    wiring.guesses.push_back(counted(blocks.size(), "block") +
                             (wiring.domainGpus > 0 ? ": each is a scale-up domain, and" : ": each") +
                             " gets a leaf, under one spine that is not in the file.");
    return wiring;
}

} // namespace fabricscape
