#include "widgets/workload/workload_feature.h"

#include "model/base/quantity.h"
#include "model/fabric/names.h"
#include "model/report/reliability_words.h"
#include "model/report/verdict.h"
#include "widgets/controls/charts/charts.h"

namespace fabricscape {
namespace {

/// A histogram of link loads. Unlike a Section it reuses its chart, since that changes with each phase of a step.
class LoadsSection : public QFrame {
public:
    explicit LoadsSection(Editor& editor)
        : m_editor(editor), m_chart(new StackedChart("Links by load, up to so many percent"))
    {
        QVBoxLayout* layout = column(this, 0, 4);
        layout->setContentsMargins(0, 10, 0, 10);
        layout->addWidget(plainLabel("Links in use, by load in %", "title"));
        layout->addWidget(m_chart);
        connect(&editor.analysis(), &Analysis::snapshotChanged, this, &LoadsSection::refresh);
        connect(&editor.analysis(), &Analysis::phaseChanged, this, &LoadsSection::refresh);
        connect(&editor.navigation(), &Navigation::panelsChanged, this, &LoadsSection::refresh);
        onThemeChange(this, [this] {
            m_shown = {};
            refresh();
        });
        hide();
    }

private:
    void refresh()
    {
        const ShownSnapshot& snapshot = m_editor.snapshot();
        const auto& links = *snapshot.loadDistribution;
        // Where all the links are about as busy, the chart has nothing to add to the sentence above it.
        const auto barsShown = std::ranges::count_if(links, [](std::size_t count) { return count > 0; });
        setVisible(m_editor.navigation().panel() == PanelKind::Traffic && barsShown > 1);
        if (isHidden() || std::exchange(m_shown, links) == links)
            return;
        QStringList columns;
        std::vector<Stack> stacks;
        for (int tenth = 0; tenth < std::ssize(links); ++tenth) {
            columns << QString::number(10 * tenth + 10);
            stacks.push_back({{}, loadColor((tenth + 0.5) / 10), QList<double>(std::ssize(links), 0)});
            stacks.back().values[tenth] = static_cast<double>(links[tenth]);
        }
        m_chart->setStacks(columns, stacks);
    }

