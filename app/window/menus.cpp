#include "app/window/menus.h"

#include "app/window/main_window.h"
#include "widgets/edit/build_dialogs.h"
#include "widgets/edit/job_dialogs.h"
#include "widgets/edit/layer_dialog.h"
#include "widgets/edit/property_dialogs.h"

#include <QActionGroup>
#include <QApplication>
#include <QMenuBar>
#include <QMessageBox>
#include <QSettings>

namespace fabricscape {
namespace {

using Condition = std::function<bool()>;

/// The actions' handlers outlive this builder, so they hold the window's parts and never `this`.
class MenuBuilder {
public:
    explicit MenuBuilder(MainWindow& window)
        : m_window(window), m_workspace(window.workspace()), m_editor(window.editor()), m_bar(new QMenuBar),
          m_context(new QMenu(&window)), m_tools(new QActionGroup(&window))
    {
    }

    QWidget* build()
    {
        const auto [gallery, fromNumbers] = addFileMenu();
        addEditMenu();
        addBuildMenu();
        addSimulateMenu();
        addViewMenu();
        addHelpMenu();
        for (const Canvas* canvas :
             std::initializer_list<Canvas*>{&m_window.stage().floor(), &m_window.stage().topology()})
            QObject::connect(canvas, &Canvas::contextMenuRequested, m_context,
                             [menu = m_context](QPoint place) { menu->popup(place); });

        m_bar->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
        QHBoxLayout* row = rowOf({m_bar, nullptr}, 4);
        for (QAction* tool : m_tools->actions())
            if (tool->data().toBool())
                row->addWidget(actionButton(tool));
        row->addStretch();
        row->addWidget(actionButton(gallery));
        row->addWidget(actionButton(fromNumbers));
        row->setContentsMargins(6, 5, 8, 6);
        QFrame* header = frame("header");
        header->setLayout(row);
        return header;
    }

private:
    /// With `enabled`, the action follows the selection and the results.
    QAction* add(QMenu* menu, const QString& text, const QList<QKeySequence>& keys, const QString& tip,
                 std::function<void()> act, const Condition& enabled = {})
    {
        QAction* action = menu->addAction(text);
        action->setShortcuts(keys);
        action->setToolTip(keys.empty() ? tip
                                        : QString("%1 (%2)").arg(tip, keys.front().toString(QKeySequence::NativeText)));
        menu->setToolTipsVisible(true);
        QObject::connect(action, &QAction::triggered, &m_window, std::move(act));
        if (enabled)
            follow(action, [action, enabled] { action->setEnabled(enabled()); });
        return action;
    }

    void follow(QAction* action, const std::function<void()>& update)
    {
        for (const auto signal : {&Workspace::selectionChanged, &Workspace::toolChanged, &Workspace::viewChanged,
                                  &Workspace::playingChanged})
            QObject::connect(&m_workspace, signal, action, update);
        QObject::connect(&m_workspace.analysis(), &Analysis::resultsChanged, action, update);
        update();
    }

    QAction* checkedWhen(QAction* action, const Condition& checked)
    {
        action->setCheckable(true);
        const auto update = [action, checked] { action->setChecked(checked()); };
        follow(action, update);
        QObject::connect(action, &QAction::triggered, action, update);
        return action;
    }

    void addTool(QMenu* menu, ToolKind tool, const QString& name, const QString& key, const QString& tip,
                 bool hasButton = true)
    {
        QAction* action =
            add(menu, name + " tool", {key}, tip, [&editor = m_editor, tool] { editor.chooseTool(tool); });
        action->setIconText(name);
        action->setData(hasButton);
        m_tools->setExclusive(false);
        m_tools->addAction(checkedWhen(action, [&workspace = m_workspace, tool] { return workspace.tool() == tool; }));
    }

