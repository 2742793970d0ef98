#pragma once

#include <fmt/format.h>

#include <stdexcept>

namespace fabricscape {

/// Reports user input that cannot be used. The message names the cause and is shown to the user unchanged.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> message, Args&&... args)
{
    throw InputError(fmt::format(message, std::forward<Args>(args)...));
}

/// Runs `work`. If it throws an InputError, the error is rethrown with `place` (a file, a flag, a line) in front of its
/// message.
template <class Work>
auto within(std::string_view place, Work work)
{
    try {
        return work();
    } catch (const InputError& error) {
        refuse("{}: {}", place, error.what());
    }
}

/// The message to show the user when std::bad_alloc is thrown.
constexpr auto outOfMemory = "there is not enough memory for that";

} // namespace fabricscape
