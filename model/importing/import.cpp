#include "model/importing/import.h"

#include "model/base/error.h"
#include "model/base/quantity.h"
#include "model/importing/import_floor.h"
#include "model/importing/inference.h"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

namespace fabricscape {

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
    inferTiers(wiring, choices.gbps > 0 ? choices.gbps : 400);
    const MatchedParts matched = matchParts(wiring, choices, shipped);
    Design design{.name = "Imported", .adapterPorts = matched.adapterPorts, .parts = matched.parts};
    const IdVector<Wiring::NodeId, std::string> names = layOutImport(wiring, matched, design);
    for (std::size_t index = 0; index < wiring.cables.size(); ++index) {
        const Wiring::Cable& cable = wiring.cables[index];
        const bool knowsMedium = std::ranges::any_of(
            enumNames(MediumKind{}), [&](std::string_view name) { return sameWord(name, cable.medium); });
        design.addedLinks.push_back(
            {fmt::format("{}:{}", names[cable.a.node], matched.ports[index][0]),
             fmt::format("{}:{}", names[cable.b.node], matched.ports[index][1]), static_cast<int>(cable.gbps),
             knowsMedium ? std::string(nameOf(parseEnum<MediumKind>(cable.medium))) : "", cable.lengthM});
    }
    design.guesses = std::move(wiring.guesses);
    validate(design);
    return design;
}

std::string describeImport(const Cluster& cluster)
{
    const Bill& bill = cluster.bill;
    return fmt::format("{} with {}, {} and {}.", counted(bill.servers, "host"), counted(bill.gpus, "GPU"),
                       counted(bill.sum(&NetworkBill::switches), "switch", "switches"),
                       counted(bill.sum(&NetworkBill::links), "link"));
}

} // namespace fabricscape
