#pragma once

#include "model/importing/readers/subnet.h"

namespace fabricscape {

/// A cable's end at an adapter.
struct AdapterEnd {
    std::size_t cable = 0;
    std::size_t side = 0; ///< 0 for end `a`.
    Subnet::ChipId chip;
    int port = 0;
    int farPort = 0;
};

/// Whether a description is what an adapter or a switch calls itself before anyone has named it.
bool isFactoryName(std::string_view description);
/// For a chip that has no other name.
std::string_view nameByGuid(const Subnet::Chip& chip);

/// Adds the hosts that the adapters are in, and fills in their ends of the wiring's cables. An adapter describes itself
/// as "HOST DEVICE". Hosts that have the same name are told apart, as no host has two devices of one name.
void attachAdapters(const Subnet& subnet, const std::vector<AdapterEnd>& ends, Wiring& wiring);

} // namespace fabricscape