    std::pair<QAction*, QAction*> addFileMenu()
    {
        FileCommands& files = m_window.files();
        QMenu* menu = m_bar->addMenu("&File");
        add(menu, "New &empty floor", {QKeySequence::New}, "Start from nothing", [&files] { files.newEmpty(); });
        QAction* fromNumbers = add(menu, "New from &numbers…", {{"Ctrl+Shift+N"}},
                                   "Make a whole cluster from a GPU count", [&files] { files.newFromNumbers(); });
        QAction* gallery =
            add(menu, "&Gallery…", {{"Ctrl+Shift+O"}}, "Open a known cluster", [&files] { files.showGallery(); });
        fromNumbers->setIconText("New from numbers");
        gallery->setIconText("Gallery");
        add(menu, "&Open…", {QKeySequence::Open}, "Open a design file", [&files] { files.chooseAndOpen(); });
        QMenu* recent = menu->addMenu("Open &recent");
        QObject::connect(menu, &QMenu::aboutToShow, recent, [recent, &files] {
            recent->clear();
            for (const QString& path : FileCommands::recentFiles())
                recent->addAction(plainCaption(path), recent, [&files, path] { files.open(path); });
            recent->setEnabled(!recent->isEmpty());
        });
        menu->addSeparator();
        add(menu, "&Save", {QKeySequence::Save}, "Save the design", [&files] { files.save(); });
        add(menu, "Save &as…", {{"Ctrl+Shift+S"}}, "Save the design under another name", [&files] { files.saveAs(); });
        add(menu, "Export the &cable list…", {}, "Every link, from and to, as CSV", [&files] { files.exportLinks(); });
        add(menu, "Export a &picture…", {}, "The whole view with its headline figures, as PNG",
            [&files] { files.exportPicture(); });
        menu->addSeparator();
        add(menu, "&Quit", {{"Ctrl+Q"}}, "Close the window", [&window = m_window] { window.close(); });
        return {gallery, fromNumbers};
    }

    void addEditMenu()
    {
        Editor& editor = m_editor;
        Stage& stage = m_window.stage();
        const Condition hasRacks = [&editor] { return editor.workspace().selection().kind == ItemKind::Racks; };
        const Condition hasRacksOrHall = [&editor, hasRacks] { return hasRacks() || editor.selectedHall().valid(); };
        QMenu* menu = m_bar->addMenu("&Edit");
        menu->addActions({editor.document().undoStack().createUndoAction(&m_window),
                          editor.document().undoStack().createRedoAction(&m_window)});
        menu->actions()[0]->setShortcuts(QKeySequence::Undo);
        menu->actions()[1]->setShortcuts({{"Ctrl+Y"}, {"Ctrl+Shift+Z"}});
        menu->addSeparator();
        const qsizetype firstShared = menu->actions().size();
        add(
            menu, "Cu&t", {QKeySequence::Cut}, "Copy the racks and delete them",
            [&editor] {
                editor.copy();
                editor.deleteSelection();
            },
            hasRacks);
        add(
            menu, "&Copy", {QKeySequence::Copy}, "Copy the racks", [&editor] { editor.copy(); }, hasRacks);
        add(menu, "&Paste", {QKeySequence::Paste}, "Paste racks under the pointer",
            [&editor, &stage] { editor.paste(stage.floor().pointedPlace()); });
        add(
            menu, "&Duplicate", {{"Ctrl+D"}}, "Add one copy on the nearest free floor",
            [&editor] { editor.duplicate(); }, hasRacksOrHall);
        add(
            menu, "R&epeat…", {{"Ctrl+Shift+D"}}, "Add many copies of a pod or a hall, with their wiring",
            [&editor] { repeatSelection(editor); }, hasRacksOrHall);
        add(menu, "De&lete", {QKeySequence::Delete, Qt::Key_Backspace}, "Delete what is selected", [&editor, &stage] {
            editor.workspace().view() == ViewKind::Rack ? stage.rack().removePickedSlot() : editor.deleteSelection();
        });
        menu->addSeparator();
        add(
            menu, "Rotate", {{"Ctrl+R"}}, "Turn the racks a quarter turn", [&editor] { editor.rotate(); }, hasRacks);
        QMenu* align = menu->addMenu("Align");
        for (const Side side : allOf<Side>())
            add(
                align, qText(capitalized(nameOf(side))) + " edges", {}, "Line up the selected rows",
                [&editor, side] { editor.align(side); }, hasRacks);
        add(
            menu, "Group as a unit", {{"Ctrl+U"}}, "Servers and the leaves that serve them",
            [&editor] { editor.group(Scope::Unit); }, hasRacks);
        add(
            menu, "Group as a pod", {{"Ctrl+G"}}, "Units and the spines that join them",
            [&editor] { editor.group(Scope::Pod); }, hasRacks);
        add(
            menu, "Ungroup", {{"Ctrl+Shift+G"}}, "Take the racks out of their unit and pod",
            [&editor] { editor.group(Scope::Campus); }, hasRacks);
        add(
            menu, "Make its own type", {}, "Change these racks without changing the others",
            [&editor] { editor.giveOwnType(editor.selectedRacks()); }, hasRacks);
        add(
            menu, "Properties…", {{"F2"}}, "Type coordinates, sizes and limits, or override a link",
            [&editor] { editSelection(editor); }, [&editor] { return canEditSelection(editor); });
        menu->addSeparator();
        add(
            menu, "Select the whole unit", {}, "Widen the selection", [&editor] { editor.selectGroup(Scope::Unit); },
            hasRacks);
        add(
            menu, "Select the whole pod", {}, "Widen the selection", [&editor] { editor.selectGroup(Scope::Pod); },
            hasRacks);
        m_context->addActions(menu->actions().mid(firstShared));
        add(menu, "Select &all racks", {QKeySequence::SelectAll}, "Select every rack",
            [&editor] { editor.selectAll(); });
        add(menu, "Select nothing", {Qt::Key_Escape}, "Put the tool down, or clear the selection",
            [&workspace = m_workspace] {
                workspace.tool() == ToolKind::Pan || workspace.tool() == ToolKind::Select
                    ? workspace.select({})
                    : workspace.setTool(ToolKind::Select);
            });
        add(menu, "&Find…", {QKeySequence::Find}, "Go to a rack, device, link, GPU or hall by name",
            [&editor] { findByName(editor); });
    }

