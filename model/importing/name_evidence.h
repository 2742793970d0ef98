#pragma once

#include "model/importing/wiring.h"

/// What the names in a file suggest.
namespace fabricscape {

/// Positive evidence suggests a host, and negative evidence a switch. Evidence of at least this weight is decisive.
constexpr int decidingEvidence = 2;

/// From a device's name, or the text of its type: "gpu-leaf3" is a switch, and "leaf3-server2" a host.
int evidenceInName(std::string_view name);
/// "mlx5_0" belongs to a host, and "swp1" to a switch.
int evidenceInPort(std::string_view port);

/// The tier that a name such as "pod1-spine3" or "tor-7" suggests.
std::optional<Role> roleInName(std::string_view name);
/// For a switch's name, a port's name or the purpose of a cable. It never gives the compute network.
std::optional<Network> serviceNetworkIn(std::string_view text);
bool isManagementPort(std::string_view port);

bool namesAPatchPanel(std::string_view name);
/// For a device, a port, or the type of a cable or of its end.
bool namesPowerOrConsole(std::string_view text);
bool namesGpus(std::string_view name);
/// Whether the name suggests a subnet manager, a login node or a storage server.
bool namesAServiceHost(std::string_view name);

/// Reduces a name to what similar devices' names have in common: "node#" for "Node012.example".
std::string familyOf(std::string_view name);

} // namespace fabricscape
