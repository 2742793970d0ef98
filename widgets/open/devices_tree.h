#pragma once

#include "model/importing/import.h"

#include <QTreeWidget>

namespace fabricscape {

/// Lists the devices that an import found, each with a choice of its kind. Devices of one kind with similar names share
/// a row, which expands to show them.
class DevicesTree : public QTreeWidget {
public:
    /// `chosen` runs on the user's choice only.
    explicit DevicesTree(std::function<void(const std::vector<std::string>& names, DeviceUse)> chosen);

    void showDevices(const std::vector<FoundDevice>& devices);

private:
    void fillRow(QTreeWidgetItem* row, const std::vector<FoundDevice>& devices);
    void addMembers(QTreeWidgetItem* row);

    std::function<void(const std::vector<std::string>&, DeviceUse)> m_chosen;
    std::vector<std::vector<FoundDevice>> m_groups; ///< The devices of each top-level row.
};

} // namespace fabricscape
