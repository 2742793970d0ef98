#include "widgets/failures/failures_feature.h"

#include "model/base/quantity.h"
#include "model/report/reliability_words.h"
#include "model/report/verdict.h"
#include "widgets/controls/background.h"
#include "widgets/controls/charts/charts.h"
#include "widgets/paint/marks.h"

#include <QEvent>
#include <QTimer>

namespace fabricscape {

namespace {

QWidget* chartOf(const Degradation& curves)
{
    std::vector<Curve> drawn;
    Ticks across;
    double lowest = 0.9;
    double highest = 1;
    for (const Routing routing : allOf<Routing>()) {
        const QColor color = colorOf(routing == Routing::Spray ? Role::Leaf : Role::Core);
        Curve band{.color = color};
        Curve mean{routing == Routing::Spray ? "Sprayed" : "Hashed", color};
        across.clear();
        for (const DegradationPoint& point : curves[indexOf(routing)]) {
            const double place = across.emplace_back(across.size(), qText(formatCount(point.failures))).first;
            band.points << QPointF(place, point.highest);
            band.lowerEdge << QPointF(place, point.lowest);
            mean.points << QPointF(place, point.mean);
            lowest = std::min(lowest, point.lowest);
            highest = std::max(highest, point.highest);
        }
        drawn.insert(drawn.end(), {band, mean});
    }
    auto* chart = new PlotChart("Speed against links lost at random", 170);
    chart->setAxes(across, roundTicks(lowest, highest, formatPercent), "links lost at random");
    chart->setCurves(drawn);
    return chart;
}

/// Ranks the risks when its page is opened, and again after a change to the design or the workload.
class RisksSection : public Section {
public:
    RisksSection(Editor& editor, std::function<void(std::vector<Pin>)> showPins)
        : Section(editor, PanelKind::Risks), m_showPins(std::move(showPins))
    {
        connect(&navigation(), &Navigation::panelsChanged, this, &RisksSection::follow);
        connect(&analysis(), &Analysis::snapshotChanged, this, &RisksSection::follow);
    }

protected:
    /// The pins mean nothing without the list, which a slide show hides.
    bool event(QEvent* event) override
    {
        if (event->type() == QEvent::Show || event->type() == QEvent::Hide)
            QTimer::singleShot(0, this, [this] { showPins(); });
        return Section::event(event);
    }

    void fill() override
    {
        const auto toggleAll = [this] {
            m_showsAll = !m_showsAll;
            showPins();
            refill();
        };
        addTitle("What could hurt most",
                 isRanked() ? button(m_showsAll ? "Worst of each" : qText(fmt::format("Worst {}", mostListed)),
                                     toggleAll, "link")
                            : nullptr);
        const std::string summary =
            isRanked() ? describeRisks(*m_risks) : describeRisks({.singlePoints = snapshot().uptime->singlePoints});
        body().addWidget(wrappedLabel(qText(summary)));
        if (m_risks) {
            const std::vector<Risk> risks = listed();
            for (std::size_t place = 0; place < risks.size(); ++place)
                addRisk(place + 1, risks[place]);
            appendNote(body(), !isRanked()
                                   ? "These are a few examples, while the worst are looked for."
                                   : fmt::format("{} of {} single failures, for {}. Click one to try it.",
                                                 m_showsAll ? "The worst" : "The worst of each sort,",
                                                 formatCount(m_risks->failures), nounOf(snapshot().workload())));
        }
        if (m_curves && m_curves->front().size() > 1) {
            body().addSpacing(8);
            addTitle("Speed as links fail", plainLabel(qText(fmt::format("band: {} seeds", seeds)), "muted"));
            body().addWidget(chartOf(*m_curves));
            appendNote(body(), "The links from servers to their leaves are spared here.");
        }
        if (m_progress)
            body().addWidget(progressRow(isRanked() ? "Failing at random…" : "Trying each failure…", m_progress,
                                         [this] { stop("Cancelled."); }));
        if (!m_note.isEmpty()) {
            body().addWidget(wrappedLabel(m_note, "muted"));
            const auto restart = [this] {
                m_rankedRun.reset();
                follow();
            };
            body().addWidget(button("Start again", restart, "link"));
        }
    }

private:
    static constexpr int seeds = 5;

    static constexpr std::size_t mostListed = 40;

    /// False while only the preview is there, which has not counted the failures.
    bool isRanked() const { return m_risks && m_risks->failures > 0; }

    std::vector<Risk> listed() const
    {
        const auto worst = std::span(m_risks->ranked).first(std::min(mostListed, m_risks->ranked.size()));
        return m_showsAll && isRanked() ? std::vector(worst.begin(), worst.end()) : m_risks->worstOfEach();
    }

