#include "widgets/document/workspace.h"

#include "model/edit/link_edits.h"
#include "model/edit/type_edits.h"
#include "widgets/document/background.h"
#include "widgets/document/files.h"
#include "widgets/scene/floor_scene.h"

namespace fabricscape {

Workspace::Workspace() : m_analysis(m_document)
{
    m_clock.start();
    // Long jobs must not keep the analysis waiting for a thread.
    QThreadPool::globalInstance()->setMaxThreadCount(std::max(8, QThread::idealThreadCount()));
    // The page that answers what was just done comes forward.
    connect(&m_document, &Document::changed, this, [this](bool settled) {
        if (!settled && !m_panelIsHidden && m_panel == PanelKind::Traffic && m_analysis.inputs().failures.empty())
            setPanel(PanelKind::Cost);
    });
    connect(&m_analysis, &Analysis::failuresChanged, this, [this] {
        if (!m_analysis.inputs().failures.empty())
            setPanel(PanelKind::Traffic);
    });
    connect(&m_document, &Document::opened, this, [this] {
        select({});
        setCurrentRackType({});
        m_heldPhase.reset();
        if (!m_document.design().guesses.empty() && !m_panelIsHidden)
            setPanel(PanelKind::Traffic);
        setShelf(m_shelf == ShelfKind::Layers ? m_shelf : ShelfKind::Closed);
        setTool(m_document.design().halls.empty() && m_document.design().rows.empty() ? ToolKind::Hall : ToolKind::Pan);
    });
    connect(&m_document, &Document::refused, this, &Workspace::noticed);
    connect(&m_analysis, &Analysis::resultsChanged, this, [this] {
        m_members.reset();
        if (!m_analysis.isStale() && results().inputs.design == m_document.settled())
            select(stillPresent(*results().cluster, m_selection));
        if (m_timeLapse && m_timeLapseDesign.lock() != results().inputs.design)
            endTimeLapse();
        if (!results().error.empty()) {
            // The inputs fall back with the results, so that the controls say what is shown.
            const Inputs shown = results().inputs;
            Q_EMIT noticed(QString::fromStdString(results().error));
            if (!m_analysis.isStale() && shown.design == m_document.settled()) {
                if (m_analysis.inputs().capture != shown.capture)
                    m_analysis.setCapture(shown.capture);
                m_analysis.setJob(shown.job);
                m_analysis.setWorkload(shown.workload);
            }
        }
    });
}

const std::shared_ptr<const Members>& Workspace::sharedMembers() const
{
    if (!m_members)
        m_members = std::make_shared<const Members>(membersOf(*results().cluster, m_selection));
    return m_members;
}

void Workspace::select(Item item)
{
    if (item == m_selection)
        return;
    m_selection = std::move(item);
    m_members.reset();
    if (m_selection.kind == ItemKind::Racks || m_selection.kind == ItemKind::Devices)
        if (const RackId rack = firstRackOf(*results().cluster, m_selection); rack.valid() && m_tool != ToolKind::Racks)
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
    if (tool >= ToolKind::Hall && tool <= ToolKind::Measure)
        setShelf(ShelfKind::Draw);
    if (std::exchange(m_tool, tool) != tool)
        Q_EMIT toolChanged();
}

void Workspace::setView(ViewKind view)
{
    if (std::exchange(m_view, view) != view)
        Q_EMIT viewChanged();
}

void Workspace::setPanel(PanelKind panel)
{
    if (std::exchange(m_panel, panel) != panel || m_panelIsHidden)
        setPanelHidden(false);
}

void Workspace::setCompact(bool compact)
{
    if (std::exchange(m_isCompact, compact) != compact)
        Q_EMIT compactChanged();
}

void Workspace::setPanelHidden(bool hidden)
{
    m_panelIsHidden = hidden;
    Q_EMIT panelChanged();
}

void Workspace::setPins(std::vector<Pin> pins)
{
    m_pins = std::move(pins);
    Q_EMIT pinsChanged();
}

double Workspace::timeLapseS() const
{
    return std::clamp((playedSeconds() - m_timeLapseStartS) / timeLapseSeconds, 0.0, 1.0) * m_timeLapse->durationS;
}

void Workspace::playTimeLapse(std::uint64_t seed)
{
    const auto shown = m_analysis.sharedResults();
    const int request = ++m_timeLapseRequests;
    runTask(
        "Drawing the failures…",
        [=] { return std::make_shared<const TimeLapse>(playClimate(*shown->cluster, *shown->climate, seed)); },
        [=, this](const std::shared_ptr<const TimeLapse>& lapse) {
            if (shown->inputs.design != results().inputs.design || request != m_timeLapseRequests)
                return;
            std::tie(m_timeLapse, m_timeLapseDesign, m_timeLapseStartS) =
                std::tuple(lapse, shown->inputs.design, playedSeconds());
            Q_EMIT timeLapseChanged();
            setPanel(PanelKind::Uptime);
            if (!m_analysis.inputs().failures.empty())
                Q_EMIT noticed(
                    "The time-lapse starts from a healthy cluster. It leaves out the failures that you made.");
            setView(ViewKind::Floor);
            setPlaying(true);
        });
}

void Workspace::endTimeLapse()
{
    ++m_timeLapseRequests;
    if (std::exchange(m_timeLapse, nullptr))
        Q_EMIT timeLapseChanged();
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
    m_heldPhase.reset();
    Q_EMIT playingChanged();
}

void Workspace::setSpeedStep(int step)
{
    restartClock();
    m_speedStep = std::clamp(step, -2, 2);
    Q_EMIT playingChanged();
}

double Workspace::playedSeconds() const
{
    if (m_leader)
        return m_leader->playedSeconds();
    return m_playedBeforeS +
           (m_playing ? std::exp2(m_speedStep) * static_cast<double>(m_clock.nsecsElapsed()) / 1e9 : 0);
}

void Workspace::setPlayedSeconds(double seconds)
{
    m_playedBeforeS = seconds;
    m_clock.restart();
    Q_EMIT playingChanged();
}

void Workspace::followClockOf(const Workspace& leader)
{
    m_leader = &leader;
    connect(&leader, &Workspace::playingChanged, this, &Workspace::playingChanged);
}

void Workspace::holdPhase(std::optional<StepPhase> phase)
{
    m_heldPhase = phase;
    Q_EMIT playingChanged();
}

void Workspace::setShelf(ShelfKind shelf)
{
    if (std::exchange(m_shelf, shelf) != shelf)
        Q_EMIT shelfChanged();
}

void Workspace::setWalkthrough(const WalkthroughPlace& place)
{
    if (std::exchange(m_walkthrough, place) != place)
        Q_EMIT walkthroughChanged();
}

} // namespace fabricscape
