#pragma once

#include "widgets/edit/editor.h"
#include "widgets/slides/slide.h"

namespace fabricscape {

class Stage;

/// Takes scenes from the window and brings them back, and knows whether it is in front of an audience.
class Director : public QObject {
    Q_OBJECT

public:
    Director(Editor& editor, Stage& stage);

    Editor& editor() const { return m_editor; }

    const std::vector<Scene>& scenes() const { return m_editor.document().design().scenes; }

    /// The one last shown; null if there is none, or it is gone.
    const Scene* current() const;

    /// The window as it is, under the current scene's words if `keepsWords`.
    Scene capture(bool keepsWords) const;
    /// With the baseline, while two designs are side by side.
    Shot shot() const;
    void show(std::size_t index);
    /// Stops at the first and the last.
    void step(int by);
    /// Leaves the view as it is, without a current scene.
    void leave();

    /// Each of these is one undo step. The first two ask for the words.
    void addScene();
    void editScene();
    void updateScene();
    void removeScene();
    void moveScene(std::size_t from, std::size_t to);
    void addTour();
    /// On the selection; an empty text takes one away.
    void addCallout();

    bool isPresenting() const { return m_presenting; }

    void setPresenting(bool presenting);

Q_SIGNALS:
    void currentChanged();
    void presentingChanged();

private:
    std::size_t currentIndex() const { return current() - scenes().data(); }

    void setCurrent(const std::string& name);
    /// An `index` one past the last scene adds it.
    void askForWords(const QString& title, const Scene& scene, std::size_t index);
    std::optional<Design> baselineOf(const Scene& scene) const;
    std::optional<Design> pinnedBaseline() const;

    Editor& m_editor;
    Workspace& m_workspace;
    Stage& m_stage;
    std::string m_current;
    bool m_presenting = false;
    bool m_plainWordsBefore = false;
};

} // namespace fabricscape
