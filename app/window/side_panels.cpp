#include "app/window/side_panels.h"

#include "widgets/bill/bill_feature.h"
#include "widgets/build/build_feature.h"
#include "widgets/failures/failures_feature.h"
#include "widgets/open/wiring_section.h"
#include "widgets/options/options_feature.h"
#include "widgets/options/what_if_panel.h"
#include "widgets/phases/phases_feature.h"
#include "widgets/workload/workload_feature.h"
#include <QScrollArea>
#include <QScrollBar>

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

/// Switches the right panel to the page that shows the result of the user's last action, for as long as `panel` lives.
void bringAnswersForward(Editor& editor, QObject* panel)
{
    Analysis& analysis = editor.analysis();
    Navigation& navigation = editor.navigation();
    QObject::connect(&analysis, &Analysis::failuresChanged, panel, [&] {
        if (!analysis.settings().failures.empty())
            navigation.setPanel(PanelKind::Traffic);
    });
    QObject::connect(&analysis, &Analysis::snapshotChanged, panel, [&, hadSecond = false]() mutable {
        const bool hasSecond = analysis.snapshot().second != nullptr;
        const bool showsTraffic = navigation.panel() == PanelKind::Traffic && !navigation.isPanelHidden();
        // While failures are shown, stay on the Traffic page, which lists the remedies that the user is trying.
        if (!std::exchange(hadSecond, hasSecond) && hasSecond && analysis.settings().failures.empty())
            navigation.setPanel(PanelKind::Option);
        else if (!hasSecond && navigation.panel() == PanelKind::Option)
            navigation.setPanel(PanelKind::Traffic);
        else if (analysis.showsPreview() && showsTraffic && analysis.settings().failures.empty())
            navigation.setPanel(PanelKind::Cost);
    });
}

} // namespace

QWidget* makeLeftPanel(MainWindow& window, const QList<QAction*>& drawingTools)
{
    Editor& editor = window.editor();
    FloorView& floor = window.stage().floor();
    const RackDropTarget onFloor{floor, std::bind_front(&FloorView::carryRack, &floor),
                                 std::bind_front(&FloorView::dropRack, &floor)};
    const std::array<QWidget*, 3> pages{
        stacked({makeLayersSection(editor), makeColoringSection(editor)}),
        stacked({toolGrid(drawingTools), makePaletteSection(editor, onFloor, window.stage().rack())}),
        new WhatIfPanel(editor, window.tasks())};
    QLabel* title = plainLabel({}, "title");
    const auto close = [&editor] { editor.navigation().setShelf(ShelfKind::Closed); };
    QHBoxLayout* top = rowOf({title, nullptr, button("Close", close, "link")});
    top->setContentsMargins(12, 7, 10, 0);
    QWidget* panel = sidePanel(top, stacked({pages[0], pages[1], pages[2]}), 200);
    const auto showPage = [=, &editor, &scenePlayer = window.scenePlayer()] {
        for (std::size_t page = 0; page < pages.size(); ++page)
            pages[page]->setVisible(page + 1 == indexOf(editor.navigation().shelf()));
        title->setText(titlesOf<ShelfKind>()[static_cast<int>(editor.navigation().shelf())]);
        panel->setHidden(editor.navigation().shelf() == ShelfKind::Closed || scenePlayer.isOnShow());
    };
    QObject::connect(&editor.navigation(), &Navigation::panelsChanged, panel, showPage);
    QObject::connect(&window.scenePlayer(), &ScenePlayer::presentingChanged, panel, showPage);
    QObject::connect(&editor.navigation(), &Navigation::viewChanged, panel,
                     [&editor, &scenePlayer = window.scenePlayer()] {
                         if (editor.navigation().view() == ViewKind::Rack && !scenePlayer.current())
                             editor.navigation().setShelf(ShelfKind::Draw);
                     });
    panel->hide();
    return panel;
}

QWidget* makeRightPanel(MainWindow& window)
{
    Editor& editor = window.editor();
    QHBoxLayout* top = rowOf({}, 2);
    top->setContentsMargins(5, 5, 0, 2);
    QStringList tips;
    for (const PanelKind page : allOf<PanelKind>())
        tips << meaningOf(page);
    QButtonGroup* tabs = addTabs(top, titlesOf<PanelKind>(), tips,
                                 [&editor](int page) { editor.navigation().setPanel(static_cast<PanelKind>(page)); });
    QWidget* panel =
        sidePanel(top,
                  stacked({&window.trace(), makeInspectorSection(editor, breakByName), makeWiringSection(editor),
                           makeProblemsSection(editor), makeVerdictSection(editor), makeHelpSection(editor),
                           makeTrainingSection(editor), makeHotSpotsSection(editor), makeScenariosSection(editor),
                           makeLoadsSection(editor), makePhasesSection(editor), makeBillCharts(editor),
                           makeRisksSection(editor, std::bind_front(&FloorView::setPins, &window.stage().floor())),
                           makeUptimeSection(editor), makeOptionSection(editor, window.tasks(), addJob)}),
                  290);
    QWidget* optionTab = tabs->button(static_cast<int>(PanelKind::Option));
    const auto showPage = [=, &editor, &scenePlayer = window.scenePlayer()] {
        tabs->button(static_cast<int>(editor.navigation().panel()))->setChecked(true);
        optionTab->setVisible(editor.snapshot().second != nullptr);
        panel->setHidden(editor.navigation().isPanelHidden() || scenePlayer.isOnShow());
    };
    for (const auto signal : {&Navigation::panelsChanged, &Navigation::viewChanged, &Navigation::sizeChanged})
        QObject::connect(&editor.navigation(), signal, panel, showPage);
    QObject::connect(&editor.analysis(), &Analysis::snapshotChanged, panel, showPage);
    const auto startAtTop = [panel, &editor, shown = editor.navigation().panel()]() mutable {
        if (std::exchange(shown, editor.navigation().panel()) != editor.navigation().panel())
            panel->findChild<QScrollArea*>()->verticalScrollBar()->setValue(0);
    };
    QObject::connect(&editor.navigation(), &Navigation::panelsChanged, panel, startAtTop);
    bringAnswersForward(editor, panel);
    QObject::connect(&window.scenePlayer(), &ScenePlayer::presentingChanged, panel, showPage);
    optionTab->hide();
    return panel;
}

} // namespace fabricscape
