#include "app/window/menu_builder.h"

#include "widgets/edit/failure_dialogs.h"
#include "widgets/edit/job_dialogs.h"

namespace fabricscape {

void addSimulateMenu(MenuBuilder& menus)
{
    Workspace& workspace = menus.workspace;
    QMenu* menu = menus.addMenu("&Simulate");
    menus.checkedWhen(menus.add(menu, "&Play", {{"P"}}, "Play or pause the traffic",
                                [&workspace] { workspace.setPlaying(!workspace.isPlaying()); }),
                      [&workspace] { return workspace.isPlaying(); });
    for (const int by : {1, -1})
        menus.add(menu, by > 0 ? "Faster" : "Slower", {{by > 0 ? "]" : "["}},
                  "The speed of the animation and the time-lapse",
                  [&workspace, by] { workspace.setSpeedStep(workspace.speedStep() + by); });
    menu->addSeparator();
    Editor& editor = menus.editor;
    const MenuBuilder::Condition hashes = [&workspace] {
        return workspace.analysis().inputs().workload.routing.routing == Routing::Ecmp;
    };
    menus.checkedWhen(menus.add(menu, "&Hash the flows", {{"Shift+H"}},
                                "Each onto one path, as plain Ethernet does, rather than spray it over all",
                                [&workspace, hashes] {
                                    Workload workload = workspace.analysis().inputs().workload;
                                    workload.routing.routing = hashes() ? Routing::Spray : Routing::Ecmp;
                                    workspace.analysis().setWorkload(workload);
                                }),
                      hashes);
    menus.context->addAction(menus.add(menu, "&Collective options…", {},
                                       "Its algorithm and groups, or run it on the selected racks",
                                       [&editor] { editCollective(editor); }));
    menus.add(menu, "Bandwidth against &size…", {}, "Chart the collective's algorithms",
              [&editor] { showBandwidthChart(editor); });
    menus.context->addAction(menus.add(
        menu, "Add a training &job…", {{"Ctrl+J"}}, "Train a model here, or on the selected racks",
        [&editor] { editJob(editor, editor.document().design().jobs.size()); },
        [&editor] { return editor.workspace().results().cluster->bill.gpus > 0; }));
    QMenu* job = menu->addMenu("&This training job");
    const auto addForJob = [&](const QString& text, const QString& tip, void (*open)(Editor&, std::size_t)) {
        menus.add(
            job, text, {}, tip, [&editor, open] { open(editor, *editor.workspace().results().inputs.job); },
            [&workspace] { return workspace.results().step() != nullptr; });
    };
    addForJob("&Edit…", "Its model, batch and layout", editJob);
    addForJob("&Suggest a layout…", "The fastest that fit in memory", suggestLayout);
    addForJob("&Least network…", "How slow and thin a network it could bear", askLeastNetwork);
    menu->addSeparator();
    menus.toolButtons << menus.addTool(menu, ToolKind::Trace, "Trace", "G", "Follow the path between two GPUs");
    menus.toolButtons << menus.addTool(menu, ToolKind::Break, "Break", "B",
                                       "Fail a link, switch, rack or tray by a click");
    menus.context->insertAction(menus.context->actions().front(),
                                menus.add(
                                    menu, "&Fail or repair the selection", {{"X"}},
                                    "Fail what is selected, or repair it",
                                    [&workspace] { workspace.analysis().toggleFailure(workspace.selection()); },
                                    [&workspace] { return workspace.selection().canFail(); }));
    const MenuBuilder::Condition hasGpus = [&workspace] { return workspace.results().cluster->bill.gpus > 0; };
    menus.add(
        menu, "Fail, slow or flap by &name…", {{"Ctrl+B"}},
        "Anything: a link, transceiver, switch, server, rack, tray, trunk, plane or GPU",
        [&editor] { breakByName(editor); }, hasGpus);
    menus.add(
        menu, "Fail at ran&dom…", {{"Ctrl+Shift+B"}}, "So many parts of one kind, from a seed",
        [&editor] { breakAtRandom(editor); }, hasGpus);
    menus.add(
        menu, "Save the failures as a sc&enario…", {}, "Keep them in the design, under a name",
        [&editor] { saveScenario(editor); }, [&workspace] { return !workspace.analysis().inputs().failures.empty(); });
    menus.add(
        menu, "&Repair all", {{"Shift+X"}}, "Undo every failure",
        [&workspace] { workspace.analysis().setFailures({}); },
        [&workspace] { return !workspace.analysis().inputs().failures.empty(); });
    menus.checkedWhen(menus.add(menu, "Fail &over through a neighbor", {},
                                "A GPU whose link is dead sends through another's adapter",
                                [&editor] { toggleFailover(editor); }),
                      [&editor] { return editor.document().design().reliability.failover; });
    menu->addSeparator();
    menus.add(
        menu, "Rank the ris&ks", {}, "The single failures that would hurt most",
        [&workspace] { workspace.setPanel(PanelKind::Risks); }, hasGpus);
    menus.add(
        menu, "Play a time-&lapse of failures", {{"L"}}, "Weeks of failures, repairs and restarts in a minute",
        [&workspace] {
            workspace.timeLapse() ? workspace.endTimeLapse()
                                  : workspace.playTimeLapse(workspace.results().inputs.workload.routing.seed);
        },
        hasGpus);
    menus.add(menu, "Failure r&ates…", {}, "How often parts fail, and how long a save and a restart take",
              [&editor] { editReliability(editor); });
}

} // namespace fabricscape
