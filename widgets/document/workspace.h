#pragma once

#include "model/reliability/time_lapse.h"
#include "widgets/document/analysis.h"
#include "widgets/document/background.h"

#include <QElapsedTimer>

namespace fabricscape {

enum class ToolKind : std::uint8_t { Pan, Select, Hall, KeepOut, Racks, Tray, Fiber, Measure, ScalePlan, Trace, Break };
/// The pages of the right panel.
enum class PanelKind : std::uint8_t { Traffic, Cost, Risks, Uptime, Compare };

constexpr auto enumNames(PanelKind)
{
    return namesInOrder("traffic", "cost", "risks", "uptime", "compare");
}

constexpr const char* meaningOf(PanelKind panel)
{
    return std::array{"What the workload and its failures come to", "Where the network's money and power go",
                      "The single failures that would hurt most",
                      "How often the job is interrupted, and what that costs",
                      "The differences from the baseline"}[indexOf(panel)];
}

/// The pages of the left panel, which is closed until one is wanted.
enum class ShelfKind : std::uint8_t { Closed, Layers, Draw, WhatIf };

constexpr auto enumNames(ShelfKind)
{
    return namesInOrder("closed", "layers", "draw", "what-if");
}

/// A phase of a training step; empty while the GPUs compute.
using StepPhase = std::optional<Axis>;

/// What all the views and panels of one window share.
class Workspace : public QObject {
    Q_OBJECT

public:
    Workspace();

    Document& document() { return m_document; }

    Analysis& analysis() { return m_analysis; }

    const Results& results() const { return m_analysis.results(); }

    const Item& selection() const { return m_selection; }

    /// Looked up in the current results.
    const Members& selectedMembers() const { return *sharedMembers(); }

    const std::shared_ptr<const Members>& sharedMembers() const;
    void select(Item item);
    /// Selects the item and brings it into view.
    void goTo(const Item& item);

    ToolKind tool() const { return m_tool; }

    void setTool(ToolKind tool);

    ViewKind view() const { return m_view; }

    void setView(ViewKind view);

    PanelKind panel() const { return m_panel; }

    /// Also brings the right panel back if it is hidden.
    void setPanel(PanelKind panel);

    /// In a compact window, the what-if controls and the views that are not drawings take its room.
    bool isPanelHidden() const
    {
        return m_panelIsHidden || (m_isCompact && (m_view > ViewKind::Topology || m_shelf == ShelfKind::WhatIf));
    }

    /// Whether the window is so small that the bars and panels must give way to the drawing.
    bool isCompact() const { return m_isCompact; }

    void setCompact(bool compact);

    void setPanelHidden(bool hidden);

    ShelfKind shelf() const { return m_shelf; }

    void setShelf(ShelfKind shelf);

    const WalkthroughPlace& walkthrough() const { return m_walkthrough; }

    void setWalkthrough(const WalkthroughPlace& place);

    /// Marks that a panel lays over the floor.
    const std::vector<Pin>& pins() const { return m_pins; }

    void setPins(std::vector<Pin> pins);

    /// Null unless one is on the floor. It ends with the next change to the design.
    const TimeLapse* timeLapse() const { return m_timeLapse.get(); }

    /// How far it has played, in its own seconds.
    double timeLapseS() const;
    /// Plays the failure climate from a seed, once that is worked out.
    void playTimeLapse(std::uint64_t seed);
    void endTimeLapse();

    /// The rack type that the Racks tool places and the Rack view shows. It follows the selection, and may be one
    /// that the palette suggests and the design does not have yet.
    RackType currentRackType() const;
    void setCurrentRackType(const std::string& name);

    /// The GPUs that the Trace tool joins.
    std::array<int, 2> traceEnds() const { return m_traceEnds; }

    void setTraceEnds(std::array<int, 2> gpus);
    /// Sets the start and the end in turn.
    void pickTraceEnd(GpuId gpu);

    /// Runs `work` in the background, with its progress and a way to cancel it over the drawing. A refusal goes to
    /// `refused`, or else is noticed.
    template <class Work, class Done>
    void runTask(const QString& title, Work work, Done done, const std::function<void(const QString&)>& refused = {})
    {
        auto* task = new QObject(this);
        task->setObjectName("task");
        const auto ending = [task](auto then) {
            return [=](const auto& answer) {
                task->deleteLater();
                then(answer);
            };
        };
        const std::function<void(const QString&)> notice = [this](const QString& message) { Q_EMIT noticed(message); };
        Q_EMIT taskStarted(
            title, task,
            inBackground(task, std::move(work), ending(std::move(done)), ending(refused ? refused : notice)));
    }

    bool hasTasks() const { return findChild<QObject*>("task") != nullptr; }

    bool isPlaying() const { return m_leader ? m_leader->isPlaying() : m_playing; }

    void setPlaying(bool playing);

    /// The animation runs 2 to this power times as fast, from -2 to 2.
    int speedStep() const { return m_speedStep; }

    void setSpeedStep(int step);
    /// The animation's clock, which stands still while paused.
    double playedSeconds() const;
    void setPlayedSeconds(double seconds);
    /// Keeps the time of another workspace, which must outlive this one.
    void followClockOf(const Workspace& leader);

    /// While a phase is held, the timeline rests on it though the dots move. Playing or pausing lets go.
    const std::optional<StepPhase>& heldPhase() const { return m_heldPhase; }

    void holdPhase(std::optional<StepPhase> phase);

Q_SIGNALS:
    void selectionChanged();
    void revealRequested();
    void fitRequested();
    void toolChanged();
    void viewChanged();
    void panelChanged();
    void shelfChanged();
    void compactChanged();
    void walkthroughChanged();
    void pinsChanged();
    void timeLapseChanged();
    void currentRackTypeChanged();
    void traceEndsChanged();
    void playingChanged();
    /// Deleting `task` cancels it, and it is deleted when it ends.
    void taskStarted(const QString& title, QObject* task, const std::shared_ptr<Progress>& progress);
    /// A short message for the user, shown over the drawing.
    void noticed(const QString& message);

private:
    void restartClock();

    Document m_document;
    Analysis m_analysis;
    Item m_selection;
    mutable std::shared_ptr<const Members> m_members;
    ToolKind m_tool = ToolKind::Pan;
    ViewKind m_view = ViewKind::Floor;
    PanelKind m_panel = PanelKind::Traffic;
    bool m_panelIsHidden = false;
    bool m_isCompact = false;
    ShelfKind m_shelf = ShelfKind::Closed;
    WalkthroughPlace m_walkthrough;
    std::optional<StepPhase> m_heldPhase;
    const Workspace* m_leader = nullptr;
    std::vector<Pin> m_pins;
    std::shared_ptr<const TimeLapse> m_timeLapse;
    std::weak_ptr<const Design> m_timeLapseDesign;
    int m_timeLapseRequests = 0;
    double m_timeLapseStartS = 0;
    std::string m_rackType;
    std::array<int, 2> m_traceEnds{0, limits::gpus};
    std::size_t m_nextTraceEnd = 0;
    bool m_playing = true;
    int m_speedStep = 0;
    double m_playedBeforeS = 0;
    QElapsedTimer m_clock;
};

} // namespace fabricscape
