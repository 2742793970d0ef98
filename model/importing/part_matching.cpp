#include "model/importing/part_matching.h"

#include "model/base/arithmetic.h"
#include "model/base/quantity.h"

#include <charconv>
#include <utility>

namespace fabricscape {

namespace {

/// One end of a cable, at the node that is being matched.
struct Plug {
    std::size_t cable = 0;
    std::size_t side = 0;
    std::string_view name;
    int gbps = 0;
    Network network = Network::Compute;
    int number = 0; ///< The last in its name: 7 for "swp7" or "e1-7". 0 if it ends otherwise.
    int part = 0;   ///< Of that port, where one of our own lists names it as "33/2".

    bool isBareNumber() const { return number > 0 && name.find_first_not_of("0123456789") == std::string_view::npos; }
};

using Plugs = std::span<Plug>;

int lastNumberIn(std::string_view name)
{
    const std::string_view digits = name.substr(name.find_last_not_of("0123456789") + 1);
    int number = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return digits.size() > 5 || number > 60'000 ? 0 : number;
}

/// Numbers that are missing or repeated are replaced by free ones, in the order of the names.
void settleNumbers(Plugs plugs)
{
    std::set<PortName> taken;
    for (Plug& plug : plugs)
        if (plug.number == 0 || !taken.insert({plug.number, plug.part}).second)
            plug.number = plug.part = 0;
    int next = 0;
    for (Plug& plug : plugs)
        while (plug.number == 0)
            plug.number = taken.contains({++next}) || taken.contains({next, 1}) ? 0 : next;
}

/// Gives every part of a split port a number of its own, for a switch whose ports do not split.
void numberPartsInTurn(Plugs plugs)
{
    int parts = 1;
    for (const Plug& plug : plugs)
        parts = std::max(parts, std::min(plug.part, 16));
    for (Plug& plug : plugs)
        plug.number = (plug.number - 1) * parts + std::max(1, std::exchange(plug.part, 0));
    settleNumbers(plugs);
}

/// The speed of the slowest usual cage that carries a link.
int cageSpeedFor(int gbps)
{
    int speed = gbps <= 1 ? 1 : 100;
    while (speed < gbps)
        speed *= 2;
    return speed;
}

void markAsMade(Part& part, const std::string& id, const std::string& name, double share)
{
    part = {id,
            name,
            part.costUsd ? std::optional(std::round(*part.costUsd * share)) : std::nullopt,
            std::round(part.powerW * share),
            Grade::Estimate,
            {},
            fmt::format("Not a product: {}, scaled to fit an imported device", part.name)};
}

class PartMatcher {
public:
    PartMatcher(Wiring& wiring, const ImportChoices& choices, const Catalog& shipped)
        : m_wiring(wiring), m_choices(choices), m_shipped(shipped),
          m_matched{shipped.withoutDevices(),
                    IdVector<Wiring::NodeId, std::string>(wiring.nodes.size()),
                    {},
                    wiring.adapterPorts},
          m_plugs(wiring.nodes.size(), [&](auto add) {
              for (std::size_t index = 0; index < wiring.cables.size(); ++index)
                  for (const Wiring::Cable& cable = wiring.cables[index]; const Wiring::End* end : {&cable.a, &cable.b})
                      add(end->node.index(),
                          Plug{index, end == &cable.a ? 0U : 1U, end->port, static_cast<int>(cable.gbps),
                               *cable.network, lastNumberIn(end->port)});
          })
    {
        m_matched.ports.resize(wiring.cables.size());
    }

