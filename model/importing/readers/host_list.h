#pragma once

#include <string>
#include <vector>

namespace fabricscape {

/// The names in a Slurm host list, such as "tux[0-3,12],rack[1-2]n[01-04]". Refuses more than an import may have.
std::vector<std::string> expandHostList(std::string_view list);

} // namespace fabricscape
