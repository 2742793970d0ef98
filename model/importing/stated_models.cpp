#include "model/importing/stated_models.h"

#include <cctype>
#include <regex>

namespace fabricscape {

namespace {

std::string lettersAndDigitsOf(std::string_view text)
{
    std::string plain = lowercase(text);
    std::erase_if(plain, [](unsigned char letter) { return letter >= 0x80 || std::isalnum(letter) == 0; });
    return plain;
}

/// Returns the part with the longest key that occurs in the text. An empty key never matches.
template <class Parts, class KeyOf>
const typename Parts::value_type* partNamedIn(std::string_view text, const Parts& parts, KeyOf keyOf)
{
    const typename Parts::value_type* found = nullptr;
    std::size_t longest = 0;
    for (const auto& part : parts) {
        if (const std::string key = keyOf(part); key.size() > longest && text.find(key) != std::string_view::npos) {
            longest = key.size();
            found = &part;
        }
    }
    return found;
}

/// "qm97" for "qm9700", as the last two digits name variants of one switch.
std::string seriesOf(const SwitchPart& part)
{
    return part.id.ends_with("00") ? part.id.substr(0, part.id.size() - 2) : "";
}

/// "h100" for "dgx-h100", and "gb200" for "gb200-nvl72".
std::string gpuNameOf(const SystemPart& part)
{
    static const std::regex gpuName("[a-z]+[0-9]{3}x?");
    std::smatch match;
    return std::regex_search(part.id, match, gpuName) ? match.str() : "";
}

StatedModel readModel(const std::string& text, const Catalog& shipped)
{
    static const std::regex madeHost(R"((.+)-x(\d{1,3})(?:-a(\d{1,3}))?(?:-\d+)?)");
    static const std::regex hostWithoutGpus(R"(host(-\d+)?)");
    if (std::regex_match(text, hostWithoutGpus))
        return {.gpus = 0};
    if (std::smatch match; std::regex_match(text, match, madeHost) && shipped.findSystem(match.str(1)).valid())
        return {.system = &shipped.system(match.str(1)),
                .namesWholeServer = true,
                .gpus = std::stoi(match.str(2)),
                .adapters = match[3].matched ? std::optional(std::stoi(match.str(3))) : std::nullopt};
    const std::string plain = lettersAndDigitsOf(text);
    const auto idOf = [](const Part& part) { return part.id.size() > 3 ? lettersAndDigitsOf(part.id) : ""; };
    if (const SystemPart* system = partNamedIn(plain, shipped.systems, idOf); system && system->adapterGbps > 0)
        return {.system = system, .namesWholeServer = true};
    for (const SwitchPart* part :
         {partNamedIn(plain, shipped.switches, idOf), partNamedIn(plain, shipped.switches, seriesOf)})
        if (part && !part->switchesCircuits)
            return {.switchPart = part};
    return {.system = partNamedIn(plain, shipped.systems, gpuNameOf)};
}

} // namespace

const StatedModel& StatedModels::of(const std::string& text)
{
    constexpr std::size_t mostBytes = 200;
    const auto [entry, isNew] = m_known.try_emplace(text);
    if (isNew && !text.empty())
        entry->second = readModel(text.substr(0, mostBytes), m_shipped);
    return entry->second;
}

} // namespace fabricscape
