#pragma once

#include "model/base/id.h"
#include "model/base/text.h"

#include "model/parts/inside.h"
#include <algorithm>
#include <map>
#include <optional>

namespace fabricscape {

/// How far a figure can be trusted.
enum class Grade : std::uint8_t { Estimate, SecondHand, Published, UsersOwn };

constexpr auto enumNames(Grade)
{
    return namesInOrder("E", "S", "P", "U");
}

/// "estimate", "second-hand", "published" or "your figure".
std::string_view meaningOf(Grade grade);

/// The fabric lists scale-up links only in a pod of circuit-switched racks. All others belong to an InsideLayout.
enum class Network : std::uint8_t { Compute, FrontEnd, Storage, Management, ScaleUp };

constexpr auto enumNames(Network)
{
    return namesInOrder("compute", "front-end", "storage", "management", "scale-up");
}

/// What every catalog entry has.
struct Part {
    std::string id;
    std::string name;
    std::optional<double> costUsd; ///< Empty for a part without a public price.
    double powerW = 0;
    Grade grade = Grade::Estimate;             ///< The grade of every figure that `grades` does not list.
    std::map<std::string, std::string> grades; ///< From a figure's key in the file to its grade.
    std::string source;
    /// The supplier's numbers. The key is "part", "line-card", "scale-up-chip", or a length in meters such as "30".
    std::map<std::string, std::string> partNumbers;

    Grade gradeOf(const std::string& key) const;
    bool operator==(const Part&) const = default;
};

/// A server's ports on one network. Banks follow each other in the order of the networks.
struct PortBank {
    int firstCage = 0;
    int cages = 0;
    int ports = 0;
    int gbps = 0;
};

/// Consecutive places in a server, counted from 0.
struct Places {
    int first = 0;
    int count = 0;

    bool contains(int place) const { return first <= place && place < first + count; }
};

/// The numbers that a model's matrices are multiplied in.
enum class Precision : std::uint8_t { Bf16, Fp8, Fp4 };

constexpr auto enumNames(Precision)
{
    return namesInOrder("bf16", "fp8", "fp4");
}

constexpr std::string_view titleOf(Precision precision)
{
    return namesInOrder("BF16", "FP8", "FP4")[indexOf(precision)];
}

constexpr double bytesOf(Precision precision)
{
    return std::array{2.0, 1.0, 0.5}[indexOf(precision)];
}

constexpr int torusLinksPerChip = 6;
constexpr int mostDomainGpus = 16384;

/// A GPU server, or a rack of them sold as one. Price, power and weight are the whole system's, adapters included.
struct SystemPart : Part {
    int gpusPerServer = 8;
    int serversPerSystem = 1;
    int heightU = 8; ///< The height of one server as it is sold; see `mountedHeightU`.
    /// The design rebuilds its servers as liquid-cooled trays of 4 GPUs per rack unit, as those of an NVL72 are.
    bool isDense = false;
    double weightKg = 0;
    double rackWidthM = 0;     ///< 0 for the usual width.
    double rackPowerW = 45000; ///< The power limit of the racks that a recipe puts it in.
    double tflops = 0;         ///< Dense BF16 peak per GPU.
    double fp8Tflops = 0;      ///< 0 for a GPU that cannot compute in FP8.
    double fp4Tflops = 0;      ///< 0 for a GPU that cannot compute in FP4.
    double memoryGb = 0;
    double memoryTbs = 0;
    ScaleUpKind scaleUpKind = ScaleUpKind::Switched;
    Inside inside;           ///< May be empty, in which case `insideOf` gives a default.
    int domainGpus = 8;      ///< A domain may be part of one enclosure, or span several.
    double scaleUpGbs = 450; ///< Per GPU, in one direction, summed over its scale-up links.
    double scaleUpEfficiency = 0.8;
    /// The efficiency when its scale-up switches do the reduction; 0 if they cannot.
    double reductionEfficiency = 0;
    double launchUs = 0;             ///< The fixed time to start any collective.
    double computeEfficiency = 0.65; ///< The share of `tflops` that very wide layers reach.
    bool hasOtherChips = false;      ///< Its accelerators are not GPUs, and are called chips.
    bool hasMeasuredSteps = false;   ///< Whether training runs on such a system bear out its `computeEfficiency`.
    int scaleUpLaneGbps = 100;
    int scaleUpTrays = 0;      ///< Switch trays of 1 U, in the middle of a system sold as a rack.
    int adapterGbps = 400;     ///< 0 for a system without adapters.
    int adaptersPerServer = 0; ///< With 0, there is one adapter per GPU.
    int adaptersPerCage = 1;
    double adapterEfficiency = 0.95;
    int frontEndPorts = 0; ///< The front-end, storage and management port counts are per server.
    int storagePorts = 0;
    int managementPorts = 0;
    int hostGbps = 400; ///< The speed of a front-end or storage port.

