#pragma once

#include "model/bill/cluster.h"
#include "model/importing/import_choices.h"

namespace fabricscape {

/// Another tool's file.
struct ImportSource {
    std::string content; ///< UTF-8 text, or the bytes of a workbook.
    /// Some bytes were invalid in the file's encoding, and were replaced by U+FFFD.
    bool hasUndecodedBytes = false;
    /// Reads a file in the same folder that this one includes. The function may be unset.
    std::function<std::string(std::string_view)> readBeside;
};

/// The start of a cable list, with the role that each column was given.
struct SheetPreview {
    std::vector<std::string> headers;
    std::vector<ColumnRole> roles;
    std::vector<std::vector<std::string>> rows;
};

struct FoundDevice {
    std::string name;
    DeviceUse use = DeviceUse::Host;
    std::size_t cables = 0;
};

/// What an import found on its way, for the user to correct. It is filled as far as the import got.
struct ImportSurvey {
    std::optional<SheetPreview> sheet;
    std::vector<std::string> sheetNames; ///< What `ImportChoices::sheet` may name.
    std::vector<FoundDevice> devices;
};

/// Returns an ordinary design, with one added link per cable and every assumption listed in `guesses`.
Design importDesign(const ImportSource& source, const ImportChoices& choices, const Catalog& shipped,
                    ImportSurvey& survey);
Design importDesign(const ImportSource& source, const ImportChoices& choices, const Catalog& shipped);

} // namespace fabricscape
