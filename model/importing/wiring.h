#pragma once

#include "model/base/grouped.h"
#include "model/design/design.h"

#include <unordered_map>

namespace fabricscape {

namespace limits {
constexpr std::size_t importedDevices = 100'000;
constexpr std::size_t importedCables = 500'000;
/// The rows of a cable list that is only checked against a design, and is never saved as one.
constexpr std::size_t checkedCables = 2'500'000;
constexpr std::size_t checkedFileBytes = 600'000'000;
constexpr std::size_t nameBytes = 200;
} // namespace limits

/// What another tool's file says: devices and cables, with whatever else it happens to know. A number that it does not
/// give is 0, and a text is empty.
struct Wiring {
    /// Other is anything that is not part of a network, such as a power strip.
    enum class Kind : std::uint8_t { Unknown, Host, Switch, Panel, Other };
    /// The side of a patch panel that a port is on.
    enum class Face : std::uint8_t { Unstated, Front, Rear };

    struct Node {
        std::string name;
        Kind kind = Kind::Unknown;
        bool isLikelyAHost = false; ///< The file marks it as a host, but marks some switches that way too.
        std::optional<Role> role;
        std::optional<Network> network; ///< Only a switch has one.
        std::optional<bool> hasGpus;
        std::string model; ///< A part's id, or any text that may hint at one.
        std::string rack;
        int switchPorts = 0;
        int gpus = 0;
        int domain = 0; ///< Hosts with the same number, from 1, are one scale-up domain.
    };

    using NodeId = Id<Node>;

    struct End {
        NodeId node;
        std::string port;
        std::string sortsAs; ///< Puts a host's adapters in order where their ports have no names.
        Face face = Face::Unstated;
    };

    struct Cable {
        End a;
        End b;
        double gbps = 0;
        std::optional<Network> network;
        double lengthM = 0;
        double delayUs = 0;
        std::string mediumText;
        std::optional<MediumKind> medium; ///< What `settleMedia` makes of that text.
        std::string label;
        int patchPanels = 0;
        bool isSpeedGuessed = false;
    };

    /// Returns the node with that key in any letter case, adding it under that name if it is new. Both this and `add`
    /// refuse to exceed the import limits.
    NodeId nodeFor(std::string_view key);
    void add(Cable cable);
    /// Takes the nodes out, with their cables. Ids change, and `byKey` is emptied.
    void removeNodes(const std::function<bool(NodeId)>& isRemoved);
    /// Adds a guess such as "3 links: listed twice", unless `count` is 0.
    void note(std::size_t count, std::string_view noun, std::string_view remark);
    /// Like `note`, but also lists the first few of the nodes' names.
    void noteNodes(const std::vector<NodeId>& ids, std::string_view noun, std::string_view remark);

    bool isHost(NodeId id) const { return nodes[id].kind == Kind::Host; }

    IdVector<NodeId, Node> nodes;
    std::vector<Cable> cables;
    std::size_t mostCables = limits::importedCables;
    std::unordered_map<std::string, NodeId> byKey;
    std::optional<Protocol> protocol;
    bool listsGroups = false;        ///< A cable only says that two devices are connected, not by how many cables.
    bool listsEachCableOnce = false; ///< If set, identical rows are parallel cables and not repeats.
    bool rulesOutScaleUp = false;    ///< The file lists every link of its GPUs, and none is a scale-up link.
    int adapterPorts = 1;            ///< The links that each adapter splits into.
    int adaptersPerGpu = 1;          ///< Applies to hosts whose GPU count the file gives.
    double scaleUpGbs = 0;
    std::vector<std::string> guesses;
};

/// By node, the far end of each of its cables.
using Neighbors = Grouped<Wiring::NodeId>;

/// It leaves out cables from a device to itself, and those that are not `wanted`.
Neighbors neighborsOf(const Wiring& wiring, const std::function<bool(const Wiring::Cable&)>& wanted = {});

/// Refuses a `count` of `what` that is above `most`.
void keepWithin(std::size_t count, std::size_t most, std::string_view what);

/// The number of the rack in one of our own names, such as "R12-leaf3"; 0 for any other name.
int rackOfOurName(std::string_view name);

} // namespace fabricscape
