#pragma once

#include "model/importing/import.h"
#include "model/importing/wiring.h"

/// The steps from what a file says to a whole network. What each has to assume joins the wiring's guesses.
namespace fabricscape {

/// Leaves only hosts and switches, each with a unique name and a role; says of every host whether it has GPUs; and
/// gives every switch and cable a network. A cable's end `b` is then a switch, unless it joins two hosts that have
/// none. `found` lists the devices, also those that were left out, and is filled even if the rest is then refused.
void inferStructure(Wiring& wiring, const ImportChoices& choices, const Catalog& shipped,
                    std::vector<FoundDevice>& found);
/// Gives every cable a whole number of Gb/s.
void settleSpeeds(Wiring& wiring, const ImportChoices& choices, const Catalog& shipped);
/// Units are hosts and the leaves that join them, and pods the units and spines under a third tier. Nodes of other
/// networks, and above the pods, are in neither.
IdVector<Wiring::NodeId, Groups> inferGroups(Wiring& wiring);

/// These are the steps of `inferStructure`, in its order.
void mergeLongNames(Wiring& wiring);
void makeNamesUnique(Wiring& wiring);
void applyDeviceRules(Wiring& wiring, const std::vector<DeviceRule>& rules);
void dropRepeatedCables(Wiring& wiring);
/// Joins the cables that meet in a patch panel, and leaves none that ends at one.
void tracePanels(Wiring& wiring);
void inferKinds(Wiring& wiring, const Catalog& shipped);
void inferNetworks(Wiring& wiring, bool keepsStrayCables);
void inferRoles(Wiring& wiring);
void inferGpuHosts(Wiring& wiring, const Catalog& shipped);

} // namespace fabricscape
