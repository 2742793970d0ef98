#include "app/window/file_commands.h"

#include "model/base/error.h"
#include "model/exchange/link_tables.h"
#include "model/report/bill_words.h"
#include "widgets/controls/background.h"
#include "widgets/controls/controls.h"
#include "widgets/controls/report_dialog.h"
#include "widgets/files/design_files.h"
#include "widgets/open/gallery_dialog.h"
#include "widgets/open/import_dialog.h"
#include "widgets/open/new_dialog.h"
#include "widgets/paint/slides/slide.h"

#include <QApplication>
#include <QFileDialog>
#include <QMessageBox>
#include <QRegularExpression>
#include <QSettings>

namespace fabricscape {
namespace {

void remember(const QString& path)
{
    constexpr int mostRecent = 8;
    QStringList files = FileCommands::recentFiles();
    files.removeAll(path);
    files.prepend(path);
    QSettings().setValue("recentFiles", files.mid(0, mostRecent));
}

QMessageBox::StandardButton ask(QWidget* parent, QMessageBox::Icon icon, const QString& title, const QString& text,
                                QMessageBox::StandardButtons buttons, QMessageBox::StandardButton usual)
{
    QMessageBox box(icon, title, title + "\n\n" + text, buttons, parent);
    box.setTextFormat(Qt::PlainText);
    box.setDefaultButton(usual);
    if (buttons.testFlag(QMessageBox::Discard))
        box.button(QMessageBox::Discard)->setText("&Discard");
    if (buttons.testFlag(QMessageBox::Open))
        box.button(QMessageBox::Open)->setText("&Recover");
    return static_cast<QMessageBox::StandardButton>(box.exec());
}

} // namespace

FileCommands::FileCommands(Document& document, Editor& editor, Tasks& tasks)
    : m_document(document), m_editor(editor), m_tasks(tasks), m_autosave(document)
{
    QObject::connect(&m_autosave, &Autosave::failed, &editor, &Editor::noticed);
}

void FileCommands::whenNoDialogIsOpen(const std::function<void()>& work)
{
    auto* timer = new QTimer(&m_tasks);
    QObject::connect(&m_document, &Document::opened, timer, &QTimer::stop);
    QObject::connect(&m_document, &Document::opened, timer, &QObject::deleteLater);
    QObject::connect(timer, &QTimer::timeout, timer, [timer, work] {
        timer->setInterval(100);
        if (QApplication::activeModalWidget())
            return;
        timer->stop();
        timer->deleteLater();
        const std::function<void()> kept = work; // The timer may be deleted while `work` asks a question.
        kept();
    });
    timer->start(0);
}

QStringList FileCommands::recentFiles()
{
    return QSettings().value("recentFiles").toStringList();
}

bool FileCommands::attempt(const QString& title, const std::function<void()>& work)
{
    try {
        work();
        return true;
    } catch (const InputError& error) {
        complain(m_editor.window(), title, error.what());
        return false;
    }
}

bool FileCommands::mayDiscardChanges()
{
    if (!m_document.isModified())
        return true;
    const auto answer = ask(m_editor.window(), QMessageBox::Question, "Save your changes?",
                            qText(m_document.design().name) + " has changes that are not saved.",
                            QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

bool FileCommands::replaceWith(const Design& design, const QString& path)
{
    if (!mayDiscardChanges())
        return false;
    m_document.open(design, path);
    m_editor.navigation().setView(ViewKind::Floor);
    if (!path.isEmpty())
        remember(path);
    return true;
}

void FileCommands::newEmpty()
{
    replaceWith({.name = "Untitled", .parts = shippedCatalog().withoutDevices()});
}

void FileCommands::newFromNumbers()
{
    (new NewDialog(m_editor.window(), [this](const Design& design) { return replaceWith(design); }))->open();
}

void FileCommands::showGallery()
{
    (new GalleryDialog(m_editor.window(), [this](const QString& source) { open(source); }))->open();
}

void FileCommands::chooseAndOpen()
{
    if (const QString path = askWhatToOpen(m_editor.window(), "Open", designFilter); !path.isEmpty())
        open(path);
}

void FileCommands::chooseAndImport()
{
    if (const QString path = askWhatToOpen(m_editor.window(),
                                           "Import ibnetdiscover, DOT, containerlab, Slurm, SimAI or a cable list", {});
        !path.isEmpty())
        open(path);
}

void FileCommands::chooseCapture()
{
    if (const QString path = askWhatToOpen(m_editor.window(), "A capture of what was built", {}); !path.isEmpty())
        checkAgainst(path);
}

void FileCommands::checkAgainst(const QString& source)
{
    load(
        "Reading the capture…",
        [source, plan = m_editor.snapshot().cluster] {
            auto capture = std::make_shared<const Fabric>(loadCapture(source, plan->fabric));
            compareWiring(plan->fabric, *capture); // Refuses one that shares no name.
            return capture;
        },
        [this](const std::shared_ptr<const Fabric>& capture) {
            m_editor.analysis().set(&ShowSettings::capture, capture);
            m_editor.navigation().setPanel(PanelKind::Traffic);
            m_editor.navigation().setView(ViewKind::Floor);
        },
        "The wiring cannot be checked against that file.");
}

void FileCommands::open(const QString& source)
{
    if (!isDesignSource(source))
        return showImportDialog(m_editor.window(), source,
                                [this](const Design& design) { return replaceWith(design); });
    load(
        pathOfSource(source).isEmpty() ? "Opening…" : "Opening " + QFileInfo(source).fileName() + "…",
        [source] { return loadDesign(source); },
        [=, this](const Design& design) { replaceWith(design, pathOfSource(source)); },
        "That design cannot be opened.");
}

bool FileCommands::save()
{
    return m_document.path().isEmpty() ? saveAs() : saveTo(m_document.path());
}

bool FileCommands::saveAs()
{
    const QString path =
        askWhereToSave(m_editor.window(), "Save as", m_document.design().name, {"Fabricscape designs (*.fabric.json)"});
    return !path.isEmpty() && saveTo(path);
}

bool FileCommands::saveTo(const QString& path)
{
    return attempt("The design was not saved. Any earlier file is unchanged.", [&] {
        // Choosing a collective is no edit, but the design keeps the one that it is saved with.
        const CollectiveWorkload& workload = m_editor.analysis().settings().collective;
        const Design& now = m_document.design();
        if (SavedCollective saved = savedFormOf(workload); saved != savedFormOf(startingWorkload(now))) {
            if (workload.routing.routing == usualRoutingOf(now))
                saved.routing.clear(); // So it goes on following the protocol.
            m_document.editOrRefuse("Keep the collective", [&](Design& design) { design.collective = saved; });
        }
        m_document.saveAs(path);
        remember(m_document.path());
    });
}

void FileCommands::offerRecovery()
{
    attempt("The unsaved changes cannot be recovered.", [&] {
        const std::optional<Recovery> recovery = Autosave::findRecovery();
        if (!recovery)
            return;
        const auto answer =
            ask(m_editor.window(), QMessageBox::Question, "Recover your unsaved changes?",
                QString("Fabricscape ended without saving your changes to %1. Cancel keeps them for the next start.")
                    .arg(recovery->originalPath.isEmpty() ? "a new design" : recovery->originalPath),
                QMessageBox::Open | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Open);
        if (answer == QMessageBox::Open)
            m_autosave.recover(*recovery);
        else if (answer == QMessageBox::Discard)
            Autosave::discard(*recovery);
    });
}

} // namespace fabricscape
