#include "model/fabric/port_spelling.h"

#include "model/base/text.h"

#include <charconv>

namespace fabricscape {

PortSpelling spellingOf(std::string_view portName)
{
    constexpr std::size_t mostDigits = 6;
    constexpr std::string_view separators = " -/._#";
    PortSpelling spelling;
    while (!portName.empty()) {
        const std::size_t digits = std::min(portName.size(), portName.find_first_not_of("0123456789"));
        const std::string_view piece = portName.substr(0, std::max<std::size_t>(1, digits));
        if (digits > 0 && digits <= mostDigits) {
            std::from_chars(piece.data(), piece.data() + digits, spelling.numbers.emplace_back());
            spelling.pattern += '#';
        } else if (separators.find(piece.front()) == std::string_view::npos) {
            spelling.pattern += lowercase(piece);
        }
        portName.remove_prefix(piece.size());
    }
    return spelling;
}

std::string_view withoutDomain(std::string_view deviceName)
{
    const std::size_t point = deviceName.find('.');
    const bool hasDomain = point != std::string_view::npos && point > 0 &&
                           deviceName.find_first_not_of("0123456789.", point) != std::string_view::npos;
    return hasDomain ? deviceName.substr(0, point) : deviceName;
}

} // namespace fabricscape
