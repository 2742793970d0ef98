#pragma once

#include "widgets/document/tasks.h"
#include "widgets/paint/slides/slide.h"
#include "widgets/views/canvas.h"

namespace fabricscape {

/// Takes scenes from the window and brings them back, and knows whether an audience or a student is looking.
class ScenePlayer : public QObject {
    Q_OBJECT

public:
    /// `canvasInFront` gives null while the view has no camera.
    ScenePlayer(Editor& editor, Playback& playback, Tasks& tasks, std::function<Canvas*()> canvasInFront);

    Editor& editor() const { return m_editor; }

    const std::vector<Scene>& scenes() const { return m_editor.design().scenes; }

    /// The one last shown; null if there is none, or it is gone.
    const Scene* current() const { return findByName(scenes(), m_current); }

    /// The window as it is, under the current scene's words if `keepsWords`.
    Scene capture(bool keepsWords) const;

    Shot shot() const { return {capture(true), m_editor.analysis().sharedSnapshot()}; }

    /// It does nothing if the scene is gone.
    void show(const std::string& name);
    /// Stops at the first and the last.
    void step(int by);

    /// Leaves the view as it is, without a current scene.
    void leave();

    /// Each of these is one undo step. Those that add or edit a scene ask for its words.
    void addScene();
    /// The same, of a view that need not be in front.
    void addSceneOf(ViewKind view);
    /// The same, of the view in front, starting at its task.
    void addTask();
    void editScene();
    void updateScene();
    void removeScene();
    void moveScene(const std::string& name, int places);
    void addTour();
    /// On the selection; an empty text takes one away.
    void addCallout();

    bool isPresenting() const { return m_presenting; }

    void setPresenting(bool presenting);

    /// Whether the design is being taken as a lesson, which cannot change it.
    bool isStudying() const { return m_studying; }

    void setStudying(bool studying);

    /// Whether the window is without its menus and panels, for either of the two.
    bool isOnShow() const { return m_presenting || m_studying; }

Q_SIGNALS:
    void currentChanged();
    /// Also when studying begins or ends.
    void presentingChanged();

private:
    void setCurrent(const std::string& name);
    /// Puts the scene in the place of the one named `replaced`, or at the end if that is empty.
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
