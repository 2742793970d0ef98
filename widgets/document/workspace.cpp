#include "widgets/document/workspace.h"

#include "model/edit/link_edits.h"
#include "model/edit/type_edits.h"
#include "widgets/document/files.h"

namespace fabricscape {

Workspace::Workspace() : m_analysis(m_document)
{
    m_clock.start();
    connect(&m_document, &Document::opened, this, [this] {
        select({});
        setCurrentRackType({});
        setTool(m_document.design().halls.empty() && m_document.design().rows.empty() ? ToolKind::Hall : ToolKind::Pan);
    });
    connect(&m_document, &Document::refused, this, &Workspace::noticed);
    connect(&m_analysis, &Analysis::resultsChanged, this, [this] {
        m_members.reset();
        if (!m_analysis.isStale() && results().inputs.design == m_document.settled())
            select(stillPresent(*results().cluster, m_selection));
        if (!results().error.empty()) {
            // The inputs fall back with the results, so that the controls say what is shown.
            const Inputs shown = results().inputs;
            Q_EMIT noticed(QString::fromStdString(results().error));
            if (!m_analysis.isStale() && shown.design == m_document.settled()) {
                m_analysis.setJob(shown.job);
                m_analysis.setWorkload(shown.workload);
            }
        }
    });
}

const Members& Workspace::selectedMembers() const
{
    if (!m_members)
        m_members = membersOf(*results().cluster, m_selection);
    return *m_members;
}

void Workspace::select(Item item)
{
    if (item == m_selection)
        return;
    m_selection = std::move(item);
    m_members.reset();
    if (m_selection.kind == ItemKind::Racks || m_selection.kind == ItemKind::Devices)
        if (const RackId rack = findRack(results().cluster->fabric.racks, rackNumberOfEnd(m_selection.names.front()));
            rack.valid() && m_tool != ToolKind::Racks)
            setCurrentRackType(results().cluster->fabric.typeOf(rack).name);
    Q_EMIT selectionChanged();
}

void Workspace::goTo(const Item& item)
{
    select(item);
    if (m_view != ViewKind::Topology || (item.kind != ItemKind::Links && item.kind != ItemKind::Devices))
        setView(ViewKind::Floor);
    Q_EMIT revealRequested();
}

void Workspace::setTool(ToolKind tool)
{
    if (std::exchange(m_tool, tool) != tool)
        Q_EMIT toolChanged();
}

void Workspace::setView(ViewKind view)
{
    if (std::exchange(m_view, view) != view)
        Q_EMIT viewChanged();
}

RackType Workspace::currentRackType() const
{
    const Design& design = m_document.design();
    if (const RackType* type = design.findRackType(m_rackType))
        return *type;
    const std::vector<RackType> suggested = offeredRackTypes(design, shippedCatalog());
    const auto named = std::ranges::find(suggested, m_rackType, &RackType::name);
    return named != suggested.end() ? *named : design.rackTypes.empty() ? suggested.front() : design.rackTypes.front();
}

void Workspace::setCurrentRackType(const std::string& name)
{
    if (std::exchange(m_rackType, name) != name)
        Q_EMIT currentRackTypeChanged();
}

void Workspace::setTraceEnds(std::array<int, 2> gpus)
{
    m_traceEnds = gpus;
    Q_EMIT traceEndsChanged();
}

void Workspace::pickTraceEnd(GpuId gpu)
{
    m_traceEnds[m_nextTraceEnd] = static_cast<int>(gpu.index());
    m_nextTraceEnd = 1 - m_nextTraceEnd;
    Q_EMIT traceEndsChanged();
}

void Workspace::restartClock()
{
    m_playedBeforeS = playedSeconds();
    m_clock.restart();
}

void Workspace::setPlaying(bool playing)
{
    restartClock();
    m_playing = playing;
    Q_EMIT playingChanged();
}

void Workspace::setSpeed(double speed)
{
    restartClock();
    m_speed = speed;
}

double Workspace::playedSeconds() const
{
    return m_playedBeforeS + (m_playing ? m_speed * static_cast<double>(m_clock.nsecsElapsed()) / 1e9 : 0);
}

} // namespace fabricscape
