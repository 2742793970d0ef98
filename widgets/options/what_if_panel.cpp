#include "widgets/options/what_if_panel.h"

#include "model/base/quantity.h"
#include "model/report/bill_words.h"
#include "widgets/files/design_files.h"
#include "widgets/options/compare_section.h"

#include <QMessageBox>

namespace fabricscape {

namespace {

/// The network in a line, and then what would otherwise surprise.
QString describeVariant(const Cluster& cluster, const Recipe& recipe)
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

/// Makes the what-if on show the open design, in one undo step. If that would discard hand edits, it asks first.
void takeWhatIf(Editor& editor)
{
    const std::shared_ptr<const ShownSnapshot> base = editor.analysis().sharedSnapshot();
    if (!base->whatIfDesign)
        return;
    const auto take = [base](Editor& ready) {
        ready.editOrRefuse(
            "Take the what-if", [&](Design& design) { design = *base->whatIfDesign; }, base.get());
        endComparison(ready);
        ready.analysis().setRouting(base->settings.whatIf->routing);
        ready.fitWhenShown();
    };
    if (sameDrawing(base->design(), *base->whatIfDesign) || !hasHandEdits(base->design(), shippedCatalog()))
        return take(editor);
    auto* question = new QMessageBox(QMessageBox::Question, "Redraw the floor?",
                                     "This design has racks, layers or links that were placed by hand. The what-if is "
                                     "a new floor, drawn from numbers, without them.\n\nUndo brings them back.",
                                     QMessageBox::Cancel, editor.window());
    question->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(question->addButton("&Redraw", QMessageBox::AcceptRole), &QPushButton::clicked, &editor,
                     editor.handler(take));
    question->open();
}

} // namespace

WhatIfPanel::WhatIfPanel(Editor& editor)
    : m_editor(editor), m_knobs(new QWidget), m_summary(wrappedLabel({}, "muted")), m_gpus(new QSpinBox),
      m_domain(new QSlider(Qt::Horizontal)), m_domainName(plainLabel({})), m_decision(new QWidget)
{
    setObjectName("whatIf");
    QVBoxLayout* knobs = column(m_knobs, 0, 5);
    m_gpus->setAccessibleName("GPUs");
    m_gpus->setRange(1, limits::gpus);
    m_gpus->setKeyboardTracking(false);
    m_gpus->setButtonSymbols(QAbstractSpinBox::NoButtons);
    m_gpus->setLocale(QLocale::English);
    m_gpus->setGroupSeparatorShown(true);
    m_gpus->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(m_gpus, &QSpinBox::valueChanged, this, [this](int gpus) { turn(Knob::Gpus, gpus); });
    QPushButton* fewer = button("−", [this] { m_gpus->stepDown(); });
    QPushButton* more = button("+", [this] { m_gpus->stepUp(); });
    for (const auto& [control, tip] : {std::pair(fewer, "Take one server away"), std::pair(more, "Add one server")}) {
        control->setToolTip(tip);
        control->setAccessibleName(tip);
    }
    m_system = choiceBox("System", {}, 0, [this](int index) {
        Variant wanted = variant();
        wanted.changeSystem(m_editor.availableParts().systems[SystemId(index)]);
        tryOut(wanted);
    });
    m_system->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    knobs->addWidget(plainLabel("System", "muted"));
    knobs->addWidget(m_system);
    knobs->addWidget(plainLabel("GPUs", "muted"));
    QHBoxLayout* count = rowOf({m_gpus, fewer, more}, 4);
    count->setStretch(0, 1);
    knobs->addLayout(count);
    m_domain->setAccessibleName("Scale-up domain");
    m_domain->setPageStep(1);
    m_domain->setRange(0, 0);
    connect(m_domain, &QSlider::valueChanged, this,
            [this](int index) { turn(Knob::ScaleUp, m_settings[Knob::ScaleUp].at(index)); });
    knobs->addLayout(rowOf({plainLabel("Scale-up domain", "muted"), nullptr, m_domainName}));
    knobs->addWidget(m_domain);
    for (const Knob knob :
         {Knob::Racks, Knob::Oversubscription, Knob::Planes, Knob::Optics, Knob::LeafPlacement, Knob::Routing}) {
        m_choices[knob] =
            choiceBox(qText(nameOf(knob)), {}, 0, [this, knob](int index) { turn(knob, m_settings[knob].at(index)); });
        knobs->addWidget(plainLabel(qText(nameOf(knob)), "muted"));
        knobs->addWidget(m_choices[knob]);
    }
    const auto take = [&editor] { editor.runWhenSettled(takeWhatIf); };
    m_decision->setLayout(rowOf(
        {button("Use this design", take, "primary"), button("Drop it", editor.handler(endComparison), "link"), nullptr},
        8));
    m_decision->layout()->setContentsMargins(0, 4, 0, 0);
    knobs->addWidget(m_decision);
    QVBoxLayout* layout = column(this, 0, 8);
    layout->setContentsMargins(0, 8, 0, 8);
    layout->addWidget(m_knobs);
    layout->addWidget(m_summary);
    connect(&editor.analysis(), &Analysis::snapshotChanged, this, &WhatIfPanel::refresh);
}

Variant WhatIfPanel::variant() const
{
    const ShowSettings& settings = m_editor.analysis().settings();
    return settings.whatIf.value_or(
        Variant{recipeOf(*m_editor.snapshot().cluster), settings.collective.routing.routing});
}

void WhatIfPanel::showEvent(QShowEvent*)
{
    refresh();
}

void WhatIfPanel::turn(Knob knob, double value)
{
    Variant wanted = variant();
    wanted.turn(knob, value);
    if (knob == Knob::ScaleUp)
        m_domainName->setText(qText(formatCount(value)));
    tryOut(wanted);
}

void WhatIfPanel::tryOut(const Variant& wanted)
{
    ShowSettings settings = m_editor.analysis().settings();
    const Variant own{recipeOf(*m_editor.snapshot().cluster), settings.collective.routing.routing};
    settings.whatIf = wanted == own ? std::nullopt : std::optional(wanted);
    settings.baseline.reset();
    m_editor.analysis().setSettings(settings);
    m_editor.fitWhenShown();
}

void WhatIfPanel::refresh()
{
    if (!isVisible() || m_editor.analysis().settings().whatIf != m_editor.snapshot().settings.whatIf)
        return;
    const Variant variant = this->variant();
    m_decision->setVisible(m_editor.snapshot().settings.whatIf.has_value());
    m_knobs->setVisible(variant.recipe.gpus > 0);
    if (variant.recipe.gpus == 0)
        return m_summary->setText("Put servers on the floor first.");
    m_summary->setText(describeVariant(*m_editor.snapshot().right().cluster, variant.recipe));
    const Catalog parts = m_editor.availableParts();
    const auto placeOf = [&](Knob knob) {
        m_settings[knob] = settingsOf(knob, variant, parts);
        return static_cast<int>(std::ranges::find(m_settings[knob], variant.valueOf(knob)) - m_settings[knob].begin());
    };
    m_system->clear();
    for (const SystemPart& system : parts.systems)
        m_system->addItem(qText(system.name));
    m_system->setCurrentIndex(static_cast<int>(parts.findSystem(variant.recipe.system).index()));
    const std::array quiet{QSignalBlocker(m_gpus), QSignalBlocker(m_domain)};
    m_gpus->setSingleStep(parts.system(variant.recipe.system).gpusPerServer);
    m_gpus->setValue(variant.recipe.gpus);
    const int domain = placeOf(Knob::ScaleUp);
    m_domain->setRange(0, static_cast<int>(m_settings[Knob::ScaleUp].size()) - 1);
    m_domain->setValue(domain);
    m_domainName->setText(qText(formatCount(variant.recipe.scaleUpGpus)));
    for (const auto& [knob, choice] : m_choices) {
        const int place = placeOf(knob);
        choice->clear();
        for (const double value : m_settings[knob])
            choice->addItem(qText(describeSetting(knob, value)));
        choice->setCurrentIndex(place);
        choice->setEnabled(choice->count() > 1);
        choice->setToolTip(choice->count() > 1 ? "" : "This system is sold as a full rack.");
    }
}

} // namespace fabricscape
