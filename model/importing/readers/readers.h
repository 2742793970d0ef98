#pragma once

#include "model/importing/import.h"
#include "model/importing/wiring.h"

/// The readers, one for each format. A refusal names the line or key, and what was expected.
namespace fabricscape {

struct ReaderInput {
    std::string_view content; ///< The source's content, with spaces and line ends normalized.
    const ImportSource& source;
    const ImportChoices& choices;
    ImportSurvey& survey;
};

Wiring readIbnetdiscover(std::string_view text);
Wiring readIblinkinfo(std::string_view text);
Wiring readNetDump(std::string_view text);
Wiring readDot(std::string_view text);
Wiring readContainerlab(std::string_view text);
Wiring readSimAi(std::string_view text);
/// topology.conf, topology.yaml, or the output of `scontrol show topology`.
Wiring readSlurm(const ReaderInput& input);
/// CSV or a workbook, which includes UFM's NDT files and NetBox's cables.
Wiring readCableList(const ReaderInput& input);

/// Calls `read(line)` for each line that is not blank, without its outer spaces. A refusal gains the line's number.
void forEachLine(std::string_view text, const std::function<void(std::string_view)>& read);

/// The text between the first `open` and the next `close`; `text` then starts after it.
std::optional<std::string_view> takeBetween(std::string_view& text, char open, char close);

} // namespace fabricscape
