#include "app/window/side_panels.h"

#include "widgets/panels/bill_charts.h"
#include "widgets/panels/sections.h"
#include "widgets/present/compare_section.h"

#include <QButtonGroup>
#include <QGridLayout>

namespace fabricscape {

namespace {

QWidget* stacked(std::initializer_list<QWidget*> parts)
{
    auto* stack = new QWidget;
    QVBoxLayout* layout = column(stack, 0, 0);
    for (QWidget* part : parts)
        layout->addWidget(part);
    return stack;
}

QWidget* sidePanel(QHBoxLayout* top, QWidget* content, int leastWidthPx)
{
    content->layout()->setContentsMargins(12, 0, 10, 0);
    static_cast<QBoxLayout*>(content->layout())->addStretch();
    QFrame* panel = frame("panel");
    QVBoxLayout* stack = column(panel, 2, 0);
    stack->addLayout(top);
    stack->addWidget(scrolling(content));
    panel->setMinimumWidth(leastWidthPx);
    return panel;
}

QWidget* toolGrid(const QList<QAction*>& tools)
{
    auto* buttons = new QWidget;
    auto* grid = new QGridLayout(buttons);
    grid->setContentsMargins(0, 6, 0, 0);
    grid->setSpacing(4);
    for (QAction* tool : tools) {
        QWidget* control = actionButton(tool);
        control->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        grid->addWidget(control, grid->count() / 2, grid->count() % 2);
    }
    return buttons;
}

} // namespace

QWidget* makeLeftPanel(MainWindow& window, const QList<QAction*>& drawingTools)
{
    Workspace& workspace = window.workspace();
    Editor& editor = window.editor();
    const std::array<QWidget*, 3> pages{
        stacked({makeLayersSection(editor), makeColoringSection(editor)}),
        stacked({toolGrid(drawingTools), makePaletteSection(editor, window.stage().floor(), window.stage().rack())}),
        &window.whatIf()};
    QLabel* title = plainLabel({}, "title");
    QHBoxLayout* top = rowOf({title, nullptr,
                              button(
                                  "Close", [&workspace] { workspace.setShelf(ShelfKind::Closed); }, "link")});
    top->setContentsMargins(12, 7, 10, 0);
    QWidget* panel = sidePanel(top, stacked({pages[0], pages[1], pages[2]}), 200);
    const auto showPage = [=, &workspace, &director = window.director()] {
        for (std::size_t page = 0; page < pages.size(); ++page)
            pages[page]->setVisible(page + 1 == indexOf(workspace.shelf()));
        title->setText(titlesOf<ShelfKind>()[static_cast<int>(workspace.shelf())]);
        panel->setHidden(workspace.shelf() == ShelfKind::Closed || director.isPresenting());
    };
    QObject::connect(&workspace, &Workspace::shelfChanged, panel, showPage);
    QObject::connect(&window.director(), &Director::presentingChanged, panel, showPage);
    QObject::connect(&workspace, &Workspace::viewChanged, panel, [&workspace, &director = window.director()] {
        if (workspace.view() == ViewKind::Rack && !director.current())
            workspace.setShelf(ShelfKind::Draw);
    });
    panel->hide();
    return panel;
}

QWidget* makeRightPanel(MainWindow& window)
{
    Workspace& workspace = window.workspace();
    Editor& editor = window.editor();
    ComparisonPane& comparison = window.stage().comparison();
    QHBoxLayout* top = rowOf({}, 2);
    top->setContentsMargins(5, 5, 0, 2);
    QStringList tips;
    for (const PanelKind page : allOf<PanelKind>())
        tips << meaningOf(page);
    QButtonGroup* tabs = addTabs(top, titlesOf<PanelKind>(), tips,
                                 [&workspace](int page) { workspace.setPanel(static_cast<PanelKind>(page)); });
    QWidget* panel =
        sidePanel(top,
                  stacked({makeTraceSection(editor), makeInspectorSection(editor), makeWiringSection(editor),
                           makeProblemsSection(editor), makeVerdictSection(editor), makeTrainingSection(editor),
                           makeHotSpotsSection(editor), makeScenariosSection(editor), makeLoadsSection(editor),
                           new BillCharts(workspace), makeRisksSection(editor), makeClimateSection(editor),
                           makeCompareSection(editor, comparison)}),
                  290);
    QWidget* compareTab = tabs->button(static_cast<int>(PanelKind::Compare));
    const auto showPage = [=, &workspace, &comparison, &director = window.director()] {
        tabs->button(static_cast<int>(workspace.panel()))->setChecked(true);
        compareTab->setVisible(comparison.baseline() != nullptr);
        panel->setHidden(workspace.isPanelHidden() || director.isPresenting());
    };
    for (const auto signal :
         {&Workspace::panelChanged, &Workspace::viewChanged, &Workspace::shelfChanged, &Workspace::compactChanged})
        QObject::connect(&workspace, signal, panel, showPage);
    QObject::connect(&comparison, &ComparisonPane::changed, panel, showPage);
    QObject::connect(&window.director(), &Director::presentingChanged, panel, showPage);
    compareTab->hide();
    return panel;
}

} // namespace fabricscape
