#pragma once

#include <optional>
#include <string_view>

/// What InfiniBand devices call themselves. Captures hold these descriptions, and UFM's cable lists use them as names.
namespace fabricscape {

/// A managed switch calls itself "MF0;NAME:MODEL/SLOT". The slot is "U1", or in a director "L06/U1".
struct SwitchDescription {
    std::string_view name;
    std::string_view model;
    std::string_view slot;

    explicit SwitchDescription(std::string_view text);

    bool isOnABlade() const { return slot.find('/') != std::string_view::npos; }
};

bool describesAManagedSwitch(std::string_view text);

/// An adapter calls itself "HOST DEVICE", such as "node1 mlx5_0" or "node1 HCA-1".
struct AdapterDescription {
    std::string_view host;
    std::string_view device;
};

/// Empty unless the text ends in the name of an InfiniBand device.
std::optional<AdapterDescription> adapterDescribedBy(std::string_view text);

/// An aggregation node is on a switch's chip, and reduces in the network.
bool describesAnAggregationNode(std::string_view text);

} // namespace fabricscape