    MatchedParts match()
    {
        findPlanes();
        for (const Wiring::NodeId id : m_wiring.nodes.ids()) {
            const Plugs plugs = m_plugs[id.index()];
            const Wiring::Node& node = m_wiring.nodes[id];
            std::ranges::stable_sort(plugs, naturallyBefore, &Plug::name);
            m_matched.partOf[id] = within(inQuotes(node.name), [&] {
                return node.role == Role::Server ? matchHost(node, plugs) : matchSwitch(node, plugs);
            });
            m_guessed[m_matched.partOf[id]] += sameLetters(m_matched.partOf[id], node.model) ? 0 : 1;
            for (const Plug& plug : plugs)
                m_matched.ports[plug.cable][plug.side] = {plug.number, plug.part};
        }
        for (const auto& [id, count] : m_guessed)
            if (const bool isHost = m_matched.parts.findSystem(id).valid(); count > 0)
                m_wiring.guesses.push_back(fmt::format(
                    "{}: taken to be \"{}\"{}.", isHost ? counted(count, "host") : counted(count, "switch", "switches"),
                    m_matched.parts.findPart(id)->name,
                    isHost && m_matched.parts.system(id).gpusPerServer > 0 && !m_choices.wholeServers
                        ? ", with a GPU for each adapter"
                        : ""));
        return std::move(m_matched);
    }

private:
    /// Our own lists name the parts and count ports by plane. Switches of a protocol that is named settle it for all.
    void findPlanes()
    {
        for (const Wiring::NodeId id : m_wiring.nodes.ids()) {
            const Wiring::Node& node = m_wiring.nodes[id];
            if (const SwitchId part = m_shipped.findSwitch(node.model);
                part.valid() && node.network == Network::Compute)
                m_wiring.protocol = m_shipped.switches[part].protocol;
            if (const SystemId part = m_shipped.findSystem(node.model); part.valid())
                for (const Plug& plug : m_plugs[id.index()])
                    if (plug.network == Network::Compute)
                        m_matched.adapterPorts =
                            std::clamp(divideUp(plug.number, std::max(1, m_shipped.systems[part].adapters())),
                                       m_matched.adapterPorts, limits::planes);
        }
        if (!m_choices.switchPart.empty())
            m_wiring.protocol = m_shipped.switchPart(m_choices.switchPart).protocol;
    }

    const SystemPart& usualSystem(const Wiring::Node& node, int adapterGbps) const
    {
        for (const std::string& id : {m_choices.system, node.model, "dgx-" + node.model})
            if (m_shipped.findSystem(id).valid())
                return m_shipped.system(id);
        return m_shipped.system(adapterGbps <= 200 ? "dgx-a100" : adapterGbps <= 400 ? "dgx-h100" : "dgx-b300");
    }

    std::string matchHost(const Wiring::Node& node, Plugs plugs)
    {
        const int planes = m_matched.adapterPorts;
        std::array<std::vector<Plug*>, enumCount<Network>> banks;
        std::array<int, enumCount<Network>> fastest{};
        for (Plug& plug : plugs) {
            banks[indexOf(plug.network)].push_back(&plug);
            fastest[indexOf(plug.network)] = std::max(fastest[indexOf(plug.network)], plug.gbps);
        }
        // Bare numbers are kept, gaps and all, since a gap is a GPU whose cable is missing.
        const std::vector<Plug*>& adapters = banks[indexOf(Network::Compute)];
        std::set<int> numbers;
        for (const Plug* plug : adapters)
            numbers.insert(plug->isBareNumber() ? plug->number : 0);
        const bool keepsNumbers =
            !numbers.empty() && numbers.size() == adapters.size() && *numbers.begin() > 0 && *numbers.rbegin() <= 128;
        for (std::size_t index = 0; index < adapters.size() && !keepsNumbers; ++index)
            adapters[index]->number = static_cast<int>(index) + 1;
        const int adapterGbps = adapters.empty() ? 0 : cageSpeedFor(fastest[0] * planes);
        const SystemPart& usual = usualSystem(node, adapterGbps);
        const bool isNamed = sameLetters(usual.id, node.model) || (m_choices.wholeServers && !adapters.empty());

        SystemPart part = usual;
        const int adaptersPerGpu = std::max(1, usual.adaptersOfGpu(0).count);
        part.gpusPerServer = std::max(
            {node.gpus, isNamed ? usual.gpusPerServer : 0,
             divideUp(keepsNumbers ? *numbers.rbegin() : static_cast<int>(adapters.size()), planes * adaptersPerGpu)});
        part.adapterGbps =
            isNamed || !m_choices.system.empty() ? std::max(adapterGbps, usual.adapterGbps) : adapterGbps;
        part.scaleUpGbs = m_wiring.scaleUpGbs > 0 ? std::clamp(m_wiring.scaleUpGbs, 1.0, 1e5) : usual.scaleUpGbs;
        for (const auto& [network, ports] : {std::pair(Network::FrontEnd, &part.frontEndPorts),
                                             {Network::Storage, &part.storagePorts},
                                             {Network::Management, &part.managementPorts}})
            *ports = std::max(*ports, static_cast<int>(banks[indexOf(network)].size()));
        part.hostGbps =
            std::max({usual.hostGbps, fastest[indexOf(Network::FrontEnd)], fastest[indexOf(Network::Storage)]});
        if (std::max(part.gpusPerServer, part.adapters()) > 128 ||
            std::max({part.frontEndPorts, part.storagePorts, part.managementPorts}) > 16 || part.adapterGbps > 6400)
            refuse("a host has at most 128 adapters of 6.4T, and 16 ports on each other network");
        const bool fillsDomain =
            m_wiring.domainGpus > 0 && part.gpusPerServer > 0 && m_wiring.domainGpus % part.gpusPerServer == 0;
        part.domainGpus = fillsDomain                                 ? m_wiring.domainGpus
                          : part.gpusPerServer == usual.gpusPerServer ? usual.domainGpus
                                                                      : std::max(1, part.gpusPerServer);
        if (part.gpusPerServer != usual.gpusPerServer)
            part.adaptersPerServer = adaptersPerGpu > 1 ? adaptersPerGpu * part.gpusPerServer : 0;
        if (part != usual)
            scaleSystem(part, usual);
        for (const Network network : {Network::FrontEnd, Network::Storage, Network::Management})
            for (int index = 0; Plug * plug : banks[indexOf(network)]) {
                plug->number = (part.bankOf(network).firstCage + index++) * part.adaptersPerCage * planes + 1;
                m_wiring.cables[plug->cable].gbps = std::min(plug->gbps, part.bankOf(network).gbps);
            }
        return keep(m_matched.parts.systems, part);
    }