    void stop(const QString& note)
    {
        if (m_progress)
            std::exchange(m_progress, nullptr)->cancel();
        m_note = note;
        refill();
    }

    void follow()
    {
        const std::shared_ptr<const void> healthy = snapshot().healthy.identity();
        const bool isOpen = navigation().panel() == PanelKind::Risks;
        if (m_rankedRun.lock() != healthy || m_hourUsd != snapshot().cluster->bill.usdPerGpuHour) {
            m_hourUsd = snapshot().cluster->bill.usdPerGpuHour;
            stop({});
            m_risks.reset();
            m_curves.reset();
            m_rankedRun = isOpen ? healthy : nullptr;
            if (isOpen)
                rank();
        }
        showPins();
    }

    void rank()
    {
        const auto shown = analysis().sharedSnapshot();
        const auto refused = [this](const QString& message) { stop(message); };
        const auto trials = [shown] { return Trials(*shown->cluster, shown->workload(), *shown->healthy); };
        const auto failAtRandom = [=] {
            return measureDegradation(trials(), seeds, shown->settings.collective.routing.seed);
        };
        const auto showCurves = [this](const Degradation& curves) {
            m_curves = curves;
            stop({});
        };
        const auto showRanking = [=, this](const Risks& risks) {
            m_risks = risks;
            m_progress = inBackground(this, failAtRandom, showCurves, refused);
            showPins();
            refill();
        };
        const auto showFirstRows = [=, this](const Risks& risks) {
            m_risks = risks;
            m_progress = inBackground(
                this, [=] { return rankRisks(trials(), mostListed); }, showRanking, refused);
            showPins();
            refill();
        };
        m_progress = inBackground(
            this, [=] { return previewRisks(trials()); }, showFirstRows, refused);
    }

    void showPins()
    {
        std::vector<Pin> pins;
        const bool isInSight = m_risks && navigation().panel() == PanelKind::Risks && isVisible();
        for (const Risk& risk : isInSight ? listed() : std::vector<Risk>())
            pins.push_back({markPlace(*snapshot().cluster, itemNamed(*snapshot().cluster, risk.name)).value_or(Point()),
                            std::to_string(pins.size() + 1), risk.status});
        m_showPins(std::move(pins));
    }

    void addRisk(std::size_t place, const Risk& risk)
    {
        const QString title = qText(describeSort(risk.sort));
        const QString outcome = qText(describeOutcome(risk));
        const std::size_t count = m_showsAll ? risk.alike : risk.ofSort;
        const QString alike = count < 2    ? ""
                              : m_showsAll ? qText(formatCount(count) + " alike")
                                           : qText("1 of " + formatCount(count));
        const QString which =
            qText(risk.name + (risk.alike > 1 ? fmt::format(" and {} alike", formatCount(risk.alike - 1)) : ""));
        auto* entry = new PaintedButton(
            title + ": " + outcome, 36, [=, status = risk.status](QPainter& painter, const QRectF& area) {
                fillRounded(painter, {0, 8, 20, 20}, colorOf(status), 10);
                drawLine(painter, {0, 8, 20, 20}, QString::number(place), uiFont(11, QFont::DemiBold),
                         inkOn(colorOf(status)), Qt::AlignHCenter);
                const QRectF line(28, 1, area.width() - 28, 17);
                drawLine(painter, line, title, uiFont(12, QFont::DemiBold), theme().text);
                drawLine(painter, line.translated(0, 16), outcome, uiFont(12), theme().muted);
                drawLine(painter, line.translated(0, 16), alike, uiFont(12), theme().muted, Qt::AlignRight);
            });
        entry->setToolTip(plainTip(
            which + "\n" + qText(counted(risk.links, "link")) + "; " + outcome +
            (risk.usdPerDay > 0.0 ? qText(fmt::format("\nAbout {} of GPU time a day", formatMoney(*risk.usdPerDay)))
                                  : "")));
        connect(entry, &QAbstractButton::clicked, this,
                [this, name = risk.name] { analysis().setFailures({{itemNamed(*snapshot().cluster, name).names}}); });
        body().addWidget(entry);
    }

    std::function<void(std::vector<Pin>)> m_showPins;
    std::weak_ptr<const void> m_rankedRun; ///< Identifies the healthy run that the results below belong to.
    std::optional<double> m_hourUsd;
    std::optional<Risks> m_risks;
    std::optional<Degradation> m_curves;
    std::shared_ptr<Progress> m_progress;
    QString m_note;
    bool m_showsAll = false;
};

} // namespace

Section* makeRisksSection(Editor& editor, std::function<void(std::vector<Pin>)> showPins)
{
    return new RisksSection(editor, std::move(showPins));
}

} // namespace fabricscape
