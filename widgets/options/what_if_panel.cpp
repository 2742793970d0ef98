#include "widgets/options/what_if_panel.h"

#include "model/base/mapped.h"
#include "model/base/quantity.h"
#include "model/options/option_names.h"
#include "model/recipe/recipe_parts.h"
#include "model/report/bill_words.h"
#include "widgets/options/options_feature.h"

namespace fabricscape {
namespace {

/// Summarizes the network in a line, followed by any consequences that might surprise the user.
QString describeTried(const Cluster& cluster, const Recipe& recipe)
{
    QString text = qText(summarizeNetwork(cluster)) + ".";
    if (recipe.optics == Optics::CoPackaged)
        text += " Co-packaged ports take no copper, and the unused ones cost and draw as much as the rest.";
    if (const ScaleUpBill& scaleUp = cluster.bill.scaleUp; scaleUp.addedChips > 0)
        text += qText(fmt::format(" Domains this large take {} more, {}.", counted(scaleUp.addedChips, "switch chip"),
                                  scaleUp.opticalCables > 0
                                      ? "and " + counted(scaleUp.opticalCables, "optical link") + " where copper ends"
                                      : "and copper reaches them all"));
    return text;
}

/// Returns the setting's usual values that the system allows, plus its present value.
std::vector<std::string> valuesToOffer(const Setting& setting, const Settable& now, const Catalog& parts)
{
    const SystemPart& system = parts.system(now.recipe.system);
    std::vector<std::string> values = setting.usual;
    if (setting.name == "system")
        values = mapped(parts.systems, [](const SystemPart& each) { return each.id; });
    if (setting.name == "dense-racks" && !canBeDenser(system))
        values.pop_back();
    // Any other size would leave GPUs over in every server or enclosure.
    if (const int own = system.inside.gpus; setting.name == "scale-up")
        std::erase_if(values, [&](const std::string& value) {
            const int gpus = std::stoi(value);
            return gpus % system.gpusPerServer != 0 || (own > 0 && gpus % own != 0 && own % gpus != 0);
        });
    if (setting.get({}) == leftToThePlanner && setting.name != "scale-up")
        values.emplace(values.begin(), leftToThePlanner);
    if (const std::string present = setting.get(now); std::ranges::count(values, present) == 0)
        values.insert(std::ranges::find_if(values, std::bind_front(naturallyBefore, present)), present);
    return values;
}

} // namespace

WhatIfPanel::WhatIfPanel(Editor& editor, Tasks& tasks)
    : m_editor(editor), m_controls(new QWidget), m_summary(wrappedLabel({}, "muted")), m_gpus(new QSpinBox),
      m_domain(new QSlider(Qt::Horizontal)), m_domainName(plainLabel({}))
{
    setObjectName("whatIf");
    QVBoxLayout* controls = column(m_controls, 0, 5);
    addGpuControls(controls);
    auto* grid = new QGridLayout;
    grid->setSpacing(4);
    grid->setColumnStretch(1, 1);
    for (const char* setting : {"system", "protocol", "tiers", "planes", "oversubscription", "optics", "leaf-placement",
                                "dense-racks", "routing"})
        addChoice(grid, setting);
    controls->addLayout(grid);
    QVBoxLayout* layout = column(this, 0, 8);
    layout->setContentsMargins(0, 8, 0, 8);
    layout->addWidget(m_controls);
    layout->addWidget(makeDecisionButtons(editor, tasks));
    layout->addWidget(m_summary);
    layout->addWidget(button("Vary many at once…", editor.handler(varySettings), "link"));
    connect(&editor.analysis(), &Analysis::snapshotChanged, this, &WhatIfPanel::refresh);
}

void WhatIfPanel::addGpuControls(QVBoxLayout* layout)
{
    m_gpus->setAccessibleName("GPUs");
    m_gpus->setRange(1, limits::gpus);
    m_gpus->setKeyboardTracking(false);
    m_gpus->setButtonSymbols(QAbstractSpinBox::NoButtons);
    m_gpus->setLocale(QLocale::English);
    m_gpus->setGroupSeparatorShown(true);
    m_gpus->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(m_gpus, &QSpinBox::valueChanged, this, [this](int gpus) { turn("gpus", std::to_string(gpus)); });
    QPushButton* fewer = button("−", [this] { m_gpus->stepDown(); });
    QPushButton* more = button("+", [this] { m_gpus->stepUp(); });
    for (const auto& [control, tip] : {std::pair(fewer, "Take one server away"), std::pair(more, "Add one server")}) {
        control->setToolTip(tip);
        control->setAccessibleName(tip);
    }
    QHBoxLayout* count = rowOf({plainLabel("GPUs", "muted"), m_gpus, fewer, more}, 4);
    count->setStretch(1, 1);
    layout->addLayout(count);
    m_domain->setAccessibleName("Scale-up domain");
    m_domain->setPageStep(1);
    m_domain->setRange(0, 0);
    connect(m_domain, &QSlider::valueChanged, this, [this](int index) {
        m_domainName->setText(qText(m_values["scale-up"].at(index)));
        turn("scale-up", m_values["scale-up"].at(index));
    });
    layout->addLayout(rowOf({plainLabel("Scale-up domain", "muted"), nullptr, m_domainName}));
    layout->addWidget(m_domain);
}

void WhatIfPanel::addChoice(QGridLayout* grid, const std::string& setting)
{
    const QString title = qText(settingNamed(setting).title);
    QComboBox* choice = m_choices[setting] =
        choiceBox(title, {}, 0, [this, setting](int index) { turn(setting, m_values[setting].at(index)); });
    choice->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    const int row = grid->rowCount();
    if (setting == "system")
        return grid->addWidget(choice, row, 0, 1, 2);
    grid->addWidget(plainLabel(title, "muted"), row, 0);
    grid->addWidget(choice, row, 1);
}

Settings WhatIfPanel::shownSettings() const
{
    const std::optional<Option>& option = m_editor.analysis().settings().option;
    return option && !option->design ? option->settings : Settings();
}

Settable WhatIfPanel::valuesOfDesign() const
{
    Question question = questionOf(m_editor.snapshot());
    question.basis.recipe = recipeOf(*m_editor.snapshot().finished);
    return settingsOfDesign(question);
}

void WhatIfPanel::showEvent(QShowEvent*)
{
    refresh();
}

void WhatIfPanel::turn(const std::string& setting, const std::string& value)
{
    const Settable own = valuesOfDesign();
    Settings settings = shownSettings();
    settings[setting] = value;
    if (setting == "system") {
        settings.erase("scale-up");
        settings.erase("dense-racks");
    }
    // Leaves go into the racks so that each rack's servers can reach theirs by copper, which rails do not allow.
    if (setting == "leaf-placement" && own.recipe.topology <= Topology::TopOfRack)
        settings["topology"] = nameOf(value == leftToThePlanner ? own.recipe.topology
                                      : value == "end"          ? Topology::Rail
                                                                : Topology::TopOfRack);
    // Drop the settings that equal the design's. Another system or protocol implies its own domain size or routing, so
    // in that case the design's value is a real change and is kept.
    std::erase_if(settings, [&, all = settings](const auto& entry) {
        const bool isImplied = (entry.first == "scale-up" && all.contains("system")) ||
                               (entry.first == "routing" && all.contains("protocol"));
        return !isImplied && settingNamed(entry.first).get(own) == entry.second;
    });
    Option option = optionWith(settings, m_editor.availableParts());
    if (findOption(m_editor.design(), option.name) != option)
        option.name = freeOptionName(m_editor.design(), option.name);
    showOption(m_editor, option);
}

void WhatIfPanel::refresh()
{
    const ShownSnapshot& open = m_editor.snapshot();
    if (!isVisible() || m_editor.analysis().settings().option != open.settings.option)
        return;
    const Catalog parts = m_editor.availableParts();
    Settable now = valuesOfDesign();
    m_controls->setVisible(now.recipe.gpus > 0);
    if (now.recipe.gpus == 0)
        return m_summary->setText("Put servers on the floor first.");
    now.recipe = recipeWith(now.recipe, shownSettings(), parts);
    now.collective = open.right().settings.collective;
    m_summary->setText(describeTried(*open.right().cluster, now.recipe));
    const auto placeOf = [&](const Setting& setting) {
        const std::vector<std::string>& values = m_values[std::string(setting.name)] =
            valuesToOffer(setting, now, parts);
        return static_cast<int>(std::ranges::find(values, setting.get(now)) - values.begin());
    };
    const std::array quiet{QSignalBlocker(m_gpus), QSignalBlocker(m_domain)};
    m_gpus->setSingleStep(parts.system(now.recipe.system).gpusPerServer);
    m_gpus->setValue(now.recipe.gpus);
    const int domain = placeOf(settingNamed("scale-up"));
    m_domain->setRange(0, static_cast<int>(m_values["scale-up"].size()) - 1);
    m_domain->setValue(domain);
    m_domainName->setText(qText(formatCount(now.recipe.scaleUpGpus)));
    for (const auto& [name, choice] : m_choices) {
        const int place = placeOf(settingNamed(name));
        choice->clear();
        for (const std::string& value : m_values[name])
            choice->addItem(qText(describeValue(settingNamed(name), value, parts)));
        choice->setCurrentIndex(place);
        choice->setEnabled(choice->count() > 1);
        choice->setToolTip(choice->count() > 1 ? "" : "This system is sold as a full rack.");
    }
}

} // namespace fabricscape
