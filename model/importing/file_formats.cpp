#include "model/importing/file_formats.h"

#include "model/exchange/sheet.h"

#include <regex>

namespace fabricscape {

namespace {

constexpr std::size_t telltaleBytes = 200'000;
constexpr std::size_t telltaleLineBytes = 300;

std::regex anyCase(const char* pattern)
{
    return std::regex(pattern, std::regex::icase);
}

/// Scans the text's first lines in order, and returns the first of `signs` that matches one.
template <class Sign>
const Sign* findSign(std::string_view text, const std::vector<Sign>& signs)
{
    constexpr std::size_t mostLines = 1000;
    std::size_t lines = 0;
    for (const std::string_view line : splitAt(text.substr(0, telltaleBytes), "\n")) {
        const std::string_view start = line.substr(0, telltaleLineBytes);
        for (const Sign& sign : signs)
            if (std::regex_search(start.begin(), start.end(), sign.line, std::regex_constants::match_continuous))
                return &sign;
        if (line.front() != '#' && ++lines == mostLines)
            break;
    }
    return nullptr;
}

bool startsLikeSimAi(std::string_view text)
{
    static const std::regex header(R"(\d+\s+\d+\s+\d+(\s+\d+\s+\d+\s+\S+)?)");
    for (const std::string_view line : splitAt(text.substr(0, telltaleBytes), "\n"))
        if (line.front() != '#')
            return line.size() < telltaleLineBytes && std::regex_match(line.begin(), line.end(), header);
    return false;
}

} // namespace

ImportFormat detectFormat(std::string_view content)
{
    struct Sign {
        ImportFormat format;
        std::regex line;
    };

    static const std::vector<Sign> signs{
        {ImportFormat::Slurm, anyCase(R"((switch|block)name\s*=|-\s+topology\s*:|include\s+\S+$)")},
        {ImportFormat::Dot, anyCase(R"((strict\s+)?(di)?graph\b[^,;\[]*(\{|$))")},
        {ImportFormat::Containerlab, anyCase(R"(topology\s*:\s*($|#|\{|&))")},
        {ImportFormat::Ibnetdiscover, anyCase(R"((switch|ca|hca|rt)\s*\d+\s*"|(sw|ca|rt)\s+\d+\s+\d+\s+0x)")},
        {ImportFormat::Iblinkinfo, anyCase(R"([^#=]*\]\s*==\()")},
        {ImportFormat::NetDump, anyCase(R"("[^"]*",[^,]*,\s*0x\w+,\s*lid\s+\d+$|#\s*:\s*ib#\s*:)")}};
    if (isZipArchive(content))
        return ImportFormat::Links;
    if (startsLikeSimAi(content))
        return ImportFormat::SimAi;
    const Sign* sign = findSign(content, signs);
    const bool isOnlyATitle = sign && sign->format == ImportFormat::Dot && content.find('{') == std::string_view::npos;
    return sign && !isOnlyATitle ? sign->format : ImportFormat::Links;
}

std::optional<std::string> describeForeignBytes(std::string_view start)
{
    using namespace std::string_view_literals;
    constexpr auto packed =
        "a compressed file; unpack it first. Of ibdiagnet's output, give the file that ends in .net_dump"sv;
    constexpr auto picture =
        "a picture. One can be laid under the floor, with Build > Floor plan, but cables cannot be read from it"sv;
    constexpr std::array<std::pair<std::string_view, std::string_view>, 9> signatures{
        {{"\xD0\xCF\x11\xE0",
          "an old Excel workbook (.xls), or one with a password; save it as .xlsx without one, or as CSV"},
         {"%PDF", "a PDF; copy its table into a sheet, and save that as .xlsx or CSV"},
         {"\x1F\x8B", packed},
         {"BZh91AY", packed},
         {"\xFD\x37zXZ", packed},
         {"\x28\xB5\x2F\xFD", packed},
         {"\x89PNG", picture},
         {"\xFF\xD8\xFF", picture},
         {"GIF89a", picture}}};
    for (const auto& [signature, what] : signatures)
        if (start.starts_with(signature))
            return fmt::format("this seems to be {}", what);
    return std::nullopt;
}

std::optional<std::string> describeForeignText(std::string_view text)
{
    struct Sign {
        std::string_view what;
        std::regex line;
    };

    static const std::vector<Sign> signs{
        {"a Fabricscape design; open it, without an import", anyCase(R"(\{?\s*"fabricscape_format")")},
        {"JSON; export the cables from its tool as CSV, with a column for each end's device",
         anyCase(R"([\[{]\s*($|[{"]))")},
        {"GraphML; convert it to DOT, with Graphviz's graphml2gv", anyCase("<graphml")},
        {"a web page or XML; copy its table into a sheet, and save that as .xlsx or CSV", anyCase(R"(<[a-z!])")},
        {"GML; convert it to DOT, with Graphviz's gml2gv", anyCase(R"(graph\s*\[)")},
        {"ibdiagnet's database or link list; give the file beside it that ends in .net_dump",
         anyCase(R"(start_nodes$|\{ (sw|ca)\S* ports:)")},
        {"a list of InfiniBand devices without their links; give the output of ibnetdiscover or iblinkinfo",
         anyCase(R"((switch|ca)\s*:\s*0x\w+ ports|ca '\w+'$)")},
        {"the output of nvidia-smi topo, which describes one server; choose its system from the parts instead",
         anyCase(R"(\S*gpu0\s+(gpu1|nic0|mlx))")},
        {"slurm.conf or the output of sinfo, which has no topology; give topology.conf, topology.yaml or the output of "
         "`scontrol show topology`",
         anyCase(R"((node|cluster)name\s*=|partition\s+avail)")},
        {"one device's LLDP neighbors; put those of all devices in one sheet, with the columns from, from_port, to and "
         "to_port",
         anyCase(R"(lldp neighbors|lldp\.\w+\.|chassis ?id:)")},
        {"a list of flows; run it on a design, with `simulate --flows`", anyCase(R"(source\W+destination\W+bytes)")},
        {"a bill or price list; load it with Build > Load a price list, or --prices",
         anyCase(R"(part\W.*(unit.cost|price))")},
        {"YAML, but neither containerlab's nor Slurm's; export the cables from its tool as CSV",
         anyCase(R"((apiversion|nodes|links|devices|switches)\s*:($|\s))")}};
    const Sign* sign = isZipArchive(text) ? nullptr : findSign(text.substr(0, 4000), signs);
    return sign ? std::optional(fmt::format("this seems to be {}", sign->what)) : std::nullopt;
}

} // namespace fabricscape
