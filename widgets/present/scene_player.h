#pragma once

#include "widgets/paint/slides/slide.h"
#include "widgets/views/canvas.h"

namespace fabricscape {

/// Takes scenes from the window and brings them back, and knows whether it is in front of an audience.
class ScenePlayer : public QObject {
    Q_OBJECT

public:
    /// `canvasInFront` gives null while the view has no camera.
    ScenePlayer(Editor& editor, Playback& playback, std::function<Canvas*()> canvasInFront);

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
    void leave() { setCurrent({}); }

    /// Each of these is one undo step. The first two ask for the words.
    void addScene();
    void editScene();
    void updateScene();
    void removeScene();
    void moveScene(const std::string& name, int places);
    void addTour();
    /// On the selection; an empty text takes one away.
    void addCallout();

    bool isPresenting() const { return m_presenting; }

    void setPresenting(bool presenting);

Q_SIGNALS:
    void currentChanged();
    void presentingChanged();

private:
    void setCurrent(const std::string& name);
    /// Puts the scene in the place of the one named `replaced`, or at the end if that is empty.
    void askForWords(const QString& title, const Scene& scene, const std::string& replaced,
                     const std::vector<Option>& onShow);
    std::vector<Option> optionsOnShow() const;

    Editor& m_editor;
    Playback& m_playback;
    std::function<Canvas*()> m_canvasInFront;
    std::string m_current;
    bool m_presenting = false;
    bool m_plainWordsBefore = false;
};

} // namespace fabricscape
