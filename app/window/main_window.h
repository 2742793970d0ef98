#pragma once

#include "app/window/file_commands.h"
#include "widgets/present/director.h"
#include "widgets/present/what_if_panel.h"
#include "widgets/views/stage.h"

#include <QMainWindow>
#include <QSplitter>

namespace fabricscape {

/// Puts the panels and views around one workspace.
class MainWindow : public QMainWindow {
public:
    MainWindow();
    ~MainWindow() override;

    Workspace& workspace() { return m_workspace; }

    Editor& editor() { return m_editor; }

    FileCommands& files() { return m_files; }

    Stage& stage() { return *m_stage; }

    Director& director() { return m_director; }

    WhatIfPanel& whatIf() { return *m_whatIf; }

    /// Takes the size and layout that the last window had, and remembers them again on closing.
    void rememberLayout();

protected:
    void resizeEvent(QResizeEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void showTitle();
    /// A file or a what-if that was slow to arrive may take away what an open form is about.
    void closeOutdatedForms();

    Workspace m_workspace;
    Editor m_editor;
    FileCommands m_files;
    Stage* m_stage;
    Director m_director;
    WhatIfPanel* m_whatIf;
    QSplitter* m_columns;
    Qt::WindowStates m_stateBeforePresenting;
    bool m_remembersLayout = false;
};

} // namespace fabricscape
