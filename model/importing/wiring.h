#pragma once

#include "model/design/design.h"

namespace fabricscape {

namespace limits {
constexpr std::size_t importedDevices = 100'000;
constexpr std::size_t importedCables = 500'000;
constexpr std::size_t nameBytes = 200;
} // namespace limits

/// What another tool's file says: devices and cables, with whatever else it happens to know.
struct Wiring {
    enum class Kind : std::uint8_t { Unknown, Host, Switch };

    struct Node {
        std::string name;
        Kind kind = Kind::Unknown;
        std::optional<Role> role;
        std::optional<Network> network; ///< Of a switch.
        std::string model;              ///< A part's id, or any text that may hint at one.
        std::string rack;
        int ports = 0; ///< How many a switch has; 0 if not known.
        int gpus = 0;  ///< How many a host has; 0 if not known.
    };

    using NodeId = Id<Node>;

    struct End {
        NodeId node;
        std::string port; ///< Its name, by which a host's ports are put in order; it may be empty.
    };

    struct Cable {
        End a;
        End b;
        double gbps = 0; ///< 0 if not known, as for the length.
        std::optional<Network> network;
        double lengthM = 0;
        std::string medium;
        std::string label; ///< Its id, and its ends as the file names them, where the design's names will differ.
    };

    /// The node with that key, in any letter case, added under that name if it is new. Both refuse to pass the limits.
    NodeId nodeFor(std::string_view key);
    void add(Cable cable);
    /// Adds a guess such as "3 links: listed twice", unless `count` is 0.
    void note(std::size_t count, std::string_view noun, std::string_view remark);

    IdVector<NodeId, Node> nodes;
    std::vector<Cable> cables;
    std::map<std::string, NodeId> byKey;
    std::optional<Protocol> protocol;
    bool listsGroups = false; ///< Its cables stand for membership, however many there really are.
    int adapterPorts = 1;
    int domainGpus = 0; ///< 0 if not known, as for the next.
    double scaleUpGbs = 0;
    std::vector<std::string> guesses;
};

/// The readers, one a format. A refusal names the line or key, and what was expected.
Wiring readIbnetdiscover(std::string_view text);
Wiring readDot(std::string_view text);
Wiring readContainerlab(std::string_view text);
Wiring readSlurm(std::string_view text);
Wiring readSimAi(std::string_view text);
Wiring readCableList(std::string_view text);

/// Refuses a `count` of `what` that is above `most`.
void keepWithin(std::size_t count, std::size_t most, std::string_view what);

/// Calls `read(line)` for each line that is not blank, without its outer spaces. A refusal gains the line's number.
void forEachLine(std::string_view text, const std::function<void(std::string_view)>& read);

/// The tier that a name such as "pod1-spine3" or "tor-7" suggests.
std::optional<Role> roleInName(std::string_view name);

/// Leaves the wiring with a unique name and a role for every node, a network for every switch and cable, and a speed
/// for every cable. Each cable then has a switch as its end `b`. What it had to assume joins the guesses.
void inferTiers(Wiring& wiring, int usualGbps);

/// Units are hosts and the leaves that join them, and pods the units and spines under a third tier. Nodes of other
/// networks, and above the pods, are in neither.
IdVector<Wiring::NodeId, Groups> inferGroups(Wiring& wiring);

} // namespace fabricscape
