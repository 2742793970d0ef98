#include "model/options/settings.h"

#include "model/base/mapped.h"
#include "model/base/quantity.h"

#include <fmt/ranges.h>

namespace fabricscape {
namespace {

template <class Owner, class Whole>
auto& ownerIn(Whole& all)
{
    if constexpr (std::is_same_v<Owner, Recipe>)
        return all.recipe;
    else if constexpr (std::is_same_v<Owner, Reliability>)
        return all.reliability;
    else if constexpr (std::is_same_v<Owner, Job>)
        return all.job;
    else if constexpr (std::is_same_v<Owner, CollectiveWorkload>)
        return all.collective;
    else if constexpr (std::is_same_v<Owner, RoutingOptions>)
        return all.collective.routing;
    else
        return all.other;
}

/// A setting's name, title and help, which the functions below complete by the type of its field.
struct Named {
    std::string_view name;
    std::string_view title;
    std::string_view help;
    std::string_view usual = {}; ///< Values between spaces.

    template <class Owner, class Value, class Parse, class Spell>
    Setting of(Value Owner::*field, std::string kind, Parse parse, Spell spell) const
    {
        constexpr SettingGroup group = std::is_same_v<Owner, Recipe>        ? SettingGroup::Drawing
                                       : std::is_same_v<Owner, Reliability> ? SettingGroup::Recovery
                                       : std::is_same_v<Owner, Job>         ? SettingGroup::Job
                                                                            : SettingGroup::Traffic;
        return {name,
                title,
                help,
                group,
                std::move(kind),
                mapped(splitAt(usual, " "), [](std::string_view value) { return std::string(value); }),
                [=](Settable& all, std::string_view typed) { ownerIn<Owner>(all).*field = parse(typed); },
                [=](const Settable& all) { return std::string(spell(ownerIn<Owner>(all).*field)); }};
    }

    /// The field holds `unit` times what is typed.
    template <class Owner, class Number>
    Setting number(Number Owner::*field, double lowest, double highest, double unit = 1) const
    {
        constexpr bool isWhole = std::is_integral_v<Number>;
        const bool mayBeLeft = Owner().*field == 0 && lowest > 0;
        const auto parse = [=](std::string_view typed) {
            if (mayBeLeft && sameWord(typed, leftToThePlanner))
                return Number();
            return isWhole ? static_cast<Number>(parseCount(typed, std::llround(lowest), std::llround(highest)))
                           : static_cast<Number>(unit * parseBetween(typed, lowest, highest));
        };
        return of(field, isWhole ? "N" : "X", parse, [=](Number value) {
            return mayBeLeft && value == 0 ? std::string(leftToThePlanner) : fmt::format("{}", value / unit);
        });
    }

    template <class Owner, class Enum>
    Setting choice(Enum Owner::*field) const
    {
        Setting setting =
            of(field, fmt::format("{}", fmt::join(enumNames(Enum{}), "|")), parseEnum<Enum>, nameOf<Enum>);
        for (const std::string_view value : enumNames(Enum{}))
            if (value != leftToThePlanner)
                setting.usual.emplace_back(value);
        return setting;
    }

    template <class Owner>
    Setting flag(bool Owner::*field) const
    {
        const auto parse = [](std::string_view typed) {
            return parseChoice(typed, namesInOrder("no", "yes", "false", "true", "off", "on", "0", "1")) % 2 == 1;
        };
        Setting setting = of(field, "", parse, [](bool value) { return value ? "yes" : "no"; });
        setting.usual = {"no", "yes"};
        return setting;
    }

