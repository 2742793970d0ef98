#include "widgets/present/director.h"

#include "model/edit/scene_edits.h"
#include "widgets/edit/edit_dialog.h"
#include "widgets/slides/captions.h"
#include "widgets/slides/tour.h"
#include "widgets/views/stage.h"

#include <QSettings>

namespace fabricscape {

Director::Director(Editor& editor, Stage& stage) : m_editor(editor), m_workspace(editor.workspace()), m_stage(stage)
{
    connect(&editor.document(), &Document::opened, this, &Director::leave);
    // A lesson is a design whose scenes have something to try, and it opens on its first.
    connect(&m_workspace.analysis(), &Analysis::resultsChanged, this, [this](bool isNewDocument) {
        if (isNewDocument && std::ranges::any_of(scenes(), [](const Scene& scene) { return !scene.tryThis.empty(); }))
            show(0);
    });
}

const Scene* Director::current() const
{
    const auto found = std::ranges::find(scenes(), m_current, &Scene::name);
    return found == scenes().end() ? nullptr : &*found;
}

void Director::setCurrent(const std::string& name)
{
    m_current = name;
    Q_EMIT currentChanged();
}

void Director::leave()
{
    setCurrent({});
}

Scene Director::capture(bool keepsWords) const
{
    const Inputs& inputs = m_workspace.analysis().inputs();
    const Scene words = keepsWords && current() ? *current() : Scene();
    Scene scene{.name = words.name,
                .caption = words.caption,
                .tryThis = words.tryThis,
                .view = m_workspace.view(),
                .frame = m_stage.canvas() ? m_stage.canvas()->frame() : Box(),
                .rackType = m_workspace.view() == ViewKind::Rack ? m_workspace.currentRackType().name : "",
                .page = std::string(m_workspace.view() == ViewKind::Bill       ? nameOf(m_stage.bill().page())
                                    : m_workspace.timeLapse()                  ? timeLapsePage
                                    : m_workspace.shelf() == ShelfKind::WhatIf ? nameOf(ShelfKind::WhatIf)
                                                                               : nameOf(m_workspace.panel())),
                .options = inputs.options,
                .collective = savedFormOf(inputs.workload),
                .momentS = m_workspace.playedSeconds(),
                .isPaused = !m_workspace.isPlaying(),
                .walkthrough = m_workspace.view() == ViewKind::Steps ? m_workspace.walkthrough() : WalkthroughPlace(),
                .failures = inputs.failures,
                .baseline = m_stage.comparison().pinned() ? words.baseline : 0};
    if (inputs.job && *inputs.job < inputs.design->jobs.size()) {
        scene.job = inputs.design->jobs[*inputs.job].name;
        if (scene.isPaused || m_workspace.heldPhase())
            scene.phase = inputs.phase ? nameOf(*inputs.phase) : "compute";
    }
    return scene;
}

Shot Director::shot() const
{
    return {capture(true), m_workspace.analysis().sharedResults(), m_stage.comparison().baseline(),
            m_workspace.timeLapse() ? std::make_shared<const TimeLapse>(*m_workspace.timeLapse()) : nullptr};
}

void Director::show(std::size_t index)
{
    const Scene scene = scenes().at(index);
    m_workspace.select({});
    m_workspace.endTimeLapse();
    ComparisonPane& comparison = m_stage.comparison();
    if (const std::optional<Design> baseline = baselineOf(scene); !baseline)
        comparison.unpin();
    else if (!comparison.pinned() || *comparison.pinned() != *baseline)
        comparison.pin(*baseline);
    m_workspace.analysis().setInputs(inputsOf(scene, m_workspace.analysis().inputs()));
    m_workspace.setPlaying(!scene.isPaused && !QSettings().value("reducedMotion").toBool());
    m_workspace.setPlayedSeconds(scene.momentS);
    m_workspace.holdPhase(phaseOf(scene));
    if (scene.view == ViewKind::Steps)
        m_workspace.setWalkthrough(scene.walkthrough);
    if (!scene.rackType.empty())
        m_workspace.setCurrentRackType(scene.rackType);
    if (scene.view == ViewKind::Bill)
        m_stage.bill().showPage(findBillPage(scene.page).value_or(BillPage::Parts));
    m_workspace.setView(scene.view);
    for (const PanelKind panel : {PanelKind::Traffic, PanelKind::Cost, PanelKind::Risks, PanelKind::Uptime})
        if (scene.view != ViewKind::Bill && sameWord(scene.page, nameOf(panel)))
            m_workspace.setPanel(panel);
    if (sameWord(scene.page, nameOf(ShelfKind::WhatIf)))
        m_workspace.setShelf(ShelfKind::WhatIf);
    if (sameWord(scene.page, timeLapsePage))
        m_workspace.playTimeLapse(m_workspace.analysis().inputs().workload.routing.seed);
    if (m_stage.canvas())
        m_stage.canvas()->glideToFrame(scene.frame);
    setCurrent(scene.name);
}

void Director::step(int by)
{
    const auto next = current() ? static_cast<std::ptrdiff_t>(currentIndex()) + by : 0;
    if (next >= 0 && next < std::ssize(scenes()))
        show(next);
}

std::optional<Design> Director::baselineOf(const Scene& scene) const
{
    return scene.baseline > 0 ? std::optional(m_editor.document().design().baselines.at(scene.baseline - 1))
                              : std::nullopt;
}

std::optional<Design> Director::pinnedBaseline() const
{
    return m_stage.comparison().pinned() ? std::optional(*m_stage.comparison().pinned()) : std::nullopt;
}

void Director::askForWords(const QString& title, const Scene& scene, std::size_t index)
{
    const bool isNew = index == scenes().size();
    openEditDialog(
        m_editor, title, scene, visitAll,
        [=, baseline = isNew ? pinnedBaseline() : baselineOf(scene)](Design& design, const Scene& worded) {
            if (worded.name.empty() ||
                (freeSceneName(design, worded.name) != worded.name && (isNew || !sameLetters(scene.name, worded.name))))
                refuse("a scene needs a name of its own");
            putScene(design, index, worded, baseline);
        },
        [this](const Scene& worded) { setCurrent(worded.name); })
        ->setNote("In the words, these stand for the design's live figures: {" + captionWords().join("}, {") + "}.");
}

void Director::addScene()
{
    Scene scene = capture(false);
    scene.name = freeSceneName(m_editor.document().design(), fmt::format("Scene {}", scenes().size() + 1));
    scene.caption = "{verdict}";
    askForWords("Add a scene", scene, scenes().size());
}

void Director::editScene()
{
    askForWords("Edit the scene's words", *current(), currentIndex());
}

void Director::updateScene()
{
    if (!current())
        return;
    m_editor.document().edit(
        "Update a scene", [&](Design& design) { putScene(design, currentIndex(), capture(true), pinnedBaseline()); });
}

void Director::removeScene()
{
    if (!current())
        return;
    m_editor.document().edit("Remove a scene",
                             [&](Design& design) { fabricscape::removeScene(design, currentIndex()); });
}

void Director::moveScene(std::size_t from, std::size_t to)
{
    if (std::max(from, to) >= scenes().size())
        return;
    m_editor.document().edit("Move a scene", [&](Design& design) {
        design.scenes.erase(design.scenes.begin() + static_cast<std::ptrdiff_t>(from));
        design.scenes.insert(design.scenes.begin() + static_cast<std::ptrdiff_t>(to), scenes()[from]);
    });
}

void Director::addTour()
{
    const std::size_t first = scenes().size();
    const bool added = m_editor.document().edit("Make a tour", [&](Design& design) {
        for (Scene& scene : makeTour(m_workspace.results())) {
            scene.name = freeSceneName(design, scene.name);
            design.scenes.push_back(scene);
        }
        if (pinnedBaseline()) {
            Scene both = capture(false);
            std::tie(both.name, both.caption) = std::pair(freeSceneName(design, "Side by side"), "{verdict}");
            both.page.clear();
            both.phase = design.scenes.back().phase;
            putScene(design, design.scenes.size(), both, pinnedBaseline());
        }
    });
    if (added)
        show(first);
}

void Director::addCallout()
{
    if (!m_workspace.selection().canFail()) {
        Q_EMIT m_workspace.noticed("First click the rack, device, link or tray that the callout is about.");
        return;
    }
    const std::vector<std::string>& names = m_workspace.selection().names;
    const auto callout = std::make_shared<Callout>(Callout{names.at(names.size() / 2)});
    for (const Callout& old : m_workspace.analysis().inputs().options.callouts)
        *callout = old.target == callout->target ? old : *callout;
    auto* dialog = new FormDialog(
        m_editor.window(), "A callout on " + qText(callout->target),
        [=](FieldVisitor& fields) { visitFields(fields, *callout); },
        [=, this] {
            ViewOptions options = m_workspace.analysis().inputs().options;
            std::erase_if(options.callouts, [&](const Callout& old) { return old.target == callout->target; });
            if (!callout->text.empty())
                options.callouts.push_back(*callout);
            m_workspace.analysis().setViewOptions(options);
            m_workspace.select({});
        });
    dialog->setNote("A scene keeps the callouts that are on show. Without text, the callout goes away.");
    dialog->open();
}

void Director::setPresenting(bool presenting)
{
    if (std::exchange(m_presenting, presenting) == presenting)
        return;
    Audience audience = m_workspace.analysis().inputs().audience;
    audience.plainWords = std::exchange(m_plainWordsBefore, audience.plainWords) || presenting;
    m_workspace.analysis().setAudience(audience);
    m_workspace.setTool(ToolKind::Pan);
    m_workspace.select({});
    Q_EMIT presentingChanged();
    // A comparison that no scene keeps is presented as it stands.
    if (presenting && !scenes().empty() && (!m_stage.comparison().pinned() || (current() && current()->baseline > 0)))
        show(current() ? currentIndex() : 0);
}

} // namespace fabricscape
