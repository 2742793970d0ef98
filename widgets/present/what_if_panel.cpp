#include "widgets/present/what_if_panel.h"

#include "model/base/quantity.h"
#include "widgets/dialogs/recipe_fields.h"
#include "widgets/document/files.h"
#include "widgets/present/sweep_dialog.h"
#include "widgets/style/controls.h"
#include "widgets/style/theme.h"

#include <QMessageBox>

namespace fabricscape {

namespace {

/// What would otherwise surprise.
QString remarkOn(const Cluster& cluster, const Recipe& recipe)
{
    return QString(recipe.optics == Optics::CoPackaged
                       ? " Co-packaged ports take no copper, and the unused ones cost and draw as much as the rest."
                       : "") +
           (cluster.bill.scaleUp.opticalGbps > 0
                ? " The domains have outgrown copper, so scale-up pays for optical links too."
                : "");
}

} // namespace

WhatIfPanel::WhatIfPanel(Editor& editor, ComparisonPane& comparison)
    : m_editor(editor), m_knobs(new QWidget), m_summary(wrappedLabel({}, "muted")), m_gpus(new QSpinBox),
      m_domain(new QSlider(Qt::Horizontal)), m_domainName(plainLabel({}))
{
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
    for (const Knob knob : {Knob::Oversubscription, Knob::Planes, Knob::Optics, Knob::LeafPlacement, Knob::Routing}) {
        m_choices[knob] =
            choiceBox(qText(nameOf(knob)), {}, 0, [this, knob](int index) { turn(knob, m_settings[knob].at(index)); });
        knobs->addWidget(plainLabel(qText(nameOf(knob)), "muted"));
        knobs->addWidget(m_choices[knob]);
    }
    QPushButton* pin = button(
        "Pin as baseline", [&comparison] { comparison.pinCurrent(); }, "small");
    pin->setToolTip("Keep this design on the left, and compare your changes with it");
    knobs->addSpacing(4);
    knobs->addLayout(rowOf({pin,
                            button(
                                "Sweep…", [this] { showSweep(m_editor, *this); }, "small"),
                            nullptr},
                           4));
    QVBoxLayout* layout = column(this, 0, 8);
    layout->setContentsMargins(0, 8, 0, 8);
    layout->addWidget(m_knobs);
    layout->addWidget(m_summary);
    connect(&editor.workspace().analysis(), &Analysis::resultsChanged, this, &WhatIfPanel::refresh);
    connect(&editor.document(), &Document::opened, this, [this] {
        ++m_turns;
        m_pending.reset();
    });
}

Variant WhatIfPanel::shownVariant() const
{
    return {recipeOf(*m_editor.workspace().results().cluster),
            m_editor.workspace().analysis().inputs().workload.routing.routing};
}

void WhatIfPanel::showEvent(QShowEvent*)
{
    refresh();
}

void WhatIfPanel::turn(Knob knob, double value)
{
    Variant wanted = m_pending.value_or(shownVariant());
    wanted.turn(knob, value);
    if (knob == Knob::ScaleUp)
        m_domainName->setText(qText(formatCount(value)));
    apply(wanted);
}

void WhatIfPanel::apply(const Variant& wanted)
{
    Analysis& analysis = m_editor.workspace().analysis();
    Workload workload = analysis.inputs().workload;
    workload.routing.routing = wanted.routing;
    if (!m_pending && wanted.recipe == shownVariant().recipe)
        return analysis.setWorkload(workload);
    m_pending = wanted;
    m_isAdopted = false;
    const int turn = ++m_turns;
    const auto giveUp = [=, this] {
        if (turn == m_turns)
            m_pending.reset();
        refresh();
    };
    const std::shared_ptr<const Design> from = m_editor.document().settled();
    m_editor.workspace().runTask(
        "Redrawing…",
        [=] {
            Design drawn = redrawn(*from, wanted.recipe, shippedCatalog());
            requireSound(buildCluster(drawn));
            return std::pair(std::move(drawn), hasHandEdits(*from, shippedCatalog()));
        },
        [=, this](const std::pair<Design, bool>& outcome) {
            if (turn != m_turns)
                return;
            if (from != m_editor.document().settled())
                return apply(wanted);
            if (!outcome.second)
                return adopt(outcome.first, wanted.routing);
            auto* question = new QMessageBox(QMessageBox::Question, "Redraw the floor?",
                                             "This design has racks, layers or links that were placed by hand. What-if "
                                             "draws a new floor from numbers, without them.\n\nUndo brings them back.",
                                             QMessageBox::Cancel, m_editor.window());
            question->setAttribute(Qt::WA_DeleteOnClose);
            connect(question->addButton("&Redraw", QMessageBox::AcceptRole), &QPushButton::clicked, this,
                    [=, this] { adopt(outcome.first, wanted.routing); });
            connect(question, &QDialog::finished, this, giveUp, Qt::QueuedConnection);
            question->open();
        },
        [=, this](const QString& message) {
            if (turn == m_turns)
                Q_EMIT m_editor.workspace().noticed(message);
            giveUp();
        });
}

void WhatIfPanel::adopt(const Design& drawn, Routing routing)
{
    Analysis& analysis = m_editor.workspace().analysis();
    Workload workload = analysis.inputs().workload;
    workload.routing.routing = routing;
    m_editor.document().edit("What if", [&](Design& design) { design = drawn; });
    analysis.setWorkload(workload);
    Q_EMIT m_editor.workspace().fitRequested();
    m_isAdopted = true;
    refresh();
}

void WhatIfPanel::refresh()
{
    const Results& results = m_editor.workspace().results();
    if (m_isAdopted && results.inputs.design == m_editor.document().settled()) {
        m_isAdopted = false;
        m_pending.reset();
    }
    if (!isVisible() || m_pending)
        return;
    const Variant variant = shownVariant();
    m_knobs->setVisible(variant.recipe.gpus > 0);
    m_summary->setText(variant.recipe.gpus > 0
                           ? summarizeNetwork(*results.cluster) + "." + remarkOn(*results.cluster, variant.recipe)
                           : "Put servers on the floor first.");
    if (variant.recipe.gpus == 0)
        return;
    const Catalog& parts = results.cluster->design().parts;
    const auto placeOf = [&](Knob knob) {
        m_settings[knob] = settingsOf(knob, variant, parts);
        return static_cast<int>(std::ranges::find(m_settings[knob], variant.valueOf(knob)) - m_settings[knob].begin());
    };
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
    }
}

} // namespace fabricscape
