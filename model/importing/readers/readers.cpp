#include "model/importing/readers/readers.h"

#include "model/base/progress.h"

namespace fabricscape {

void forEachLine(std::string_view text, const std::function<void(std::string_view)>& read)
{
    for (std::size_t number = 1; !text.empty(); ++number) {
        checkCancelled();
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

std::optional<std::string_view> takeBetween(std::string_view& text, char open, char close)
{
    const std::size_t start = text.find(open);
    const std::size_t end = start == std::string_view::npos ? start : text.find(close, start + 1);
    if (end == std::string_view::npos)
        return std::nullopt;
    const std::string_view inside = text.substr(start + 1, end - start - 1);
    text.remove_prefix(end + 1);
    return inside;
}

} // namespace fabricscape
