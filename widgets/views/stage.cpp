#include "widgets/views/stage.h"

#include "widgets/slides/slide.h"
#include "widgets/views/rack_details.h"
#include "widgets/views/teaching_views.h"

#include <QProgressBar>
#include <QToolButton>

namespace fabricscape {

Stage::Stage(Editor& editor)
    : m_workspace(editor.workspace()), m_floor(new FloorView(editor)), m_topology(new TopologyView(editor)),
      m_rack(new RackView(editor)), m_views(new QStackedWidget), m_bill(new BillView(editor)),
      m_hint(new ElidedLabel("muted")), m_notice(wrappedLabel({}, "notice")),
      m_comparison(new ComparisonPane(m_workspace, *m_floor, *m_topology)), m_header(new QWidget),
      m_paneTitles{new ElidedLabel("title"), new ElidedLabel("title")}, m_tradeoff(wrappedLabel({}))
{
    setProperty("look", "stage");
    auto* rackPage = new QWidget;
    QHBoxLayout* rackRow = rowOf({m_rack, new RackDetails(editor, *m_rack)}, 0);
    rackRow->setContentsMargins(0, 0, 0, 0);
    rackPage->setLayout(rackRow);
    rackPage->setFocusProxy(m_rack);
    for (QWidget* view : std::initializer_list<QWidget*>{m_floor, m_topology, rackPage, m_bill,
                                                         makeStepsView(m_workspace), makePyramidView(m_workspace)})
        m_views->addWidget(view);

    m_hint->setFixedHeight(32);
    m_hint->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_tabs = rowOf({m_hint}, 2);
    m_tabs->setContentsMargins(5, 4, 8, 2);
    m_tabs->setStretch(0, 1);
    m_tabs->insertSpacing(0, 10);
    auto* progress = new QProgressBar;
    progress->setTextVisible(false);
    progress->setAccessibleName("Working");
    QVBoxLayout* layout = column(this, 3, 0);
    m_header->setLayout(m_tabs);
    layout->addWidget(m_header);
    layout->addWidget(progress);
    auto* panes = new QGridLayout;
    panes->setSpacing(4);
    for (const int side : {0, 1}) {
        m_paneTitles[side]->setContentsMargins(10, 0, 10, 0);
        panes->addWidget(m_paneTitles[side], 0, side);
        QWidget* pane = side == 0 ? static_cast<QWidget*>(m_comparison) : m_views;
        pane->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        panes->addWidget(pane, 1, side);
    }
    panes->setRowStretch(1, 1);
    layout->addLayout(panes, 1);
    m_tradeoff->setObjectName("tradeoff");
    m_tradeoff->setContentsMargins(12, 4, 12, 8);
    layout->addWidget(m_tradeoff);
    setMinimumSize(400, 140);
    connect(m_comparison, &ComparisonPane::changed, this, &Stage::showComparison);
    showComparison();

    m_progressDelay.setInterval(300);
    connect(&m_progressDelay, &QTimer::timeout, progress, [this, progress] {
        const double share = m_workspace.analysis().progress().share();
        progress->setRange(0, share < 0 ? 0 : 1000);
        progress->setValue(qRound(1000 * share));
    });
    // Queued: a progress bar repaints the window at once, perhaps before every view has heard of new results.
    connect(
        &m_workspace.analysis(), &Analysis::staleChanged, this,
        [this, progress](bool stale) {
            stale ? m_progressDelay.start() : m_progressDelay.stop();
            progress->setRange(0, 1);
            progress->reset();
        },
        Qt::QueuedConnection);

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
    for (qsizetype index = 0; index < actions.size(); ++index) {
        QWidget* tab = actionButton(actions[index], "tab");
        m_tabs->insertWidget(static_cast<int>(index), tab);
        // The views that teach have a tab only while they are in front.
        if (const auto view = static_cast<ViewKind>(index); view > ViewKind::Bill) {
            tab->hide();
            connect(&m_workspace, &Workspace::viewChanged, tab,
                    [=, this] { tab->setVisible(m_workspace.view() == view); });
        }
    }
}

void Stage::setPresenting(bool presenting)
{
    const double magnification = presenting ? std::clamp(screen()->size().height() / 720.0, 1.0, 3.0) : 1;
    m_header->setHidden(presenting);
    m_floor->setMagnification(magnification);
    m_topology->setMagnification(magnification);
    m_comparison->setMagnification(magnification);
    setLook(m_tradeoff, presenting ? "large" : nullptr);
    focusView();
}

void Stage::showComparison()
{
    const std::shared_ptr<const Results> baseline = m_comparison->baseline();
    for (const std::size_t side : {0, 1}) {
        m_paneTitles[side]->setVisible(baseline && !m_comparison->isHidden());
        if (baseline)
            m_paneTitles[side]->setFullText(side == 0 ? "First: " + paneTitle(*baseline)
                                                      : "Second: " + paneTitle(m_workspace.results()));
    }
    m_tradeoff->setVisible(baseline != nullptr);
    if (const QString sentence = m_comparison->sentence(); !sentence.isEmpty())
        m_tradeoff->setText(sentence);
}

void Stage::focusView()
{
    m_views->currentWidget()->setFocus();
}

void Stage::showView()
{
    m_views->setCurrentIndex(static_cast<int>(m_workspace.view()));
    constexpr std::array hints{"",
                               "",
                               "Drag servers and switches into the rack from the list on the left.",
                               "Double-click a line of Parts to change its price or power.",
                               "The arrow keys step forward and back.",
                               ""};
    m_hint->setFullText(canvas() ? canvas()->hint() : hints[indexOf(m_workspace.view())]);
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
