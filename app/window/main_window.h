#pragma once

#include "app/window/file_commands.h"
#include "app/window/stage.h"
#include "widgets/present/scene_player.h"
#include "widgets/workload/trace_section.h"

#include <QMainWindow>
#include <QSplitter>

namespace fabricscape {

/// Owns the state of one window, and wires the features to it and to each other.
class MainWindow : public QMainWindow {
public:
    MainWindow();
    ~MainWindow() override;

    Document& document() { return m_document; }

    Editor& editor() { return m_editor; }

    Playback& playback() { return m_playback; }

    Tasks& tasks() { return m_tasks; }

    FileCommands& files() { return m_files; }

    Stage& stage() { return *m_stage; }

    ScenePlayer& scenePlayer() { return m_scenePlayer; }

    TraceSection& trace() { return *m_trace; }

    /// Restores the size and layout of the last window, and saves them again on closing.
    void rememberLayout();

protected:
    void resizeEvent(QResizeEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    std::unique_ptr<Tool> makeTool(ToolKind kind, const Canvas& canvas);
    QWidget* makeMiddle();
    QWidget* makeHeadline();
    void followPresenting();
    void startOnNewDocument();
    void showTitle();

    Document m_document;
    Analysis m_analysis{m_document};
    Navigation m_navigation;
    Selection m_selection{m_analysis, m_navigation};
    Playback m_playback;
    Editor m_editor{m_document, m_analysis, m_selection, m_navigation, this};
    Tasks m_tasks;
    FileCommands m_files{m_document, m_editor, m_tasks};
    TraceSection* m_trace;
    Stage* m_stage;
    ScenePlayer m_scenePlayer;
    QSplitter* m_columns;
    Qt::WindowStates m_stateBeforePresenting;
    bool m_fillsScreen = false;
    bool m_remembersLayout = false;
};

} // namespace fabricscape
