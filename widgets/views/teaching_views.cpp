#include "widgets/views/teaching_views.h"

#include "model/base/quantity.h"
#include "model/traffic/walkthrough.h"
#include "widgets/diagrams/pyramid_painter.h"
#include "widgets/diagrams/walkthrough_painter.h"
#include "widgets/dialogs/report_dialog.h"
#include "widgets/style/controls.h"
#include "widgets/style/glossary.h"
#include "widgets/style/text_table.h"
#include "widgets/style/theme.h"

#include <QSlider>
#include <QTimer>

namespace fabricscape {

namespace {

/// A picture that follows the results, and with `moves`, the clock.
class LivePicture : public QWidget {
public:
    LivePicture(Workspace& workspace, bool moves, std::function<void(QPainter&, QSizeF)> paint)
        : m_workspace(workspace), m_moves(moves), m_paint(std::move(paint))
    {
        setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
        m_frames.setSingleShot(true);
        m_frames.setInterval(30);
        connect(&m_frames, &QTimer::timeout, this, qOverload<>(&QWidget::update));
        connect(&workspace.analysis(), &Analysis::resultsChanged, this, qOverload<>(&QWidget::update));
        for (const auto signal : {&Workspace::playingChanged, &Workspace::walkthroughChanged})
            connect(&workspace, signal, this, qOverload<>(&QWidget::update));
    }

protected:
    void paintEvent(QPaintEvent*) override
    {
        QPainter painter(this);
        m_paint(painter, size());
        if (m_moves && m_workspace.isPlaying() && m_workspace.walkthrough().step > 0)
            m_frames.start();
    }

private:
    Workspace& m_workspace;
    bool m_moves;
    std::function<void(QPainter&, QSizeF)> m_paint;
    QTimer m_frames;
};

} // namespace

QWidget* makeStepsView(Workspace& workspace)
{
    const auto change = [&workspace](const std::function<void(WalkthroughPlace&)>& edit) {
        WalkthroughPlace place = workspace.walkthrough();
        edit(place);
        place.step = std::clamp(place.step, 0, walkThrough(place.kind, place.gpus).steps());
        workspace.setWalkthrough(place);
    };
    QStringList counts;
    for (int gpus = 2; gpus <= mostWalkthroughGpus; ++gpus)
        counts << qText(counted(gpus, "GPU"));
    QComboBox* kind = choiceBox("Algorithm", {"Ring all-reduce", "Tree all-reduce", "All-to-all"}, 0, [=](int index) {
        change([&](WalkthroughPlace& place) {
            std::tie(place.kind, place.step) = std::pair(static_cast<WalkthroughKind>(index), 0);
        });
    });
    QComboBox* gpus = choiceBox("How many GPUs", counts, 0,
                                [=](int index) { change([&](WalkthroughPlace& place) { place.gpus = index + 2; }); });
    QComboBox* path = choiceBox("The links between them", {"On scale-up", "On the network"}, 0, [=](int index) {
        change([&](WalkthroughPlace& place) { place.overNetwork = index == 1; });
    });
    QPushButton* back = button("Back", [=] { change([](WalkthroughPlace& place) { --place.step; }); });
    QPushButton* next = button(
        "Next step", [=] { change([](WalkthroughPlace& place) { ++place.step; }); }, "primary");
    back->setToolTip("One step back (Left)");
    next->setToolTip("One step on (Right)");
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setAccessibleName("Steps done");
    slider->setPageStep(1);
    QObject::connect(slider, &QSlider::valueChanged, slider,
                     [=](int done) { change([&](WalkthroughPlace& place) { place.step = done; }); });

    auto* picture = new LivePicture(workspace, true, [&workspace](QPainter& painter, QSizeF size) {
        paintWalkthrough(painter, size, workspace.results(), workspace.walkthrough(), workspace.playedSeconds());
    });
    picture->setAccessibleName("Step-through");
    const auto show = [=, &workspace] {
        const WalkthroughPlace place = workspace.walkthrough();
        const QSignalBlocker quiet(slider);
        kind->setCurrentIndex(static_cast<int>(place.kind));
        gpus->setCurrentIndex(place.gpus - 2);
        path->setCurrentIndex(place.overNetwork ? 1 : 0);
        slider->setRange(0, walkThrough(place.kind, place.gpus).steps());
        slider->setValue(place.step);
        back->setEnabled(place.step > 0);
        next->setEnabled(place.step < slider->maximum());
    };
    QObject::connect(&workspace, &Workspace::walkthroughChanged, picture, show);
    show();
    auto* view = new QWidget;
    QVBoxLayout* layout = column(view, 8, 4);
    layout->addWidget(picture, 1);
    layout->addLayout(rowOf({kind, gpus, path, slider, back, next}, 8));
    view->setFocusProxy(slider);
    return view;
}

QWidget* makePyramidView(Workspace& workspace)
{
    auto* picture = new LivePicture(workspace, false, [&workspace](QPainter& painter, QSizeF size) {
        paintPyramid(painter, size, workspace.results());
    });
    picture->setAccessibleName("Bandwidth pyramid");
    return picture;
}

void showGlossary(QWidget* parent)
{
    std::vector<QStringList> rows;
    for (const GlossaryEntry& entry : glossary())
        rows.push_back({entry.term, entry.meaning});
    auto* table = new TextTable("Glossary", {"Term", "Meaning"}, {}, 1);
    table->setRows(rows);
    openReport(
        parent, "Glossary",
        wrappedLabel("Rest the pointer on a label that uses one of these words to see its meaning there.", "muted"),
        {760, 600})
        ->layout()
        ->addWidget(table);
}

} // namespace fabricscape
