#pragma once

#include "widgets/document/tasks.h"
#include "widgets/paint/slides/slide.h"
#include "widgets/views/canvas.h"

namespace fabricscape {

/// Captures the window as scenes and restores them, and tracks whether it is presenting or in a lesson.
class ScenePlayer : public QObject {
    Q_OBJECT

public:
    /// `canvasInFront` returns the current view's canvas, or null if that view has no camera.
    ScenePlayer(Editor& editor, Playback& playback, Tasks& tasks, std::function<Canvas*()> canvasInFront);

    Editor& editor() const { return m_editor; }

    const std::vector<Scene>& scenes() const { return m_editor.design().scenes; }

    /// The scene last shown. Null if there is none, or it has been removed.
    const Scene* current() const { return findByName(scenes(), m_current); }

    /// Captures the window's state as a scene. With `keepsWords`, it takes the current scene's words, controls and
    /// task.
    Scene capture(bool keepsWords) const;

    Shot shot() const { return {capture(true), m_editor.analysis().sharedSnapshot()}; }

    /// Shows the scene of that name. Does nothing if there is none.
    void show(const std::string& name);
    /// Moves forward or back by that many scenes. Does nothing if that would pass the first or the last.
    void step(int by);

    /// Leaves the current scene. The view stays, but the scene's changes to the design are dropped.
    void leave();

    /// Each function from here to `addTour` is one undo step. Those that add or edit a scene open its dialog first.
    void addScene();
    /// Adds a scene of `view`, which need not be the view in front.
    void addSceneOf(ViewKind view);
    /// Adds a scene of the view in front, and opens its dialog on the task page.
    void addTask();
    void editScene();
    void updateScene();
    void removeScene();
    void moveScene(const std::string& name, int places);
    void addTour();
    /// Asks for a callout to pin to the selection. Empty text removes an existing one.
    void addCallout();

    bool isPresenting() const { return m_presenting; }

    void setPresenting(bool presenting);

    /// Whether the design is being taken as a lesson. The design is read-only meanwhile.
    bool isStudying() const { return m_studying; }

    void setStudying(bool studying);

    /// Whether the window hides its menus and panels, which it does while presenting and during a lesson.
    bool isOnShow() const { return m_presenting || m_studying; }

Q_SIGNALS:
    void currentChanged();
    /// Emitted when presenting or a lesson begins or ends.
    void presentingChanged();

private:
    void setCurrent(const std::string& name);
    /// Opens the scene's dialog. On OK it replaces the scene named `replaced`, or is appended if that name is empty.
    void askForWords(const QString& title, const Scene& scene, const std::string& replaced,
                     const std::vector<Option>& onShow);
    std::vector<Option> optionsOnShow() const;

    Editor& m_editor;
    Playback& m_playback;
    Tasks& m_tasks;
    std::function<Canvas*()> m_canvasInFront;
    std::string m_current;
    bool m_presenting = false;
    bool m_studying = false;
    bool m_plainWordsBefore = false;
};

} // namespace fabricscape
