#pragma once

#include "widgets/document/editor.h"
#include "widgets/document/tasks.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QSlider>
#include <QSpinBox>

namespace fabricscape {

/// Controls for the settings of the option on show. They change neither the design nor its saved options.
class WhatIfPanel : public QWidget {
public:
    WhatIfPanel(Editor& editor, Tasks& tasks);

    void turn(const std::string& setting, const std::string& value);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void addGpuControls(QVBoxLayout* layout);
    void addChoice(QGridLayout* grid, const std::string& setting);
    /// The settings of the option on show. Empty if there is none, or if it is a whole other design.
    Settings shownSettings() const;
    Settable valuesOfDesign() const;
    void refresh();

    Editor& m_editor;
    QWidget* m_controls;
    QLabel* m_summary;
    QSpinBox* m_gpus;
    QSlider* m_domain;
    QLabel* m_domainName;
    std::map<std::string, QComboBox*> m_choices;
    std::map<std::string, std::vector<std::string>> m_values; ///< What each control offers, in its order.
};

} // namespace fabricscape
