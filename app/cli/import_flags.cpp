#include "app/cli/import_flags.h"

#include <fmt/ranges.h>

namespace fabricscape {

void declareReadingFlags(Flags& flags, ImportChoices& choices)
{
    flags.value(
        "--column", "ROLE=HEADER",
        fmt::format("What a cable list's column holds; repeatable. The column may be a number, or none. Roles: {}",
                    fmt::join(enumNames(ColumnRole{}), ", ")),
        [&choices](const std::string& typed) {
            const std::size_t equals = typed.find('=');
            if (equals == std::string::npos)
                refuse("expected ROLE=HEADER, such as from=Source, not {}", inQuotes(typed));
            choices.columns.push_back({typed.substr(0, equals), typed.substr(equals + 1)});
        },
        Flags::Repeatable);
    flags.value(
        "--header-row", "N", "The row of a cable list's header; 0 if it has none (default: by its words)",
        [&choices](const std::string& typed) { choices.headerRow = static_cast<int>(parseCount(typed, 0, 200)); });
    flags.text("--sheet", "NAME",
               "One sheet of a workbook (default: all with cables), or one topology of a topology.yaml", choices.sheet);
    flags.text("--encoding", "NAME", "The encoding of text that is not Unicode, such as windows-1252",
               choices.encoding);
    for (const auto& [name, help, use] :
         {std::tuple("--host-names", "Devices that are hosts, such as 'kx*' or '^kx[0-9]+$'; repeatable",
                     DeviceUse::Host),
          std::tuple("--switch-names", "Devices that are switches; repeatable", DeviceUse::Switch),
          std::tuple("--no-gpus", "Hosts that have no GPUs; repeatable", DeviceUse::NoGpus)})
        flags.value(
            name, "PATTERN", help,
            [&choices, kind = use](const std::string& typed) {
                choices.devices.push_back({typed, kind});
            },
            Flags::Repeatable);
    flags.value(
        "--device", "PATTERN=KIND",
        fmt::format("What some devices are; repeatable. Kinds: {}", fmt::join(enumNames(DeviceUse{}), ", ")),
        [&choices](const std::string& typed) {
            const std::size_t equals = typed.rfind('=');
            if (equals == std::string::npos)
                refuse("expected PATTERN=KIND, such as 'agg*=spine', not {}", inQuotes(typed));
            choices.devices.push_back({typed.substr(0, equals), parseEnum<DeviceUse>(typed.substr(equals + 1))});
        },
        Flags::Repeatable);
}

} // namespace fabricscape
