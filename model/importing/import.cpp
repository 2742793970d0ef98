#include "model/importing/import.h"

#include "model/base/arithmetic.h"
#include "model/base/quantity.h"
#include "model/exchange/sheet.h"
#include "model/importing/file_formats.h"
#include "model/importing/import_floor.h"
#include "model/importing/inference.h"
#include "model/importing/readers/readers.h"
#include "model/importing/stated_media.h"

#include <utility>

namespace fabricscape {

namespace {

/// Captures pass through mail and web pages, which leave no-break spaces and their own line ends.
std::string withPlainSpaces(std::string_view text)
{
    std::string plain;
    plain.reserve(text.size());
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '\r') {
            plain += text.substr(at + 1).starts_with('\n') ? "" : "\n";
        } else if (text[at] == '\xC2' && text.substr(at + 1).starts_with('\xA0')) {
            plain += ' ';
            ++at;
        } else {
            plain += text[at];
        }
    }
    return plain;
}

Wiring readAs(ImportFormat format, const ReaderInput& input)
{
    switch (format) {
    case ImportFormat::Ibnetdiscover: return readIbnetdiscover(input.content);
    case ImportFormat::Iblinkinfo: return readIblinkinfo(input.content);
    case ImportFormat::NetDump: return readNetDump(input.content);
    case ImportFormat::Dot: return readDot(input.content);
    case ImportFormat::Containerlab: return readContainerlab(input.content);
    case ImportFormat::Slurm: return readSlurm(input);
    case ImportFormat::SimAi: return readSimAi(input.content);
    case ImportFormat::Auto:
    case ImportFormat::Links: break;
    }
    return readCableList(input);
}

/// If reading fails, the refusal also says what the file seems to be instead.
Wiring readOrSayWhatItIs(ImportFormat format, ImportFormat detected, const ReaderInput& input)
{
    try {
        return readAs(format, input);
    } catch (const InputError& error) {
        if (const auto other = describeForeignText(input.content); other && detected == ImportFormat::Links)
            refuse("{}", *other);
        if (format != detected)
            refuse("{}. It seems to be {}; read it as that, with --from {}", error.what(), titleOf(detected),
                   nameOf(detected));
        throw;
    }
}

void requireDecodedNames(const Wiring& wiring)
{
    for (const Wiring::Node& node : wiring.nodes)
        for (const std::string* text : {&node.name, &node.rack})
            requireDecoded(*text);
    for (const Wiring::Cable& cable : wiring.cables)
        for (const std::string* text : {&cable.a.port, &cable.b.port, &cable.label})
            requireDecoded(*text);
}

/// Slurm lists a host once under each of its leaves. This divides the host's adapters among those leaves, with one
/// cable each.
void giveEachAdapterACable(Wiring& wiring, const SystemPart& system)
{
    const Neighbors leaves = neighborsOf(wiring);
    IdVector<Wiring::NodeId, int> dealt(wiring.nodes.size(), 0);
    for (const Wiring::Cable& cable : std::exchange(wiring.cables, {})) {
        const Wiring::NodeId node = cable.a.node;
        const int shares = static_cast<int>(leaves[node.index()].size());
        const int copies = wiring.nodes[node].hasGpus == true ? evenShare(system.adapters(), shares, dealt[node]++) : 1;
        for (int copy = 0; copy < std::max(1, copies); ++copy)
            wiring.add(cable);
    }
}

/// The design numbers its racks, so a cable's label keeps the file's own names for them.
std::string labelOf(const Wiring& wiring, const Wiring::Cable& cable)
{
    const auto ownRack = [&](const Wiring::End& end) {
        const std::string& rack = wiring.nodes[end.node].rack;
        return rackNumberIn(rack) > 0 ? std::string_view() : std::string_view(rack);
    };
    std::string racks;
    for (const auto& [word, rack] : {std::pair("from", ownRack(cable.a)), std::pair("to", ownRack(cable.b))})
        racks += rack.empty() ? "" : fmt::format(" {} {}", word, rack);
    return racks.empty() ? cable.label : cable.label.empty() ? racks.substr(1) : cable.label + ":" + racks;
}

void addLinks(const Wiring& wiring, const MatchedParts& matched, const IdVector<Wiring::NodeId, std::string>& names,
              Design& design)
{
    design.addedLinks.reserve(wiring.cables.size());
    for (std::size_t index = 0; index < wiring.cables.size(); ++index) {
        const Wiring::Cable& cable = wiring.cables[index];
        const std::string numberA = formatPort(matched.ports[index][0]);
        const std::string numberB = formatPort(matched.ports[index][1]);
        const auto ownName = [](const std::string& port, const std::string& number) {
            return port.empty() ? std::string(unstatedPort) : port == number ? "" : port;
        };
        design.addedLinks.push_back({.from = names[cable.a.node] + ":" + numberA,
                                     .to = names[cable.b.node] + ":" + numberB,
                                     .gbps = static_cast<int>(cable.gbps),
                                     .medium = std::string(cable.medium ? nameOf(*cable.medium) : ""),
                                     .lengthM = cable.lengthM,
                                     .label = labelOf(wiring, cable),
                                     .fromPort = ownName(cable.a.port, numberA),
                                     .toPort = ownName(cable.b.port, numberB),
                                     .delayUs = cable.delayUs,
                                     .patchPanels = std::min(cable.patchPanels, limits::patchPanels),
                                     .isSpeedGuessed = cable.isSpeedGuessed});
    }
}

} // namespace

Design importDesign(const ImportSource& source, const ImportChoices& choices, const Catalog& shipped,
                    ImportSurvey& survey)
{
    const std::string content = isZipArchive(source.content) ? source.content : withPlainSpaces(source.content);
    if (trimmed(content).empty())
        refuse("the file is empty");
    if (!choices.system.empty() && shipped.system(choices.system).adapterGbps == 0)
        refuse("{} has no adapters", shipped.system(choices.system).name);
    const ImportFormat detected = detectFormat(content);
    const ImportFormat format = choices.format == ImportFormat::Auto ? detected : choices.format;
    Wiring wiring = readOrSayWhatItIs(format, detected, {content, source, choices, survey});
    if (source.hasUndecodedBytes)
        requireDecodedNames(wiring);

    inferStructure(wiring, choices, shipped, survey.devices);
    if (wiring.listsGroups && !choices.system.empty())
        giveEachAdapterACable(wiring, shipped.system(choices.system));
    settleSpeeds(wiring, choices, shipped);
    settleMedia(wiring, shipped);
    const MatchedParts matched = matchParts(wiring, choices, shipped);
    Design design{.name = "Imported",
                  .description = fmt::format("Read as {}.", titleOf(format)),
                  .adapterPorts = matched.adapterPorts,
                  .parts = matched.parts};
    addLinks(wiring, matched, layOutImport(wiring, matched, design), design);
    for (std::string& guess : wiring.guesses)
        if (std::ranges::count(design.guesses, guess) == 0)
            design.guesses.push_back(std::move(guess));
    validate(design);
    return design;
}

Design importDesign(const ImportSource& source, const ImportChoices& choices, const Catalog& shipped)
{
    ImportSurvey survey;
    return importDesign(source, choices, shipped, survey);
}

} // namespace fabricscape
