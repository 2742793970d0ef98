#include "widgets/views/comparison_pane.h"

#include "model/compare/what_if.h"
#include "model/design/rack_load.h"
#include "widgets/style/controls.h"
#include "widgets/style/theme.h"
#include "widgets/views/floor_view.h"
#include "widgets/views/topology_view.h"

#include <QStackedWidget>

namespace fabricscape {

struct ComparisonPane::Pinned {
    Workspace workspace;
    Editor editor{workspace, nullptr};
    QStackedWidget views;
    std::array<Canvas*, 2> canvases{new FloorView(editor), new TopologyView(editor)};
    Design design;

    std::optional<std::vector<Job>> jobsFollowed;
    bool hasResults = false;
};

ComparisonPane::ComparisonPane(Workspace& workspace, Canvas& floor, Canvas& topology)
    : m_workspace(workspace), m_canvases{&floor, &topology}
{
    column(this, 0, 0);
    connect(&workspace.analysis(), &Analysis::inputsChanged, this, &ComparisonPane::follow);
    connect(&workspace.document(), &Document::opened, this, &ComparisonPane::unpin);
    connect(&workspace, &Workspace::viewChanged, this, &ComparisonPane::follow);
    connect(&workspace.analysis(), &Analysis::resultsChanged, this, &ComparisonPane::shareScales);
    hide();
}

ComparisonPane::~ComparisonPane() = default;

void ComparisonPane::pin(const Design& design)
{
    m_pinned = std::make_unique<Pinned>();
    m_pinned->design = design;
    Workspace& own = m_pinned->workspace;
    own.document().lock("the baseline is pinned; edit the design on the right");
    own.followClockOf(m_workspace);
    for (std::size_t view = 0; view < m_canvases.size(); ++view) {
        m_pinned->views.addWidget(m_pinned->canvases[view]);
        m_pinned->canvases[view]->linkCameraWith(*m_canvases[view]);
    }
    setMagnification(m_magnification);
    layout()->addWidget(&m_pinned->views);
    connect(&own, &Workspace::noticed, &m_workspace, &Workspace::noticed);
    connect(&own.analysis(), &Analysis::resultsChanged, this, [this] {
        m_pinned->hasResults = true;
        shareScales();
    });
    follow();
    m_workspace.setPanel(PanelKind::Compare);
}

void ComparisonPane::pinCurrent()
{
    Design design = m_workspace.document().design();
    design.collective.routing = nameOf(m_workspace.analysis().inputs().workload.routing.routing);
    pin(design);
}

const Design* ComparisonPane::pinned() const
{
    return m_pinned ? &m_pinned->design : nullptr;
}

void ComparisonPane::unpin()
{
    if (!m_pinned)
        return;
    m_pinned.reset();
    m_workspace.analysis().setLeastScale({});
    if (m_workspace.panel() == PanelKind::Compare)
        m_workspace.setPanel(PanelKind::Traffic);
    hide();
    Q_EMIT changed();
}

std::shared_ptr<const Results> ComparisonPane::baseline() const
{
    return m_pinned && m_pinned->hasResults ? m_pinned->workspace.analysis().sharedResults() : nullptr;
}

bool ComparisonPane::isUpToDate() const
{
    return !m_pinned || !m_pinned->workspace.analysis().isStale();
}

QString ComparisonPane::sentence() const
{
    if (!baseline())
        return {};
    const Contender first = baseline()->contender();
    const Contender second = m_workspace.results().contender();
    return first.workload == second.workload ? qText(weigh(first, second).sentence) : QString();
}

void ComparisonPane::setMagnification(double factor)
{
    m_magnification = factor;
    for (std::size_t view = 0; m_pinned && view < m_canvases.size(); ++view)
        m_pinned->canvases[view]->setMagnification(factor);
}

void ComparisonPane::follow()
{
    if (!m_pinned)
        return;
    const Inputs& shown = m_workspace.analysis().inputs();
    Analysis& analysis = m_pinned->workspace.analysis();
    if (std::exchange(m_pinned->jobsFollowed, shown.design->jobs) != shown.design->jobs) {
        Design design = m_pinned->design;
        design.jobs = fittedJobs(shown.design->jobs, static_cast<int>(countGpus(design)));
        m_pinned->workspace.document().open(std::move(design));
    }
    Workload workload = shown.workload;
    workload.routing.routing = startingWorkload(m_pinned->design).routing.routing;
    ViewOptions options = shown.options;
    options.callouts.clear();
    analysis.setWorkload(workload);
    analysis.setJob(shown.job);
    analysis.setPhase(shown.phase);
    analysis.setViewOptions(options);
    analysis.setAudience(shown.audience);
    m_pinned->views.setCurrentIndex(m_workspace.view() == ViewKind::Topology ? 1 : 0);
    if (const bool hidden = m_workspace.view() > ViewKind::Topology; hidden != isHidden()) {
        setHidden(hidden);
        Q_EMIT changed();
    }
}

void ComparisonPane::shareScales()
{
    if (!baseline())
        return;
    const FloorScale shared = sharedScale(*baseline(), m_workspace.results());
    m_workspace.analysis().setLeastScale(shared);
    m_pinned->workspace.analysis().setLeastScale(shared);
    Q_EMIT changed();
}

} // namespace fabricscape
