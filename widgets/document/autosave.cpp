#include "widgets/document/autosave.h"

#include "model/base/error.h"
#include "widgets/files/design_files.h"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>
#include <QtConcurrentRun>

namespace fabricscape {
namespace {

QDir recoveryFolder()
{
    return {QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery"};
}

} // namespace

Autosave::Autosave(Document& document)
    : m_document(document),
      m_file(recoveryFolder().filePath(QUuid::createUuid().toString(QUuid::Id128) + designSuffix)),
      m_lock(m_file + ".lock")
{
    m_timer.setSingleShot(true);
    m_timer.setInterval(500);
    connect(&m_timer, &QTimer::timeout, this, &Autosave::write);
    const auto schedule = [this] {
        m_isDiscarded = false;
        if (!m_timer.isActive())
            m_timer.start();
    };
    connect(&document.undoStack(), &QUndoStack::indexChanged, this, schedule);
    connect(&document.undoStack(), &QUndoStack::cleanChanged, this, schedule);
}

Autosave::~Autosave()
{
    m_writing.waitForFinished();
    if (m_timer.isActive())
        write();
    m_writing.waitForFinished();
}

void Autosave::discardOwnCopy()
{
    m_isDiscarded = true;
    m_writing.waitForFinished();
    write();
}

void Autosave::write()
{
    if (m_writing.isRunning()) {
        m_timer.start();
    } else if (m_isDiscarded || !m_document.isModified()) {
        discard({m_file});
    } else if (recoveryFolder().mkpath(".") && (m_lock.isLocked() || m_lock.tryLock())) {
        m_writing = QtConcurrent::run([design = m_document.settled(), original = m_document.file(), this] {
            try {
                // Write the design first. If its origin notes are then left stale, the worst outcome is that it is
                // recovered as a copy.
                saveDesign(*design, m_file);
                writeFiles({{m_file + ".origin", [&](const Sink& sink) { sink(original.path.toStdString()); }},
                            {m_file + ".base", [&](const Sink& sink) { sink(original.hash.toStdString()); }}});
            } catch (const std::exception& error) {
                Q_EMIT failed(QString("Autosave failed, so save your work. ") + error.what());
            }
        });
    } else {
        Q_EMIT failed("Autosave failed, so save your work. " + recoveryFolder().path() + " cannot be written.");
    }
}

std::vector<RecoveryCopy> Autosave::findRecoveries()
{
    std::vector<RecoveryCopy> found;
    for (const QFileInfo& copy :
         recoveryFolder().entryInfoList({QString("*") + designSuffix}, QDir::Files, QDir::Time)) {
        const auto noteIn = [&](const char* ending) {
            QFile note(copy.filePath() + ending);
            return note.open(QIODevice::ReadOnly) ? note.readAll() : QByteArray();
        };
        QLockFile lock(copy.filePath() + ".lock");
        lock.setStaleLockTime(0); // Only a dead owner makes a lock stale, never its age.
        if (lock.tryLock())
            found.push_back(
                {copy.filePath(), copy.lastModified(), {QString::fromUtf8(noteIn(".origin")), noteIn(".base")}});
    }
    return found;
}

void Autosave::recover(const RecoveryCopy& recovery)
{
    Design design = loadDesign(recovery.file);
    const bool isCopy = recovery.original.isOutdated();
    if (isCopy)
        design.name += " (recovered)";
    m_document.open(std::move(design), isCopy ? FileVersion() : recovery.original);
    m_document.undoStack().resetClean();
    m_writing.waitForFinished();
    discard({m_file});
    write();
    m_writing.waitForFinished();
    if (QFile::exists(m_file))
        discard(recovery);
}

void Autosave::discard(const RecoveryCopy& recovery)
{
    for (const char* ending : {"", ".origin", ".base"})
        QFile::remove(recovery.file + ending);
}

} // namespace fabricscape
