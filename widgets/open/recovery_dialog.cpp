#include "widgets/open/recovery_dialog.h"

#include "widgets/controls/controls.h"
#include "widgets/controls/report_dialog.h"

#include <QBoxLayout>
#include <QDialog>
#include <QFileInfo>
#include <QLabel>
#include <QPushButton>

namespace fabricscape {

namespace {

QWidget* recoveryCard(const RecoveryCopy& recovery, const std::function<void()>& recover)
{
    const QString when = "yyyy-MM-dd hh:mm";
    const QFileInfo original(recovery.original.path);
    const bool isOutdated = recovery.original.isOutdated();
    QFrame* card = frame("panel");
    QVBoxLayout* lines = column(card, 10, 4);
    lines->addWidget(
        wrappedLabel(original.filePath().isEmpty() ? "A design that was never saved" : original.filePath()));
    if (isOutdated)
        lines->addWidget(wrappedLabel("That file has changed since these edits began, last on " +
                                          original.lastModified().toString(when) + ". It is left as it is.",
                                      "muted"));
    const auto discard = [card, recovery] {
        Autosave::discard(recovery);
        card->deleteLater();
    };
    lines->addLayout(
        rowOf({plainLabel("Last edited " + recovery.time.toString(when), "muted"), nullptr,
               button(isOutdated ? "Recover as a copy" : "Recover", recover, "primary"), button("Discard", discard)}));
    return card;
}

} // namespace

void showRecoveryDialog(QWidget* parent, const std::function<void(const RecoveryCopy&)>& recover)
{
    const std::vector<RecoveryCopy> recoveries = Autosave::findRecoveries();
    const QString note = recoveries.empty() ? "No unsaved changes were left behind."
                                            : "Fabricscape ended without saving these. What you leave here is kept.";
    QDialog* dialog = openReport(parent, "Recover unsaved changes", wrappedLabel(note, "muted"), {620, 400});
    auto* list = new QWidget;
    QVBoxLayout* cards = column(list, 0, 8);
    for (const RecoveryCopy& recovery : recoveries)
        cards->addWidget(recoveryCard(recovery, [=] {
            dialog->hide();
            recover(recovery);
            dialog->accept();
        }));
    cards->addStretch();
    dialog->layout()->addWidget(scrolling(list));
}

} // namespace fabricscape
