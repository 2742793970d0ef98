#pragma once

#include "widgets/document/editor.h"

#include <QComboBox>
#include <QLabel>
#include <QSlider>
#include <QSpinBox>

namespace fabricscape {

/// Controls that vary the design's recipe. The variant stands beside the open design, which stays as it is until the
/// user takes the variant.
class WhatIfPanel : public QWidget {
public:
    explicit WhatIfPanel(Editor& editor);

    void turn(Knob knob, double value);

protected:
    void showEvent(QShowEvent* event) override;

private:
    /// The what-if, or else the open design's own numbers.
    Variant variant() const;
    void tryOut(const Variant& wanted);
    void refresh();

    Editor& m_editor;
    QWidget* m_knobs;
    QLabel* m_summary;
    QComboBox* m_system = nullptr;
    QSpinBox* m_gpus;
    QSlider* m_domain;
    QLabel* m_domainName;
    std::map<Knob, QComboBox*> m_choices;
    std::map<Knob, std::vector<double>> m_settings;
    QWidget* m_decision;
};

} // namespace fabricscape
