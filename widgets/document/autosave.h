#pragma once

#include "widgets/document/document.h"

#include <QDateTime>
#include <QFuture>
#include <QLockFile>
#include <QTimer>

namespace fabricscape {

/// Unsaved edits that a program left behind when it ended.
struct RecoveryCopy {
    QString file;
    QDateTime time;
    FileVersion original; ///< The file that was being edited. Its path is empty if the design had never been saved.
};

/// Keeps a copy of the unsaved design within a second of each edit. Only a save or `discardOwnCopy` removes it.
/// A lock file tells the copies of running programs from those of dead ones.
class Autosave : public QObject {
    Q_OBJECT

public:
    explicit Autosave(Document& document);
    /// Brings the copy up to date, since an exception may be ending the program.
    ~Autosave() override;

    /// Removes this session's copy, once the user has chosen to discard the edits. A later edit makes a new copy.
    void discardOwnCopy();

    /// Lists the copies that no running program owns, newest first.
    static std::vector<RecoveryCopy> findRecoveries();
    /// Opens the edits as unsaved changes to their original file. If that file has changed since, they open as a design
    /// with no file, so that saving cannot replace newer work. Refuses a copy that cannot be read.
    void recover(const RecoveryCopy& recovery);
    static void discard(const RecoveryCopy& recovery);

Q_SIGNALS:
    void failed(const QString& message);

private:
    /// Starts to write the copy, or removes it if nothing is unsaved.
    void write();

    Document& m_document;
    QString m_file;
    QLockFile m_lock;
    QTimer m_timer;
    QFuture<void> m_writing;
    bool m_isDiscarded = false;
};

} // namespace fabricscape
