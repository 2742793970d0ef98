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

/// What a cable list's column holds. Each role of the `from` end has that of the `to` end right after it.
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
    std::string
        column; ///< Its header, or else its number from 1 or its letter. "none" takes the role from every column.
};

/// What the user knows better than the file. Empty or 0 leaves it to be guessed. Later entries of a list win.
struct ImportChoices {
    ImportFormat format = ImportFormat::Auto;
    std::string system;
    std::string switchPart;
    bool wholeServers = false;     ///< A host keeps all of its system's GPUs, whatever its cables.
    int gbps = 0;                  ///< Of links whose speed is not given.
    std::string encoding;          ///< Of text that is not Unicode, such as "windows-1252".
    std::string sheet;             ///< One of a workbook's sheets, or of the topologies in a topology.yaml.
    std::optional<int> headerRow;  ///< From 1; 0 for a list without a header.
    bool keepsStrayCables = false; ///< Those that could carry no traffic stay, for a check of the wiring to find.
    std::vector<ColumnChoice> columns;
    std::vector<DeviceRule> devices;
};

} // namespace fabricscape
