#include "widgets/open/new_dialog.h"

#include "model/base/error.h"
#include "model/base/quantity.h"
#include "model/report/bill_words.h"
#include "widgets/controls/background.h"
#include "widgets/controls/controls.h"
#include "widgets/controls/recipe_fields.h"
#include "widgets/files/design_files.h"
#include "widgets/paint/floor/floor_painter.h"

#include <QLineEdit>
#include <QScreen>

namespace fabricscape {
namespace {

constexpr QSize pictureSize(520, 340);

/// Recipes near one that failed that do work: more tiers, or a larger switch.
std::vector<std::pair<QString, Recipe>> offersFor(const Recipe& recipe)
{
    const auto works = [](const Recipe& tried) {
        try {
            requireSound(buildCluster(buildDesign(tried, shippedCatalog())));
            return true;
        } catch (const InputError&) {
            return false;
        }
    };
    std::vector<std::pair<QString, Recipe>> offers;
    for (Recipe more = recipe; recipe.tiers > 0 && offers.empty() && ++more.tiers <= mostTiers;)
        if (works(more))
            offers.emplace_back(qText("Use " + counted(more.tiers, "tier")), more);
    for (const SwitchPart& part : shippedCatalog().switches) {
        Recipe larger = recipe;
        larger.leafSwitch = part.id;
        if (works(larger)) {
            offers.emplace_back(qText("Use the " + part.name), larger);
            break;
        }
    }
    return offers;
}

} // namespace

struct NewDialog::Preview {
    std::shared_ptr<const Design> design; ///< Null when the recipe cannot be made; `text` then says why.
    QString text;
    QImage picture;
    std::vector<std::pair<QString, Recipe>> offers;
};

NewDialog::NewDialog(QWidget* parent, std::function<bool(const Design&)> create)
    : QDialog(parent),
      m_form(new Form([this](FieldVisitor& fields) { visitRecipe(fields, m_recipe, shippedCatalog(), true); })),
      m_picture(plainLabel({})), m_figures(wrappedLabel({})), m_offers(new QHBoxLayout)
{
    setWindowTitle("New from numbers");
    setAttribute(Qt::WA_DeleteOnClose);
    m_create = button("Create", [this, create = std::move(create)] {
        m_createWhenReady = m_busy;
        if (!m_busy && m_design && create(*m_design))
            accept();
    });
    m_create->setDefault(true);
    // On a small screen the picture gives way.
    const QSize room = screen()->availableSize() - QSize(m_form->sizeHint().width() + 80, 270);
    m_picture->setFixedSize(pictureSize.scaled(room.boundedTo(pictureSize), Qt::KeepAspectRatio));
    m_figures->setObjectName("figures");
    m_figures->setFixedWidth(std::min(pictureSize.width(), room.width()));

    auto* preview = new QVBoxLayout;
    preview->addWidget(m_picture);
    preview->addWidget(m_figures);
    preview->addLayout(m_offers);
    preview->addStretch();
    preview->addLayout(rowOf({nullptr, button("Cancel", [this] { reject(); }), m_create}));
    QWidget* fields = scrolling(m_form);
    fields->setFixedWidth(m_form->sizeHint().width() + 12);
    fields->setMinimumHeight(std::min(540, room.height() + 140));
    QHBoxLayout* body = rowOf({fields}, 18);
    body->addLayout(preview);
    QVBoxLayout* layout = column(this, 18, 12);
    layout->addWidget(plainLabel(windowTitle(), "heading"));
    layout->addLayout(body);

    connect(m_form, &Form::edited, this, &NewDialog::refresh);
    m_form->findChild<QLineEdit*>()->setFocus();
    m_form->findChild<QLineEdit*>()->selectAll();
    refresh();
}

void NewDialog::refresh()
{
    m_overtaken = m_busy;
    if (m_busy)
        return;
    try {
        m_form->collect();
    } catch (const InputError& error) {
        showPreview({.text = QString(error.what()) + "."});
        return;
    }
    m_busy = true;
    m_picture->setEnabled(false);
    m_create->setEnabled(true);
    const auto work = [recipe = m_recipe, size = m_picture->size(), pixelRatio = devicePixelRatioF()]() -> Preview {
        try {
            const auto snapshot =
                fabricscape::show(std::make_shared<const Design>(buildDesign(recipe, shippedCatalog())),
                                  {.collective = {.gpus = 1}, .options = {.coloring = Coloring::Tier}});
            requireSound(*snapshot->cluster);
            const Bill& bill = snapshot->cluster->bill;
            const std::string text = fmt::format(
                "{} in {} and {}\n{}\n{}, {} of IT power, about {}", counted(bill.gpus, "GPU"),
                counted(bill.racks, "rack"), counted(snapshot->cluster->design().halls.size(), "hall"),
                summarizeNetwork(*snapshot->cluster), counted(bill.sum(&NetworkBill::transceivers), "transceiver"),
                formatPower(bill.totals.powerW), formatMoney(bill.totals.costUsd));
            return {snapshot->request.design, qText(text), thumbnail(*snapshot, size, pixelRatio)};
        } catch (const InputError& error) {
            return {.text = qText(asSentence(error.what())), .offers = offersFor(recipe)};
        }
    };
    inBackground(this, work, [this](const Preview& preview) {
        m_busy = false;
        m_overtaken ? refresh() : showPreview(preview);
    });
}

void NewDialog::showPreview(const Preview& preview)
{
    m_design = preview.design;
    m_create->setEnabled(m_design != nullptr);
    m_picture->setEnabled(m_design != nullptr);
    if (m_design)
        m_picture->setPixmap(QPixmap::fromImage(preview.picture));
    m_figures->setText(preview.text);
    setLook(m_figures, m_design ? nullptr : "error");
    clearLayout(m_offers);
    for (const auto& offer : preview.offers)
        m_offers->addWidget(button(offer.first, [this, recipe = offer.second] {
            m_recipe = recipe;
            m_form->reload();
            refresh();
        }));
    m_offers->addStretch();
    if (std::exchange(m_createWhenReady, false))
        m_create->click();
}

} // namespace fabricscape
