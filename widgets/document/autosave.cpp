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
        if (!m_timer.isActive())
            m_timer.start();
    };
    connect(&document.undoStack(), &QUndoStack::indexChanged, this, schedule);
    connect(&document.undoStack(), &QUndoStack::cleanChanged, this, schedule);
}

Autosave::~Autosave()
{
    m_writing.waitForFinished();
    discard({m_file});
}

void Autosave::write()
{
    if (m_writing.isRunning()) {
        m_timer.start();
    } else if (!m_document.isModified()) {
        discard({m_file});
    } else if (recoveryFolder().mkpath(".") && (m_lock.isLocked() || m_lock.tryLock())) {
        m_writing =
            QtConcurrent::run([design = m_document.settled(), file = m_file, original = m_document.path(), this] {
                try {
                    writeFile(file + ".origin", [&](const Sink& sink) { sink(original.toStdString()); });
                    saveDesign(*design, file);
                } catch (const InputError& error) {
                    Q_EMIT failed(QString("Autosave failed, so save your work. ") + error.what());
                }
            });
    }
}

std::optional<Recovery> Autosave::findRecovery()
{
    for (const QFileInfo& copy :
         recoveryFolder().entryInfoList({QString("*") + designSuffix}, QDir::Files, QDir::Time)) {
        QLockFile lock(copy.filePath() + ".lock");
        lock.setStaleLockTime(0); // Only a dead owner makes a lock stale, never its age.
        if (const QString origin = copy.filePath() + ".origin"; lock.tryLock())
            return Recovery{copy.filePath(),
                            QFile::exists(origin) ? QString::fromStdString(readTextFile(origin)) : QString()};
    }
    return std::nullopt;
}

void Autosave::recover(const Recovery& recovery)
{
    m_document.open(loadDesign(recovery.file), recovery.originalPath);
    m_document.undoStack().resetClean();
    write();
    m_writing.waitForFinished();
    if (QFile::exists(m_file))
        discard(recovery);
}

void Autosave::discard(const Recovery& recovery)
{
    QFile::remove(recovery.file);
    QFile::remove(recovery.file + ".origin");
}

} // namespace fabricscape
