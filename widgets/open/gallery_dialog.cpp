#include "widgets/open/gallery_dialog.h"

#include "model/base/quantity.h"
#include "widgets/controls/background.h"
#include "widgets/controls/controls.h"
#include "widgets/files/design_files.h"
#include "widgets/paint/floor/floor_painter.h"

#include "model/fabric/names.h"
#include <QScreen>

namespace fabricscape {
namespace {

constexpr QSize cardPictureSize(256, 140);
constexpr int cardHeightPx = 262;

struct Card {
    QString title;
    QString figures;
    QString description;
    QImage picture;
};

/// Kept for the life of the program, by theme and preset. Used on the GUI thread only.
std::map<std::pair<ThemeKind, QString>, Card>& cards()
{
    static std::map<std::pair<ThemeKind, QString>, Card> known;
    return known;
}

void paintCard(QPainter& painter, const QRectF& area, const QString& name)
{
    const auto known = cards().find({theme().kind, name});
    const Card card = known == cards().end() ? Card{name, "Drawing…"} : known->second;
    fillRounded(painter, area, theme().panel, 8);
    painter.fillRect(QRectF({8, 8}, cardPictureSize), theme().canvas);
    painter.drawImage(8, 8, card.picture);
    const QRectF line(10, cardPictureSize.height() + 14, area.width() - 20, 19);
    drawLine(painter, line, card.title, uiFont(14, QFont::DemiBold), theme().text);
    drawLine(painter, line.translated(0, 19), card.figures, uiFont(12), theme().accent);
    painter.setPen(theme().muted);
    const QRectF text(line.x(), line.y() + 40, line.width(), 4 * painter.fontMetrics().lineSpacing());
    painter.drawText(text, Qt::TextWordWrap,
                     painter.fontMetrics().elidedText(card.description.section('\n', 0, 0), Qt::ElideRight,
                                                      static_cast<int>(3.4 * text.width())));
}

} // namespace

GalleryDialog::GalleryDialog(QWidget* parent, const std::function<void(const QString&)>& choose) : QDialog(parent)
{
    setWindowTitle("Gallery");
    setAttribute(Qt::WA_DeleteOnClose);
    const QStringList names = presetNames();
    const QSize room = screen()->availableSize() - QSize(60, 150);
    const int columns = std::clamp(room.width() / (cardPictureSize.width() + 26), 1, 4);
    auto* content = new QWidget;
    auto* grid = new QGridLayout(content);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setSpacing(10);
    for (int index = 0; index < names.size(); ++index) {
        auto* card =
            new PaintedButton(names[index], cardHeightPx, [name = names[index]](QPainter& painter, const QRectF& area) {
                paintCard(painter, area, name);
            });
        card->setFixedWidth(cardPictureSize.width() + 16);
        connect(card, &QAbstractButton::clicked, this, [this, choose, name = names[index]] {
            accept();
            choose(presetPrefix + name);
        });
        grid->addWidget(card, index / columns, index % columns);
    }
    QWidget* area = scrolling(content);
    area->setMinimumSize(content->sizeHint().width() + 14,
                         std::min(content->sizeHint().height() + 2, std::min(room.height(), 840)));
    QVBoxLayout* layout = column(this, 18, 12);
    layout->addLayout(
        rowOf({plainLabel("Open a known cluster", "heading"), nullptr, button("Close", [this] { reject(); })}));
    layout->addWidget(area);
    drawNextPicture();
}

void GalleryDialog::drawNextPicture()
{
    for (const QString& name : presetNames()) {
        if (cards().contains({theme().kind, name}))
            continue;
        const auto work = [name, pixelRatio = devicePixelRatioF()] {
            const auto snapshot =
                fabricscape::show(std::make_shared<const Design>(loadDesign(presetPrefix + name)),
                                  {.collective = {.gpus = 1}, .options = {.coloring = Coloring::Tier}});
            const Cluster& cluster = *snapshot->cluster;
            return Card{qText(cluster.design().name),
                        qText(withChipWords(cluster.fabric, counted(cluster.bill.gpus, "GPU")) + " · " +
                              formatPower(cluster.bill.totals.powerW)),
                        qText(cluster.design().description), thumbnail(*snapshot, cardPictureSize, pixelRatio)};
        };
        inBackground(this, work, [this, key = std::pair(theme().kind, name)](const Card& card) {
            cards()[key] = card;
            update();
            drawNextPicture();
        });
        return;
    }
}

} // namespace fabricscape
