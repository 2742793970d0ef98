#include "widgets/export/sharing/web_page.h"

#include "widgets/controls/theme.h"
#include "widgets/export/sharing/markup.h"
#include "widgets/export/sharing/traffic_loop.h"
#include "widgets/export/sharing/web_floor.h"
#include "widgets/export/sharing/web_plan.h"
#include "widgets/export/slide_files.h"
#include "widgets/files/disk.h"

#include <QJsonDocument>

namespace fabricscape {
namespace {

constexpr QSizeF webPicture(1100, 560);
/// The byte budget for all views together. Mail servers commonly refuse more than 10 MB, and the racks and the player
/// need some of that.
constexpr qsizetype bytesForViews = 7'500'000;

/// Encodes the picture as a data URL, in the sharpest form that fits `mostBytes`, or else in the smallest form.
QString dataAddressOf(const QImage& picture, qsizetype mostBytes)
{
    struct Form {
        const char* format;
        double scale;
        int quality;
    };

    QString address;
    for (const Form form : {Form{"PNG", 1, -1}, {"JPEG", 1, 88}, {"JPEG", 0.75, 80}, {"JPEG", 0.5, 70}}) {
        const QImage scaled =
            picture.scaled(picture.size() * form.scale, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        address = QString("data:image/%1;base64,").arg(form.format).toLower() +
                  encoded(scaled, form.format, form.quality).toBase64();
        if (address.size() <= mostBytes)
            break;
    }
    return address;
}

/// Encodes each dot's path as a flat list of its segments' ends. Dots are dropped evenly to stay within `mostBytes`.
QJsonArray waysOf(const TrafficLoop& loop, qsizetype mostBytes)
{
    constexpr qsizetype bytesPerStretch = 22;
    qsizetype stretches = 0;
    for (const std::vector<QLineF>& way : loop.ways)
        stretches += std::ssize(way);
    QJsonArray ways;
    for (std::size_t dot = 0; dot < loop.ways.size(); dot += 1 + stretches * bytesPerStretch / mostBytes) {
        QJsonArray ends;
        for (const QLineF& line : loop.ways[dot])
            ends << roundedTo(line.x1(), 5) << roundedTo(line.y1(), 5) << roundedTo(line.x2(), 5)
                 << roundedTo(line.y2(), 5);
        ways.append(ends);
    }
    return ways;
}

class WebPageWriter {
public:
    explicit WebPageWriter(const ShownSnapshot& snapshot) : m_snapshot(snapshot) {}

    QString write()
    {
        std::vector<PagePlan> plans;
        {
            const Progress::Scope quiet(currentProgress(), false);
            plans = planPages(m_snapshot);
        }
        for (const PagePlan& plan : plans)
            m_viewCount += plan.views.size() + (plan.afterAnswer ? 1 : 0);
        QJsonArray pages;
        for (const PagePlan& plan : plans)
            pages.append(pageOf(plan));
        const QJsonObject story{{"pages", pages},
                                {"floors", m_floors.floors()},
                                {"width", webPicture.width()},
                                {"height", webPicture.height()},
                                {"loopSeconds", TrafficLoop::seconds},
                                {"isLesson", isLesson(m_snapshot.original->scenes)}};
        const Theme& look = theme();
        return filledTemplate(
            "page.html",
            {{"title", escaped(shown(m_snapshot.original->name))},
             {"style", filledTemplate("page.css", {{"scheme", qText(nameOf(look.kind))},
                                                   {"canvas", look.canvas.name()},
                                                   {"panel", look.panel.name()},
                                                   {"raised", look.raised.name()},
                                                   {"text", look.text.name()},
                                                   {"muted", look.muted.name()},
                                                   {"accent", look.accent.name()},
                                                   {"onAccent", look.onAccent.name()},
                                                   {"error", look.error.name()},
                                                   {"good", look.good.name()}})},
             {"stills", m_stills},
             // With no "<" in it, nothing in the data can end its element.
             {"story", QString::fromUtf8(QJsonDocument(story).toJson(QJsonDocument::Compact)).replace("<", "\\u003c")},
             {"script", filledTemplate("picture.js") + filledTemplate("player.js")}});
    }

private:
    QString shown(const std::string& usersText) const { return qText(m_snapshot.forAudience(usersText)); }

    QJsonObject pageOf(const PagePlan& plan)
    {
        QJsonArray controls;
        for (const PagePlan::Control& control : plan.controls) {
            QJsonArray labels;
            for (const std::string& label : control.labels)
                labels.append(shown(label));
            controls.append(QJsonObject{{"title", qText(control.title)}, {"labels", labels}});
        }
        QJsonArray views;
        for (std::size_t index = 0; index < plan.views.size(); ++index)
            views.append(viewOf(plan.views[index], index == plan.first, plan.solution));
        QJsonObject page{{"controls", controls}, {"views", views}, {"first", static_cast<int>(plan.first)}};
        if (plan.views[plan.first].task.exists())
            page["task"] = taskOf(plan);
        return page;
    }

    QJsonObject taskOf(const PagePlan& plan)
    {
        const Task& task = plan.views[plan.first].task;
        const Shot start = shotOf(plan.views[plan.first], m_snapshot);
        QJsonObject json{{"kind", plan.solution ? qText(nameOf(task.kind)) : "unchecked"},
                         {"question", fillCaption(task.question, *start.snapshot)},
                         {"hint", fillCaption(task.hint, *start.snapshot)}};
        json["explanation"] =
            plan.solution ? qText(plan.solution->explanation) : fillCaption(task.explanation, *start.snapshot);
        if (task.kind == TaskKind::Goal)
            json.remove("explanation");
        if (!plan.solution)
            return json;
        const Solution& solution = *plan.solution;
        QJsonArray choices;
        for (std::size_t index = 0; index < solution.isRight.size(); ++index)
            choices.append(
                QJsonObject{{"text", shown(task.choices[index].text)},
                            {"isRight", bool{solution.isRight[index]}},
                            {"outcome", solution.outcomes.empty() ? QString() : qText(solution.outcomes[index])}});
        json["choices"] = choices;
        json["number"] = solution.number;
        json["unit"] = qText(symbolOf(solution.unit));
        json["tolerance"] = task.tolerance;
        if (plan.afterAnswer) {
            QJsonObject after = viewOf(*plan.afterAnswer, false);
            after["caption"] = fillCaption(start.scene.caption, start.snapshot->right());
            json["after"] = after;
        }
        return json;
    }

    QJsonObject viewOf(const Scene& scene, bool opensItsPage, const std::optional<Solution>& solution = {})
    {
        reportProgress(m_viewsDone++, m_viewCount);
        const Progress::Scope quiet(currentProgress(), false);
        const Shot shot = shotOf(scene, m_snapshot);
        if (!shot.snapshot->error.empty() && shot.snapshot->settings.changes != scene.settings)
            return {{"title", shown(scene.name)}, {"caption", "That cannot be built. " + qText(shot.snapshot->error)}};
        Slide slide(shot, webPicture, Framing::PictureOnly);
        const SlideWords& words = slide.words();
        QJsonArray figures;
        for (const Figure& figure : isLesson(m_snapshot.original->scenes) ? std::vector<Figure>() : words.figures)
            figures.append(QJsonArray{qText(figure.title), qText(figure.value),
                                      qText(figure.change.empty() ? figure.detail : figure.change), figure.isAlarming});
        QJsonObject view{{"kind", qText(nameOf(scene.view))},
                         {"title", words.title},
                         {"answer", words.answer},
                         {"isTrouble", words.isTrouble},
                         {"caption", words.caption},
                         {"try", fillCaption(scene.tryThis, *shot.snapshot)},
                         {"figures", figures},
                         {"footnote", !figures.empty() || words.figures.empty() || words.caption.contains('$')
                                          ? words.footnote
                                          : QString()}};
        if (scene.task.kind == TaskKind::Goal && solution)
            addGoals(view, shot, *solution);
        const QString picture = scene.view == ViewKind::Text ? QString() : addPicture(view, slide);
        m_stills += opensItsPage
                        ? QString("<section><h2>%1</h2><p>%2</p>%3<small>%4</small></section>\n")
                              .arg(escaped(words.title), escaped(words.caption), picture, escaped(words.footnote))
                        : "<div hidden>" + picture + "</div>\n";
        return view;
    }

    static void addGoals(QJsonObject& view, const Shot& shot, const Solution& solution)
    {
        QJsonArray goals;
        for (const GoalStanding& goal : judgeGoals(shot.scene.task, *shot.snapshot))
            goals.append(QJsonObject{{"words", qText(goal.words)}, {"isMet", goal.isMet}});
        view["goals"] = goals;
        view["explanation"] = qText(explainGoal(shot.scene.task, solution, *shot.snapshot));
    }

    /// Adds the slide's picture data to `view`, and returns the picture's HTML element.
    QString addPicture(QJsonObject& view, Slide& slide)
    {
        const TrafficLoop loop = recordLoop(slide, webPicture);
        const qsizetype share =
            std::max<qsizetype>(20'000, m_bytesLeft / static_cast<qsizetype>(m_viewCount - m_viewsDone + 1));
        QJsonArray hidden;
        for (const QRectF& area : loop.hiddenIn)
            hidden.append(QJsonArray{qRound(area.x()), qRound(area.y()), qRound(area.width()), qRound(area.height())});
        QJsonArray panes;
        for (const Slide::Pane& pane : slide.panes())
            if (slide.shot().scene.view == ViewKind::Floor)
                panes.append(m_floors.describe(pane));
        const QString id = QString("picture%1").arg(m_viewsDone);
        view["picture"] = id;
        view["ways"] = waysOf(loop, share / 4);
        view["hiddenIn"] = hidden;
        view["isDimmed"] = loop.isDimmed;
        view["panes"] = panes;
        const qsizetype otherBytes = QJsonDocument(view).toJson(QJsonDocument::Compact).size();
        const QString address = dataAddressOf(loop.picture, share - otherBytes);
        m_bytesLeft -= otherBytes + address.size();
        return QString(R"(<img id="%1" alt="%2" src="%3">)").arg(id, escaped(slide.words().title), address);
    }

    const ShownSnapshot& m_snapshot;
    WebFloors m_floors;
    QString m_stills;
    std::size_t m_viewCount = 0;
    std::size_t m_viewsDone = 0;
    qsizetype m_bytesLeft = bytesForViews;
};

} // namespace

void saveWebPage(const std::shared_ptr<const ShownSnapshot>& snapshot, const QString& path)
{
    const std::string page = WebPageWriter(*withScenes(snapshot)).write().toStdString();
    writeFile(path, [&](const Sink& sink) { sink(page); });
}

} // namespace fabricscape
