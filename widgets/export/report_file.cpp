#include "widgets/export/exports.h"

#include "model/report/bill_pages.h"
#include "widgets/controls/charts/design_charts.h"
#include "widgets/controls/controls.h"
#include "widgets/files/picture_files.h"
#include "widgets/paint/diagrams/report_painters.h"
#include "widgets/paint/slides/slide.h"

namespace fabricscape {

namespace {

class ReportWriter {
public:
    ReportWriter(QPainter& painter, std::function<void()> newPage, QString name)
        : m_painter(painter), m_newPage(std::move(newPage)), m_name(std::move(name))
    {
    }

    void addSlide(const Shot& shot)
    {
        turnPage();
        Slide(shot, slidePage).paint(m_painter);
    }

    void addCharts(const std::vector<ChartPicture>& charts)
    {
        constexpr double magnification = 1.42;
        if (charts.empty())
            return;
        beginPage();
        addHeading("In charts");
        double rowPx = 0;
        for (std::size_t index = 0; index < charts.size(); ++index) {
            m_painter.save();
            m_painter.translate(m_room.x() + index % 2 * (m_room.width() / 2 + 10),
                                m_room.y() + (index < 2 ? 0 : rowPx + 20));
            m_painter.scale(magnification, magnification);
            charts[index].paint(m_painter);
            m_painter.restore();
            rowPx = index < 2 ? std::max(rowPx, charts[index].size.height() * magnification) : rowPx;
        }
        m_room.setHeight(0);
    }

    void addTable(const ReportTable& table)
    {
        for (std::size_t next = 1; next < table.rows.size();) {
            if (next > 1 || m_room.height() < std::min(300.0, 26.0 * table.rows.size() + 110))
                beginPage();
            addHeading(qText(table.title) + (next > 1 ? ", continued" : ""));
            next = paintTable(m_painter, m_room, table, next);
            m_room.setTop(m_room.top() + 18);
        }
    }

private:
    void turnPage()
    {
        checkCancelled();
        if (m_pages++ > 0)
            m_newPage();
        m_room = {};
    }

    void beginPage()
    {
        turnPage();
        m_painter.fillRect(QRectF({}, slidePage), theme().canvas);
        m_room = QRectF({}, slidePage).adjusted(40, 26, -40, -60);
        const QRectF foot(48, slidePage.height() - 30, slidePage.width() - 96, 18);
        drawLine(m_painter, foot.adjusted(0, 0, -60, 0), m_name, uiFont(11), theme().muted);
        drawLine(m_painter, foot, QString::number(m_pages), uiFont(11), theme().muted, Qt::AlignRight);
    }

    void addHeading(const QString& title)
    {
        drawLine(m_painter, {m_room.x() + 8, m_room.y(), m_room.width(), 30}, title, uiFont(20, QFont::DemiBold),
                 theme().text);
        m_room.setTop(m_room.top() + 38);
    }

    QPainter& m_painter;
    std::function<void()> m_newPage;
    QString m_name;
    QRectF m_room;
    int m_pages = 0;
};

void writeReport(ReportWriter& report, const ShownSnapshot& snapshot, const std::vector<ChartPicture>& charts)
{
    const Cluster& cluster = *snapshot.cluster;
    Scene scene{.caption = "{gpus} in {racks}, on {fields}. {verdict}",
                .collective = savedFormOf(snapshot.settings.collective),
                .job = snapshot.settings.job,
                .buildPhase = snapshot.settings.buildPhase,
                .failures = snapshot.settings.failures};
    report.addSlide(shotOf(scene, snapshot));
    scene.name = "The network";
    scene.caption = "It has {tiers} and {links}, with {switches}. It is {oversubscription}.";
    scene.view = ViewKind::Topology;
    scene.options.coloring = Coloring::Tier;
    report.addSlide(shotOf(scene, snapshot));
    report.addCharts(charts);
    const GraphMetrics metrics = measureGraph(cluster);
    for (const BillPage page : allOf<BillPage>())
        if (page != BillPage::Order && (page != BillPage::Phases || cluster.whole().phases.size() > 1))
            report.addTable(tableOf(page, snapshot, &metrics));
    ReportTable problems{"Problems", "ll", {{"Severity", "Problem"}}};
    for (const Problem& problem : cluster.problems)
        problems.rows.push_back({capitalized(nameOf(problem.severity)), problem.message});
    report.addTable(problems);
    report.addTable(assumptionsTable(cluster));
}

} // namespace

std::function<void(const QString& path)> prepareReport(const std::shared_ptr<const ShownSnapshot>& snapshot)
{
    const ThemeScope forPrint(ThemeKind::Light);
    const std::vector<ChartPicture> charts = picturesOfDesignCharts(snapshot->cluster->bill, *snapshot->uptime);
    return [snapshot, charts](const QString& path) {
        const ThemeScope alsoHere(ThemeKind::Light);
        const QString name = qText(snapshot->cluster->design().name);
        savePdf(path, slidePage, name, [&](QPainter& painter, const std::function<void()>& newPage) {
            ReportWriter report(painter, newPage, name);
            writeReport(report, *snapshot, charts);
        });
    };
}

} // namespace fabricscape
