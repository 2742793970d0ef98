#pragma once

#include "widgets/controls/controls.h"
#include "widgets/options/option_study.h"
#include "widgets/options/options_table.h"

#include <QMenu>

namespace fabricscape {

/// The design's options: a chart, the card of two of them, and the list.
class OptionsView : public QWidget {
    Q_OBJECT

public:
    OptionsView(Editor& editor, Tasks& tasks);

    /// The "Add a design" menu, which the window fills with its actions.
    QMenu& addMenu() const { return *m_addMenu; }

    const WeighedOptions& options() const { return m_options; }

    /// Whether the view is hidden, or has no more rows to wait for.
    bool isUpToDate() const { return !isVisible() || m_tasks.isEmpty(); }

    void findBetterNetwork();
    /// While presenting, the view shows only the pictures and the answer.
    void setPresenting(bool presenting);

Q_SIGNALS:
    void jobRequested();
    void sceneRequested();
    void workbookRequested();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QWidget* makeToolbar();
    QWidget* makeChartPane();
    QWidget* makeCardPane();
    void handleChartEvent(QEvent* event);
    void change(const std::function<void(OptionsPlace&)>& edit);
    void choose(const std::vector<std::size_t>& rows);
    void chooseWorkload(int index);
    void showContextMenu(QPoint pixel);
    void removeRows(const std::vector<std::size_t>& rows);
    /// Returns a handler that runs `act` with the two options on the card, if there is a card.
    std::function<void()> withPair(std::function<void(const Option&, const Option&)> act);
    void refresh();
    void refreshControls();

    Editor& m_editor;
    Tasks& m_tasks;
    OptionStudy* m_study;
    WeighedOptions m_options;
    std::vector<std::size_t> m_selected;
    QMenu* m_addMenu;
    OptionsTable* m_table;
    ElidedLabel* m_answer;
    QLabel* m_cautions;
    QWidget* m_chart = nullptr;
    QWidget* m_card = nullptr;
    QComboBox* m_workload = nullptr;
    QComboBox* m_within = nullptr;
    std::array<QComboBox*, 2> m_axes{};
    QPushButton* m_resume = nullptr;
    QPushButton* m_adopt = nullptr;
    QWidget* m_cardButtons = nullptr;
    QList<QWidget*> m_authorsControls;
    bool m_isPresenting = false;
};

} // namespace fabricscape
