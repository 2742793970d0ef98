#include "widgets/document/selection.h"

#include "model/edit/floor_edits.h"
#include "model/edit/type_edits.h"
#include "widgets/files/design_files.h"

namespace fabricscape {

Selection::Selection(const Analysis& analysis, const Navigation& navigation)
    : m_analysis(analysis), m_navigation(navigation)
{
    connect(&analysis, &Analysis::snapshotChanged, this, [this](bool isNewDocument) {
        if (isNewDocument) {
            select({});
            setRackType({});
        } else if (m_analysis.showsDocument()) {
            select(stillPresent(*m_analysis.snapshot().cluster, m_item));
        }
    });
}

void Selection::select(Item item)
{
    if (item == m_item)
        return;
    m_item = std::move(item);
    m_members = {};
    const Cluster& cluster = *m_analysis.snapshot().cluster;
    if ((m_item.kind == ItemKind::Racks || m_item.kind == ItemKind::Devices) && m_navigation.tool() != ToolKind::Racks)
        if (const RackId rack = firstRackOf(cluster, m_item); rack.valid())
            setRackType(cluster.fabric.typeOf(rack).name);
    Q_EMIT changed();
}

std::shared_ptr<const Members> Selection::sharedMembers() const
{
    const Derived<Cluster>& cluster = m_analysis.snapshot().cluster;
    m_members.update(std::tuple(cluster.identity()), [&] { return membersOf(*cluster, m_item); });
    return m_members;
}

const Hall* Selection::hall() const
{
    return m_item.kind == ItemKind::Hall ? findByName(m_analysis.snapshot().design().halls, m_item.names.front())
                                         : nullptr;
}

const Tray* Selection::drawnTray() const
{
    const Design& design = m_analysis.snapshot().design();
    const std::optional<std::size_t> index =
        m_item.kind == ItemKind::Tray ? findTray(design, m_item.names.front()) : std::nullopt;
    return index ? &design.trays[*index] : nullptr;
}

RackType Selection::rackType() const
{
    const Design& design = m_analysis.snapshot().design();
    if (const RackType* type = design.findRackType(m_rackType))
        return *type;
    const std::vector<RackType> suggested = offeredRackTypes(design, shippedCatalog());
    if (const RackType* type = findByName(suggested, m_rackType))
        return *type;
    return design.rackTypes.empty() ? suggested.front() : design.rackTypes.front();
}

void Selection::setRackType(const std::string& name)
{
    if (std::exchange(m_rackType, name) != name)
        Q_EMIT rackTypeChanged();
}

} // namespace fabricscape
