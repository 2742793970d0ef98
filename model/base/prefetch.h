#pragma once

namespace fabricscape {

/// Asks the processor to load memory that is needed soon. A loop that jumps about in a large array otherwise spends
/// most of its time waiting for each place in turn.
inline void prefetch([[maybe_unused]] const void* address)
{
#ifdef __GNUC__
    __builtin_prefetch(address);
#endif
}

} // namespace fabricscape
