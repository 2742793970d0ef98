#include "app/window/menu_builder.h"

#include "widgets/failures/failures_feature.h"
#include "widgets/workload/workload_feature.h"

namespace fabricscape {

void addSimulateMenu(MenuBuilder& menus)
{
    Editor& editor = menus.editor;
    Playback& playback = menus.window.playback();
    const auto hasGpus = [&editor] { return editor.snapshot().cluster->bill.gpus > 0; };
    const auto hasFailures = [&editor] { return !editor.analysis().settings().failures.empty(); };
    QMenu* menu = menus.addMenu("&Simulate");
    menus.checkedWhen(menus.add(menu, "&Play", {{"P"}}, "Play or pause the traffic",
                                [&playback] { playback.setPlaying(!playback.isPlaying()); }),
                      [&playback] { return playback.isPlaying(); });
    for (const int by : {1, -1})
        menus.add(menu, by > 0 ? "Faster" : "Slower", {{by > 0 ? "]" : "["}},
                  "The speed of the animation and the time-lapse",
                  [&playback, by] { playback.setSpeedStep(playback.speedStep() + by); });
    menu->addSeparator();
    const MenuBuilder::Condition hashes = [&editor] {
        return editor.analysis().settings().collective.routing.routing == Routing::Ecmp;
    };
    menus.checkedWhen(
        menus.add(menu, "&Hash the flows", {{"Shift+H"}},
                  "Each onto one path, as plain Ethernet does, rather than spray it over all",
                  [&editor, hashes] { editor.analysis().setRouting(hashes() ? Routing::Spray : Routing::Ecmp); }),
        hashes);
    menus.context->addAction(menus.add(menu, "&Collective options…", {},
                                       "Its algorithm and groups, or run it on the selected racks",
                                       editor.handler(editCollective)));
    menus.add(menu, "Bandwidth against &size…", {}, "Chart the collective's algorithms",
              editor.handler(showBandwidthChart));
    menus.context->addAction(menus.add(menu, "Add a training &job…", {{"Ctrl+J"}},
                                       "Train a model here, or on the selected racks", editor.handler(addJob),
                                       hasGpus));
    QMenu* job = menu->addMenu("&This training job");
    const auto addForJob = [&](const QString& text, const QString& tip, void (*open)(Editor&)) {
        menus.add(job, text, {}, tip, editor.handler(open),
                  [&editor] { return editor.snapshot().run->job.has_value(); });
    };
    addForJob("&Edit…", "Its model, batch and layout", editJob);
    addForJob("&Suggest a layout…", "The fastest that fit in memory", suggestLayout);
    addForJob("&Least network…", "How slow and thin a network it could bear", askLeastNetwork);
    menu->addSeparator();
    menus.toolButtons << menus.addTool(menu, ToolKind::Trace, "Trace", "G", "Follow the path between two GPUs");
    menus.toolButtons << menus.addTool(menu, ToolKind::Break, "Break", "B",
                                       "Fail a link, switch, rack or tray by a click");
    QAction* fail = menus.add(
        menu, "&Fail or repair the selection", {{"X"}}, "Fail what is selected, or repair it",
        [&editor] { editor.analysis().toggleFailure(editor.selection().item()); },
        [&editor] { return editor.selection().item().canFail(); });
    menus.context->insertAction(menus.context->actions().front(), fail);
    menus.add(menu, "Fail, slow or flap by &name…", {{"Ctrl+B"}},
              "Anything: a link, transceiver, switch, server, rack, row, pod, hall, tray, plane, coolant unit or feed",
              editor.handler(breakByName), hasGpus);
    menus.add(menu, "Fail at ran&dom…", {{"Ctrl+Shift+B"}}, "So many parts of one kind, from a seed",
              editor.handler(breakAtRandom), hasGpus);
    menus.add(menu, "Save the failures as a sc&enario…", {}, "Keep them in the design, under a name",
              editor.handler(saveScenario), hasFailures);
    const auto repair = [&editor] { editor.analysis().setFailures({}); };
    menus.add(menu, "&Repair all", {{"Shift+X"}}, "Undo every failure", repair, hasFailures);
    menus.checkedWhen(menus.add(menu, "Fail &over through a neighbor", {},
                                "A GPU whose link is dead sends through another's adapter",
                                editor.handler(toggleFailover)),
                      [&editor] { return editor.design().reliability.failover; });
    menu->addSeparator();
    menus.add(menu, "Play a time-&lapse of failures", {{"L"}}, "Weeks of failures, repairs and restarts in a minute",
              editor.handler(toggleTimeLapse), hasGpus);
    menus.add(menu, "Failure r&ates…", {}, "How often parts fail, and how long a save and a restart take",
              editor.handler(editReliability));
}

} // namespace fabricscape
