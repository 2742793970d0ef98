#include "app/window/main_window.h"

#include "app/window/menu_builder.h"
#include "widgets/compare/compare_section.h"
#include "widgets/edit/build_dialogs.h"
#include "widgets/panels/bill_charts.h"
#include "widgets/panels/headline_bar.h"
#include "widgets/panels/playback_bar.h"
#include "widgets/panels/sections.h"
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
namespace {

QWidget* sidePanel(QHBoxLayout* tabs, std::initializer_list<QWidget*> sections, int leastWidthPx)
{
    auto* content = new QWidget;
    QVBoxLayout* layout = column(content, 0, 0);
    layout->setContentsMargins(12, 0, 10, 0);
    for (QWidget* section : sections)
        layout->addWidget(section);
    layout->addStretch();
    QFrame* panel = frame("panel");
    QVBoxLayout* stack = column(panel, 2, 0);
    tabs->setContentsMargins(5, 5, 0, 2);
    stack->addLayout(tabs);
    stack->addWidget(scrolling(content));
    panel->setMinimumWidth(leastWidthPx);
    return panel;
}

} // namespace

MainWindow::MainWindow()
    : m_editor(m_workspace, this), m_files(m_editor), m_stage(new Stage(m_editor)), m_director(m_editor, *m_stage),
      m_whatIf(new WhatIfPanel(m_editor, m_stage->comparison())), m_columns(new QSplitter)
{
    setAcceptDrops(true);
    explainJargonInTooltips(this);
    setWindowIcon(QIcon(":/resources/icons/fabricscape.svg"));
    setMenuWidget(makeMenusAndTools(*this));

    auto* middle = new QWidget;
    QVBoxLayout* stack = column(middle, 0, 6);
    stack->addWidget(m_stage, 1);
    stack->addWidget(new TimeLapseBar(m_workspace));
    QWidget* playback = makePlaybackBar(m_editor);
    for (QWidget* bar : {makeCaptionBar(m_director), playback, makeSceneStrip(m_director)})
        stack->addWidget(bar);
    for (QWidget* part : {makeLeftPanel(), middle, makeRightPanel()})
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
    connect(&m_director, &Director::presentingChanged, this, [=, this] {
        const bool presenting = m_director.isPresenting();
        for (QWidget* part : {menuWidget(), m_columns->widget(0), m_columns->widget(2), playback})
            part->setHidden(presenting);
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

QWidget* MainWindow::makeLeftPanel()
{
    auto* shown = new QWidget;
    QVBoxLayout* options = column(shown, 0, 0);
    options->addWidget(makeLayersSection(m_editor));
    options->addWidget(makeColoringSection(m_editor));
    auto* palette = new QWidget;
    column(palette, 0, 0)->addWidget(makePaletteSection(m_editor, m_stage->floor(), m_stage->rack()));
    QHBoxLayout* row = rowOf({}, 2);
    QButtonGroup* tabs =
        addTabs(row, titlesOf<ShelfKind>(),
                {"Layers and colors", "Racks, servers and switches to add", "Change the design by its numbers"},
                [this](int page) { m_workspace.setShelf(static_cast<ShelfKind>(page)); });
    const auto showPage = [=, this] {
        const std::array<QWidget*, enumCount<ShelfKind>> pages{shown, palette, m_whatIf};
        for (const ShelfKind shelf : allOf<ShelfKind>())
            pages[indexOf(shelf)]->setVisible(shelf == m_workspace.shelf());
        tabs->button(static_cast<int>(m_workspace.shelf()))->setChecked(true);
    };
    connect(&m_workspace, &Workspace::shelfChanged, tabs, showPage);
    connect(&m_workspace, &Workspace::viewChanged, tabs, [this] {
        if (m_workspace.view() == ViewKind::Rack && m_workspace.shelf() == ShelfKind::Show && !m_director.current())
            m_workspace.setShelf(ShelfKind::Build);
    });
    QWidget* panel = sidePanel(row, {shown, palette, m_whatIf}, 200);
    showPage();
    return panel;
}

QWidget* MainWindow::makeRightPanel()
{
    QHBoxLayout* row = rowOf({}, 2);
    QButtonGroup* tabs =
        addTabs(row, titlesOf<PanelKind>(),
                {"What the workload and its failures come to", "Where the network's money and power go",
                 "The single failures that would hurt most", "How often the job is interrupted, and what that costs",
                 "The differences from the baseline"},
                [this](int page) { m_workspace.setPanel(static_cast<PanelKind>(page)); });
    connect(&m_workspace, &Workspace::panelChanged, tabs,
            [this, tabs] { tabs->button(static_cast<int>(m_workspace.panel()))->setChecked(true); });
    QWidget* compareTab = tabs->button(static_cast<int>(PanelKind::Compare));
    compareTab->hide();
    connect(&m_stage->comparison(), &ComparisonPane::changed, compareTab,
            [=, this] { compareTab->setVisible(m_stage->comparison().baseline() != nullptr); });
    return sidePanel(row,
                     {makeTraceSection(m_editor), makeInspectorSection(m_editor), makeProblemsSection(m_editor),
                      makeWiringSection(m_editor), makeVerdictSection(m_editor), makeTrainingSection(m_editor),
                      makeHotSpotsSection(m_editor), makeScenariosSection(m_editor), makeLoadsSection(m_editor),
                      new BillCharts(m_workspace), makeRisksSection(m_editor), makeClimateSection(m_editor),
                      makeCompareSection(m_editor, m_stage->comparison())},
                     290);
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
