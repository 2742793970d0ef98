#include "widgets/present/scene_player.h"

#include "model/edit/scene_edits.h"
#include "model/report/scene_words.h"
#include "widgets/document/edit_dialog.h"
#include "widgets/paint/slides/live_figures.h"

#include <QSettings>

namespace fabricscape {
namespace {

/// What a scene calls the page that is in front.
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

ScenePlayer::ScenePlayer(Editor& editor, Playback& playback, std::function<Canvas*()> canvasInFront)
    : m_editor(editor), m_playback(playback), m_canvasInFront(std::move(canvasInFront))
{
    connect(&editor.analysis(), &Analysis::snapshotChanged, this, [this](bool isNewDocument) {
        if (!isNewDocument)
            return;
        leave();
        // A lesson is a design whose scenes have something to try, and it opens on its first.
        if (std::ranges::any_of(scenes(), [](const Scene& scene) { return !scene.tryThis.empty(); }))
            show(scenes().front().name);
    });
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
    Scene scene{.name = words.name,
                .caption = words.caption,
                .tryThis = words.tryThis,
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
                              : OptionsPlace{settings.option.value_or(Option()).name,
                                             settings.against.value_or(Option()).name}};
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
    m_editor.selection().select({});
    m_editor.analysis().setSettings(settingsOf(scene, m_editor.design(), m_editor.analysis().settings()));
    m_playback.setPlaying(!scene.isPaused && !QSettings().value("reducedMotion").toBool());
    m_playback.setPlayedSeconds(scene.momentS);
    m_playback.holdPhase(phaseOf(scene));
    if (scene.view == ViewKind::Steps)
        m_editor.navigation().setWalkthrough(scene.walkthrough);
    if (scene.view == ViewKind::Options)
        m_editor.navigation().setChoice(scene.choice);
    if (!scene.rackType.empty())
        m_editor.selection().setRackType(scene.rackType);
    bringPageForward(m_editor.navigation(), scene);
    if (Navigation& navigation = m_editor.navigation(); scene.view == ViewKind::Inside) {
        navigation.setTool(!scene.inside.traceFrom.empty()        ? ToolKind::Trace
                           : navigation.tool() == ToolKind::Break ? ToolKind::Break
                                                                  : ToolKind::Pan);
        navigation.setInside(scene.inside);
    }
    if (Canvas* canvas = m_canvasInFront())
        canvas->glideToFrame(scene.frame);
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
    const auto put = [=](Design& design, const Scene& worded) {
        if (worded.name.empty() || (findByName(design.scenes, worded.name) && !sameLetters(replaced, worded.name)))
            refuse("a scene needs a name of its own");
        putScene(design, replaced, worded, onShow);
    };
    openEditDialog(m_editor, title, scene, visitAll, put, [this](const Scene& worded) {
        setCurrent(worded.name);
    })->setNote("In the words, these stand for the design's live figures: {" + captionWords().join("}, {") + "}.");
}

void ScenePlayer::addScene()
{
    Scene scene = capture(false);
    scene.name = freeSceneName(m_editor.design(), fmt::format("Scene {}", scenes().size() + 1));
    scene.caption = "{verdict}";
    askForWords("Add a scene", scene, {}, optionsOnShow());
}

void ScenePlayer::editScene()
{
    if (const Scene* scene = current())
        askForWords("Edit the scene's words", *scene, scene->name, {});
}

void ScenePlayer::updateScene()
{
    if (current())
        m_editor.edit("Update a scene",
                      [&](Design& design) { putScene(design, m_current, capture(true), optionsOnShow()); });
}

void ScenePlayer::removeScene()
{
    m_editor.edit("Remove a scene", [&](Design& design) { eraseByName(design.scenes, m_current); });
}

void ScenePlayer::moveScene(const std::string& name, int places)
{
    m_editor.edit("Move a scene", [&](Design& design) { fabricscape::moveScene(design, name, places); });
}

void ScenePlayer::addTour()
{
    std::vector<Scene> tour = makeTour(m_editor.snapshot(), m_editor.snapshot().settings.collective);
    m_editor.editOrRefuse("Make a tour", [&](Design& design) {
        for (Scene& scene : tour) {
            scene.name = freeSceneName(design, scene.name);
            design.scenes.push_back(scene);
        }
        if (m_editor.snapshot().second) {
            Scene both = capture(false);
            both.name = freeSceneName(design, "Side by side");
            both.caption = "{verdict}";
            both.page.clear();
            both.view = both.view == ViewKind::Topology || both.view == ViewKind::Options ? both.view : ViewKind::Floor;
            both.phase = design.scenes.back().phase;
            putScene(design, {}, both, optionsOnShow());
        }
    });
    m_editor.run([this, first = tour.front().name](Editor&) { show(first); });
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
    // A comparison that no scene keeps is presented as it stands.
    if (presenting && !scenes().empty() &&
        (!m_editor.snapshot().second || (current() && !current()->choice.option.empty())))
        show(current() ? m_current : scenes().front().name);
}

} // namespace fabricscape