    /// Returns 0 for a precision that the GPU lacks.
    double tflopsAt(Precision precision) const { return std::array{tflops, fp8Tflops, fp4Tflops}[indexOf(precision)]; }

    int adapters() const { return adapterGbps == 0 ? 0 : adaptersPerServer > 0 ? adaptersPerServer : gpusPerServer; }

    int adapterCages() const { return (adapters() + adaptersPerCage - 1) / adaptersPerCage; }

    /// These two define which GPUs of a server use which adapters. With fewer adapters than GPUs, neighboring GPUs
    /// share one. With more, each GPU has several neighboring adapters.
    Places adaptersOfGpu(int gpu) const { return mapPlace(gpu, gpusPerServer, adapters()); }

    Places gpusOfAdapter(int adapter) const { return mapPlace(adapter, adapters(), gpusPerServer); }

    double adapterGbpsPerGpu() const { return gpusPerServer > 0 ? 1.0 * adapterGbps * adapters() / gpusPerServer : 0; }

    int mountedHeightU() const { return isDense ? std::clamp((gpusPerServer + 3) / 4, 1, heightU) : heightU; }

    /// Whether its racks are cubes that circuit switches join. The links of such a pod are in the fabric.
    bool isTorusPod() const
    {
        return scaleUpKind == ScaleUpKind::Torus && (inside.shape.empty() || !inside.circuitSwitch.empty());
    }

    int torusLinkGbps() const { return static_cast<int>(scaleUpGbs * 8 / torusLinksPerChip); }

    PortBank bankOf(Network network) const;

    int allCages() const { return bankOf(Network::ScaleUp).firstCage + bankOf(Network::ScaleUp).cages; }

    bool operator==(const SystemPart&) const = default;

private:
    static Places mapPlace(int place, int among, int onto)
    {
        if (among == onto)
            return {place, 1};
        return among == 0 || onto == 0 ? Places() : Places{place * onto / among, std::max(1, onto / among)};
    }
};

enum class Protocol : std::uint8_t { Ethernet, InfiniBand };

constexpr auto enumNames(Protocol)
{
    return namesInOrder("ethernet", "infiniband");
}

std::string_view titleOf(Protocol protocol);

/// Auto is the usual protocol of the leaves. RoCE hashes flows onto paths; the others spread them adaptively.
enum class FabricProtocol : std::uint8_t { Auto, InfiniBand, Roce, SpectrumX, UltraEthernet };

constexpr auto enumNames(FabricProtocol)
{
    return namesInOrder("auto", "infiniband", "roce", "spectrum-x", "ultra-ethernet");
}

constexpr std::string_view titleOf(FabricProtocol protocol)
{
    return namesInOrder("That of the switch", "InfiniBand", "RoCE", "Spectrum-X", "Ultra Ethernet")[indexOf(protocol)];
}

/// The share of InfiniBand's throughput that a protocol's longer headers leave, in packets of 4,096 bytes.
constexpr double framingShareOf(FabricProtocol protocol)
{
    constexpr double payloadBytes = 4096;
    constexpr double infiniBandBytes = 26; // Routing and transport headers, and two checksums.
    constexpr double overUdpBytes = 66;    // Preamble, Ethernet header, checksum and gap; IPv4; UDP.
    const double headerBytes = protocol == FabricProtocol::UltraEthernet ? overUdpBytes + 60
                               : protocol == FabricProtocol::Roce || protocol == FabricProtocol::SpectrumX
                                   ? overUdpBytes + 16
                                   : infiniBandBytes;
    return (payloadBytes + infiniBandBytes) / (payloadBytes + headerBytes);
}

/// Power is without pluggable modules. A chassis's price and power cover `baseCages`; line cards add the rest.
struct SwitchPart : Part {
    Protocol protocol = Protocol::Ethernet;
    /// The protocol that a fabric of these switches runs, unless its design chooses one.
    FabricProtocol usualProtocol = FabricProtocol::Auto;
    int cages = 32;
    int cageGbps = 800;
    int fastestPortGbps = 400;
    int slowestPortGbps = 400; ///< A slower link still takes up a port of this speed.
    int numberedPortGbps = 0;  ///< The speed that its ports are numbered in; 0 for that of the slowest port.
    int heightU = 1;
    double weightKg = 0;
    double latencyUs = 1;           ///< What one more such switch adds to a path.
    double endpointLatencyUs = 2.6; ///< What the adapters and software at both ends of a path add, with this protocol.
    bool coPackaged = false;
    bool reducesInNetwork = false;
    bool hasDeepBuffers = false; ///< Links of many kilometers need deep buffers, such as a router has.
    /// An optical circuit switch: light passes through by mirrors, so it takes no modules and routes nothing.
    bool switchesCircuits = false;
    double circuitLossDb = 0;
    int uplinkCages = 0; ///< Faster cages that follow the ordinary ones. Each holds one port.
    int uplinkGbps = 0;
    int baseCages = 0;
    int lineCardCages = 0; ///< 0 for a switch that is not a chassis.
    double lineCardCostUsd = 0;
    double lineCardPowerW = 0;

