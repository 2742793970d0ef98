#include "app/window/main_window.h"

#include "app/window/menu_builder.h"
#include "app/window/side_panels.h"
#include "widgets/dialogs/form.h"
#include "widgets/edit/build_dialogs.h"
#include "widgets/panels/headline_bar.h"
#include "widgets/panels/playback_bar.h"
#include "widgets/panels/time_lapse_bar.h"
#include "widgets/present/scene_bars.h"
#include "widgets/style/glossary.h"

#include <QCloseEvent>
#include <QFileInfo>
#include <QImageReader>
#include <QMimeData>
#include <QScreen>
#include <QSettings>

namespace fabricscape {
MainWindow::MainWindow()
    : m_editor(m_workspace, this), m_files(m_editor), m_stage(new Stage(m_editor)), m_director(m_editor, *m_stage),
      m_whatIf(new WhatIfPanel(m_editor, m_stage->comparison())), m_columns(new QSplitter)
{
    setAcceptDrops(true);
    explainJargonInTooltips(this);
    keepWheelForScrolling(this);
    setWindowIcon(QIcon(":/resources/icons/fabricscape.svg"));
    const MenusAndTools menus = makeMenusAndTools(*this);
    setMenuWidget(menus.strip);

    auto* middle = new QWidget;
    QVBoxLayout* stack = column(middle, 0, 6);
    stack->addWidget(m_stage, 1);
    stack->addWidget(new TimeLapseBar(m_workspace));
    QWidget* playback = makePlaybackBar(m_editor);
    for (QWidget* bar : {makeCaptionBar(m_director), playback, makeSceneStrip(m_director)})
        stack->addWidget(bar);
    for (QWidget* part : {makeLeftPanel(*this, menus.drawingTools), middle, makeRightPanel(*this)})
        m_columns->addWidget(part);
    m_columns->setHandleWidth(8);
    m_columns->setChildrenCollapsible(false);
    m_columns->setStretchFactor(1, 1);
    m_columns->setSizes({236, 800, 304});

    auto* headline = new HeadlineBar(m_workspace);
    connect(headline, &HeadlineBar::figureClicked, this, [this](FigureKind kind) {
        constexpr std::array pages{BillPage::ScaleUp, BillPage::Networks, BillPage::Optics,  BillPage::Power,
                                   BillPage::Cost,    BillPage::Traffic,  BillPage::Failures};
        m_stage->bill().showPage(pages[indexOf(kind)]);
    });
    const auto showPlayback = [=, this] {
        playback->setHidden(
            m_director.isPresenting() ||
            (m_workspace.isCompact() && (m_workspace.view() > ViewKind::Topology || m_workspace.timeLapse())));
    };
    for (const auto signal : {&Workspace::viewChanged, &Workspace::timeLapseChanged, &Workspace::compactChanged})
        connect(&m_workspace, signal, playback, showPlayback);
    connect(&m_director, &Director::presentingChanged, this, [=, this] {
        const bool presenting = m_director.isPresenting();
        menuWidget()->setHidden(presenting);
        showPlayback();
        headline->setPresenting(presenting);
        m_stage->setPresenting(presenting);
        m_stateBeforePresenting = presenting ? windowState() : m_stateBeforePresenting;
        setWindowState(presenting ? Qt::WindowFullScreen : m_stateBeforePresenting);
    });
    setCentralWidget(new QWidget);
    QVBoxLayout* layout = column(centralWidget(), 8, 8);
    layout->addWidget(headline);
    layout->addWidget(m_columns, 1);

    const Document& document = m_workspace.document();
    connect(&document, &Document::opened, this, &MainWindow::showTitle);
    connect(&document, &Document::opened, m_stage, &Stage::focusView);
    connect(&document, &Document::opened, this, &MainWindow::closeOutdatedForms);
    connect(&m_workspace.document().undoStack(), &QUndoStack::indexChanged, this, &MainWindow::closeOutdatedForms);
    connect(&document, &Document::saved, this, &MainWindow::showTitle);
    connect(&document, &Document::changed, this, &MainWindow::showTitle);
    connect(&m_workspace.document().undoStack(), &QUndoStack::cleanChanged, this,
            [this](bool clean) { setWindowModified(!clean); });
    showTitle();
    resize(QSize(1600, 920).boundedTo(screen()->availableSize() - QSize(4, 40)));
    m_stage->focusView();
}

/// The children refer to the workspace, so they must go before it does.
MainWindow::~MainWindow()
{
    m_workspace.document().undoStack().disconnect();
    qDeleteAll(m_workspace.findChildren<QObject*>("task"));
    while (QObject* child = findChild<QWidget*>(QString(), Qt::FindDirectChildrenOnly))
        delete child;
}

void MainWindow::closeOutdatedForms()
{
    for (QDialog* dialog : findChildren<QDialog*>()) {
        if (const auto* form = dynamic_cast<FormDialog*>(dialog); form && form->isVisible() && !form->isAttempting()) {
            dialog->reject();
            Q_EMIT m_workspace.noticed("The form was closed, since the design changed under it.");
        }
    }
}

void MainWindow::showTitle()
{
    const Document& document = m_workspace.document();
    const QString name =
        document.path().isEmpty() ? qText(document.design().name) : QFileInfo(document.path()).fileName();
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
    m_workspace.setCompact(width() < leastForAll.width() || height() < leastForAll.height());
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    m_director.setPresenting(false);
    event->setAccepted(m_files.mayDiscardChanges());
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
    // Later, since a question asked during the drop would hold up the program that it came from.
    QMetaObject::invokeMethod(
        this,
        [this, path = event->mimeData()->urls().front().toLocalFile()] {
            QImageReader::imageFormat(path).isEmpty() ? m_files.open(path) : loadFloorPlan(m_editor, path);
        },
        Qt::QueuedConnection);
}

} // namespace fabricscape
