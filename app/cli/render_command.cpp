#include "app/cli/application.h"
#include "app/cli/output.h"
#include "app/cli/traffic_flags.h"
#include "app/window/main_window.h"
#include "widgets/export/slide_files.h"
#include "widgets/files/picture_files.h"

#include "model/base/quantity.h"
#include "model/fabric/names.h"
#include "model/options/option_edits.h"
#include "model/reliability/failures.h"
#include <QFileInfo>
#include <QRegularExpression>
#include <QThread>

namespace fabricscape {
namespace {

/// The values of ViewKind, and after them the whole window.
enum class RenderedView : std::uint8_t { Floor, Window = enumCount<ViewKind> };

constexpr auto enumNames(RenderedView)
{
    std::array<std::string_view, enumCount<ViewKind> + 1> names;
    std::ranges::copy(enumNames(ViewKind{}), names.begin());
    names.back() = "window";
    return names;
}

QSize parseSize(const std::string& typed)
{
    const QStringList sides = QString::fromStdString(typed).split(QRegularExpression("[xX×]"));
    if (sides.size() != 2)
        refuse("expected WIDTHxHEIGHT, such as 1920x1080, not {}", inQuotes(typed));
    const auto side = [&](int index) { return static_cast<int>(parseCount(sides[index].toStdString(), 64, 16384)); };
    return {side(0), side(1)};
}

/// Takes a picture of the whole window. If `looked` is not null, its view and framing override those of `scene`.
QImage windowPicture(const Design& design, const ShowSettings& settings, const Scene* scene, const Scene* looked,
                     QSize size)
{
    MainWindow window;
    Playback& playback = window.playback();
    window.document().open(design);
    window.editor().analysis().setSettings(settings);
    playback.setPlaying(false);
    playback.setPlayedSeconds(0);
    // A picture too small for the window is drawn larger and scaled down.
    const double shrink = std::min({1.0, size.width() / 1280.0, size.height() / 720.0});
    window.resize(size / shrink);
    window.show();
    const auto settle = [&] {
        // Panels fill, lay out and paint over several rounds of events.
        for (int calm = 0; calm < 5; calm = window.stage().isUpToDate() ? calm + 1 : 0) {
            QApplication::processEvents();
            QThread::msleep(2);
        }
    };
    settle();
    if (scene)
        window.scenePlayer().show(scene->name);
    if (Navigation& navigation = window.editor().navigation(); looked) {
        navigation.setTool(looked->inside.traceFrom.empty() ? ToolKind::Pan : ToolKind::Trace);
        navigation.setInside(looked->inside);
        navigation.setView(looked->view);
        if (Canvas* canvas = window.stage().canvas())
            canvas->glideToFrame(looked->frame);
    }
    const std::optional<StepPhase> held = playback.heldPhase();
    settle();
    playback.setPlaying(false);
    playback.setPlayedSeconds(scene ? scene->momentS : 0);
    playback.holdPhase(held);
    settle();
    return window.grab().toImage().scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

class RenderCommand : public Command {
public:
    void declare(Flags& flags) override
    {
        flags.design(m_source);
        flags.output("-o,--output", "A .png, .svg, .pdf, .mp4 or .gif file to write", {}, m_output, Flags::Required);
        flags.choice("--view", "Default: the scene's, or floor", m_view);
        flags.text("--scene", "NAME",
                   "One of the design's scenes; or `all` for a deck or a video of them, or of a tour if it has none",
                   m_scene);
        flags.flag("--opening", "The view that the window opens on, in place of the floor", m_showsOpening);
        flags.text("--focus", "NAME", "A hall, rack, server or GPU to look at; what has GPUs is opened up", m_focus);
        flags.text("--trace", "GPU,GPU", "Two GPUs whose path is lit in the inside view, such as gpu-0,gpu-80",
                   m_trace);
        flags.text("--job", "NAME", "One of the design's training jobs, in place of a collective", m_job);
        flags.input("--beside", "Another design, to draw at the left", m_beside);
        flags.text("--option", "NAME",
                   "One of the design's options, to draw beside it or, in the options view, as a card", m_option);
        flags.number("--seconds", "How long each scene of a video lasts (default: 6)", m_seconds, 1, 0.1, 600);
        flags.flag("--hide-prices", "Leave every price out", m_audience.hidesPrices);
        flags.flag("--plain-words", "Labels without jargon", m_audience.plainWords);
        flags.value("--size", "WxH", "In pixels (default: 1920x1080, or 960x540 for a GIF)",
                    [this](const std::string& typed) { m_size = parseSize(typed); });
        flags.choice("--theme", "Default: dark", m_theme);
        flags.choice("--camera", "How the floor is seen (default: the scene's, or plan)", m_camera);
        flags.choice("--color-by", "Default: the scene's, or load", m_coloring);
        flags.count("--only-rail", "Draw only this rail's links, counted from 1", m_marks.onlyRail, 1, 255);
        flags.count("--only-plane", "Draw only this plane's links, counted from 1", m_marks.onlyPlane, 1,
                    limits::planes);
        flags.flag("--overlay", "Lay the traffic's pattern over the floor or the topology", m_marks.overlaysPattern);
        flags.choice("--follow",
                     "What to show of the pattern: all of it, one ring or tree, or the GPU that --focus names",
                     m_marks.following);
        flags.choice("--traffic", "Which of the job's traffic (default: what sends most over the network)", m_axis);
        m_flags.declareCollective(flags);
        m_flags.declareRouting(flags);
        m_flags.declareFailures(flags);
        flags.json(m_json);
    }

    int run() override
    {
        const QString suffix = QFileInfo(m_output).suffix().toLower();
        if (!QStringList{"png", "svg", "pdf", "mp4", "gif"}.contains(suffix) ||
            (m_view == RenderedView::Window && suffix != "png"))
            refuse("--output: expected a name that ends in {}, not {}",
                   m_view == RenderedView::Window ? ".png for the window" : ".png, .svg, .pdf, .mp4 or .gif",
                   inQuotes(m_output.toStdString()));
        m_size = m_size.value_or(suffix == "gif" ? QSize(960, 540) : QSize(1920, 1080));
        const auto application = makeApplication(true);
        setTheme(m_theme);
        std::shared_ptr<const ShownSnapshot> snapshot = loadSnapshot();
        checkMarks(*snapshot);
        warnOfErrors(*snapshot->cluster);
        std::vector<Scene> scenes = snapshot->design().scenes;
        const bool isAll = sameWord(m_scene, "all") &&
                           std::ranges::none_of(scenes, [](const Scene& scene) { return sameWord(scene.name, "all"); });
        if (isAll) {
            snapshot = withScenes(snapshot);
            scenes = snapshot->design().scenes;
        }
        for (Scene& scene : scenes)
            applyFlags(scene, snapshot->design());
        const Scene* named =
            m_scene.empty() || isAll ? nullptr : within("--scene", [&] { return &findNamed(scenes, m_scene); });
        if (isAll && (suffix == "png" || suffix == "svg"))
            refuse("--scene all needs a .pdf, .mp4 or .gif");
        if (m_view == RenderedView::Window) {
            Design design = snapshot->design();
            design.scenes = scenes;
            const Scene looked = focused(named ? *named : Scene(), *snapshot->cluster);
            savePng(windowPicture(design, snapshot->settings, named,
                                  m_focus.empty() && m_trace.empty() ? nullptr : &looked, *m_size),
                    m_output);
        } else {
            const Shots all{scenes.size(), [&](std::size_t index) { return shotWithFlags(scenes[index], *snapshot); }};
            withProgress("drawing", [&] { save(isAll ? all : oneShot(*snapshot, named), suffix, isAll); });
        }
        printWritten(m_output.toStdString(), m_json);
        return exitAnswer;
    }

private:
    bool asksFor(ViewKind view) const { return m_view && indexOf(*m_view) == indexOf(view); }

    bool needsJob() const { return asksFor(ViewKind::Model) || asksFor(ViewKind::Memory); }

    std::shared_ptr<const ShownSnapshot> loadSnapshot() const
    {
        const ShownSnapshot built{m_flags.build(m_source, m_audience.hidesPrices)};
        const Design& design = built.design();
        if (!m_job.empty())
            within(m_source.toStdString() + ": --job", [&] { findNamed(design.jobs, m_job); });
        const Opening opening = m_view == RenderedView::Window || m_showsOpening ? design.opening : Opening();
        const ShowSettings settings{.collective = m_flags.workloadOn(design),
                                    .job = (needsJob() || (asksFor(ViewKind::Options) && !m_flags.collective)) &&
                                                   m_job.empty() && !design.jobs.empty()
                                               ? design.jobs.front().name
                                               : std::string(trimmed(m_job)),
                                    .buildPhase = built.request.buildPhase,
                                    .failures = m_flags.failuresOn(*built.cluster),
                                    .options = withMarks({.coloring = m_coloring.value_or(opening.coloring),
                                                          .camera = m_camera.value_or(opening.camera)}),
                                    .audience = m_audience};
        std::shared_ptr<const ShownSnapshot> snapshot = show(built.request.design, settings, built);
        if (!snapshot->error.empty())
            refuse("{}", snapshot->error);
        return snapshot;
    }

    /// A flag that was given overrides what the scene says.
    void applyFlags(Scene& scene, const Design& design) const
    {
        if (m_view && m_view != RenderedView::Window && scene.view != static_cast<ViewKind>(*m_view)) {
            scene.view = static_cast<ViewKind>(*m_view);
            scene.frame = {}; // The old frame belongs to the previous view.
        }
        scene.options.coloring = m_coloring.value_or(scene.options.coloring);
        scene.options.camera = m_camera.value_or(scene.options.camera);
        scene.options = withMarks(scene.options);
        scene.buildPhase = m_flags.phase.typed.empty() ? scene.buildPhase : m_flags.phase.of(design);
        const CollectiveWorkload own = workloadOf(scene, design);
        if (const CollectiveWorkload asked = m_flags.appliedTo(own); asked != own)
            scene.collective = savedFormOf(asked);
        if (m_flags.collective || !m_job.empty()) {
            scene.job = m_job;
            scene.phase.clear();
        }
        scene.phase = m_axis ? std::string(nameOf(*m_axis)) : scene.phase;
    }

    ViewOptions withMarks(ViewOptions options) const
    {
        options.onlyRail = m_marks.onlyRail > 0 ? m_marks.onlyRail : options.onlyRail;
        options.onlyPlane = m_marks.onlyPlane > 0 ? m_marks.onlyPlane : options.onlyPlane;
        options.overlaysPattern = options.overlaysPattern || m_marks.overlaysPattern;
        options.following = m_marks.following != Following::All ? m_marks.following : options.following;
        return options;
    }

    /// Refuses flags that name what the design or the job does not have.
    void checkMarks(const ShownSnapshot& snapshot) const
    {
        if (m_marks.onlyRail > snapshot.floor->rails)
            refuse("--only-rail: the design has {}", counted(snapshot.floor->rails, "rail"));
        if (m_marks.onlyPlane > snapshot.cluster->fabric.planes)
            refuse("--only-plane: the design has {}", counted(snapshot.cluster->fabric.planes, "plane"));
        if (m_axis && m_scene.empty() && std::ranges::count(snapshot.run->phases, m_axis, &RunPhase::axis) == 0)
            refuse("--traffic: {} has no {} traffic", m_job.empty() ? "a collective" : "the job", nameOf(*m_axis));
        if (needsJob() && m_scene.empty() && !snapshot.run->job)
            refuse("--view {} needs a design with a training job", nameOf(m_view.value()));
    }

    /// Returns the scene aimed at what --focus and --trace name. Without --view, a focus on a rack, server or GPU opens
    /// the Inside view if it has GPUs.
    Scene focused(Scene scene, const Cluster& cluster) const
    {
        const bool choosesView = !m_view || m_view == RenderedView::Window;
        if (!m_focus.empty()) {
            const Item item = itemNamed(cluster, m_focus);
            const std::optional<Box> bounds = item.empty() ? std::nullopt : boundsOf(cluster, item);
            if (!bounds)
                refuse("--focus: there is no hall, rack, server or GPU named {}; names look like {}", inQuotes(m_focus),
                       exampleNames(cluster));
            const bool opens = item.kind != ItemKind::Hall && item.kind != ItemKind::Place &&
                               item.kind != ItemKind::Plant &&
                               firstGpuOf(cluster.fabric, membersOf(cluster, item, false)).valid();
            if (choosesView)
                scene.view = opens ? ViewKind::Inside : ViewKind::Floor;
            scene.inside = {.focus = item.names.front()};
            if (const GpuId gpu = firstGpuOf(cluster.fabric, membersOf(cluster, item, false)); gpu.valid())
                scene.options.followedGpu = static_cast<int>(gpu.index());
            scene.frame = scene.view == ViewKind::Floor
                              ? bounds->grown(0.2 + 0.08 * std::max(bounds->widthM, bounds->depthM))
                              : Box();
        }
        if (!m_trace.empty()) {
            const QStringList ends = qText(m_trace).split(',');
            const auto isGpu = [&](const QString& name) { return findGpu(cluster.fabric, name.toStdString()).valid(); };
            if (ends.size() != 2 || !std::ranges::all_of(ends, isGpu))
                refuse("--trace: expected two of the design's GPUs, such as gpu-0,gpu-1, not {}", inQuotes(m_trace));
            if (!choosesView && !asksFor(ViewKind::Inside))
                refuse("--trace is drawn in the inside view");
            scene.view = ViewKind::Inside;
            scene.frame = {};
            scene.inside = {m_focus, ends[0].trimmed().toStdString(), ends[1].trimmed().toStdString()};
        }
        return scene;
    }

    /// Makes a shot of the scene, with the focus, the failures and the option that the flags ask for.
    Shot shotWithFlags(Scene scene, const ShownSnapshot& snapshot) const
    {
        scene = focused(std::move(scene), *snapshot.cluster);
        scene.failures.insert(scene.failures.end(), snapshot.settings.failures.begin(),
                              snapshot.settings.failures.end());
        if (!m_option.empty())
            scene.choice.option =
                within("--option", [&] { return findNamed(snapshot.design().options, m_option).name; });
        std::optional<Option> beside;
        if (!m_beside.isEmpty()) {
            Design other = m_flags.load(m_beside);
            other.collective.routing = nameOf(m_flags.workloadOn(other).routing.routing);
            beside = optionOfDesign(snapshot.design(), other, other.name);
        }
        Shot shot = shotOf(scene, snapshot, beside);
        if (!m_option.empty() && !shot.snapshot->error.empty())
            refuse("--option: {}", shot.snapshot->error);
        return shot;
    }

    Shots oneShot(const ShownSnapshot& snapshot, const Scene* named) const
    {
        const Scene plain{.view = m_view           ? static_cast<ViewKind>(*m_view)
                                  : m_showsOpening ? snapshot.design().opening.view
                                                   : ViewKind::Floor,
                          .options = snapshot.options(),
                          .collective = savedFormOf(snapshot.settings.collective),
                          .job = snapshot.settings.job,
                          .phase = std::string(m_axis ? nameOf(*m_axis) : ""),
                          .buildPhase = snapshot.settings.buildPhase};
        return Shots::only(shotWithFlags(named ? *named : plain, snapshot));
    }

    void save(const Shots& shots, const QString& suffix, bool isAll) const
    {
        if (suffix == "mp4" || suffix == "gif")
            saveVideo(shots, *m_size, m_seconds, m_output);
        else if (isAll)
            saveDeck(shots, m_output);
        else
            saveSlide(shots.make(0), *m_size, m_output);
    }

    QString m_source;
    QString m_beside;
    std::string m_option;
    std::string m_scene;
    std::string m_focus;
    std::string m_trace;
    std::string m_job;
    double m_seconds = usualSecondsEach;
    Audience m_audience;
    QString m_output;
    std::optional<RenderedView> m_view;
    std::optional<QSize> m_size;
    ThemeKind m_theme = ThemeKind::Dark;
    std::optional<Coloring> m_coloring;
    std::optional<CameraKind> m_camera;
    ViewOptions m_marks; ///< Holds --only-rail, --only-plane, --overlay and --follow.
    std::optional<Axis> m_axis;
    TrafficFlags m_flags;
    bool m_showsOpening = false;
    bool m_json = false;
};

} // namespace

std::unique_ptr<Command> makeRenderCommand()
{
    return std::make_unique<RenderCommand>();
}

} // namespace fabricscape
