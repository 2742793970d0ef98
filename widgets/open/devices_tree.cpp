#include "widgets/open/devices_tree.h"

#include "model/base/mapped.h"
#include "model/base/quantity.h"
#include "model/importing/name_evidence.h"
#include "widgets/controls/controls.h"

#include <QHeaderView>

namespace fabricscape {

namespace {

/// Each row holds a widget, so long lists are cut short. The user can reach the rest by a name pattern.
constexpr std::size_t mostDeviceRows = 200;
constexpr std::array offeredUses{DeviceUse::GpuHost, DeviceUse::NoGpus,    DeviceUse::Leaf,  DeviceUse::Spine,
                                 DeviceUse::Core,    DeviceUse::SuperCore, DeviceUse::Panel, DeviceUse::LeftOut};

QTreeWidgetItem* rowForTheRest(std::size_t count)
{
    return new QTreeWidgetItem({qText(fmt::format("{} more; name them by a pattern, under More", formatCount(count)))});
}

} // namespace

DevicesTree::DevicesTree(std::function<void(const std::vector<std::string>&, DeviceUse)> chosen)
    : m_chosen(std::move(chosen))
{
    setAccessibleName("Devices");
    setHeaderLabels({"Devices", "How many", "Cables each", "They are"});
    setSelectionMode(NoSelection);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    setColumnWidth(3, 190);
    connect(this, &QTreeWidget::itemExpanded, this, &DevicesTree::addMembers);
}

void DevicesTree::showDevices(const std::vector<FoundDevice>& devices)
{
    std::map<std::pair<DeviceUse, std::string>, std::vector<FoundDevice>> byUseAndFamily;
    // Devices named by GUIDs are grouped together, since each would otherwise be a family of its own.
    for (const FoundDevice& device : devices) {
        const bool isGuid =
            device.name.size() > 15 && device.name.find_first_not_of("0123456789abcdef", 2) == std::string::npos;
        byUseAndFamily[{device.use, isGuid ? "" : familyOf(device.name)}].push_back(device);
    }
    clear();
    m_groups.clear();
    for (auto& [key, group] : byUseAndFamily) {
        if (m_groups.size() == mostDeviceRows)
            return addTopLevelItem(rowForTheRest(byUseAndFamily.size() - mostDeviceRows));
        std::ranges::sort(group, naturallyBefore, &FoundDevice::name);
        auto* row = new QTreeWidgetItem(this);
        if (group.size() > 1)
            row->setChildIndicatorPolicy(QTreeWidgetItem::ShowIndicator);
        fillRow(row, m_groups.emplace_back(std::move(group)));
    }
}

void DevicesTree::fillRow(QTreeWidgetItem* row, const std::vector<FoundDevice>& devices)
{
    const auto [fewest, most] = std::ranges::minmax(mapped(devices, &FoundDevice::cables));
    const QString names =
        qText(devices.size() == 1 ? devices.front().name : devices.front().name + " … " + devices.back().name);
    row->setText(0, names);
    row->setText(1, row->parent() ? QString() : qText(formatCount(devices.size())));
    row->setText(2, qText(fewest == most ? formatCount(most) : formatCount(fewest) + " to " + formatCount(most)));
    QStringList titles;
    for (const DeviceUse use : offeredUses)
        titles << qText(titleOf(use));
    setItemWidget(row, 3,
                  choiceBox("Kind of " + names, titles,
                            static_cast<int>(std::ranges::find(offeredUses, devices.front().use) - offeredUses.begin()),
                            [this, chosen = mapped(devices, &FoundDevice::name)](int index) {
                                m_chosen(chosen, offeredUses[index]);
                            }));
}

void DevicesTree::addMembers(QTreeWidgetItem* row)
{
    if (row->childCount() > 0)
        return;
    const std::vector<FoundDevice>& group = m_groups[indexOfTopLevelItem(row)];
    for (const FoundDevice& device : std::span(group).first(std::min(mostDeviceRows, group.size())))
        fillRow(new QTreeWidgetItem(row), {device});
    if (group.size() > mostDeviceRows)
        row->addChild(rowForTheRest(group.size() - mostDeviceRows));
}

} // namespace fabricscape
