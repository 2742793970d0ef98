#pragma once

#include "model/importing/import.h"

#include <QTreeWidget>

namespace fabricscape {

/// The devices that an import found, with a choice of what each is. Those that are named alike and taken to be alike
/// share a row, which opens into them.
class DevicesTree : public QTreeWidget {
public:
    /// `chosen` runs on the user's choice only.
    explicit DevicesTree(std::function<void(const std::vector<std::string>& names, DeviceUse)> chosen);

    void showDevices(const std::vector<FoundDevice>& devices);

private:
    void fillRow(QTreeWidgetItem* row, const std::vector<FoundDevice>& devices);
    void addMembers(QTreeWidgetItem* row);

    std::function<void(const std::vector<std::string>&, DeviceUse)> m_chosen;
    std::vector<std::vector<FoundDevice>> m_groups; ///< By row.
};

} // namespace fabricscape
