#pragma once

#include <fmt/format.h>

#include <stdexcept>

namespace fabricscape {

/// Something the user gave cannot be used. The message names the cause and is shown as it is.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> message, Args&&... args)
{
    throw InputError(fmt::format(message, std::forward<Args>(args)...));
}

/// Runs `work`; a refusal from it gains `place` (a file, a flag, a line) at its front.
template <class Work>
auto within(std::string_view place, Work work)
{
    try {
        return work();
    } catch (const InputError& error) {
        refuse("{}: {}", place, error.what());
    }
}

/// What to tell the user in place of std::bad_alloc.
constexpr auto outOfMemory = "there is not enough memory for that";

} // namespace fabricscape