    /// A lane is the part of a cage that the slowest port takes.
    int lanesPerCage() const { return cageGbps / slowestPortGbps; }

    int gbpsPerPortNumber() const { return numberedPortGbps > 0 ? numberedPortGbps : slowestPortGbps; }

    /// How many lanes a port of that speed takes.
    int lanesFor(int gbps) const;
    /// Returns 0 if the switch cannot run that fast.
    int portsPerCage(int gbps) const;

    int portsAt(int gbps) const { return (gbps > fastestPortGbps ? uplinkCages : cages) * portsPerCage(gbps); }

    bool cageTakes(int cage, int gbps) const { return (cage >= cages) == (gbps > fastestPortGbps); }

    int allCages() const { return cages + uplinkCages; }

    int lineCardsFor(int cagesInUse) const;
    bool operator==(const SwitchPart&) const = default;
};

/// The kinds up to ActiveOptical are whole cables with fixed ends; the rest are modules, joined by cords.
enum class MediumKind : std::uint8_t {
    PassiveCopper,
    ActiveCopper,
    RetimedCopper,
    TwistedPair,
    ActiveOptical,
    Multimode,
    SingleModeDr,
    SingleModeFr,
    Coherent,
};

constexpr auto enumNames(MediumKind)
{
    return namesInOrder("passive-copper", "active-copper", "retimed-copper", "twisted-pair", "active-optical",
                        "multimode", "single-mode-dr", "single-mode-fr", "coherent");
}

std::string_view titleOf(MediumKind kind);

constexpr bool isCopper(MediumKind kind)
{
    return kind <= MediumKind::TwistedPair;
}

constexpr bool isModule(MediumKind kind)
{
    return kind >= MediumKind::Multimode;
}

/// What goes into a cage. Power is for one end; the price is of one module, or of a whole fixed cable.
struct MediumPart : Part {
    MediumKind kind = MediumKind::Multimode;
    std::string family; ///< Modules can face each other only within a family.
    int gbps = 400;     ///< The speed of the whole cage.
    int ports = 1;      ///< 2 for a twin-port module.
    double reachM = 50;
    double costPerMeterUsd = 0;
    int strands = 0; ///< Fiber strands for the whole module.
    double lossBudgetDb = 0;
    bool splits = false; ///< Whether one port's fibers can fan out to slower ports.
    bool linear = false;
    std::string cord;

    bool operator==(const MediumPart&) const = default;
};

enum class CordUse : std::uint8_t { Cord, TrunkInHall, TrunkBetweenHalls, PatchPanel };

constexpr auto enumNames(CordUse)
{
    return namesInOrder("cord", "trunk-in-hall", "trunk-between-halls", "patch-panel");
}

/// Passive fiber: a cord, a trunk or a panel. It costs a base price plus a price per meter.
struct CordPart : Part {
    CordUse use = CordUse::Cord;
    int strands = 8;
    double costPerMeterUsd = 0;
    double lossDbPerKm = 0;
    double jointLossDb = 0;

    bool operator==(const CordPart&) const = default;
};

/// Auto picks the fastest algorithm that applies. In Direct, every pair exchanges its data directly, as in an
/// all-to-all. Pat is NCCL's parallel aggregated trees, which gather or scatter in a logarithmic number of steps.
enum class Algorithm : std::uint8_t { Auto, Ring, Tree, Hierarchical, InNetwork, Direct, Pat };

constexpr auto enumNames(Algorithm)
{
    return namesInOrder("auto", "ring", "tree", "hierarchical", "in-network", "direct", "pat");
}

/// One way that the collective library can run an algorithm: low latency or full bandwidth.
struct AlgorithmTuning {
    Algorithm algorithm = Algorithm::Ring;
    std::string protocol;
    double bandwidthFactor = 1;
    double baseUs = 0;
    double scaleUpHopUs = 0;
    double networkHopUs = 0;
    /// The minimum time of a step inside a domain, when the collective also uses the network.
    double leastHopUs = 0;
    double eachDomainUs = 0; ///< Added for every domain that takes part.
    double mostBusGbs = 0;   ///< The protocol's limit among more than two domains; 0 for none.
    Grade grade = Grade::Estimate;
    std::string source;

    bool operator==(const AlgorithmTuning&) const = default;
};

using SystemId = Id<SystemPart>;
using SwitchId = Id<SwitchPart>;
using MediumId = Id<MediumPart>;
using CordId = Id<CordPart>;

} // namespace fabricscape
