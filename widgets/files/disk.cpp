#include "widgets/files/disk.h"

#include "model/base/error.h"
#include "model/base/quantity.h"
#include "model/design/design.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QSaveFile>
#include <QTemporaryDir>
#include <QTextStream>

#include <filesystem>
#include <list>

namespace fabricscape {

namespace {

void requireWritten(bool isWritten, const QString& path, const QFileDevice& file)
{
    if (!isWritten)
        refuse("{}: cannot be written: {}", path.toStdString(), file.errorString().toStdString());
}

} // namespace

std::string readTextFile(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        refuse("{}: cannot be read: {}", path.toStdString(), file.errorString().toStdString());
    // A pipe has no size, so the read is bounded too.
    const auto limit = static_cast<qint64>(limits::fileBytes);
    const QString text = file.size() > limit ? QString() : QTextStream(&file).read(limit + 1);
    if (file.size() > limit || text.size() > limit)
        refuse("{}: the file is over the limit of {}", path.toStdString(), formatBytes(limits::fileBytes));
    return text.toStdString();
}

void writeFiles(const std::vector<FileToWrite>& files)
{
    std::list<QSaveFile> pending;
    for (const FileToWrite& each : files) {
        QSaveFile& file = pending.emplace_back(each.path);
        requireWritten(file.open(QIODevice::WriteOnly), each.path, file);
        each.write([&](std::string_view piece) {
            requireWritten(file.write(piece.data(), std::ssize(piece)) == std::ssize(piece), each.path, file);
        });
        // Committing does not notice when the last buffer fails to reach the disk.
        requireWritten(file.flush(), each.path, file);
    }
    for (QSaveFile& file : pending)
        requireWritten(file.commit(), file.fileName(), file);
}

void writeFile(const QString& path, const std::function<void(const Sink&)>& write)
{
    writeFiles({{path, write}});
}

void writeThroughTemporary(const QString& path, const std::function<void(const QString&)>& write)
{
    const QTemporaryDir folder;
    if (!folder.isValid())
        refuse("{}: cannot be written: no temporary folder: {}", path.toStdString(),
               folder.errorString().toStdString());
    QFile made(folder.filePath("made." + QFileInfo(path).suffix().toLower()));
    within(path.toStdString(), [&] { write(made.fileName()); });
    requireWritten(made.open(QIODevice::ReadOnly), path, made);
    writeFile(path, [&](const Sink& sink) {
        while (!made.atEnd()) {
            const QByteArray piece = made.read(1 << 20);
            requireWritten(!piece.isEmpty(), path, made);
            sink(piece.toStdString());
        }
    });
}

bool isSameFile(const QString& first, const QString& second)
{
    namespace fs = std::filesystem;
    const fs::path one = QFileInfo(first).filesystemFilePath();
    const fs::path other = QFileInfo(second).filesystemFilePath();
    std::error_code error;
    if (fs::exists(one, error) || fs::exists(other, error))
        return fs::equivalent(one, other, error);
    const auto resolved = [&](const fs::path& path) { return fs::weakly_canonical(fs::absolute(path, error), error); };
    return !resolved(one).empty() && resolved(one) == resolved(other);
}

void requireFittingEnding(const QString& path, const QStringList& endings)
{
    static const QStringList formats =
        QString(
            "avi bmp csv doc docx dot dwg dxf gif gv gz htm html jpeg jpg json key md mkv mov mp4 odp ods odt pdf png "
            "ppt pptx svg tif tiff tsv webm webp xls xlsm xlsx xml yaml yml zip")
            .split(' ');
    // These two promise only text, so they suit every format that is text.
    static const QStringList anyText{"txt", "conf"};
    static const QStringList textFormats{"csv", "dot", "json", "txt", "conf"};
    const QString ending = QFileInfo(path).suffix().toLower();
    if (endings.contains(ending == "gv" ? "dot" : ending))
        return;
    if (formats.contains(ending) || (anyText.contains(ending) && !textFormats.contains(endings.value(0))))
        refuse("{}: .{} names another format than is written here; {}", path.toStdString(), ending.toStdString(),
               endings.isEmpty() ? "give the name of a folder"
                                 : "end the name in ." + endings.join(" or .").toStdString());
}

FileVersion FileVersion::of(const QString& path)
{
    QFile file(path);
    QCryptographicHash hash(QCryptographicHash::Sha1);
    // Reading a pipe would use up its contents.
    const bool isRead = QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) && hash.addData(&file);
    return {path, isRead ? hash.result().toHex() : QByteArray()};
}

bool FileVersion::isOutdated() const
{
    const QByteArray now = of(path).hash;
    return !now.isEmpty() && now != hash;
}

} // namespace fabricscape