    template <class Owner>
    Setting text(std::string Owner::*field, std::string kind = "ID") const
    {
        const bool mayBeLeft = (Owner().*field).empty();
        return of(
            field, std::move(kind),
            [=](std::string_view typed) {
                return mayBeLeft && sameWord(typed, leftToThePlanner) ? "" : lowercase(trimmed(typed));
            },
            [](const std::string& value) { return value.empty() ? std::string(leftToThePlanner) : value; });
    }
};

Setting inGroup(SettingGroup group, Setting setting)
{
    setting.group = group;
    return setting;
}

Setting gpusSetting()
{
    Setting setting = Named{"gpus", "GPUs", "Rounded up to whole servers; on a site, max for as many as fit"}.number(
        &Recipe::gpus, 1, limits::gpus);
    setting.kind = "N|max";
    setting.set = [setNumber = setting.set](Settable& all, std::string_view typed) {
        const bool isMax = sameWord(typed, "max");
        setNumber(all, isMax ? std::to_string(limits::gpus) : typed);
        // Only "max" settles for fewer GPUs. With an explicit number, the planner refuses if they do not fit the site.
        if (isMax || all.recipe.siting == Siting::AsManyAsFit)
            all.recipe.siting = isMax ? Siting::AsManyAsFit : Siting::GivenHalls;
    };
    setting.get = [](const Settable& all) {
        const bool isMax = all.recipe.siting == Siting::AsManyAsFit && all.recipe.gpus == limits::gpus;
        return isMax ? "max" : std::to_string(all.recipe.gpus);
    };
    return setting;
}

std::set<Network> parseNetworks(std::string_view typed)
{
    std::set<Network> networks;
    for (const std::string_view name : splitAt(typed, ",;+"))
        networks.insert(parseEnum<Network>(name));
    return networks;
}

std::string spellNetworks(std::set<Network> networks)
{
    networks.insert(Network::Compute);
    return fmt::format("{}", fmt::join(mapped(networks, nameOf<Network>), "+"));
}

std::string spellNumber(double value)
{
    return fmt::format("{}", value);
}

std::vector<Setting> drawingSettings()
{
    return {
        gpusSetting(),
        Named{"system", "System", "The servers (default: dgx-h100); see `parts`"}.text(&Recipe::system),
        Named{"protocol", "Protocol", "Sets the default switch and routing (default: the switch's usual one)"}.choice(
            &Recipe::protocol),
        Named{"switch", "Switch", "The leaves, and any tier not named below (default: the protocol's usual one)"}.text(
            &Recipe::leafSwitch),
        Named{"spine-switch", "Spine switch", "Default: the leaves' switch"}.text(&Recipe::spineSwitch),
        Named{"core-switch", "Core switch", "Default: the leaves' switch"}.text(&Recipe::coreSwitch),
        Named{"topology", "Topology", "Default: rail"}.choice(&Recipe::topology),
        Named{"tiers", "Tiers", "Default: the fewest that fit", "2 3 4"}.number(&Recipe::tiers, 1, mostTiers),
        Named{"planes", "Planes", "Each adapter splits into this many links, to separate fabrics", "1 2 4 8"}.number(
            &Recipe::planes, 1, limits::planes),
        Named{"oversubscription", "Oversubscription", "Into the top tier: 7, 7:1 or 1:7", "1 2 3 4 7"}.of(
            &Recipe::oversubscription, "R", parseRatio, spellNumber),
        Named{"optics", "Optics", "Retimed (default), linear, or co-packaged at the switch end"}.choice(
            &Recipe::optics),
        Named{"scale-up", "Scale-up domain", "GPUs in a scale-up domain (default: the system's own)",
              "8 16 32 64 72 144 288"}
            .number(&Recipe::scaleUpGpus, 1, mostDomainGpus),
        Named{"dense-racks", "Dense racks",
              "Rebuild the servers as liquid-cooled trays, so that a domain takes fewer racks"}
            .flag(&Recipe::denseRacks),
        Named{"pod-gpus", "GPUs in a pod", "The most GPUs under one set of spines; with four tiers, of cores"}.number(
            &Recipe::podGpus, 1, limits::gpus),
        Named{"leaf-downlinks", "Leaf downlinks", "Default: half of a leaf's ports"}.number(&Recipe::leafDownlinks, 1,
                                                                                            64000),
        Named{"leaf-placement", "Leaf placement", "Top or middle of a rack, or end of a row"}.choice(
            &Recipe::leafPlacement),
        Named{"media", "Media", "Default: auto, the cheapest that reaches"}.choice(&Recipe::media),
        Named{"networks", "Networks", "Any of compute, front-end, storage and management (default: compute)"}.of(
            &Recipe::otherNetworks, "LIST", parseNetworks, spellNetworks),
        Named{"dual-homed", "Dual-homed", "Split each adapter between two leaves of one fabric"}.flag(
            &Recipe::dualHomed),
        Named{"rail-spines", "Rail spines", "Give each rail of a pod its own spines, as in the GB200 SuperPOD"}.flag(
            &Recipe::railSpines),
        Named{"two-pathways", "Two pathways", "Split the uplinks of a single plane over two sets of trays and ducts"}
            .flag(&Recipe::twoPathways),
        Named{"patch-panels", "Patch panels", "On each link between switches (default: 2 between halls, else none)"}
            .number(&Recipe::patchPanels, 0, limits::patchPanels),
        Named{"halls", "Halls", "Exactly so many, sharing the top tier"}.number(&Recipe::halls, 1, limits::halls),
        Named{"phases", "Build phases", "Build it in so many phases, each a working cluster (default: 1)"}.number(
            &Recipe::buildPhases, 1, limits::buildPhases),
        Named{"rack-kw", "Rack limit, kW", "A server rack's power limit (default: the system's usual)"}.number(
            &Recipe::rackPowerW, 0.1, 1e4, 1e3),
        Named{"hall-mw", "Hall limit, MW", "A hall's power limit (default: 60, or with --halls what they need)"}.number(
            &Recipe::hallPowerW, 0.01, 1e5, 1e6),
        Named{"hall-m2", "Hall area, m²", "About how large a hall may be (default: 5,000)"}.number(&Recipe::hallAreaM2,
                                                                                                   10, 1e7),
        Named{"power-redundancy", "Power redundancy", "Default: n+1, four feeds for a load that three can carry"}
            .choice(&Recipe::powerRedundancy),
        Named{"cooling-redundancy", "Cooling redundancy", "Default: n+1, a spare to every four coolant units"}.choice(
            &Recipe::coolingRedundancy),
        inGroup(SettingGroup::Drawing, Named{"redraw", "Redrawn plainly"}.flag(&OtherSettings::redraws))};
}

std::vector<Setting> workloadSettings()
{
    constexpr int mostDegree = 4096;
    return {Named{"recovery", "Recovery", "How its jobs recover from a failure (default: restart)"}.choice(
                &Reliability::recovery),
            Named{"failover", "Failover"}.flag(&Reliability::failover),
            Named{"routing", "Routing"}.choice(&RoutingOptions::routing),
            Named{"queue-pairs", "Queue pairs", "", "1 4 16"}.number(&RoutingOptions::queuePairs, 1, 1024),
            Named{"collective", "Collective"}.choice(&CollectiveWorkload::collective),
            Named{"algorithm", "Algorithm"}.choice(&CollectiveWorkload::algorithm),
            Named{"bytes", "Bytes"}.of(&CollectiveWorkload::bytes, "SIZE", parseBytes, spellNumber),
            Named{"without-racks", "Without racks"}.text(&OtherSettings::withoutRacks, "RANGES"),
            inGroup(SettingGroup::Job, Named{"model", "Model"}.text(&OtherSettings::model)),
            Named{"precision", "Precision"}.choice(&Job::precision),
            Named{"batch", "Batch"}.number(&Job::batch, 1, 1e8),
            Named{"sequence", "Sequence"}.number(&Job::sequence, 1, 1e8),
            Named{"tp", "TP", "", "1 2 4 8"}.number(&Job::tensor, 1, mostDegree),
            Named{"cp", "CP"}.number(&Job::context, 1, mostDegree),
            Named{"ep", "EP"}.number(&Job::expert, 1, mostDegree),
            Named{"expert-tp", "Expert TP"}.number(&Job::expertTensor, 1, mostDegree),
            Named{"pp", "PP", "", "1 2 4 8 16"}.number(&Job::pipeline, 1, mostDegree),
            Named{"virtual-stages", "Virtual stages"}.number(&Job::virtualStages, 1, mostDegree),
            Named{"micro-batch", "Micro-batch"}.number(&Job::microBatch, 1, mostDegree),
            Named{"zero", "ZeRO", "", "0 1 2 3"}.number(&Job::zero, 0, 3),
            Named{"recompute", "Recompute"}.choice(&Job::recompute),
            Named{"expert-overlap", "Expert overlap"}.flag(&Job::overlapsExperts),
            Named{"order", "Order"}.text(&Job::order, "AXES"),
            Named{"placement", "Placement"}.choice(&Job::placement)};
}

} // namespace

const std::vector<Setting>& allSettings()
{
    static const std::vector<Setting> settings = [] {
        std::vector<Setting> all = drawingSettings();
        std::ranges::move(workloadSettings(), std::back_inserter(all));
        return all;
    }();
    return settings;
}

const Setting& settingNamed(std::string_view name)
{
    name = trimmed(name);
    name.remove_prefix(std::min(name.size(), name.find_first_not_of('-')));
    const auto found =
        std::ranges::find_if(allSettings(), [&](const Setting& each) { return sameWord(each.name, name); });
    if (found == allSettings().end())
        refuse("there is no setting {}; choose from {}", inQuotes(name),
               listed(mapped(allSettings(), [](const Setting& each) { return std::string(each.name); }), "or"));
    return *found;
}

void applySettings(const Settings& settings, Settable& target)
{
    for (const auto& [name, value] : settings) {
        const Setting& setting = settingNamed(name);
        const std::string_view typed = value;
        within(setting.name, [&] { setting.set(target, typed); });
    }
}

Settings spelledPlainly(const Settings& settings)
{
    Settable values;
    applySettings(settings, values);
    Settings plain;
    for (const auto& entry : settings) {
        const Setting& setting = settingNamed(entry.first);
        plain[std::string(setting.name)] = setting.get(values);
    }
    return plain;
}

bool changesAny(const Settings& settings, SettingGroup group)
{
    return std::ranges::any_of(settings, [&](const auto& entry) { return settingNamed(entry.first).group == group; });
}

} // namespace fabricscape
