#include "model/importing/readers/readers.h"

#include "model/base/mapped.h"
#include "model/base/quantity.h"
#include "model/importing/readers/host_list.h"
#include "model/importing/readers/yaml.h"

#include <set>
#include <utility>

namespace fabricscape {

namespace {

/// Reads a line's KEY=VALUE settings, with the keys in lower case. Spaces around "=" and after "," do not separate
/// words.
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

/// Slurm's switches and blocks, whichever file they come from.
class SlurmGroups {
public:
    void addSwitch(const std::string& name, std::string_view nodes, std::string_view switches)
    {
        const Wiring::NodeId own = switchFor(name);
        // `scontrol show topology` repeats the nodes on the upper switches.
        if (switches.empty()) {
            m_wiring.nodes[own].role = Role::Leaf;
            addHosts(own, nodes, 0);
        }
        for (const std::string& child : expandHostList(switches))
            m_wiring.add({{switchFor(child)}, {own}});
    }

    void addBlock(const std::string& name, std::string_view nodes)
    {
        // A block may be listed before it has nodes.
        if (nodes.empty())
            return;
        m_blocks.push_back(switchFor(name));
        m_wiring.nodes[m_blocks.back()].role = Role::Leaf;
        addHosts(m_blocks.back(), nodes, static_cast<int>(m_blocks.size()));
    }

    void remark(std::string text) { m_wiring.guesses.push_back(std::move(text)); }

    Wiring finish()
    {
        if (m_wiring.cables.empty())
            refuse("expected switches or blocks with nodes, such as `SwitchName=s1 Nodes=node[1-8]`");
        remark(
            "Slurm's file names groups, not cables or GPUs. A host has one GPU for each of its leaves unless you name "
            "its system, and a switch has one uplink, which is probably far fewer than it really has.");
        for (const Wiring::NodeId block : m_blocks)
            if (m_blocks.size() > 1)
                m_wiring.add({{block}, {switchFor("all-blocks")}});
        m_wiring.note(m_blocks.size(), "block",
                      m_blocks.size() > 1
                          ? "each is a scale-up domain, and gets a leaf, under one spine that is not in the file."
                          : "a scale-up domain, which gets a leaf that is not in the file.");
        rankSwitches();
        m_wiring.listsGroups = true;
        m_wiring.listsEachCableOnce = true;
        return std::move(m_wiring);
    }

private:
    Wiring::NodeId switchFor(const std::string& name)
    {
        const Wiring::NodeId id = m_wiring.nodeFor("switch " + name);
        m_wiring.nodes[id].name = name;
        m_wiring.nodes[id].kind = Wiring::Kind::Switch;
        return id;
    }

    void addHosts(Wiring::NodeId leaf, std::string_view nodes, int domain)
    {
        for (const std::string& name : expandHostList(nodes)) {
            const Wiring::NodeId id = m_wiring.nodeFor(name);
            m_wiring.nodes[id].kind = Wiring::Kind::Host;
            m_wiring.nodes[id].domain = domain;
            m_wiring.add({{.node = id, .sortsAs = m_wiring.nodes[leaf].name}, {leaf}});
        }
    }

    /// A switch is one tier above its highest child.
    void rankSwitches()
    {
        for (const Role role : {Role::Leaf, Role::Spine, Role::Core})
            for (const Wiring::Cable& cable : m_wiring.cables)
                if (m_wiring.nodes[cable.a.node].role == role && m_wiring.nodes[cable.b.node].role != Role::Leaf)
                    m_wiring.nodes[cable.b.node].role = static_cast<Role>(indexOf(role) + 1);
    }

    Wiring m_wiring;
    std::vector<Wiring::NodeId> m_blocks;
};

class SlurmConfReader {
public:
    explicit SlurmConfReader(const ImportSource& source) : m_source(source) {}

    void read(std::string_view text)
    {
        std::string continued;
        forEachLine(text, [&](std::string_view line) {
            continued += line.substr(0, line.size() - (line.ends_with('\\') ? 1 : 0));
            if (!line.ends_with('\\'))
                readLine(std::exchange(continued, {}));
        });
    }

    Wiring finish()
    {
        if (!m_unusedKeys.empty())
            m_groups.remark(fmt::format("Keys that are not used: {}.",
                                        listedBriefly({m_unusedKeys.begin(), m_unusedKeys.end()}, 8)));
        return m_groups.finish();
    }

private:
    void readLine(std::string_view line)
    {
        if (const std::vector<std::string_view> words = splitAt(line.substr(0, line.find('#')), " \t\"");
            words.size() == 2 && sameLetters(words[0], "include"))
            return include(words[1]);
        std::map<std::string, std::string> settings = settingsIn(line);
        // scontrol adds a line for each larger block that Slurm makes of those before it.
        if (settings.contains("aggregatedblock"))
            return;
        const auto take = [&](const char* key) {
            auto entry = settings.extract(key);
            return entry && entry.mapped() != "(null)" ? entry.mapped() : "";
        };
        const std::string block = take("blockname");
        const std::string name = take("switchname");
        const std::string nodes = take("nodes");
        const std::string switches = take("switches");
        if (!block.empty())
            m_groups.addBlock(block, nodes);
        else if (!name.empty())
            m_groups.addSwitch(name, nodes, switches);
        else if (!nodes.empty() || !switches.empty())
            refuse("expected a SwitchName= or BlockName= for these members");
        for (const auto& setting : settings)
            m_unusedKeys.insert(inQuotes(setting.first));
    }

