#pragma once

#include "widgets/document/document.h"

#include <QFuture>
#include <QLockFile>
#include <QTimer>

namespace fabricscape {

/// Unsaved edits that a program left behind when it died.
struct Recovery {
    QString file;
    QString originalPath; ///< Empty if the design had never been saved.
};

/// Keeps a copy of the unsaved design within a second of each edit, and removes it once it is saved or discarded.
/// A lock file tells the copies of running programs from those of dead ones.
class Autosave : public QObject {
    Q_OBJECT

public:
    explicit Autosave(Document& document);
    ~Autosave() override;

    /// The newest, if there is any.
    static std::optional<Recovery> findRecovery();
    /// Opens the edits as unsaved changes to their original file. Refuses a copy that cannot be read.
    void recover(const Recovery& recovery);
    static void discard(const Recovery& recovery);

Q_SIGNALS:
    void failed(const QString& message);

private:
    void write();

    Document& m_document;
    QString m_file;
    QLockFile m_lock;
    QTimer m_timer;
    QFuture<void> m_writing;
};

} // namespace fabricscape
