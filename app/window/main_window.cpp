#include "app/window/main_window.h"

#include "app/window/menu_builder.h"
#include "app/window/side_panels.h"
#include "widgets/bill/headline_bar.h"
#include "widgets/build/build_dialogs.h"
#include "widgets/build/build_feature.h"
#include "widgets/build/layer_dialog.h"
#include "widgets/build/selection_commands.h"
#include "widgets/controls/glossary.h"
#include "widgets/failures/failures_feature.h"
#include "widgets/failures/time_lapse_bar.h"
#include "widgets/phases/phases_feature.h"
#include "widgets/present/lesson_panel.h"
#include "widgets/present/scene_bars.h"
#include "widgets/workload/playback_bar.h"

#include <QCloseEvent>
#include <QFileInfo>
#include <QImageReader>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QThreadPool>

namespace fabricscape {
MainWindow::MainWindow()
    : m_trace(new TraceSection(m_editor)),
      m_stage(new Stage(m_editor, m_playback, m_tasks, std::bind_front(&MainWindow::makeTool, this))),
      m_scenePlayer(m_editor, m_playback, m_tasks, [this] { return m_stage->canvas(); }), m_columns(new QSplitter)
{
    // Long tasks must not keep the analysis waiting for a thread.
    QThreadPool::globalInstance()->setMaxThreadCount(std::max(8, QThread::idealThreadCount()));
    setAcceptDrops(true);
    explainJargonInTooltips(this);
    keepWheelForScrolling(this);
    setWindowIcon(QIcon(":/resources/icons/fabricscape.svg"));
    const MenusAndTools menus = makeMenusAndTools(*this);
    setMenuWidget(menus.strip);

    for (QWidget* part : {makeLeftPanel(*this, menus.drawingTools), makeMiddle(), makeRightPanel(*this)})
        m_columns->addWidget(part);
    m_columns->setHandleWidth(8);
    m_columns->setChildrenCollapsible(false);
    m_columns->setStretchFactor(1, 1);
    m_columns->setSizes({236, 800, 304});
    setCentralWidget(new QWidget);
    QVBoxLayout* layout = column(centralWidget(), 8, 8);
    layout->addWidget(makeHeadline());
    QHBoxLayout* body =
        rowOf({m_columns, makeLessonPanel(m_scenePlayer, [this](const QString& source) { m_files.open(source); })}, 8);
    layout->addLayout(body, 1);

    connect(&m_stage->floor(), &FloorView::nudged, this,
            [this](Point by) { m_editor.edit("Nudge", movingSelection(m_editor, by)); });
    connect(&m_stage->topology(), &TopologyView::fiberDrawn, this,
            [this](const std::vector<DeviceId>& from, const std::vector<DeviceId>& to, bool singleLink) {
                drawFiber(m_editor, from, to, singleLink);
            });
    connect(&m_stage->topology(), &TopologyView::traceEndPicked, m_trace, &TraceSection::pick);
    connect(&m_scenePlayer, &ScenePlayer::presentingChanged, this, &MainWindow::followPresenting);
    connect(&m_document, &Document::opened, this, &MainWindow::startOnNewDocument);
    connect(&m_document, &Document::saved, this, &MainWindow::showTitle);
    connect(&m_document, &Document::changed, this, &MainWindow::showTitle);
    connect(&m_document.undoStack(), &QUndoStack::indexChanged, m_stage, &Stage::hideNotice);
    connect(&m_document.undoStack(), &QUndoStack::cleanChanged, this,
            [this](bool clean) { setWindowModified(!clean); });
    showTitle();
    resize(QSize(1600, 920).boundedTo(screen()->availableSize() - QSize(4, 40)));
    m_stage->focusView();
}

/// The tasks and the widgets refer to the window's state, so they must go before it does.
MainWindow::~MainWindow()
{
    m_document.undoStack().disconnect();
    qDeleteAll(QObjectList(m_tasks.children()));
    while (QObject* child = findChild<QWidget*>(QString(), Qt::FindDirectChildrenOnly))
        delete child;
}

std::unique_ptr<Tool> MainWindow::makeTool(ToolKind kind, const Canvas& canvas)
{
    switch (kind) {
    case ToolKind::Pan:
    case ToolKind::Select: return makeSelectTool(m_editor, canvas, kind == ToolKind::Pan);
    case ToolKind::Fiber: return makeFiberTool(m_editor, canvas);
    case ToolKind::Trace: return m_trace->makeTool(canvas);
    case ToolKind::Break: return makeBreakTool(m_editor, canvas);
    default: return makeDrawingTool(m_editor, canvas, kind);
    }
}

QWidget* MainWindow::makeMiddle()
{
    auto* middle = new QWidget;
    QVBoxLayout* stack = column(middle, 0, 6);
    stack->addWidget(m_stage, 1);
    stack->addWidget(makePhaseBar(m_editor));
    stack->addWidget(new TimeLapseBar(m_editor, m_playback));
    QWidget* playbackBar = makePlaybackBar(m_editor, m_playback);
    for (QWidget* bar : {makeCaptionBar(m_scenePlayer), playbackBar, makeSceneStrip(m_scenePlayer)})
        stack->addWidget(bar);
    const auto showPlaybackBar = [=, this] {
        const bool lacksRoom =
            m_navigation.isCompact() && (!m_navigation.showsTraffic() || m_editor.snapshot().timeLapse);
        const bool needsNone = m_navigation.view() >= ViewKind::Options && m_navigation.view() != ViewKind::Memory;
        playbackBar->setHidden(m_scenePlayer.isOnShow() || lacksRoom || needsNone);
    };
    for (const auto signal : {&Navigation::viewChanged, &Navigation::sizeChanged})
        connect(&m_navigation, signal, playbackBar, showPlaybackBar);
    connect(&m_analysis, &Analysis::snapshotChanged, playbackBar, showPlaybackBar);
    connect(&m_scenePlayer, &ScenePlayer::presentingChanged, playbackBar, showPlaybackBar);
    return middle;
}

QWidget* MainWindow::makeHeadline()
{
    auto* headline = new HeadlineBar(m_editor);
    connect(headline, &HeadlineBar::figureClicked, this, [this](FigureKind kind) {
        constexpr std::array pages{BillPage::ScaleUp, BillPage::Networks, BillPage::Optics,  BillPage::Power,
                                   BillPage::Cost,    BillPage::Traffic,  BillPage::Failures};
        m_navigation.showBillPage(pages[indexOf(kind)]);
    });
    const auto follow = [=, this] {
        headline->setPresenting(m_scenePlayer.isPresenting());
        // Options and the views after it in ViewKind show their own figures, so a presentation hides the headline.
        headline->setHidden(m_scenePlayer.isStudying() ||
                            (m_scenePlayer.isPresenting() && m_navigation.view() >= ViewKind::Options));
    };
    connect(&m_scenePlayer, &ScenePlayer::presentingChanged, headline, follow);
    connect(&m_navigation, &Navigation::viewChanged, headline, follow);
    return headline;
}

void MainWindow::followPresenting()
{
    const bool presenting = m_scenePlayer.isPresenting();
    menuWidget()->setHidden(m_scenePlayer.isOnShow());
    m_stage->setOnShow(m_scenePlayer.isOnShow(), presenting);
    if (presenting == std::exchange(m_fillsScreen, presenting))
        return;
    m_stateBeforePresenting = presenting ? windowState() : m_stateBeforePresenting;
    setWindowState(presenting ? Qt::WindowFullScreen : m_stateBeforePresenting);
}

void MainWindow::startOnNewDocument()
{
    const Design& design = m_document.design();
    m_selection.select({});
    m_playback.holdPhase({});
    m_navigation.setInside({});
    m_navigation.setChoice({});
    m_navigation.setView(design.opening.view);
    if (!design.guesses.empty() && !m_navigation.isPanelHidden())
        m_navigation.setPanel(PanelKind::Traffic);
    if (m_navigation.shelf() != ShelfKind::Layers)
        m_navigation.setShelf(ShelfKind::Closed);
    m_navigation.setTool(design.halls.empty() && design.rows.empty() ? ToolKind::Hall : ToolKind::Pan);
    m_stage->focusView();
    showTitle();
}

void MainWindow::showTitle()
{
    const QString name =
        m_document.path().isEmpty() ? qText(m_document.design().name) : QFileInfo(m_document.path()).fileName();
    setWindowTitle(QString(name).replace("[*]", "[*][*]") + "[*] – Fabricscape");
}

void MainWindow::rememberLayout()
{
    m_remembersLayout = true;
    restoreGeometry(QSettings().value("geometry").toByteArray());
    m_columns->restoreState(QSettings().value("columns").toByteArray());
}

void MainWindow::resizeEvent(QResizeEvent*)
{
    constexpr QSize leastForAll(1200, 620);
    m_editor.navigation().setCompact(width() < leastForAll.width() || height() < leastForAll.height());
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    m_scenePlayer.setPresenting(false);
    event->setAccepted(m_files.mayClose());
    if (event->isAccepted() && m_remembersLayout) {
        QSettings().setValue("geometry", saveGeometry());
        QSettings().setValue("columns", m_columns->saveState());
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    event->setAccepted(event->mimeData()->urls().size() == 1 && event->mimeData()->urls().front().isLocalFile());
}

void MainWindow::dropEvent(QDropEvent* event)
{
    // Open the file later, since a question asked during the drop would block the program that it came from.
    QMetaObject::invokeMethod(
        this,
        [this, path = event->mimeData()->urls().front().toLocalFile()] {
            QImageReader::imageFormat(path).isEmpty() ? m_files.open(path) : loadFloorPlan(m_editor, path);
        },
        Qt::QueuedConnection);
}

} // namespace fabricscape
