#include "widgets/learn/learn_feature.h"

#include "model/base/quantity.h"
#include "model/traffic/walkthrough.h"
#include "widgets/controls/controls.h"
#include "widgets/controls/glossary.h"
#include "widgets/controls/report_dialog.h"
#include "widgets/controls/text_table.h"
#include "widgets/paint/diagrams/report_painters.h"
#include "widgets/paint/diagrams/walkthrough_painter.h"

#include "widgets/views/live_picture.h"
#include <QSlider>

namespace fabricscape {

QWidget* makeStepsView(Editor& editor, const Playback& playback)
{
    const auto change = [&editor](const std::function<void(WalkthroughPlace&)>& edit) {
        WalkthroughPlace place = editor.navigation().walkthrough();
        edit(place);
        place.step = std::clamp(place.step, 0, walkThrough(place.kind, place.gpus).steps());
        editor.navigation().setWalkthrough(place);
    };
    QStringList counts;
    for (int gpus = 2; gpus <= mostWalkthroughGpus; ++gpus)
        counts << qText(counted(gpus, "GPU"));
    QComboBox* kind = choiceBox("Algorithm", {"Ring all-reduce", "Tree all-reduce", "All-to-all"}, 0, [=](int index) {
        change([&](WalkthroughPlace& place) {
            place.kind = static_cast<WalkthroughKind>(index);
            place.step = 0;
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

    auto* picture = new LivePicture(editor, [&editor, &playback](QPainter& painter, QSizeF size) {
        const WalkthroughPlace& place = editor.navigation().walkthrough();
        paintWalkthrough(painter, size, editor.snapshot().right(), place, playback.playedSeconds());
        return playback.isPlaying() && place.step > 0;
    });
    QObject::connect(&playback, &Playback::changed, picture, qOverload<>(&QWidget::update));
    picture->setAccessibleName("Step-through");
    const auto show = [=, &editor] {
        const WalkthroughPlace place = editor.navigation().walkthrough();
        const QSignalBlocker quiet(slider);
        kind->setCurrentIndex(static_cast<int>(place.kind));
        gpus->setCurrentIndex(place.gpus - 2);
        path->setCurrentIndex(place.overNetwork ? 1 : 0);
        slider->setRange(0, walkThrough(place.kind, place.gpus).steps());
        slider->setValue(place.step);
        back->setEnabled(place.step > 0);
        next->setEnabled(place.step < slider->maximum());
    };
    QObject::connect(&editor.navigation(), &Navigation::pageChanged, picture, show);
    show();
    auto* view = new QWidget;
    QVBoxLayout* layout = column(view, 8, 4);
    layout->addWidget(picture, 1);
    layout->addLayout(rowOf({kind, gpus, path, slider, back, next}, 8));
    view->setFocusProxy(slider);
    return view;
}

QWidget* makePyramidView(Editor& editor)
{
    auto* picture = new LivePicture(editor, [&editor](QPainter& painter, QSizeF size) {
        paintPyramid(painter, size, editor.snapshot().right());
        return false;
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
    QLabel* note =
        wrappedLabel("Rest the pointer on a label that uses one of these words to see its meaning there.", "muted");
    openReport(parent, "Glossary", note, {760, 600})->layout()->addWidget(table);
}

} // namespace fabricscape
