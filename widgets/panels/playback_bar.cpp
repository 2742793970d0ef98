#include "widgets/panels/playback_bar.h"

#include "model/base/error.h"
#include "model/base/quantity.h"
#include "widgets/edit/job_dialogs.h"
#include "widgets/panels/timeline.h"
#include "widgets/style/controls.h"

#include <QAbstractItemView>
#include <QLineEdit>
#include <QPainter>

namespace fabricscape {
namespace {

QWidget* makePlayButton(Workspace& workspace)
{
    auto* play = new PaintedButton("Play or pause", 30, [&workspace](QPainter& painter, const QRectF& area) {
        fillRounded(painter, area.adjusted(1, 1, -1, -1), theme().accent, 14);
        painter.setBrush(theme().onAccent);
        if (workspace.isPlaying())
            painter.drawRects(QList<QRectF>{{10, 9, 3.5, 12}, {16.5, 9, 3.5, 12}});
        else
            painter.drawPolygon(QPolygonF{{11.5, 8.5}, {22, 15}, {11.5, 21.5}});
    });
    play->setFixedWidth(30);
    play->setToolTip("Play or pause (P)");
    QObject::connect(play, &QAbstractButton::clicked, play,
                     [&workspace] { workspace.setPlaying(!workspace.isPlaying()); });
    QObject::connect(&workspace, &Workspace::playingChanged, play, qOverload<>(&QWidget::update));
    return play;
}

} // namespace

QWidget* makePlaybackBar(Editor& editor)
{
    Workspace& workspace = editor.workspace();
    Analysis& analysis = workspace.analysis();
    // The collectives, then the design's jobs, then two commands.
    QComboBox* collective = choiceBox("Workload", {}, 0, [&editor, &analysis](int index) {
        const std::size_t jobs = editor.document().design().jobs.size();
        Workload workload = analysis.inputs().workload;
        if (const std::size_t job = index - enumCount<Collective>; std::cmp_less(index, enumCount<Collective>)) {
            std::tie(workload.collective, workload.algorithm) =
                std::pair(static_cast<Collective>(index), Algorithm::Auto);
            analysis.setJob({});
            analysis.setWorkload(workload);
        } else if (job < jobs) {
            analysis.setJob(job);
        } else {
            job == jobs ? editJob(editor, jobs) : editCollective(editor);
            Q_EMIT analysis.inputsChanged();
        }
    });
    collective->setMinimumWidth(100);
    collective->setMaximumWidth(170);
    collective->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    collective->setMaxVisibleItems(16);
    QComboBox* size =
        choiceBox("Size of each GPU's buffer", {"1 MB", "10 MB", "100 MB", "1 GB", "10 GB", "100 GB"}, 0, [](int) {});
    size->setEditable(true);
    size->setInsertPolicy(QComboBox::NoInsert);
    size->setCompleter(nullptr);
    size->setFocusPolicy(Qt::StrongFocus);
    size->setFixedWidth(92);
    const auto takeSize = [&workspace, &analysis, size] {
        Workload workload = analysis.inputs().workload;
        try {
            if (size->currentText() != qText(formatBytes(workload.bytes)))
                workload.bytes = parseBytes(size->currentText().toStdString());
        } catch (const InputError& error) {
            Q_EMIT workspace.noticed(QString("Size: %1.").arg(error.what()));
        }
        size->setCurrentText(qText(formatBytes(workload.bytes)));
        analysis.setWorkload(workload);
    };
    QObject::connect(size, &QComboBox::activated, size, takeSize);
    QObject::connect(size->lineEdit(), &QLineEdit::editingFinished, size, takeSize);
    QComboBox* speed = choiceBox("Speed of the animation", {"¼×", "½×", "1×", "2×", "4×"}, 2,
                                 [&workspace](int index) { workspace.setSpeedStep(index - 2); });
    for (const auto signal : {&Workspace::playingChanged, &Workspace::compactChanged})
        QObject::connect(&workspace, signal, speed, [speed, &workspace] {
            speed->setCurrentIndex(workspace.speedStep() + 2);
            speed->setHidden(workspace.isCompact());
        });

    QComboBox* routing = choiceBox("Routing: sprayed over all paths, or hashed onto one", {"Sprayed", "Hashed"}, 0,
                                   [&analysis](int index) {
                                       Workload workload = analysis.inputs().workload;
                                       workload.routing.routing = static_cast<Routing>(index);
                                       analysis.setWorkload(workload);
                                   });
    auto* caption = new ElidedLabel("caption");
    caption->setFixedHeight(32);
    const auto show = [=, &analysis] {
        const Workload& workload = analysis.inputs().workload;
        QStringList choices;
        for (const std::string_view name : enumNames(Collective{}))
            choices << qText(capitalized(name));
        for (const Job& job : analysis.inputs().design->jobs)
            choices << qText(job.name);
        const std::size_t job = analysis.inputs().job.value_or(limits::jobs);
        const bool showsJob = job < analysis.inputs().design->jobs.size();
        choices << "Add a training job…"
                << "Collective options…";
        if (!collective->view()->isVisible()) {
            collective->clear();
            collective->addItems(choices);
            collective->setCurrentIndex(
                static_cast<int>(showsJob ? enumCount<Collective> + job : indexOf(workload.collective)));
        }
        size->setVisible(!showsJob);
        routing->setCurrentIndex(static_cast<int>(workload.routing.routing));
        if (!size->hasFocus())
            size->setCurrentText(qText(formatBytes(workload.bytes)));
        caption->setFullText(
            analysis.inputs().options.showsHeat()
                ? (analysis.results().impact.status == Status::Stopped ? "Stopped: some GPUs are cut off"
                   : showsJob                                          ? captionOf(analysis.inputs().phase)
                                                                       : qText(plainMeaningOf(workload.collective)) +
                                    (workload.racks.empty() ? "" : qText(", on racks " + workload.racks)))
                : "Traffic moves when the color is link load, under Layers");
    };
    QObject::connect(&analysis, &Analysis::inputsChanged, caption, show);
    QObject::connect(&analysis, &Analysis::resultsChanged, caption, show);

    QFrame* bar = frame("panel");
    QHBoxLayout* row = rowOf({makePlayButton(workspace), caption, collective, size, routing, speed}, 8);
    row->setStretch(1, 1);
    row->setContentsMargins(10, 7, 10, 7);
    QVBoxLayout* stack = column(bar, 0, 0);
    stack->addLayout(row);
    stack->addWidget(new Timeline(workspace));
    show();
    return bar;
}

} // namespace fabricscape
