#include "widgets/workload/playback_bar.h"

#include "model/base/quantity.h"
#include "widgets/workload/timeline.h"
#include "widgets/workload/workload_feature.h"

#include "model/fabric/names.h"
#include <QAbstractItemView>
#include <QLineEdit>

namespace fabricscape {
namespace {

QWidget* makePlayButton(Playback& playback)
{
    auto* play = new PaintedButton("Play or pause", 30, [&playback](QPainter& painter, const QRectF& area) {
        fillRounded(painter, area.adjusted(1, 1, -1, -1), theme().accent, 14);
        painter.setBrush(theme().onAccent);
        if (playback.isPlaying())
            painter.drawRects(QList<QRectF>{{10, 9, 3.5, 12}, {16.5, 9, 3.5, 12}});
        else
            painter.drawPolygon(QPolygonF{{11.5, 8.5}, {22, 15}, {11.5, 21.5}});
    });
    play->setFixedWidth(30);
    play->setToolTip("Play or pause (P)");
    QObject::connect(play, &QAbstractButton::clicked, play,
                     [&playback] { playback.setPlaying(!playback.isPlaying()); });
    QObject::connect(&playback, &Playback::changed, play, qOverload<>(&QWidget::update));
    return play;
}

/// What is on show, in plain words.
QString describePlaying(const Analysis& analysis, bool isJob)
{
    constexpr std::array byAxis{"GPUs that share a layer add up their parts (tensor)",
                                "GPUs that share a long text swap what they read (context)",
                                "Tokens travel to their experts and back (expert)",
                                "Each stage hands its results to the next (pipeline)",
                                "The copies of the model average what they learned (data)"};
    const ShowSettings& settings = analysis.settings();
    if (!settings.options.showsTraffic())
        return "Traffic moves when the color is link load, under Layers";
    if (analysis.snapshot().impact->status == Status::Stopped)
        return "Stopped: some GPUs are cut off";
    if (isJob)
        return settings.phase ? byAxis[indexOf(*settings.phase)] : "The GPUs compute, and the network rests";
    const std::string& racks = settings.collective.racks;
    return qText(plainMeaningOf(settings.collective.collective)) + qText(racks.empty() ? "" : ", on racks " + racks);
}

} // namespace

QWidget* makePlaybackBar(Editor& editor, Playback& playback)
{
    Analysis& analysis = editor.analysis();
    // The box lists the collectives, then the design's jobs, then two commands.
    QComboBox* collective = choiceBox("Workload", {}, 0, [&editor, &analysis](int index) {
        const std::vector<Job>& jobs = editor.design().jobs;
        ShowSettings settings = analysis.settings();
        if (const std::size_t job = index - enumCount<Collective>; std::cmp_less(index, enumCount<Collective>)) {
            settings.collective.collective = static_cast<Collective>(index);
            settings.collective.algorithm = Algorithm::Auto;
            settings.job.clear();
        } else if (job < jobs.size()) {
            settings.job = jobs[job].name;
        } else {
            editor.run(job == jobs.size() ? addJob : editCollective);
            Q_EMIT analysis.settingsChanged(); // The box goes back to the workload on show.
            return;
        }
        analysis.setSettings(settings);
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
    const auto takeSize = [&editor, &analysis, size] {
        CollectiveWorkload workload = analysis.settings().collective;
        try {
            if (size->currentText() != qText(formatBytes(workload.bytes)))
                workload.bytes = parseBytes(size->currentText().toStdString());
        } catch (const InputError& error) {
            editor.notice(QString("Size: %1.").arg(error.what()));
        }
        size->setCurrentText(qText(formatBytes(workload.bytes)));
        analysis.set(&ShowSettings::collective, workload);
    };
    QObject::connect(size, &QComboBox::activated, size, takeSize);
    QObject::connect(size->lineEdit(), &QLineEdit::editingFinished, size, takeSize);
    QComboBox* speed = choiceBox("Speed of the animation", {"¼×", "½×", "1×", "2×", "4×"}, 2,
                                 [&playback](int index) { playback.setSpeedStep(index - 2); });
    QObject::connect(&playback, &Playback::changed, speed,
                     [speed, &playback] { speed->setCurrentIndex(playback.speedStep() + 2); });
    QObject::connect(&editor.navigation(), &Navigation::sizeChanged, speed,
                     [speed, &editor] { speed->setHidden(editor.navigation().isCompact()); });
    QComboBox* routing = choiceBox("Routing: sprayed over all paths, or hashed onto one", {"Sprayed", "Hashed"}, 0,
                                   [&analysis](int index) { analysis.setRouting(static_cast<Routing>(index)); });
    auto* caption = new ElidedLabel("caption");
    caption->setFixedHeight(32);
    const auto show = [=, &analysis] {
        const CollectiveWorkload& workload = analysis.settings().collective;
        QStringList choices;
        for (const std::string_view name : enumNames(Collective{}))
            choices << qText(capitalized(name));
        const std::vector<Job>& jobs = analysis.snapshot().design().jobs;
        for (const Job& each : jobs)
            choices << qText(each.name);
        const Job* job = findByName(jobs, analysis.settings().job);
        choices << "Add a training job…"
                << "Collective options…";
        if (!collective->view()->isVisible()) {
            collective->clear();
            collective->addItems(choices);
            collective->setCurrentIndex(
                static_cast<int>(job ? enumCount<Collective> + (job - jobs.data()) : indexOf(workload.collective)));
        }
        size->setVisible(!job);
        routing->setCurrentIndex(static_cast<int>(workload.routing.routing));
        if (!size->hasFocus())
            size->setCurrentText(qText(formatBytes(workload.bytes)));
        caption->setFullText(qText(withChipWords(analysis.snapshot().cluster->fabric,
                                                 describePlaying(analysis, job != nullptr).toStdString())));
    };
    QObject::connect(&analysis, &Analysis::settingsChanged, caption, show);
    QObject::connect(&analysis, &Analysis::snapshotChanged, caption, show);

    QFrame* bar = frame("panel");
    QHBoxLayout* row = rowOf({makePlayButton(playback), caption, collective, size, routing, speed}, 8);
    row->setStretch(1, 1);
    row->setContentsMargins(10, 7, 10, 7);
    QVBoxLayout* stack = column(bar, 0, 0);
    stack->addLayout(row);
    stack->addWidget(new Timeline(editor, playback));
    show();
    return bar;
}

} // namespace fabricscape
