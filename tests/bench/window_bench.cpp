#include "tests/bench/bench.h"

#include "app/window/main_window.h"
#include "model/fabric/names.h"
#include "widgets/build/build_feature.h"
#include "widgets/build/selection_commands.h"
#include "widgets/files/design_files.h"

#include <QApplication>
#include <QTest>
#include <QThread>
#include <QWheelEvent>

#include "model/edit/rack_edits.h"
#include <ctime>
#include <malloc.h>

namespace fabricscape {

namespace {

void settle(const Editor& editor, const Canvas* canvas, const Tasks* tasks = nullptr)
{
    do
        QTest::qWait(20);
    while ((tasks && !tasks->isEmpty()) || editor.analysis().isStale() || (canvas && !canvas->isUpToDate()));
}

void sendMouse(QWidget& widget, QEvent::Type type, QPointF pixel, Qt::MouseButtons held)
{
    QMouseEvent event(type, pixel, widget.mapToGlobal(pixel), type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton,
                      held, {});
    QApplication::sendEvent(&widget, &event);
}

double percentile(std::vector<double> values, double share)
{
    std::ranges::sort(values);
    return values[static_cast<std::size_t>(share * (values.size() - 1))];
}

/// The floor alone, at 1920×1080, with traffic playing.
struct BigFloor {
    explicit BigFloor(const std::string& preset, CameraKind camera = CameraKind::Plan)
    {
        floor.resize(1920, 1080);
        floor.show();
        document.open(presetCluster(preset)->design());
        settle(editor, &floor);
        analysis.set(&ShowSettings::options, {.camera = camera});
        do
            settle(editor, &floor);
        while (floor.isGliding());
    }

    /// From the event to the painted frame; what follows in the background gets the rest of a 60th of a second.
    double frameAfter(const std::function<void()>& event)
    {
        const double seconds = secondsOf([&] {
            event();
            floor.repaint();
        });
        QThread::usleep(static_cast<unsigned long>(std::max(0.0, 1e6 / 60 - seconds * 1e6)));
        playback.setPlaying(false);
        QApplication::sendPostedEvents(nullptr, QEvent::FutureCallOut);
        playback.setPlaying(true);
        return seconds;
    }

