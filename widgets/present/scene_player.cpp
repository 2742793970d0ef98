#include "widgets/present/scene_player.h"

#include "model/edit/scene_edits.h"
#include "model/story/tour.h"
#include "widgets/controls/form.h"
#include "widgets/controls/theme.h"
#include "widgets/files/design_files.h"
#include "widgets/present/scene_dialog.h"

#include <QSettings>

namespace fabricscape {
namespace {

/// The name under which a scene saves the page that is in front.
std::string_view pageInFront(const Navigation& navigation, const ShowSettings& settings)
{
    if (navigation.view() == ViewKind::Bill)
        return nameOf(navigation.billPage());
    if (settings.timeLapseSeed)
        return timeLapsePage;
    return navigation.shelf() == ShelfKind::WhatIf ? nameOf(ShelfKind::WhatIf) : nameOf(navigation.panel());
}

void bringPageForward(Navigation& navigation, const Scene& scene)
{
    if (scene.view == ViewKind::Bill)
        return navigation.showBillPage(findBillPage(scene.page).value_or(BillPage::Parts));
    navigation.setView(scene.view);
    for (const PanelKind panel : {PanelKind::Traffic, PanelKind::Cost, PanelKind::Risks, PanelKind::Uptime})
        if (sameWord(scene.page, nameOf(panel)))
            navigation.setPanel(panel);
    if (sameWord(scene.page, nameOf(ShelfKind::WhatIf)))
        navigation.setShelf(ShelfKind::WhatIf);
}

} // namespace

ScenePlayer::ScenePlayer(Editor& editor, Playback& playback, Tasks& tasks, std::function<Canvas*()> canvasInFront)
    : m_editor(editor), m_playback(playback), m_tasks(tasks), m_canvasInFront(std::move(canvasInFront))
{
    connect(&editor.analysis(), &Analysis::snapshotChanged, this, [this](bool isNewDocument) {
        if (!isNewDocument)
            return;
        setCurrent({});
        setStudying(isLesson(scenes()));
        if (m_studying || std::ranges::any_of(scenes(), [](const Scene& scene) { return !scene.tryThis.empty(); }))
            show(scenes().front().name);
    });
}

void ScenePlayer::leave()
{
    ShowSettings settings = m_editor.analysis().settings();
    settings.changes.clear();
    settings.isPlainScene = false;
    m_editor.analysis().setSettings(settings);
    if (isMadeOfWords(m_editor.navigation().view()))
        m_editor.navigation().setView(ViewKind::Floor);
    setCurrent({});
}

void ScenePlayer::setCurrent(const std::string& name)
{
    m_current = name;
    Q_EMIT currentChanged();
}

Scene ScenePlayer::capture(bool keepsWords) const
{
    const ShowSettings& settings = m_editor.analysis().settings();
    const Navigation& navigation = m_editor.navigation();
    const Scene words = keepsWords && current() ? *current() : Scene();
    Scene scene{
        .name = words.name,
        .caption = words.caption,
        .tryThis = words.tryThis,
        .notes = words.notes,
        .isPlain = settings.isPlainScene,
        .view = navigation.view(),
        .frame = m_canvasInFront() ? m_canvasInFront()->frame() : Box(),
        .rackType = navigation.view() == ViewKind::Rack ? m_editor.selection().rackType().name : "",
        .page = std::string(pageInFront(navigation, settings)),
        .options = settings.options,
        .collective = savedFormOf(settings.collective),
        .buildPhase = settings.buildPhase,
        .momentS = m_playback.playedSeconds(),
        .isPaused = !m_playback.isPlaying(),
        .walkthrough = navigation.view() == ViewKind::Steps ? navigation.walkthrough() : WalkthroughPlace(),
        .inside = navigation.view() == ViewKind::Inside ? navigation.inside() : InsidePlace(),
        .failures = settings.failures,
        .choice = navigation.view() == ViewKind::Options
                      ? navigation.choice()
                      : OptionsPlace{settings.option.value_or(Option()).name, settings.against.value_or(Option()).name},
        .settings = settings.changes,
        .controls = words.controls,
        .task = words.task};
    if (const Job* job = findByName(m_editor.design().jobs, settings.job)) {
        scene.job = job->name;
        if (scene.isPaused || m_playback.heldPhase())
            scene.phase = settings.phase ? nameOf(*settings.phase) : "compute";
    }
    return scene;
}

void ScenePlayer::show(const std::string& name)
{
    const Scene* found = findByName(scenes(), name);
    if (!found || m_editor.analysis().isOpening())
        return;
    const Scene scene = *found;
    // A task must not take the next step's picture for a student's answer.
    if (m_studying)
        setCurrent({});
    m_editor.selection().select({});
    const bool isRedrawn = scene.settings != m_editor.analysis().settings().changes;
    m_editor.analysis().setSettings(settingsOf(scene, *m_editor.snapshot().original, m_editor.analysis().settings()));
    m_playback.setPlaying(!scene.isPaused && !QSettings().value("reducedMotion").toBool());
    m_playback.setPlayedSeconds(scene.momentS);
    m_playback.holdPhase(phaseOf(scene));
    if (scene.view == ViewKind::Steps)
        m_editor.navigation().setWalkthrough(scene.walkthrough);
    if (scene.view == ViewKind::Options)
        m_editor.navigation().setChoice(scene.choice);
    if (!scene.rackType.empty())
        m_editor.selection().setRackType(scene.rackType);
    m_editor.navigation().setWords({scene.name, scene.caption});
    if (m_studying)
        m_editor.navigation().setTool(ToolKind::Pan);
    bringPageForward(m_editor.navigation(), scene);
    if (Navigation& navigation = m_editor.navigation(); scene.view == ViewKind::Inside) {
        navigation.setTool(!scene.inside.traceFrom.empty()        ? ToolKind::Trace
                           : navigation.tool() == ToolKind::Break ? ToolKind::Break
                                                                  : ToolKind::Pan);
        navigation.setInside(scene.inside);
    }
    const auto takeFrame = [this, frame = scene.frame](Editor&) {
        if (Canvas* canvas = m_canvasInFront())
            canvas->glideToFrame(frame);
    };
    isRedrawn ? m_editor.runWhenSettled(takeFrame) : takeFrame(m_editor);
    setCurrent(scene.name);
}

void ScenePlayer::step(int by)
{
    const std::ptrdiff_t next = current() ? current() - scenes().data() + by : 0;
    if (next >= 0 && next < std::ssize(scenes()))
        show(scenes()[next].name);
}

std::vector<Option> ScenePlayer::optionsOnShow() const
{
    std::vector<Option> options;
    for (const std::optional<Option>& option :
         {m_editor.analysis().settings().option, m_editor.analysis().settings().against})
        if (option)
            options.push_back(*option);
    return options;
}

void ScenePlayer::askForWords(const QString& title, const Scene& scene, const std::string& replaced,
                              const std::vector<Option>& onShow)
{
    const auto put = [=, this](const Scene& worded) {
        m_editor.editOrRefuse(title, [&](Design& design) {
            if (worded.name.empty() || (findByName(design.scenes, worded.name) && !sameLetters(replaced, worded.name)))
                refuse("a scene needs a name of its own");
            putScene(design, replaced, worded, onShow);
        });
        m_editor.run([this, name = worded.name](Editor&) { show(name); });
    };
    openSceneDialog(m_editor, title, scene, onShow, put);
}

void ScenePlayer::addScene()
{
    addSceneOf(m_editor.navigation().view());
}

void ScenePlayer::addSceneOf(ViewKind view)
{
    Scene scene = capture(false);
    if (std::exchange(scene.view, view) != view) {
        scene.frame = {};
        scene.failures.clear();
        if (view != ViewKind::Options || scene.choice.option.empty())
            scene.choice = view == ViewKind::Options ? m_editor.navigation().choice() : OptionsPlace();
    }
    scene.name = freeSceneName(m_editor.design(), view == ViewKind::Title && !m_editor.design().name.empty()
                                                      ? m_editor.design().name
                                                      : fmt::format("Scene {}", scenes().size() + 1));
    scene.caption = view == ViewKind::Title ? "{gpus} in {racks}" : view <= ViewKind::Options ? "{verdict}" : "";
    askForWords("Add a scene", scene, {}, optionsOnShow());
}

void ScenePlayer::addTask()
{
    Scene scene = capture(false);
    scene.name = freeSceneName(m_editor.design(), fmt::format("Task {}", scenes().size() + 1));
    scene.caption = "This cluster has {gpus}.";
    scene.task.kind = TaskKind::Number;
    askForWords("Write a task", scene, {}, optionsOnShow());
}

void ScenePlayer::editScene()
{
    if (const Scene* scene = current())
        askForWords("Edit a scene", *scene, scene->name, {});
}

void ScenePlayer::updateScene()
{
    if (current())
        m_editor.edit("Update a scene",
                      [&](Design& design) { putScene(design, m_current, capture(true), optionsOnShow()); });
}

void ScenePlayer::removeScene()
{
    const std::size_t place = current() ? current() - scenes().data() : 0;
    if (!m_editor.edit("Remove a scene", [&](Design& design) { eraseByName(design.scenes, m_current); }))
        return;
    m_editor.run([this, place](Editor&) {
        scenes().empty() ? leave() : show(scenes()[std::min(place, scenes().size() - 1)].name);
    });
}

void ScenePlayer::moveScene(const std::string& name, int places)
{
    m_editor.edit("Move a scene", [&](Design& design) { fabricscape::moveScene(design, name, places); });
}

void ScenePlayer::addTour()
{
    const std::shared_ptr<const ShownSnapshot> shown = m_editor.analysis().sharedSnapshot();
    const auto write = [shown] {
        return makeTour(questionOf(*shown), *shown->cluster, allShipped(), shown->settings.option);
    };
    const auto take = [this, shown](const Tour& tour) {
        std::string first;
        if (m_editor.attempt([&] {
                m_editor.editOrRefuse(
                    "Make a tour", [&](Design& design) { first = fabricscape::addTour(design, tour); }, shown.get());
            }))
            m_editor.run([this, first](Editor&) { show(first); });
    };
    m_tasks.run("Writing a tour…", write, take, std::bind_front(&Editor::notice, &m_editor));
}

void ScenePlayer::addCallout()
{
    if (!markPlace(*m_editor.snapshot().cluster, m_editor.selection().item()))
        return m_editor.notice("First click the rack, device, link or tray that the callout is about.");
    const std::vector<std::string>& names = m_editor.selection().item().names;
    const auto callout = std::make_shared<Callout>(Callout{names.at(names.size() / 2)});
    for (const Callout& old : m_editor.analysis().settings().options.callouts)
        *callout = old.target == callout->target ? old : *callout;
    auto* dialog = new FormDialog(
        m_editor.window(), "A callout on " + qText(callout->target),
        [=](FieldVisitor& fields) { visitFields(fields, *callout); },
        [=, this] {
            ViewOptions options = m_editor.analysis().settings().options;
            std::erase_if(options.callouts, [&](const Callout& old) { return old.target == callout->target; });
            if (!callout->text.empty())
                options.callouts.push_back(*callout);
            m_editor.analysis().set(&ShowSettings::options, options);
            m_editor.selection().select({});
        });
    dialog->setNote("A scene keeps the callouts that are on show. Without text, the callout goes away.");
    dialog->open();
}

void ScenePlayer::setPresenting(bool presenting)
{
    if (std::exchange(m_presenting, presenting) == presenting)
        return;
    Audience audience = m_editor.analysis().settings().audience;
    audience.plainWords = std::exchange(m_plainWordsBefore, audience.plainWords) || presenting;
    m_editor.analysis().set(&ShowSettings::audience, audience);
    m_editor.navigation().setTool(ToolKind::Pan);
    m_editor.selection().select({});
    Q_EMIT presentingChanged();
    // Start at a scene, unless an unsaved comparison is on show, which is presented as it stands.
    if (presenting && !scenes().empty() &&
        (!m_editor.snapshot().second || (current() && !current()->choice.option.empty())))
        show(current() ? m_current : scenes().front().name);
}

void ScenePlayer::setStudying(bool studying)
{
    if (studying)
        setPresenting(false);
    if (std::exchange(m_studying, studying) == studying)
        return;
    m_editor.setReadOnly(studying);
    Q_EMIT presentingChanged();
}

} // namespace fabricscape