    void addBuildMenu()
    {
        Editor& editor = m_editor;
        QMenu* menu = m_bar->addMenu("&Build");
        addTool(menu, ToolKind::Pan, "Pan", "Q", "Look around and inspect");
        addTool(menu, ToolKind::Select, "Select", "V", "Select and move");
        addTool(menu, ToolKind::Hall, "Hall", "H", "Draw a hall");
        addTool(menu, ToolKind::KeepOut, "Keep-out", "K", "Mark floor where no rack may stand", false);
        addTool(menu, ToolKind::Racks, "Racks", "R", "Place racks, rows and blocks of rows");
        addTool(menu, ToolKind::Tray, "Tray", "T", "Draw a cross tray or a duct");
        addTool(menu, ToolKind::Fiber, "Fiber", "W", "Wire one kind of device to another");
        addTool(menu, ToolKind::Measure, "Measure", "M", "Measure a distance");
        menu->addSeparator();
        add(menu, "Add the &switches for me…", {{"Ctrl+Shift+W"}}, "Complete the servers on the floor into a fabric",
            [&editor] { addSwitchesForMe(editor); });
        add(menu, "Add a fiber &layer…", {{"Ctrl+L"}}, "Wire the lowest tiers that have no layer yet",
            [&editor] { addLayer(editor); });
        add(menu, "New rack t&ype…", {}, "Start an empty rack to fill", [&editor] { newRackType(editor); });
        add(menu, "Make or change a &part…", {}, "A server, switch, optic or cable",
            [&editor] { choosePartToEdit(editor); });
        add(menu, "Load a price list…", {}, "Your own prices, from CSV", [&editor] { choosePriceList(editor); });
        add(menu, "&Floor plan picture…", {}, "Put a drawing under the floor, to scale",
            [&editor] { editFloorPlan(editor); });
        add(menu, "&Name and assumptions…", {}, "The design's name, PUE, electricity price, spares and slack",
            [&editor] { editDesignProperties(editor); });
        add(
            menu, "Forget stale link edits", {}, "Drop edits of links that are no longer there",
            [&editor] { editor.forgetStaleLinks(); },
            [&editor] {
                return std::ranges::count(editor.workspace().results().cluster->problems, ProblemKind::StaleLink,
                                          &Problem::kind) > 0;
            });
    }

    void addSimulateMenu()
    {
        Workspace& workspace = m_workspace;
        QMenu* menu = m_bar->addMenu("&Simulate");
        checkedWhen(add(menu, "&Play", {{"P"}}, "Play or pause the traffic",
                        [&workspace] { workspace.setPlaying(!workspace.isPlaying()); }),
                    [&workspace] { return workspace.isPlaying(); });
        Editor& editor = m_editor;
        m_context->addAction(add(menu, "&Collective options…", {},
                                 "Its algorithm and groups, or run it on the selected racks",
                                 [&editor] { editCollective(editor); }));
        add(menu, "Bandwidth against &size…", {}, "Chart the collective's algorithms",
            [&editor] { showBandwidthChart(editor); });
        m_context->addAction(add(
            menu, "Add a training &job…", {{"Ctrl+J"}}, "Train a model here, or on the selected racks",
            [&editor] { editJob(editor, editor.document().design().jobs.size()); },
            [&editor] { return editor.workspace().results().cluster->bill.gpus > 0; }));
        menu->addSeparator();
        addTool(menu, ToolKind::Trace, "Trace", "G", "Follow the path between two GPUs");
        addTool(menu, ToolKind::Break, "Break", "B", "Fail a link, switch, rack or tray by a click");
        m_context->insertAction(m_context->actions().front(),
                                add(
                                    menu, "&Fail or repair the selection", {{"X"}},
                                    "Fail what is selected, or repair it",
                                    [&workspace] { workspace.analysis().toggleFailure(workspace.selection()); },
                                    [&workspace] { return workspace.selection().canFail(); }));
        add(
            menu, "&Repair all", {{"Shift+X"}}, "Undo every failure",
            [&workspace] { workspace.analysis().setFailures({}); },
            [&workspace] { return !workspace.analysis().inputs().failures.empty(); });
    }