    static void scaleSystem(SystemPart& part, const SystemPart& usual)
    {
        const double share = 1.0 * part.gpusPerServer / (usual.gpusPerServer * usual.serversPerSystem);
        markAsMade(part, fmt::format("{}-x{}", usual.id, part.gpusPerServer),
                   fmt::format("{} of {}", counted(part.gpusPerServer, "GPU"), usual.name), share);
        part.heightU = std::clamp(static_cast<int>(std::ceil(share * usual.serversPerSystem * usual.heightU)), 1, 40);
        part.weightKg = std::round(usual.weightKg * share);
        part.serversPerSystem = 1;
        part.scaleUpTrays = 0;
        part.rackWidthM = 0;
        // The file says nothing of scale-up switches, so they are known only for a server that is as it is sold.
        if (part.gpusPerServer != usual.inside.gpus || part.domainGpus != part.gpusPerServer) {
            part.inside = {};
            part.scaleUpKind = ScaleUpKind::Switched;
        }
        part.adaptersPerCage = part.gpusPerServer == usual.gpusPerServer && part.adapterGbps == usual.adapterGbps
                                   ? usual.adaptersPerCage
                                   : 1;
        if (part.gpusPerServer == 0)
            static_cast<Part&>(part) = {"host",
                                        "A host without GPUs",
                                        std::nullopt,
                                        0,
                                        Grade::Estimate,
                                        {},
                                        "Imported; its price and power are not known"};
    }

    /// With `areOurs`, the numbers are in the switch's own speed already; otherwise they count ports of the cables'
    /// speed.
    static bool fitSwitch(const SwitchPart& part, Plugs plugs, bool areOurs)
    {
        const int numbersPerCage = part.cageGbps / part.gbpsPerPortNumber();
        const auto strideOf = [&](const Plug& plug) {
            return plug.gbps > part.fastestPortGbps ? 1 : divideUp(plug.gbps, part.gbpsPerPortNumber());
        };
        const auto placeOf = [&](const Plug& plug) { return (plug.number - 1) * (areOurs ? 1 : strideOf(plug)); };
        const auto partFits = [&](const Plug& plug) {
            const int parts = part.gbpsPerPortNumber() / part.slowestPortGbps / part.lanesFor(plug.gbps);
            return plug.part == 0 || (areOurs && parts > 1 && plug.part <= parts);
        };
        const bool fits = std::ranges::all_of(plugs, [&](const Plug& plug) {
            const int cage = placeOf(plug) / numbersPerCage;
            return strideOf(plug) == strideOf(plugs.front()) && part.portsPerCage(plug.gbps) > 0 && partFits(plug) &&
                   numbersPerCage % strideOf(plug) == 0 && placeOf(plug) % strideOf(plug) == 0 &&
                   cage < part.allCages() && part.cageTakes(cage, plug.gbps) && plug.network == plugs.front().network;
        });
        for (Plug& plug : fits ? plugs : Plugs())
            plug.number = placeOf(plug) + 1;
        return fits && !part.switchesCircuits;
    }

