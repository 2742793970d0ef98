#include "widgets/views/preview_dialog.h"

#include "widgets/controls/background.h"
#include "widgets/controls/controls.h"
#include "widgets/paint/floor/floor_painter.h"

#include <QLineEdit>
#include <QScreen>

namespace fabricscape {

struct PreviewDialog::Preview {
    std::shared_ptr<const Design> design; ///< Null when it cannot be made; `text` then says why.
    QString text;
    QImage picture;
    std::vector<Offer> offers;
};

PreviewDialog::PreviewDialog(QWidget* parent, const QString& title, const QString& okText, FieldVisitor::Visit visit,
                             std::function<Job()> prepare, std::function<bool(const Design&)> take)
    : QDialog(parent), m_prepare(std::move(prepare)), m_form(new Form(std::move(visit))), m_picture(plainLabel({})),
      m_figures(wrappedLabel({})), m_offers(new QHBoxLayout)
{
    constexpr QSize pictureSize(600, 360);
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);
    m_ok = button(okText, [this, take = std::move(take)] {
        m_takeWhenReady = m_underWay != nullptr;
        if (!m_underWay && m_design && take(*m_design))
            accept();
    });
    m_ok->setDefault(true);

    // On a small screen the picture shrinks to leave room for the form.
    const QSize room = screen()->availableSize() - QSize(m_form->sizeHint().width() + 80, 310);
    m_picture->setFixedSize(pictureSize.scaled(room.boundedTo(pictureSize), Qt::KeepAspectRatio));
    m_figures->setObjectName("figures");
    m_figures->setFixedWidth(std::min(pictureSize.width(), room.width()));
    auto* preview = new QVBoxLayout;
    preview->addWidget(m_picture);
    preview->addWidget(m_figures);
    preview->addLayout(m_offers);
    preview->addStretch();
    preview->addLayout(rowOf({nullptr, button("Cancel", [this] { reject(); }), m_ok}));

    auto* formColumn = new QWidget;
    m_fields = column(formColumn, 0, 10);
    m_fields->addWidget(m_form);
    m_fields->addStretch();
    QWidget* fields = scrolling(formColumn);
    fields->setFixedWidth(m_form->sizeHint().width() + 12);
    fields->setMinimumHeight(std::min(560, room.height() + 180));
    QHBoxLayout* body = rowOf({fields}, 18);
    body->addLayout(preview);
    QVBoxLayout* layout = column(this, 18, 12);
    layout->addWidget(wrappedLabel(title, "heading"));
    layout->addLayout(body);

    connect(m_form, &Form::edited, this, &PreviewDialog::refresh);
    m_form->findChild<QLineEdit*>()->setFocus();
    m_form->findChild<QLineEdit*>()->selectAll();
    refresh();
}

void PreviewDialog::showFirst(const std::set<std::string>& keys)
{
    m_fields->insertWidget(1, m_form->showFirst(keys));
}

void PreviewDialog::refresh()
{
    if (const std::shared_ptr<Progress> overtaken = std::exchange(m_underWay, nullptr))
        overtaken->cancel();
    try {
        m_form->collect();
    } catch (const InputError& error) {
        return showPreview({.text = qText(asSentence(error.what()))});
    }
    m_picture->setEnabled(false);
    m_ok->setEnabled(true);
    if (!m_design && m_figures->text().isEmpty())
        m_figures->setText("Working it out…");
    const auto work = [job = m_prepare(), size = m_picture->size(), pixelRatio = devicePixelRatioF()]() -> Preview {
        try {
            const auto snapshot =
                fabricscape::show(std::make_shared<const Design>(job.make()),
                                  {.collective = {.gpus = 1}, .options = {.coloring = Coloring::Tier}});
            return {snapshot->request.design, qText(job.describe(*snapshot->cluster)),
                    thumbnail(*snapshot, size, pixelRatio)};
        } catch (const InputError& error) {
            return {.text = qText(asSentence(error.what())),
                    .offers = job.offersOnRefusal ? job.offersOnRefusal() : std::vector<Offer>()};
        }
    };
    m_underWay = inBackground(
        this, work, [this](const Preview& preview) { showPreview(preview); },
        [this](const QString& why) { showPreview({.text = why}); });
}

void PreviewDialog::showPreview(const Preview& preview)
{
    m_underWay.reset();
    m_design = preview.design;
    m_ok->setEnabled(m_design != nullptr);
    m_picture->setEnabled(m_design != nullptr);
    if (m_design)
        m_picture->setPixmap(QPixmap::fromImage(preview.picture));
    m_figures->setText(preview.text);
    setLook(m_figures, m_design ? nullptr : "error");
    clearLayout(m_offers);
    for (const Offer& offer : preview.offers)
        m_offers->addWidget(button(offer.first, [this, change = offer.second] {
            change();
            m_form->reload();
            refresh();
        }));
    m_offers->addStretch();
    if (std::exchange(m_takeWhenReady, false))
        m_ok->click();
}

} // namespace fabricscape
