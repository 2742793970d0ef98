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

#include "model/fabric/wiring_comparison.h"
#include "widgets/open/recovery_dialog.h"
#include <QApplication>
#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QRegularExpression>
#include <QSettings>

namespace fabricscape {
namespace {

struct DesignVersion {
    FileVersion file;
    Design design;
};

DesignVersion readVersion(const QString& source)
{
    return {FileVersion::of(pathOfSource(source)), loadDesign(source)};
}

void remember(const QString& path)
{
    constexpr int mostRecent = 8;
    QStringList files = FileCommands::recentFiles();
    files.removeAll(path);
    files.prepend(path);
    QSettings().setValue("recentFiles", files.mid(0, mostRecent));
}

using Answer = QMessageBox::StandardButton;

/// Asks a question in a message box, with a button for each answer. The first is the default, and closing the box
/// returns Cancel.
Answer ask(QWidget* parent, const QString& title, const QString& text,
           const std::vector<std::pair<Answer, QString>>& answers)
{
    QMessageBox box(QMessageBox::Question, title, title + "\n\n" + text, {}, parent);
    box.setTextFormat(Qt::PlainText);
    for (const auto& [answer, label] : answers)
        box.addButton(answer)->setText(label);
    box.setDefaultButton(answers.front().first);
    return static_cast<Answer>(box.exec());
}

} // namespace

FileCommands::FileCommands(Document& document, Editor& editor, Tasks& tasks)
    : m_document(document), m_editor(editor), m_tasks(tasks), m_autosave(document)
{
    QObject::connect(&m_autosave, &Autosave::failed, &editor, &Editor::noticed);
    // A poll also sees a file that is replaced, or changed from another machine, which a file watcher misses.
    QObject::connect(&m_filePoll, &QTimer::timeout, [this] { noticeChangedFile(); });
    m_filePoll.start(std::chrono::seconds(1));
}

void FileCommands::noticeChangedFile()
{
    const QFileInfo info(m_document.path());
    const std::tuple stamp(m_document.path(), info.size(), info.lastModified());
    if (!info.isFile() || !m_tasks.isEmpty() || std::exchange(m_lastFileStamp, stamp) == stamp ||
        !m_document.file().isOutdated())
        return;
    const auto offer = [this, name = info.fileName(), known = m_document.file()](const DesignVersion& read) {
        if (m_document.file().hash != known.hash || m_document.path() != known.path) // It was saved meanwhile.
            return;
        if (m_document.isModified() &&
            ask(m_editor.window(), name + " was changed by another program.",
                "You have edits that are not saved. If you reload the file, Undo brings them back.",
                {{Answer::Cancel, "&Keep my edits"}, {Answer::Open, "&Reload"}}) != Answer::Open)
            return;
        m_document.reload(read.design, read.file);
        m_editor.notice(name + " was changed by another program, and has been reloaded.");
    };
    load(
        "Reloading…", [path = m_document.path()] { return readVersion(path); }, offer,
        info.fileName() + " was changed by another program, and cannot be reloaded.");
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
    const Answer answer = ask(m_editor.window(), "Save your changes?",
                              qText(m_document.design().name) + " has changes that are not saved.",
                              {{Answer::Save, "&Save"}, {Answer::Discard, "&Discard"}, {Answer::Cancel, "Cancel"}});
    return answer == Answer::Discard || (answer == Answer::Save && save());
}

bool FileCommands::mayClose()
{
    if (!mayDiscardChanges())
        return false;
    m_autosave.discardOwnCopy();
    return true;
}

bool FileCommands::replaceWith(const Design& design, const FileVersion& file)
{
    if (!mayDiscardChanges())
        return false;
    m_document.open(design, file);
    if (!file.path.isEmpty())
        remember(file.path);
    return true;
}

bool FileCommands::newEmpty()
{
    return replaceWith({.name = "Untitled", .parts = shippedCatalog().withoutDevices()});
}

void FileCommands::newFromNumbers()
{
    showNewDialog(m_editor.window(), [this](const Design& design) { return replaceWith(design); });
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
    if (const QString path =
            askWhatToOpen(m_editor.window(), "Import a cable list, a capture, a topology or a DXF floor plan", {});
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
    const std::shared_ptr<const Cluster> plan = m_editor.snapshot().cluster;
    const auto layOver = [this, plan](const std::function<Design()>& read) {
        load(
            "Checking the wiring…",
            [read, plan] {
                auto capture = std::make_shared<const Fabric>(compile(std::make_shared<const Design>(read())));
                compareWiring(plan->fabric, *capture); // Refuses a capture that shares no name with the plan.
                return capture;
            },
            [this](const std::shared_ptr<const Fabric>& capture) {
                m_editor.analysis().set(&ShowSettings::capture, capture);
                m_editor.navigation().setPanel(PanelKind::Traffic);
                m_editor.navigation().setView(ViewKind::Floor);
            },
            "The wiring cannot be checked against that file.");
    };
    if (isDesignSource(source))
        return layOver([source] { return loadDesign(source); });
    showImportDialog(m_editor.window(), source, {.keepsStrayCables = true}, "Check", [layOver](const Design& capture) {
        layOver([capture] { return capture; });
        return true;
    });
}

void FileCommands::open(const QString& source)
{
    const auto take = [this](const Design& design) { return replaceWith(design); };
    if (isFloorPlanSource(source))
        return load(
            "Reading the floor plan…", [source] { return std::make_shared<const DxfDrawing>(loadDxf(source)); },
            [=, this](const std::shared_ptr<const DxfDrawing>& drawing) {
                showFloorPlanDialog(m_editor.window(), source, drawing, take);
            },
            "That floor plan cannot be read.");
    if (!isDesignSource(source))
        return showImportDialog(m_editor.window(), source, {}, "Import", take);
    load(
        pathOfSource(source).isEmpty() ? "Opening…" : "Opening " + QFileInfo(source).fileName() + "…",
        [source] { return readVersion(source); },
        [this](const DesignVersion& read) { replaceWith(read.design, read.file); }, "That design cannot be opened.");
}

bool FileCommands::save()
{
    if (m_document.path().isEmpty())
        return saveAs();
    if (!m_document.file().isOutdated())
        return saveTo(m_document.path());
    const Answer answer =
        ask(m_editor.window(), QFileInfo(m_document.path()).fileName() + " was changed by another program.",
            "Saving over it would lose those changes.",
            {{Answer::Save, "Save &as…"}, {Answer::Discard, "&Replace it"}, {Answer::Cancel, "Cancel"}});
    return answer == Answer::Save ? saveAs() : answer == Answer::Discard && saveTo(m_document.path());
}

bool FileCommands::saveAs()
{
    const QString path = askWhereToSave(m_editor.window(), "Save as", m_document.design().name,
                                        {"Fabricscape designs (*.fabric.json)"}, m_document.path());
    return !path.isEmpty() && saveTo(path);
}

bool FileCommands::saveTo(const QString& path)
{
    return attempt("The design was not saved. Any earlier file is unchanged.", [&] {
        // Choosing a collective does not count as an edit, so it is written into the design only now, on saving.
        const CollectiveWorkload& workload = m_editor.analysis().settings().collective;
        const Design& now = m_document.design();
        if (SavedCollective saved = savedFormOf(workload); saved != savedFormOf(startingWorkload(now))) {
            if (workload.routing.routing == usualRoutingOf(now))
                saved.routing.clear(); // Left empty, the routing keeps following the protocol.
            m_document.editOrRefuse("Keep the collective", [&](Design& design) { design.collective = saved; });
        }
        m_document.saveAs(path);
        remember(m_document.path());
    });
}

void FileCommands::offerRecovery()
{
    showRecoveryDialog(m_editor.window(), [this](const RecoveryCopy& recovery) {
        if (mayDiscardChanges())
            attempt("The unsaved changes cannot be recovered.", [&] { m_autosave.recover(recovery); });
    });
}

} // namespace fabricscape