    std::string matchSwitch(const Wiring::Node& node, Plugs plugs)
    {
        const SwitchId named = m_shipped.findSwitch(node.model);
        const bool areOurs = rackNumberIn(node.name.substr(0, node.name.find('-'))) > 0;
        for (Plug& plug : plugs) {
            if (const std::optional<PortName> port = parsePort(plug.name); port && (areOurs || named.valid())) {
                plug.number = port->number;
                plug.part = port->part;
            }
        }
        settleNumbers(plugs);
        if (named.valid() && !m_shipped.switches[named].switchesCircuits &&
            fitSwitch(m_shipped.switches[named], plugs, true))
            return keep(m_matched.parts.switches, m_shipped.switches[named]);
        const int fastest = plugs.empty() ? 100 : std::ranges::max(plugs, {}, &Plug::gbps).gbps;
        const Protocol protocol = m_wiring.protocol.value_or(Protocol::Ethernet);
        const char* onInfiniBand = fastest <= 200 ? "qm8700" : fastest <= 400 ? "qm9700" : "q3400";
        const char* onEthernet = fastest == 1 ? "sn2201" : fastest <= 200 ? "minipack2" : "sn5600";
        const char* bySpeed = protocol == Protocol::InfiniBand ? onInfiniBand : onEthernet;
        const bool isChosen = !m_choices.switchPart.empty() && node.network == Network::Compute;
        const SwitchPart& usual = m_shipped.switchPart(isChosen ? m_choices.switchPart : bySpeed);
        const bool isItsSpeed = !m_choices.switchPart.empty() || fastest == 1 ||
                                (fastest >= usual.gbpsPerPortNumber() && fastest <= usual.fastestPortGbps);
        if (isItsSpeed && !usual.switchesCircuits &&
            ((areOurs && fitSwitch(usual, plugs, true)) || fitSwitch(usual, plugs, false)))
            return keep(m_matched.parts.switches, usual);

        numberPartsInTurn(plugs);
        SwitchPart part{.protocol = protocol};
        const int highest = plugs.empty() ? 0 : std::ranges::max(plugs, {}, &Plug::number).number;
        part.cages = node.ports >= highest && node.ports > 0 ? node.ports : divideUp(std::max(1, highest), 16) * 16;
        if (part.cages > 4000)
            refuse("its ports run to {}, over the limit of 4,000", formatCount(highest));
        part.cageGbps = part.fastestPortGbps = part.slowestPortGbps = cageSpeedFor(fastest);
        const double share = 1.0 * part.cages * part.cageGbps / (usual.cages * usual.cageGbps);
        static_cast<Part&>(part) = usual;
        markAsMade(part, fmt::format("switch-{}x{}g", part.cages, part.cageGbps),
                   fmt::format("A switch of {} × {}", part.cages, formatSpeed(part.cageGbps)), share);
        std::tie(part.heightU, part.weightKg, part.latencyUs, part.endpointLatencyUs) =
            std::tuple(std::min(40, divideUp(part.cages, 64)), std::min(1000.0, std::round(usual.weightKg * share)),
                       usual.latencyUs, usual.endpointLatencyUs);
        return keep(m_matched.parts.switches, part);
    }

    /// Gives the part's id, which gains a number if another part has it already.
    template <class Parts, class Kept>
    std::string keep(Parts& parts, Kept part)
    {
        const std::string wish = part.id;
        for (int number = 2;; part.id = fmt::format("{}-{}", wish, number++)) {
            const auto same = std::ranges::find(parts, part.id, &Part::id);
            if (same == parts.end() && parts.size() == 200)
                refuse("the devices are of more than the limit of 200 kinds");
            if (same == parts.end() || *same == part)
                return (same == parts.end() ? parts.emplace_back(part) : *same).id;
        }
    }

    Wiring& m_wiring;
    const ImportChoices& m_choices;
    const Catalog& m_shipped;
    MatchedParts m_matched;
    Grouped<Plug> m_plugs; ///< By node.
    std::map<std::string, std::size_t> m_guessed;
};

} // namespace

MatchedParts matchParts(Wiring& wiring, const ImportChoices& choices, const Catalog& shipped)
{
    if (!choices.system.empty() && shipped.system(choices.system).adapterGbps == 0)
        refuse("{} has no adapters", shipped.system(choices.system).name);
    return PartMatcher(wiring, choices, shipped).match();
}

} // namespace fabricscape
