#pragma once

#include "model/base/text.h"

#include <optional>

namespace fabricscape {

enum class ImportFormat : std::uint8_t {
    Auto,
    Ibnetdiscover,
    Iblinkinfo,
    NetDump,
    Dot,
    Containerlab,
    Slurm,
    SimAi,
    Links
};

constexpr auto enumNames(ImportFormat)
{
    return namesInOrder("auto", "ibnetdiscover", "iblinkinfo", "net-dump", "dot", "containerlab", "slurm", "simai",
                        "links");
}

constexpr std::string_view titleOf(ImportFormat format)
{
    return namesInOrder("whatever its content is", "ibnetdiscover or ibsim", "iblinkinfo", "ibdiagnet's net dump",
                        "DOT", "containerlab", "a Slurm topology", "a SimAI topology", "a cable list")[indexOf(format)];
}

/// What a device is taken to be. Host and Switch leave the rest to be guessed.
enum class DeviceUse : std::uint8_t { Host, GpuHost, NoGpus, Switch, Leaf, Spine, Core, SuperCore, Panel, LeftOut };

constexpr auto enumNames(DeviceUse)
{
    return namesInOrder("host", "gpu-host", "no-gpus", "switch", "leaf", "spine", "core", "super-core", "panel",
                        "left-out");
}

constexpr std::string_view titleOf(DeviceUse use)
{
    return namesInOrder("Host", "Host with GPUs", "Host without GPUs", "Switch", "Leaf switch", "Spine switch",
                        "Core switch", "Super-core switch", "Patch panel", "Left out")[indexOf(use)];
}

struct DeviceRule {
    std::string pattern; ///< As a NamePattern reads it.
    DeviceUse use = DeviceUse::Host;
    bool isExactName = false;
};

/// What a cable list's column holds. Each `From` role is directly followed by its `To` counterpart.
enum class ColumnRole : std::uint8_t {
    From,
    To,
    FromPort,
    ToPort,
    FromSlot,
    ToSlot,
    FromRack,
    ToRack,
    FromType,
    ToType,
    FromModel,
    ToModel,
    Speed,
    Length,
    LengthUnit,
    Medium,
    Delay,
    Network,
    Tier,
    Label,
    Count,
    Status,
    None
};

constexpr auto enumNames(ColumnRole)
{
    return namesInOrder("from", "to", "from_port", "to_port", "from_slot", "to_slot", "from_rack", "to_rack",
                        "from_type", "to_type", "from_model", "to_model", "speed", "length", "length_unit", "medium",
                        "delay", "network", "tier", "label", "count", "status", "none");
}

struct ColumnChoice {
    std::string role; ///< A role's name, or any header that means it, such as "length_ft".
    /// The column's header, its number counted from 1, or its letter. "none" means that no column has the role.
    std::string column;
};

/// What the user knows better than the file. Empty or 0 leaves it to be guessed. Later entries of a list win.
struct ImportChoices {
    ImportFormat format = ImportFormat::Auto;
    std::string system;
    std::string switchPart;
    bool wholeServers = false;    ///< A host keeps all of its system's GPUs, whatever its cables.
    int gbps = 0;                 ///< The speed of links for which the file gives none.
    std::string encoding;         ///< The encoding of text that is not Unicode, such as "windows-1252".
    std::string sheet;            ///< One of a workbook's sheets, or of the topologies in a topology.yaml.
    std::optional<int> headerRow; ///< From 1; 0 for a list without a header.
    /// Keeps cables that could carry no traffic, so that a wiring check can report them.
    bool keepsStrayCables = false;
    std::vector<ColumnChoice> columns;
    std::vector<DeviceRule> devices;
};

} // namespace fabricscape