    void addViewMenu()
    {
        Workspace& workspace = m_workspace;
        Stage& stage = m_window.stage();
        QMenu* menu = m_bar->addMenu("&View");
        const std::array tips{"The halls from above", "The tiers of the network", "One rack from the front",
                              "Every part, with its cost and power"};
        for (const ViewKind view : allOf<ViewKind>())
            checkedWhen(add(menu, titlesOf<ViewKind>()[static_cast<int>(view)], {QString::number(indexOf(view) + 1)},
                            tips[indexOf(view)], [&workspace, view] { workspace.setView(view); }),
                        [&workspace, view] { return workspace.view() == view; });
        stage.setTabs(menu->actions());
        menu->addSeparator();
        const Condition hasCanvas = [&stage] { return stage.canvas() != nullptr; };
        add(
            menu, "Fit", {{"F"}, {"Ctrl+0"}}, "Show the whole drawing", [&stage] { stage.canvas()->fit(); }, hasCanvas);
        add(
            menu, "Zoom in", {{"+"}, {"="}, {"Ctrl++"}}, "Look closer", [&stage] { stage.canvas()->zoomBy(1.5); },
            hasCanvas);
        add(
            menu, "Zoom out", {{"-"}, {"Ctrl+-"}}, "Look from farther", [&stage] { stage.canvas()->zoomBy(1 / 1.5); },
            hasCanvas);
        QMenu* colors = menu->addMenu("Color by");
        for (const Coloring coloring : allOf<Coloring>())
            checkedWhen(add(
                            colors, qText(titleOf(coloring)), {}, "What the colors show",
                            [&workspace, coloring] { workspace.analysis().setColoring(coloring); },
                            [&workspace, coloring] {
                                return coloring != Coloring::Change || !workspace.results().damage->empty();
                            }),
                        [&workspace, coloring] { return workspace.analysis().inputs().options.coloring == coloring; });
        menu->addSeparator();
        checkedWhen(add(menu, "&Light theme", {{"Ctrl+Shift+L"}}, "For bright rooms and for print",
                        [] {
                            setTheme(theme().kind == ThemeKind::Dark ? ThemeKind::Light : ThemeKind::Dark);
                            QSettings().setValue("lightTheme", theme().kind == ThemeKind::Light);
                        }),
                    [] { return theme().kind == ThemeKind::Light; });
        QAction* still = add(menu, "&Reduce motion", {}, "Start paused, and jump instead of gliding", [&workspace] {
            QSettings().setValue("reducedMotion", !QSettings().value("reducedMotion").toBool());
            workspace.setPlaying(!QSettings().value("reducedMotion").toBool());
        });
        still->setCheckable(true);
        still->setChecked(QSettings().value("reducedMotion").toBool());
    }

    void addHelpMenu()
    {
        add(m_bar->addMenu("&Help"), "&About Fabricscape", {}, "Version and license", [&window = m_window] {
            QMessageBox::about(&window, "About Fabricscape",
                               "Fabricscape " + QApplication::applicationVersion() +
                                   "\n\nAn explorer for AI training clusters. Prices are estimates, and traffic is a "
                                   "flow-level model.\n\nBuilt with Qt and Qt Charts, which makes a distributed copy "
                                   "of this program subject to the GPL, version 3.");
        });
    }

    MainWindow& m_window;
    Workspace& m_workspace;
    Editor& m_editor;
    QMenuBar* m_bar;
    QMenu* m_context;
    QActionGroup* m_tools;
};

} // namespace

QWidget* makeMenusAndTools(MainWindow& window)
{
    return MenuBuilder(window).build();
}

} // namespace fabricscape
