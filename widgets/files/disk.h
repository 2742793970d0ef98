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
/// A workbook as it is, or text as UTF-8. Text without a byte-order mark is in `encoding`, or else in UTF-8. Bytes that
/// are not are left for the reader to judge, since they do no harm in a remark or a column that is not used.
ImportSource readInputFile(const QString& path, const std::string& encoding = {},
                           std::size_t mostBytes = limits::fileBytes);

struct FileToWrite {
    QString path;
    std::function<void(const Sink&)> write;
};

/// Replaces the files only once all of them are on the disk, so a failure leaves every old one whole.
void writeFiles(const std::vector<FileToWrite>& files);
void writeFile(const QString& path, const std::function<void(const Sink&)>& write);
/// For files that are written one after another. Each call gives the sink of a new file, and ends the one before.
using OpenFile = std::function<Sink(const QString& path)>;
void writeFilesInTurn(const std::function<void(const OpenFile&)>& write);
/// As `writeFile`, for a library or program that writes only to a named file. That name has the ending of `path`.
/// `write` must refuse if what it wrote is incomplete.
void writeThroughTemporary(const QString& path, const std::function<void(const QString&)>& write);

/// The same, for a WorkbookWriter.
void writeWorkbookFile(const QString& path, const std::function<void(const std::string&)>& write);

/// Has `write` fill a new folder, which gets its name only once all of it is there. Refuses a folder that holds files
/// already, since old ones would mix with the new.
void writeFolder(const QString& path, const std::function<void(const QDir&)>& write);

/// Whether two paths lead to one file, also through links. The file need not exist yet.
bool isSameFile(const QString& first, const QString& second);
/// Refuses a name whose ending promises another format than one of `endings`, such as "csv". With no endings, the name
/// is that of a folder. A name with no ending, or with one that we do not know, is fine.
void requireFittingEnding(const QString& path, const QStringList& endings);

/// A file as it was at one moment, to tell later whether another program has changed it.
struct FileVersion {
    QString path;    ///< Empty for no file.
    QByteArray hash; ///< Empty if there was nothing to read.

    static FileVersion of(const QString& path);
    /// Whether the file now holds something else. One that has been deleted holds nothing that could be lost.
    bool isOutdated() const;
};

} // namespace fabricscape
