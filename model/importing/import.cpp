#include "model/importing/import.h"

#include <boost/algorithm/string/replace.hpp>
#include <utility>

namespace fabricscape {

namespace {

void giveEachGpuACable(Wiring& wiring, const SystemPart& system)
{
    for (const Wiring::Cable& cable : std::exchange(wiring.cables, {})) {
        const bool isHost = wiring.nodes[cable.a.node].kind == Wiring::Kind::Host;
        for (int gpu = 0; gpu < (isHost ? system.adapters() : 1); ++gpu)
            wiring.add(cable);
    }
    wiring.domainGpus = std::min(wiring.domainGpus * system.gpusPerServer, mostDomainGpus);
}

/// By our own names for media, or the trade's.
std::optional<MediumKind> mediumIn(std::string_view text)
{
    using enum MediumKind;
    // The first word that matches wins.
    static const std::vector<std::pair<std::string_view, MediumKind>> words{
        {"acc", ActiveCopper},  {"aec", RetimedCopper}, {"dac-active", ActiveCopper}, {"dac", PassiveCopper},
        {"aoc", ActiveOptical}, {"cat", TwistedPair},   {"mmf", Multimode},           {"om", Multimode},
        {"sr", Multimode},      {"fr", SingleModeFr},   {"lr", SingleModeFr},         {"zr", Coherent},
        {"dr", SingleModeDr},   {"smf", SingleModeDr},  {"os", SingleModeDr}};
    for (const MediumKind kind : allOf<MediumKind>())
        if (sameWord(text, nameOf(kind)))
            return kind;
    const std::string lower = lowercase(text);
    const std::vector<std::string_view> typed = splitAt(lower, " -_/0123456789");
    for (const auto& [word, kind] : words)
        if (lower == word || std::ranges::count(typed, word) > 0)
            return kind;
    return std::nullopt;
}

/// The design numbers its ports and racks, so each cable keeps the file's own words for its ends.
void labelCables(Wiring& wiring)
{
    const auto wordsFor = [&](const Wiring::End& end) {
        const Wiring::Node& node = wiring.nodes[end.node];
        // A port's name that ends in a point was made by a reader, to sort by.
        const bool isOwn = !end.port.ends_with('.') && end.port.find_first_not_of("0123456789") != std::string::npos &&
                           !(rackNumberIn(node.rack) > 0 && parsePort(end.port));
        return std::string(trimmed((rackNumberIn(node.rack) > 0 ? "" : node.rack) + " " + (isOwn ? end.port : "")));
    };
    for (Wiring::Cable& cable : wiring.cables)
        if (const std::string ends = wordsFor(cable.a) + " to " + wordsFor(cable.b); trimmed(ends) != "to")
            cable.label += (cable.label.empty() ? "" : ": ") + std::string(trimmed(ends));
    if (std::ranges::any_of(wiring.cables, [](const Wiring::Cable& cable) { return !cable.label.empty(); }))
        wiring.guesses.emplace_back("Ports and racks get numbers. Each cable keeps the file's own names as its label, "
                                    "in the inspector and the cable list.");
}

} // namespace

ImportFormat detectFormat(std::string_view text)
{
    ImportFormat found = ImportFormat::Auto;
    bool isFirst = true;
    forEachLine(text.substr(0, 200'000), [&](std::string_view line) {
        const std::string lower = lowercase(line.substr(0, 200));
        const std::vector<std::string_view> words = splitAt(lower, " \t{=:");
        if (found != ImportFormat::Auto || words.empty() || lower.front() == '#')
            return;
        const auto isAmong = [&](std::initializer_list<std::string_view> all) {
            return std::ranges::count(all, words.front()) > 0;
        };
        const bool isListLike = lower.find_first_of(",;") != std::string::npos;
        if (isAmong({"switchname", "blockname"}))
            found = ImportFormat::Slurm;
        else if (isAmong({"graph", "digraph", "strict"}) && text.find('{') != std::string_view::npos)
            found = ImportFormat::Dot;
        else if (isAmong({"topology"}) && lower.find(':') != std::string::npos &&
                 (words.size() == 1 || words[1].starts_with('#') || lower.find('{') != std::string::npos))
            found = ImportFormat::Containerlab;
        else if (isAmong({"switch", "ca", "hca", "sw"}) && words.size() > 2 &&
                 (words[2].starts_with('"') || (words.size() > 4 && words[3].starts_with("0x"))))
            found = ImportFormat::Ibnetdiscover;
        else if (isFirst && !isListLike && (words.size() == 3 || words.size() == 6) &&
                 std::ranges::all_of(std::span(words).first(3), [](std::string_view word) {
                     return word.find_first_not_of("0123456789") == std::string_view::npos;
                 }))
            found = ImportFormat::SimAi;
        isFirst = false;
    });
    return found == ImportFormat::Auto ? ImportFormat::Links : found;
}

Design importDesign(std::string_view typed, ImportFormat format, const ImportChoices& choices, const Catalog& shipped)
{
    constexpr std::array readers{readIbnetdiscover, readDot, readContainerlab, readSlurm, readSimAi, readCableList};
    // Captures pass through mail and web pages, which leave no-break spaces and their own line ends.
    std::string text(typed);
    for (const auto& [from, to] : {std::pair("\xC2\xA0", " "), {"\r\n", "\n"}, {"\r", "\n"}})
        boost::replace_all(text, from, to);
    if (trimmed(text).empty())
        refuse("the file is empty");
    const ImportFormat used = format == ImportFormat::Auto ? detectFormat(text) : format;
    const auto read = [&] { return readers[indexOf(used) - 1](text); };
    Wiring wiring =
        format == ImportFormat::Auto && used == ImportFormat::Links
            ? within("it is not ibnetdiscover, DOT, containerlab, Slurm or SimAI, so it was read as a cable list", read)
            : read();
    if (wiring.listsGroups && !choices.system.empty())
        giveEachGpuACable(wiring, shipped.system(choices.system));
    inferTiers(wiring, choices.gbps > 0 ? choices.gbps : 400);
    labelCables(wiring);
    const MatchedParts matched = matchParts(wiring, choices, shipped);
    Design design{.name = "Imported",
                  .description = fmt::format("Read as {}.", titleOf(used)),
                  .adapterPorts = matched.adapterPorts,
                  .parts = matched.parts};
    const IdVector<Wiring::NodeId, std::string> names = layOutImport(wiring, matched, design);
    std::size_t unknownMedia = 0;
    for (std::size_t index = 0; index < wiring.cables.size(); ++index) {
        const Wiring::Cable& cable = wiring.cables[index];
        const std::optional<MediumKind> medium = mediumIn(cable.medium);
        unknownMedia += medium || cable.medium.empty() ? 0 : 1;
        design.addedLinks.push_back({fmt::format("{}:{}", names[cable.a.node], formatPort(matched.ports[index][0])),
                                     fmt::format("{}:{}", names[cable.b.node], formatPort(matched.ports[index][1])),
                                     static_cast<int>(cable.gbps), std::string(medium ? nameOf(*medium) : ""),
                                     cable.lengthM, cable.label});
    }
    wiring.note(unknownMedia, "cable", "of a type that is not known, so the cheapest that reaches is taken.");
    design.guesses = std::move(wiring.guesses);
    validate(design);
    return design;
}

} // namespace fabricscape
