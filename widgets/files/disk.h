#pragma once

#include "model/exchange/csv_writer.h"
#include "model/importing/import.h"

#include <QByteArray>
#include <QStringList>

#include <QDir>
#include <functional>
#include <string>
#include <vector>

/// Every read of a user's file and every write goes through here. A refusal starts with the file's name.
namespace fabricscape {

/// Gives the text as UTF-8, whatever byte-order mark the file has. Refuses text in any other encoding.
std::string readTextFile(const QString& path);
/// Reads a workbook as raw bytes, or a text file as UTF-8. Text without a byte-order mark is decoded from `encoding`,
/// which defaults to UTF-8. Undecodable bytes are flagged rather than refused, since they do no harm in a comment or an
/// unused column.
ImportSource readInputFile(const QString& path, const std::string& encoding = {},
                           std::size_t mostBytes = limits::fileBytes);

struct FileToWrite {
    QString path;
    std::function<void(const Sink&)> write;
};

/// Replaces the files only once all of them are on the disk, so a failure leaves every old one whole.
void writeFiles(const std::vector<FileToWrite>& files);
void writeFile(const QString& path, const std::function<void(const Sink&)>& write);
/// For files that are written one after another. Each call finishes the previous file and returns a sink for a new one.
using OpenFile = std::function<Sink(const QString& path)>;
void writeFilesInTurn(const std::function<void(const OpenFile&)>& write);
/// Like `writeFile`, for a library or program that can write only to a named file. `write` gets a temporary name with
/// the extension of `path`, and must refuse if what it wrote is incomplete.
void writeThroughTemporary(const QString& path, const std::function<void(const QString&)>& write);

/// Like `writeThroughTemporary`, for a WorkbookWriter. It also checks that the workbook was written completely.
void writeWorkbookFile(const QString& path, const std::function<void(const std::string&)>& write);

/// Calls `write` to fill a temporary folder, and renames that to `path` once it is complete. Refuses a `path` that
/// already holds files, since old ones would mix with the new.
void writeFolder(const QString& path, const std::function<void(const QDir&)>& write);

/// Whether two paths lead to one file, also through links. The file need not exist yet.
bool isSameFile(const QString& first, const QString& second);
/// Refuses a path whose extension suggests a format other than those in `endings`, such as "csv". Empty `endings` mean
/// that the path names a folder. A missing or unknown extension is accepted.
void requireFittingEnding(const QString& path, const QStringList& endings);

/// A file as it was at one moment, to tell later whether another program has changed it.
struct FileVersion {
    QString path;    ///< Empty for no file.
    QByteArray hash; ///< Empty if there was nothing to read.

    static FileVersion of(const QString& path);
    /// Whether the file's contents have changed since. A deleted file is not outdated, since it has nothing to lose.
    bool isOutdated() const;
};

} // namespace fabricscape
