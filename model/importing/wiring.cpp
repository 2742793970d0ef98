#include "model/importing/wiring.h"

#include "model/base/quantity.h"

namespace fabricscape {

Wiring::NodeId Wiring::nodeFor(std::string_view key)
{
    key = trimmed(key);
    if (key.empty() || key.size() > limits::nameBytes)
        refuse("a device's name must have from 1 to {} bytes, unlike {}", limits::nameBytes, inQuotes(key));
    const auto [entry, isNew] = byKey.try_emplace(lowercase(key), nodes.size());
    if (isNew)
        nodes.add({std::string(key)});
    keepWithin(nodes.size(), limits::importedDevices, "devices");
    return entry->second;
}

void Wiring::add(Cable cable)
{
    cables.push_back(std::move(cable));
    keepWithin(cables.size(), limits::importedCables, "cables");
}

void Wiring::note(std::size_t count, std::string_view noun, std::string_view remark)
{
    if (count > 0)
        guesses.push_back(fmt::format("{}: {}", counted(count, noun), remark));
}

void keepWithin(std::size_t count, std::size_t most, std::string_view what)
{
    if (count > most)
        refuse("there are more than the limit of {} {}", formatCount(most), what);
}

void forEachLine(std::string_view text, const std::function<void(std::string_view)>& read)
{
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::size_t end = std::min(text.size(), text.find('\n'));
        try {
            if (const std::string_view line = trimmed(text.substr(0, end)); !line.empty())
                read(line);
        } catch (const InputError& error) {
            refuse("line {}: {}", number, error.what());
        }
        text.remove_prefix(std::min(text.size(), end + 1));
    }
}

} // namespace fabricscape