    Editor& m_editor;
    StackedChart* m_chart;
    std::array<std::size_t, 10> m_shown{};
};

/// Lists the hottest links. Equally hot links of one device share an entry.
class HotSpotsSection : public Section {
public:
    explicit HotSpotsSection(Editor& editor) : Section(editor, PanelKind::Traffic)
    {
        connect(&analysis(), &Analysis::phaseChanged, this, &HotSpotsSection::refill);
    }

protected:
    void fill() override
    {
        const bool hasFailures = !snapshot().damage->empty();
        const std::size_t mostListed = hasFailures ? 5 : 3;
        const Fabric& fabric = snapshot().cluster->fabric;
        std::vector<std::vector<HotSpot>> groups;
        for (const HotSpot& spot : snapshot().hotSpots->hottest) {
            const auto sharesEnd = [&](const std::vector<HotSpot>& group, DeviceId Link::*end) {
                return fabric.links[group.front().link].*end == fabric.links[spot.link].*end &&
                       fabric.links[group.back().link].*end == fabric.links[spot.link].*end;
            };
            const auto alike = std::ranges::find_if(groups, [&](const std::vector<HotSpot>& group) {
                return std::abs(group.front().after - spot.after) < 1e-4 &&
                       (sharesEnd(group, &Link::a) || sharesEnd(group, &Link::b));
            });
            if (alike != groups.end())
                alike->push_back(spot);
            else if (groups.size() < mostListed &&
                     (groups.empty() || !hasFailures || spot.after - spot.before >= 0.005))
                groups.push_back({spot});
        }
        // Drop bars that read the same as the one before, since the count below covers them.
        groups.erase(std::unique(groups.begin(), groups.end(),
                                 [](const auto& one, const auto& next) {
                                     return describeRise(one.front()) == describeRise(next.front());
                                 }),
                     groups.end());
        if (groups.empty() || (snapshot().run->phases.size() > 1 && !hasFailures))
            return;
        addTitle(hasFailures ? "Hot spots" : "Busiest links",
                 plainLabel(hasFailures ? "before → after" : "load", "muted"));
        const double fullScale =
            std::max(1.0, std::ranges::max(snapshot().hotSpots->hottest, {}, &HotSpot::after).after);
        std::size_t listed = 0;
        for (const std::vector<HotSpot>& group : groups) {
            addBar(group, hasFailures, fullScale);
            listed += group.size();
        }
        if (fullScale > 1.005)
            appendNote(body(), "100% is what a link can carry in the usual time. Past that, it holds up the job. "
                               "Colors and the chart show load over the longer time.");
        if (snapshot().hotSpots->linksAsHot > listed)
            appendNote(body(), counted(snapshot().hotSpots->linksAsHot, "link") + " in all are as hot as the first.");
    }

private:
    void addBar(const std::vector<HotSpot>& group, bool hasFailures, double fullScale)
    {
        const Fabric& fabric = snapshot().cluster->fabric;
        const HotSpot spot = group.front();
        const Link& link = fabric.links[spot.link];
        Item item{ItemKind::Links};
        for (const HotSpot& each : group)
            item.names.push_back(linkName(fabric, each.link));
        if (group.size() > 1)
            item.label = link.a == fabric.links[group.back().link].a
                             ? fmt::format("{} of {}", counted(group.size(), "uplink"), deviceName(fabric, link.a))
                             : fmt::format("{} into {}", counted(group.size(), "link"), deviceName(fabric, link.b));
        const QString reading = qText(hasFailures ? describeRise(spot) : formatPercent(spot.after));
        auto* bar = new PaintedButton(qText(item.title()), 31, [=](QPainter& painter, const QRectF& area) {
            const QRectF line(0, 1, area.width(), 18);
            drawLine(painter, line, reading, uiFont(12), theme().muted, Qt::AlignRight);
            drawLine(painter, line.adjusted(0, 0, -QFontMetricsF(uiFont(12)).horizontalAdvance(reading) - 6, 0),
                     qText(item.title()), uiFont(12), theme().text);
            fillRounded(painter, {0, 21, area.width(), 6}, theme().raised, 3);
            fillRounded(painter, {0, 21, area.width() * spot.after / fullScale, 6},
                        spot.after > 1 ? theme().error : loadColor(spot.utilization), 3);
            if (hasFailures)
                painter.fillRect(QRectF(area.width() * spot.before / fullScale - 1, 19, 2, 10), theme().text);
        });
        bar->setToolTip(plainTip("How long these links are busy, as a share of the time that the collective takes when "
                                 "nothing has failed. Past 100%, they hold up the job. Click to go there."));
        connect(bar, &QAbstractButton::clicked, this, [this, item] { editor().goTo(item); });
        body().addWidget(bar);
    }
};

class TrainingSection : public Section {
public:
    explicit TrainingSection(Editor& editor) : Section(editor, PanelKind::Traffic)
    {
        connect(&selection(), &Selection::changed, this, &TrainingSection::refill);
    }

protected:
    void fill() override
    {
        const Step* step = snapshot().run->step();
        if (!step)
            return;
        const Job& job = *snapshot().run->job;
        addTitle(qText(job.name), commandButton("Edit…", editJob));
        addGroups(job);
        addFacts(factsOf(*snapshot().cluster, job, *step));
        if (const std::optional<double> sharedS = snapshot().run->outcome->sharedStepS; sharedS && step->stepS)
            appendNote(body(), *sharedS > *step->stepS * 1.0001
                                   ? fmt::format("The other jobs cost it up to {}: {} per step.",
                                                 formatPercent(*sharedS / *step->stepS - 1), formatSeconds(*sharedS))
                                   : "The other jobs cost it nothing.");
        body().addLayout(rowOf({commandButton("Suggest a layout…", suggestLayout, "small"),
                                commandButton("Least network…", askLeastNetwork, "small"), nullptr},
                               4));
    }

private:
    /// The groups of the selected GPU: the one whose port is selected, or else the first of the selected server or
    /// rack.
    void addGroups(const Job& job)
    {
        const Fabric& fabric = snapshot().cluster->fabric;
        const Members& members = selection().members();
        const std::vector<GpuId>& gpus = snapshot().run->outcome->gpus;
        const GpuId byPort = members.links.size() == 1 ? fabric.gpuOf(members.links.front()) : GpuId();
        const auto found = std::ranges::find_if(gpus, [&](GpuId gpu) {
            const DeviceId server = fabric.gpus[gpu].server;
            return byPort.valid() ? gpu == byPort
                                  : members.racks.size() == 1 &&
                                        (members.devices.empty() ? fabric.devices[server].rack == members.racks.front()
                                                                 : server == members.devices.front());
        });
        if (found == gpus.end())
            return appendNote(body(), "Select one of its servers, or a port, to see that GPU's groups.");
        const Layout layout(job, static_cast<int>(gpus.size()));
        for (const Axis axis : allOf<Axis>()) {
            Item item{ItemKind::Devices, {}, fmt::format("{} group of GPU {}", titleOf(axis), found->index())};
            const LayerPart part = axis == Axis::Expert ? LayerPart::Experts : LayerPart::Attention;
            for (const int rank : layout.groupOf(static_cast<int>(found - gpus.begin()), {axis}, part))
                if (std::string name = deviceName(fabric, fabric.gpus[gpus[rank]].server);
                    item.empty() || item.names.back() != name)
                    item.names.push_back(std::move(name));
            if (layout.degree(axis, part) > 1)
                addEntry(qText(item.label), qText(counted(item.names.size(), "server")),
                         [this, item] { editor().goTo(item); });
        }
    }
};

} // namespace

Section* makeHotSpotsSection(Editor& editor)
{
    return new HotSpotsSection(editor);
}

QWidget* makeLoadsSection(Editor& editor)
{
    return new LoadsSection(editor);
}

Section* makeTrainingSection(Editor& editor)
{
    return new TrainingSection(editor);
}

} // namespace fabricscape
