#pragma once

#include "model/compare/what_if.h"
#include "widgets/edit/editor.h"
#include "widgets/views/comparison_pane.h"

#include <QComboBox>
#include <QLabel>
#include <QSlider>
#include <QSpinBox>

namespace fabricscape {

/// Controls that redraw the design from its recipe as they are turned. Each turn is one undo step.
class WhatIfPanel : public QWidget {
public:
    WhatIfPanel(Editor& editor, ComparisonPane& comparison);

    /// Redraws in the background. If that would discard hand edits, it asks first.
    void apply(const Variant& wanted);
    Variant shownVariant() const;

protected:
    void showEvent(QShowEvent* event) override;

private:
    void turn(Knob knob, double value);
    void adopt(const Design& drawn, Routing routing);
    void refresh();

    Editor& m_editor;
    QWidget* m_knobs;
    QLabel* m_summary;
    QSpinBox* m_gpus;
    QSlider* m_domain;
    QLabel* m_domainName;
    std::map<Knob, QComboBox*> m_choices;
    std::map<Knob, std::vector<double>> m_settings;
    std::optional<Variant> m_pending; ///< Being drawn, or waiting for an answer.
    bool m_isAdopted = false;         ///< The pending one is in the document, and its results are on their way.
    int m_turns = 0;
};

} // namespace fabricscape
