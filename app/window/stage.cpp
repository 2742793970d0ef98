#include "app/window/stage.h"

#include "model/report/differences.h"
#include "widgets/bill/bill_feature.h"
#include "widgets/build/build_dialogs.h"
#include "widgets/build/property_dialogs.h"
#include "widgets/build/rack_details.h"
#include "widgets/learn/learn_feature.h"

#include "widgets/present/story_views.h"
#include "widgets/workload/pattern_view.h"
#include <QProgressBar>

namespace fabricscape {

Stage::Stage(Editor& editor, Playback& playback, Tasks& tasks, ToolFactory makeTool)
    : m_editor(editor), m_floor(new FloorView(editor, playback, ShownDesign::Open, std::move(makeTool))),
      m_topology(new TopologyView(editor, playback, ShownDesign::Open)), m_rack(new RackView(editor)),
      m_inside(new InsideView(editor, playback)), m_options(new OptionsView(editor, tasks)),
      m_views(new QStackedWidget), m_secondViews(new QStackedWidget), m_firstViews(new QStackedWidget),
      m_panes(new QGridLayout), m_hint(new ElidedLabel("muted")), m_notice(wrappedLabel({}, "notice")),
      m_header(new QWidget), m_paneTitles{new ElidedLabel("title"), new ElidedLabel("title")},
      m_tradeoff(wrappedLabel({}))
{
    setProperty("look", "stage");
    auto* rackPage = new QWidget;
    QHBoxLayout* rackRow = rowOf({m_rack, new RackDetails(editor, *m_rack)}, 0);
    rackRow->setContentsMargins(0, 0, 0, 0);
    rackPage->setLayout(rackRow);
    rackPage->setFocusProxy(m_rack);
    for (QWidget* view : std::initializer_list<QWidget*>{
             m_floor, m_topology, rackPage, makeBillView(editor, {editDesignProperties, choosePriceList, editPart}),
             makeStepsView(editor, playback), makePyramidView(editor), m_inside, makePatternView(editor, playback),
             makeModelView(editor), m_options})
        m_views->addWidget(view);
    for (const ViewKind view : allOf<ViewKind>())
        if (view >= ViewKind::Money)
            m_views->addWidget(makeStoryView(editor, view));
    for (const ShownDesign which : {ShownDesign::Second, ShownDesign::First}) {
        QStackedWidget* views = which == ShownDesign::Second ? m_secondViews : m_firstViews;
        for (Canvas* canvas : std::initializer_list<Canvas*>{new FloorView(editor, playback, which),
                                                             new TopologyView(editor, playback, which)}) {
            const int view = views->addWidget(canvas);
            canvas->linkCameraWith(*static_cast<Canvas*>(m_views->widget(view)));
            if (which == ShownDesign::First)
                canvas->linkCameraWith(*static_cast<Canvas*>(m_secondViews->widget(view)));
        }
    }

    m_hint->setFixedHeight(32);
    m_hint->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_tabs = rowOf({m_hint}, 2);
    m_tabs->setContentsMargins(5, 4, 8, 2);
    m_tabs->setStretch(0, 1);
    m_tabs->insertSpacing(0, 10);
    QVBoxLayout* layout = column(this, 3, 0);
    m_header->setLayout(m_tabs);
    layout->addWidget(m_header);
    showProgress(layout, tasks);
    m_panes->setSpacing(4);
    for (const int side : {0, 1}) {
        m_paneTitles[side]->setContentsMargins(10, 0, 10, 0);
        m_panes->addWidget(m_paneTitles[side], 0, side);
    }
    for (QWidget* pane : {m_views, m_secondViews, m_firstViews})
        pane->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_panes->setRowStretch(1, 1);
    layout->addLayout(m_panes, 1);
    m_tradeoff->setObjectName("tradeoff");
    m_tradeoff->setContentsMargins(12, 4, 12, 8);
    layout->addWidget(m_tradeoff);
    setMinimumSize(400, 140);
    connect(&editor.analysis(), &Analysis::snapshotChanged, this, &Stage::showComparison);

    m_notice->setParent(this);
    m_notice->setObjectName("notice");
    m_notice->setAttribute(Qt::WA_TransparentForMouseEvents);
    m_notice->hide();
    m_noticeTimer.setSingleShot(true);
    connect(&m_noticeTimer, &QTimer::timeout, m_notice, &QWidget::hide);
    connect(&m_editor, &Editor::noticed, this, &Stage::showNotice);
    connect(&m_editor.navigation(), &Navigation::viewChanged, this, &Stage::showView);
    connect(&m_editor.navigation(), &Navigation::viewChanged, this, &Stage::focusView);
    connect(&m_editor.navigation(), &Navigation::toolChanged, this, &Stage::focusView);
    for (const Canvas* view : std::initializer_list<Canvas*>{m_floor, m_topology, m_inside})
        connect(view, &Canvas::hintChanged, this, &Stage::showView);
    showView();
}

void Stage::showProgress(QVBoxLayout* layout, const Tasks& tasks)
{
    auto* progress = new QProgressBar;
    progress->setTextVisible(false);
    progress->setAccessibleName("Working");
    layout->addWidget(progress);
    m_progressDelay.setInterval(300);
    connect(&m_progressDelay, &QTimer::timeout, progress, [this, progress] {
        const double share = m_editor.analysis().progress().share();
        progress->setRange(0, share < 0 ? 0 : 1000);
        progress->setValue(qRound(1000 * share));
    });
    // Queued: a progress bar repaints the window at once, perhaps before every view has heard of the new snapshot.
    connect(
        &m_editor.analysis(), &Analysis::staleChanged, this,
        [this, progress](bool stale) {
            stale ? m_progressDelay.start() : m_progressDelay.stop();
            progress->setRange(0, 1);
            progress->reset();
        },
        Qt::QueuedConnection);
    connect(&tasks, &Tasks::started, this,
            [this, layout](const QString& title, QObject* task, const std::shared_ptr<Progress>& share) {
                QTimer::singleShot(400, task, [=, this] {
                    QWidget* row = progressRow(title, share, [task] { task->deleteLater(); });
                    row->setContentsMargins(12, 0, 12, 4);
                    row->setParent(this);
                    layout->addWidget(row);
                    connect(task, &QObject::destroyed, row, &QObject::deleteLater);
                });
            });
}

void Stage::setTabs(const QList<QAction*>& actions)
{
    using enum ViewKind;
    for (int place = 0; const ViewKind view : {Floor, Topology, Rack, Inside, Pattern, Model, Bill, Options, Steps,
                                               Pyramid, Money, BuildOut, Memory, Transceiver}) {
        QWidget* tab = actionButton(actions[static_cast<int>(view)], "tab");
        m_tabs->insertWidget(place++, tab);
        // The teaching and story views have a tab only while they are in front. The Model view also has one while a job
        // is shown.
        const auto follow = [=, this] {
            const bool isUsual = view == Model ? m_editor.snapshot().run->job.has_value()
                                               : view != Steps && view != Pyramid && view <= Options;
            tab->setVisible(isUsual || m_editor.navigation().view() == view);
        };
        connect(&m_editor.navigation(), &Navigation::viewChanged, tab, follow);
        connect(&m_editor.analysis(), &Analysis::snapshotChanged, tab, follow);
        follow();
    }
}

void Stage::addFloorButton(QAction* action, bool isFor3d)
{
    QWidget* control = actionButton(action, "tab");
    m_tabs->insertWidget(m_tabs->count() - (isFor3d ? 1 : 0), control);
    const auto follow = [=, this] {
        control->setVisible(m_editor.navigation().view() == ViewKind::Floor &&
                            (!isFor3d || m_editor.snapshot().options().camera == CameraKind::Solid));
    };
    connect(&m_editor.navigation(), &Navigation::viewChanged, control, follow);
    connect(&m_editor.analysis(), &Analysis::snapshotChanged, control, follow);
    follow();
}

void Stage::setOnShow(bool isOnShow, bool fillsScreen)
{
    const double magnification = fillsScreen ? std::clamp(screen()->size().height() / 720.0, 1.0, 3.0) : 1;
    m_header->setHidden(isOnShow);
    for (Canvas* each : findChildren<Canvas*>())
        each->setMagnification(magnification);
    m_options->setPresenting(isOnShow);
    setLook(m_tradeoff, fillsScreen ? "large" : nullptr);
    focusView();
}

void Stage::showComparison()
{
    const ShownSnapshot& open = m_editor.snapshot();
    const ViewKind view = m_editor.navigation().view();
    const bool isOptionAtRight = &open.right() != &open;
    const bool showsBoth = open.second && m_editor.navigation().showsPairs();
    const bool replacesDesign = showsBoth && open.first;
    const int openColumn = showsBoth && isOptionAtRight ? 0 : 1;
    if (const QLayoutItem* placed = m_panes->itemAtPosition(1, 1 - openColumn);
        !placed || placed->widget() != m_secondViews) {
        m_panes->addWidget(m_views, 1, openColumn);
        m_panes->addWidget(m_secondViews, 1, 1 - openColumn);
        m_panes->addWidget(m_firstViews, 1, openColumn);
    }
    m_views->setHidden(replacesDesign);
    m_firstViews->setVisible(replacesDesign);
    m_secondViews->setVisible(showsBoth);
    m_paneTitles[0]->setVisible(showsBoth);
    // Views with no room for a pair show only the option, except those that act on the open design.
    const bool showsOpenDesign = view == ViewKind::Rack || view == ViewKind::Inside || view == ViewKind::Options;
    m_paneTitles[1]->setVisible(showsBoth || (isOptionAtRight && !showsOpenDesign));
    m_tradeoff->setVisible(open.second && view != ViewKind::Options);
    if (!open.second)
        return;
    m_paneTitles[0]->setFullText(qText(open.titleOfSide(true)));
    m_paneTitles[1]->setFullText(qText(open.titleOfSide(false)));
    m_tradeoff->setText(qText(describeTradeoff(open.left(), open.right())));
}

void Stage::showView()
{
    m_views->setCurrentIndex(static_cast<int>(m_editor.navigation().view()));
    for (QStackedWidget* views : {m_secondViews, m_firstViews})
        views->setCurrentIndex(m_editor.navigation().view() == ViewKind::Topology ? 1 : 0);
    showComparison();
    constexpr std::array<const char*, enumCount<ViewKind>> hints{
        "",
        "",
        "Drag servers and switches into the rack from the list on the left.",
        "Double-click a line of Parts to change its price or power.",
        "The arrow keys step forward and back.",
        "",
        "",
        "Click a GPU to follow it. Point at a square for its bytes.",
        "",
        "Click a row or a dot for its card, and Ctrl+click a second to weigh those two."};
    m_hint->setFullText(canvas() ? canvas()->hint() : hints[indexOf(m_editor.navigation().view())]);
}

void Stage::placeNotice()
{
    const int widthPx = std::min({560, width() - 40, m_notice->fontMetrics().horizontalAdvance(m_notice->text()) + 40});
    const int heightPx = m_notice->heightForWidth(widthPx);
    m_notice->setGeometry((width() - widthPx) / 2, height() - 44 - heightPx, widthPx, heightPx);
}

void Stage::resizeEvent(QResizeEvent*)
{
    placeNotice();
}

void Stage::showNotice(const QString& message)
{
    m_notice->setText(message);
    placeNotice();
    m_notice->show();
    m_notice->raise();
    m_noticeTimer.start(5000 + 45 * static_cast<int>(message.size()));
}

} // namespace fabricscape
