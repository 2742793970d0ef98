#include "app/window/start_screen.h"

#include "widgets/build/build_dialogs.h"
#include "widgets/build/site_dialogs.h"
#include "widgets/files/design_files.h"
#include "widgets/open/gallery_dialog.h"

#include <QCheckBox>
#include <QDialog>
#include <QSettings>

namespace fabricscape {
namespace {

constexpr auto startScreenKey = "showsStartScreen";

struct WayIn {
    QString text;
    std::function<void()> act;
};

/// Opens a known cluster, and then runs a command on it.
void openAndRun(MainWindow& window, const QString& source, const Editor::Command& then)
{
    const auto take = [&window, then](const Design& design) {
        if (window.files().replaceWith(design))
            window.editor().runWhenSettled(then);
    };
    window.files().load(
        "Opening…", [source] { return loadDesign(source); }, take, "That design cannot be opened.");
}

QWidget* makeWayCard(QDialog* dialog, const QString& title, const QString& text, const std::vector<WayIn>& ways)
{
    QFrame* card = frame("panel");
    card->setFixedWidth(290);
    QVBoxLayout* layout = column(card, 16, 8);
    layout->addWidget(plainLabel(title, "heading"));
    QLabel* words = wrappedLabel(text);
    words->setAlignment(Qt::AlignTop);
    words->setFixedHeight(76);
    layout->addWidget(words);
    for (const WayIn& way : ways) {
        const auto choose = [dialog, act = way.act] {
            dialog->accept();
            QMetaObject::invokeMethod(dialog->parentWidget(), act, Qt::QueuedConnection);
        };
        QPushButton* control = button(way.text, choose, &way == &ways.front() ? "primary" : nullptr);
        control->setAutoDefault(false);
        layout->addWidget(control);
    }
    layout->addStretch();
    return card;
}

} // namespace

void openStartScreen(MainWindow& window)
{
    FileCommands& files = window.files();
    const Editor::Command tell = [&window](Editor&) { window.scenePlayer().addTour(); };
    const auto tellOf = [&window, tell](const QString& source) { openAndRun(window, source, tell); };
    const auto study = [&files](qsizetype lesson) {
        return [&files, lesson] { files.open(lessonPrefix + lessonNames()[lesson]); };
    };
    auto* dialog = new QDialog(&window);
    dialog->setWindowTitle("Start");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QVBoxLayout* layout = column(dialog, 20, 14);
    layout->addWidget(plainLabel("What would you like to do?", "large-title"));
    layout->addLayout(rowOf(
        {makeWayCard(
             dialog, "Plan a site",
             "Fill your buildings with racks and cables, weigh the options, build in phases, and hand the design over.",
             {{"Type in my buildings…",
               [&window] {
                   if (window.files().newEmpty())
                       window.editor().runWhenSettled(askForBuildings);
               }},
              {"Import a floor plan or a cable list…", [&files] { files.chooseAndImport(); }},
              {"Start from a number of GPUs…", [&files] { files.newFromNumbers(); }}}),
         makeWayCard(
             dialog, "Present a design",
             "Get a story for a board: size, money, failures and a choice. Send it as PowerPoint or as a web page.",
             {{"Tell the story of a known cluster…",
               [&window, tellOf] { (new GalleryDialog(&window, tellOf))->open(); }},
              {"Tell the story of this one", window.editor().handler(tell)},
              {"Open a design of mine…", [&files] { files.chooseAndOpen(); }}}),
         makeWayCard(dialog, "Teach or learn",
                     "Ten short lessons with checked tasks, from one chip to a cluster on a budget. The Learn menu has "
                     "them all.",
                     {{"Start with lesson 1", study(0)},
                      {"Scale-up against scale-out", study(1)},
                      {"Write a task of my own…",
                       window.editor().handler([&window](Editor&) { window.scenePlayer().addTask(); })}})},
        12));
    auto* again = new QCheckBox("Show this at the start");
    again->setChecked(wantsStartScreen());
    QObject::connect(again, &QCheckBox::toggled, dialog,
                     [](bool isWanted) { QSettings().setValue(startScreenKey, isWanted); });
    layout->addLayout(rowOf({again, nullptr, button("Just look around", [dialog] { dialog->reject(); })}));
    dialog->open();
}

bool wantsStartScreen()
{
    return QSettings().value(startScreenKey, true).toBool();
}

} // namespace fabricscape
