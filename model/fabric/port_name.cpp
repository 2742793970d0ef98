#include "model/fabric/port_name.h"

#include "model/base/text.h"

#include <charconv>
#include <cstdint>

namespace fabricscape {
namespace {

/// Returns 0 unless the whole text is a valid port number.
int portNumberIn(std::string_view text)
{
    text = trimmed(text);
    std::uint16_t number = 0;
    const char* last = text.data() + text.size();
    return std::from_chars(text.data(), last, number).ptr == last ? number : 0;
}

} // namespace

std::string formatPort(PortName port)
{
    return std::to_string(port.number) + (port.part > 0 ? "/" + std::to_string(port.part) : "");
}

std::optional<PortName> parsePort(std::string_view text)
{
    const std::size_t slash = text.find('/');
    const bool isSplit = slash != std::string_view::npos;
    const PortName port{portNumberIn(text.substr(0, slash)), isSplit ? portNumberIn(text.substr(slash + 1)) : 0};
    if (port.number == 0 || (isSplit && port.part == 0))
        return std::nullopt;
    return port;
}

} // namespace fabricscape
