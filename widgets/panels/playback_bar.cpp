#include "widgets/panels/playback_bar.h"

#include "model/base/error.h"
#include "model/base/quantity.h"
#include "widgets/style/controls.h"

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

QWidget* makePlaybackBar(Workspace& workspace)
{
    Analysis& analysis = workspace.analysis();
    QStringList collectives;
    for (const std::string_view name : enumNames(Collective{}))
        collectives << qText(capitalized(name));
    QComboBox* collective = choiceBox("Collective", collectives, 0, [&analysis](int index) {
        Workload workload = analysis.inputs().workload;
        workload.collective = static_cast<Collective>(index);
        analysis.setWorkload(workload);
    });
    QComboBox* size =
        choiceBox("Size of each GPU's buffer", {"1 MB", "10 MB", "100 MB", "1 GB", "10 GB", "100 GB"}, 0, [](int) {});
    size->setEditable(true);
    size->setInsertPolicy(QComboBox::NoInsert);
    size->setCompleter(nullptr);
    size->setFocusPolicy(Qt::StrongFocus);
    size->setFixedWidth(100);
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
                                 [&workspace](int index) { workspace.setSpeed(std::pow(2.0, index - 2)); });

    QComboBox* routing = choiceBox("Routing: sprayed over all paths, or hashed onto one", {"Sprayed", "Hashed"}, 0,
                                   [&analysis](int index) {
                                       Workload workload = analysis.inputs().workload;
                                       workload.routing.routing = static_cast<Routing>(index);
                                       analysis.setWorkload(workload);
                                   });
    auto* caption = new ElidedLabel;
    const auto show = [=, &analysis] {
        const Workload& workload = analysis.inputs().workload;
        collective->setCurrentIndex(static_cast<int>(workload.collective));
        routing->setCurrentIndex(static_cast<int>(workload.routing.routing));
        if (!size->hasFocus())
            size->setCurrentText(qText(formatBytes(workload.bytes)));
        caption->setFullText(analysis.inputs().options.showsHeat() ? qText(plainMeaningOf(workload.collective))
                                                                   : "Color by link load to see the traffic move");
    };
    QObject::connect(&analysis, &Analysis::inputsChanged, caption, show);
    show();

    QFrame* bar = frame("panel");
    QHBoxLayout* row = rowOf({makePlayButton(workspace), caption, collective, size, routing, speed}, 8);
    row->setStretch(1, 1);
    row->setContentsMargins(10, 7, 10, 7);
    bar->setLayout(row);
    return bar;
}

} // namespace fabricscape
