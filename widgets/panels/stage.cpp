#include "widgets/panels/stage.h"

#include "widgets/rack/rack_details.h"

#include <QProgressBar>
#include <QToolButton>

namespace fabricscape {

Stage::Stage(Editor& editor)
    : m_workspace(editor.workspace()), m_floor(new FloorView(editor)), m_topology(new TopologyView(editor)),
      m_rack(new RackView(editor)), m_views(new QStackedWidget), m_bill(new BillView(editor)),
      m_hint(wrappedLabel({}, "muted")), m_notice(wrappedLabel({}, "notice"))
{
    setProperty("look", "stage");
    auto* rackPage = new QWidget;
    QHBoxLayout* rackRow = rowOf({m_rack, new RackDetails(editor, *m_rack)}, 0);
    rackRow->setContentsMargins(0, 0, 0, 0);
    rackPage->setLayout(rackRow);
    rackPage->setFocusProxy(m_rack);
    for (QWidget* view : std::initializer_list<QWidget*>{m_floor, m_topology, rackPage, m_bill})
        m_views->addWidget(view);

    m_hint->setFixedHeight(32);
    m_tabs = rowOf({m_hint}, 2);
    m_tabs->setContentsMargins(5, 4, 8, 2);
    m_tabs->setStretch(0, 1);
    m_tabs->insertSpacing(0, 10);
    auto* progress = new QProgressBar;
    progress->setTextVisible(false);
    progress->setAccessibleName("Working");
    QVBoxLayout* layout = column(this, 3, 0);
    layout->addLayout(m_tabs);
    layout->addWidget(progress);
    layout->addWidget(m_views, 1);

    m_progressDelay.setInterval(300);
    connect(&m_progressDelay, &QTimer::timeout, progress, [this, progress] {
        const double share = m_workspace.analysis().progress().share();
        progress->setRange(0, share < 0 ? 0 : 1000);
        progress->setValue(qRound(1000 * share));
    });
    connect(&m_workspace.analysis(), &Analysis::staleChanged, this, [this, progress](bool stale) {
        stale ? m_progressDelay.start() : m_progressDelay.stop();
        progress->setRange(0, 1);
        progress->reset();
    });

    connect(&m_workspace, &Workspace::taskStarted, this,
            [this, layout](const QString& title, QObject* task, const std::shared_ptr<Progress>& share) {
                QTimer::singleShot(400, task, [=, this] {
                    QWidget* row = progressRow(title, share, [task] { task->deleteLater(); });
                    row->setContentsMargins(12, 0, 12, 4);
                    row->setParent(this);
                    layout->addWidget(row);
                    connect(task, &QObject::destroyed, row, &QObject::deleteLater);
                });
            });
    m_notice->setParent(this);
    m_notice->setObjectName("notice");
    m_notice->setAttribute(Qt::WA_TransparentForMouseEvents);
    m_notice->hide();
    m_noticeTimer.setSingleShot(true);
    connect(&m_noticeTimer, &QTimer::timeout, m_notice, &QWidget::hide);
    connect(&m_workspace.document().undoStack(), &QUndoStack::indexChanged, m_notice, &QWidget::hide);
    connect(&m_workspace, &Workspace::noticed, this, &Stage::showNotice);
    connect(&m_workspace, &Workspace::viewChanged, this, &Stage::showView);
    connect(&m_workspace, &Workspace::viewChanged, this, &Stage::focusView);
    connect(&m_workspace, &Workspace::toolChanged, this, &Stage::focusView);
    for (const Canvas* view : std::initializer_list<Canvas*>{m_floor, m_topology})
        connect(view, &Canvas::hintChanged, this, &Stage::showView);
    showView();
}

void Stage::setTabs(const QList<QAction*>& actions)
{
    for (qsizetype index = 0; index < actions.size(); ++index)
        m_tabs->insertWidget(static_cast<int>(index), actionButton(actions[index], "tab"));
}

void Stage::focusView()
{
    m_views->currentWidget()->setFocus();
}

void Stage::showView()
{
    m_views->setCurrentIndex(static_cast<int>(m_workspace.view()));
    m_hint->setText(canvas() ? canvas()->hint()
                    : m_workspace.view() == ViewKind::Rack
                        ? "Drag servers and switches into the rack from the list on the left."
                        : "Double-click a line to change its part's price or power.");
}

void Stage::showNotice(const QString& message)
{
    m_notice->setText(message);
    const int widthPx = std::min({560, width() - 40, m_notice->fontMetrics().horizontalAdvance(message) + 40});
    m_notice->setGeometry((width() - widthPx) / 2, height() - 44 - m_notice->heightForWidth(widthPx), widthPx,
                          m_notice->heightForWidth(widthPx));
    m_notice->show();
    m_notice->raise();
    m_noticeTimer.start(3000 + 45 * static_cast<int>(message.size()));
}

} // namespace fabricscape
