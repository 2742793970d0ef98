#include "widgets/present/story_views.h"

#include "model/report/bill_words.h"
#include "widgets/controls/controls.h"
#include "widgets/paint/slides/shot.h"
#include "widgets/paint/story/story_pictures.h"
#include "widgets/views/live_picture.h"

namespace fabricscape {
namespace {

void paintStoryView(QPainter& painter, QSizeF size, const Editor& editor, ViewKind view)
{
    const ShownSnapshot& snapshot = editor.snapshot().right();
    const ViewWords& words = editor.navigation().words();
    const QString title = qText(snapshot.forAudience(words.title.empty() ? snapshot.design().name : words.title));
    if (view == ViewKind::Money || view == ViewKind::BuildOut) {
        const std::string leftOut =
            view == ViewKind::Money ? tellMoney(*snapshot.cluster).leftOut : scopeOfTotals(snapshot.cluster->bill);
        const double notePx = wrappedHeightOf(qText(leftOut), uiFont(12), size.width() - 24) + 6;
        size.rheight() -= notePx;
        drawWrapped(painter, {12, size.height() + 2, size.width() - 24, notePx}, qText(leftOut), uiFont(12),
                    theme().muted);
    }
    switch (view) {
    case ViewKind::Money: return paintMoney(painter, size, *snapshot.cluster);
    case ViewKind::BuildOut: return paintBuildOut(painter, size, *snapshot.cluster);
    case ViewKind::Memory: return paintMemory(painter, size, snapshot);
    case ViewKind::Transceiver: return paintTransceiver(painter, size, *snapshot.cluster);
    case ViewKind::Title: return paintTitle(painter, size, snapshot, title, fillCaption(words.caption, snapshot));
    default: return paintText(painter, size, title, fillCaption(words.caption, snapshot));
    }
}

} // namespace

QWidget* makeStoryView(Editor& editor, ViewKind view)
{
    auto* picture = new LivePicture(editor, [&editor, view](QPainter& painter, QSizeF size) {
        paintStoryView(painter, size, editor, view);
        return false;
    });
    picture->setAccessibleName(titlesOf<ViewKind>()[static_cast<int>(view)]);
    picture->setFocusPolicy(Qt::StrongFocus);
    return picture;
}

} // namespace fabricscape