    /// Only a file in the same folder is read, whatever path the line gives.
    void include(std::string_view path)
    {
        constexpr std::size_t mostIncluded = 100;
        const std::string name(path.substr(path.find_last_of("/\\") + 1));
        if (!m_source.readBeside || !m_included.insert(name).second || m_included.size() > mostIncluded)
            refuse("{} cannot be included: each of at most {} files is included once", inQuotes(name), mostIncluded);
        const std::string text =
            within("put the included file beside this one, or import the output of `scontrol show topology`",
                   [&] { return m_source.readBeside(name); });
        within(name, [&] { read(text); });
        m_groups.remark(fmt::format("{} is included, from the same folder.", inQuotes(name)));
    }

    const ImportSource& m_source;
    SlurmGroups m_groups;
    std::set<std::string> m_included;
    std::set<std::string> m_unusedKeys;
};

/// A host list, or a YAML list of them.
std::string hostListIn(const YAML::Node& value)
{
    constexpr std::size_t mostBytes = 4'000'000;
    std::string list = value.Scalar();
    for (std::size_t index = 0; value.IsSequence() && index < value.size(); ++index) {
        list += value[index].Scalar() + ",";
        keepWithin(list.size(), mostBytes, "bytes in a host list");
    }
    return list;
}

/// Returns the topology that the user asked for. Otherwise it is the cluster's default unless that is flat, or else the
/// first that is not flat.
YAML::Node chooseTopology(const YAML::Node& root, const ReaderInput& input, SlurmGroups& groups)
{
    std::vector<YAML::Node> topologies;
    for (const auto& each : root) {
        if (childOf(each, "tree").IsMap() || childOf(each, "block").IsMap()) {
            topologies.push_back(each);
            input.survey.sheetNames.emplace_back(firstBytes(childOf(each, "topology").Scalar(), limits::nameBytes));
        }
    }
    if (topologies.empty())
        refuse("no topology is a tree or has blocks; a flat one says nothing of the network");
    const std::vector<std::string>& names = input.survey.sheetNames;
    auto chosen = std::ranges::find_if(
        topologies, [](const YAML::Node& each) { return childOf(each, "cluster_default").as<bool>(false); });
    if (!input.choices.sheet.empty())
        chosen = topologies.begin() + static_cast<std::ptrdiff_t>(within("the topology", [&] {
                     return parseChoice(input.choices.sheet, std::vector<std::string_view>(names.begin(), names.end()));
                 }));
    const std::size_t index = chosen == topologies.end() ? 0 : chosen - topologies.begin();
    if (names.size() > 1)
        groups.remark(fmt::format("Of the topologies {}, only {} is read.", listedBriefly(mapped(names, inQuotes), 8),
                                  inQuotes(names[index])));
    return topologies[index];
}

Wiring readSlurmYaml(const ReaderInput& input)
{
    const YAML::Node root = loadYaml(input.content);
    if (!root.IsSequence())
        refuse("expected a list of topologies");
    SlurmGroups groups;
    const YAML::Node topology = chooseTopology(root, input, groups);
    for (const auto& [kind, listKey, nameKey] :
         {std::tuple("tree", "switches", "switch"), std::tuple("block", "blocks", "block")}) {
        const YAML::Node entries = childOf(childOf(topology, kind), listKey);
        for (std::size_t index = 0; entries.IsSequence() && index < entries.size(); ++index) {
            const YAML::Node entry = entries[index];
            within(fmt::format("line {}", entry.Mark().line + 1), [&, key = std::string_view(nameKey)] {
                const std::string name = childOf(entry, key).Scalar();
                if (name.empty())
                    refuse("expected `{}: NAME`", key);
                if (key == "block")
                    groups.addBlock(name, hostListIn(childOf(entry, "nodes")));
                else
                    groups.addSwitch(name, hostListIn(childOf(entry, "nodes")), hostListIn(childOf(entry, "children")));
            });
        }
    }
    return groups.finish();
}

bool isTopologyYaml(std::string_view text)
{
    return std::ranges::any_of(splitAt(text.substr(0, 200'000), "\n"), [](std::string_view line) {
        return line.starts_with('-') && sameLetters(trimmed(line.substr(1)).substr(0, 8), "topology");
    });
}

} // namespace

Wiring readSlurm(const ReaderInput& input)
{
    if (isTopologyYaml(input.content))
        return readSlurmYaml(input);
    SlurmConfReader reader(input.source);
    reader.read(input.content);
    return reader.finish();
}

} // namespace fabricscape
