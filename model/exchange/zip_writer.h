#pragma once

#include <string>
#include <utility>
#include <vector>

namespace fabricscape {

/// Each entry is a file name and the file's bytes.
using ZipEntries = std::vector<std::pair<std::string, std::string>>;

/// The same entries always give the same bytes. It refuses if the file cannot be written.
void writeZip(const std::string& path, const ZipEntries& entries);

} // namespace fabricscape
