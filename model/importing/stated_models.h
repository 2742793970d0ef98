#pragma once

#include "model/parts/catalog.h"

#include <unordered_map>

namespace fabricscape {

/// The shipped part that a file's text for a device's model stands for.
struct StatedModel {
    const SwitchPart* switchPart = nullptr;
    const SystemPart* system = nullptr;
    bool namesWholeServer = false; ///< "DGX H100" does, and "H100" does not.
    /// These are set for a part that an earlier import made, such as "dgx-h100-x8-a4".
    std::optional<int> gpus;
    std::optional<int> adapters;
};

/// Reads each distinct text once.
class StatedModels {
public:
    explicit StatedModels(const Catalog& shipped) : m_shipped(shipped) {}

    /// A switch is also known by a variant's name: "MQM9790" is a qm9700.
    const StatedModel& of(const std::string& text);

private:
    const Catalog& m_shipped;
    std::unordered_map<std::string, StatedModel> m_known;
};

} // namespace fabricscape