    Document document;
    Analysis analysis{document};
    Navigation navigation;
    Selection selection{analysis, navigation};
    Playback playback;
    Editor editor{document, analysis, selection, navigation, nullptr};
    FloorView floor{editor, playback, ShownDesign::Open,
                    [this](ToolKind, const Canvas& canvas) { return makeSelectTool(editor, canvas, true); }};
};

double animationFrameS(const std::string& preset, CameraKind camera = CameraKind::Plan)
{
    BigFloor view(preset, camera);
    std::vector<double> frames(120);
    std::ranges::generate(frames, [&] { return view.frameAfter([] {}); });
    return percentile(frames, 0.5);
}

/// Zooms from the campus to one port and back, pans at three scales, and on the plan drags a row.
double movingFrameS(const std::string& preset, CameraKind camera = CameraKind::Plan)
{
    BigFloor view(preset, camera);
    FloorView& floor = view.floor;
    const Racks racks = view.editor.snapshot().cluster->fabric.racks;
    const auto rackPixel = [&] { return floor.camera().toScreen(racks[RackId(racks.size() / 3)].bounds.center()); };
    std::vector<double> frames;
    for (const int way : {1, -1}) {
        for (int step = 0; step < 60; ++step) {
            frames.push_back(view.frameAfter([&] {
                QWheelEvent wheel(rackPixel(), floor.mapToGlobal(rackPixel()), {}, {0, 60 * way}, {}, {},
                                  Qt::NoScrollPhase, false);
                QApplication::sendEvent(&floor, &wheel);
            }));
            for (int pan = 0; pan < 30 && way > 0 && step % 20 == 5; ++pan)
                frames.push_back(view.frameAfter([&] { floor.panBy(QPointF(9, 5) * (pan < 15 ? 1 : -1)); }));
        }
    }
    if (camera == CameraKind::Solid)
        return percentile(frames, 0.95);
    view.editor.selection().select(racksItem(rowOfRack(view.editor.design(), racks, RackId(racks.size() / 3))));
    const QPointF start = rackPixel();
    sendMouse(floor, QEvent::MouseButtonPress, start, Qt::LeftButton);
    for (int step = 1; step <= 60; ++step)
        frames.push_back(view.frameAfter(
            [&] { sendMouse(floor, QEvent::MouseMove, start + QPointF(5 + step, step), Qt::LeftButton); }));
    return percentile(frames, 0.95);
}

/// The longest that a timer had to wait while the whole window opened a design and was used.
double longestStallS(const std::string& preset)
{
    MainWindow window;
    window.resize(1920, 1080);
    window.show();
    Editor& editor = window.editor();
    FloorView& floor = window.stage().floor();
    settle(editor, &floor);
    double longestS = 0;
    QElapsedTimer clock;
    QTimer beat;
    QObject::connect(&beat, &QTimer::timeout, [&] { longestS = std::max(longestS, clock.restart() / 1e3); });
    const auto act = [&](const char* what, const std::function<void()>& action) {
        const double beforeS = std::exchange(longestS, 0);
        clock.start();
        beat.start(1);
        action();
        QTest::qWait(60);
        settle(editor, window.stage().canvas(), &window.tasks());
        if (qEnvironmentVariableIsSet("FABRICSCAPE_LIST_STALLS"))
            fmt::print(stderr, "{}: {}\n", what, formatSeconds(longestS));
        longestS = std::max(longestS, beforeS);
    };
    act("open", [&] { window.files().open(presetPrefix + qText(preset)); });
    const std::shared_ptr<const Cluster> cluster = editor.snapshot().cluster;
    const Fabric& fabric = cluster->fabric;
    for (int step = 0; step < 40; ++step)
        act("point", [&] {
            sendMouse(floor, QEvent::MouseMove, QPointF(floor.width(), floor.height()) * (0.3 + step / 100.0), {});
        });
    act("fail", [&] {
        editor.analysis().toggleFailure({ItemKind::Devices, {deviceName(fabric, fabric.links[LinkId(0)].b)}});
    });
    act("repair", [&] { editor.analysis().setFailures({}); });
    act("select", [&] { editor.selection().select(racksItem(rowOfRack(editor.design(), fabric.racks, RackId(0)))); });
    act("move", [&] { editor.edit("Move", movingSelection(editor, {0, -0.3})); });
    act("undo", [&] { window.document().undoStack().undo(); });
    act("fly", [&] {
        editor.goTo({ItemKind::Links, {linkName(fabric, LinkId(0))}});
        QTest::qWait(500);
    });
    for (const ViewKind view : {ViewKind::Topology, ViewKind::Rack, ViewKind::Bill, ViewKind::Floor})
        act(nameOf(view).data(), [&] { editor.navigation().setView(view); });
    for (const BillPage page : allOf<BillPage>())
        act(nameOf(page).data(), [&] { editor.navigation().showBillPage(page); });
    for (const PanelKind panel : {PanelKind::Cost, PanelKind::Uptime})
        act(nameOf(panel).data(), [&] { editor.navigation().setPanel(panel); });
    return longestS;
}

double pausedShareOfACore()
{
    MainWindow window;
    window.show();
    window.document().open(presetCluster("h100-100k-rail")->design());
    window.playback().setPlaying(false);
    settle(window.editor(), nullptr);
    QTest::qWait(500);
    const std::clock_t start = std::clock();
    QEventLoop loop;
    QTimer::singleShot(2000, &loop, &QEventLoop::quit);
    loop.exec();
    return 1.0 * (std::clock() - start) / CLOCKS_PER_SEC / 2;
}

/// The heap in use after 500 edits of a design that lists 500,000 cables one by one, as an import does.
double heapAfterManyEditsBytes()
{
    Design design = loadDesign("preset:superpod-h100");
    for (int cable = 0; cable < 500'000; ++cable)
        design.addedLinks.push_back({fmt::format("gpu-node-{:06}:{}", cable / 8, cable % 8 + 1),
                                     fmt::format("leaf-switch-{:05}:{}", cable / 32, cable % 32 + 1)});
    const auto heapBytes = [] { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd); };
    const double before = heapBytes();
    Document document;
    document.open(design);
    for (int edit = 0; edit < 500; ++edit)
        document.editOrRefuse("Edit", [edit](Design& edited) {
            edit % 10 == 0 ? void(edited.addedLinks.erase(edited.addedLinks.begin() + 900 * edit))
                           : moveRacks(edited, {1}, {0, -0.3});
        });
    return heapBytes() - before;
}

} // namespace

void addWindowMeasurements()
{
    addMeasurement({"Memory of a design after 500 edits", "500,000 imported cables", "2 GB", heapAfterManyEditsBytes, 1,
                    formatBytes});
    for (const auto& size : bothSizes("8 ms", "8 ms"))
        addMeasurement(
            {"A frame of animation", size.first, size.second, [=] { return animationFrameS(size.first); }, 1});
    for (const auto& size : bothSizes("16 ms", "16 ms"))
        addMeasurement({"A frame while panning, zooming or dragging, 95th percentile", size.first, size.second,
                        [=] { return movingFrameS(size.first); }, 1});
    for (const auto& size : bothSizes("50 ms", "50 ms"))
        addMeasurement(
            {"Longest stall of the GUI thread", size.first, size.second, [=] { return longestStallS(size.first); }, 1});
    addMeasurement({"A frame of animation in 3D", "million", "8 ms",
                    [] { return animationFrameS("million", CameraKind::Solid); }, 1});
    addMeasurement({"A frame while panning or zooming in 3D, 95th percentile", "million", "16 ms",
                    [] { return movingFrameS("million", CameraKind::Solid); }, 1});
    addMeasurement({"Share of a core while paused", "h100-100k-rail", "0%", pausedShareOfACore, 1, formatPercent});
}

} // namespace fabricscape
