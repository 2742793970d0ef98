#include "widgets/files/disk.h"

#include "model/base/error.h"
#include "model/base/quantity.h"
#include "model/design/design.h"
#include "model/exchange/sheet.h"
#include "model/exchange/xml_archive.h"
#include "model/importing/file_formats.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QSaveFile>
#include <QTemporaryDir>

#include <QDir>
#include <QStringDecoder>
#include <filesystem>
#include <list>

namespace fabricscape {

namespace {

void requireWritten(bool isWritten, const QString& path, const QFileDevice& file)
{
    if (!isWritten)
        refuse("{}: cannot be written: {}", path.toStdString(), file.errorString().toStdString());
}

QByteArray readBytes(const QString& path, std::size_t mostBytes)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        refuse("{}: cannot be read: {}", path.toStdString(), file.errorString().toStdString());
    // A pipe reports no size, so the limit is also checked while reading.
    const auto limit = static_cast<qint64>(mostBytes);
    constexpr qint64 pieceBytes = 1 << 22;
    QByteArray bytes;
    while (file.size() <= limit && bytes.size() <= limit)
        if (const qsizetype before = bytes.size();
            bytes.append(file.read(std::max(file.size(), pieceBytes))).size() == before)
            return bytes;
    refuse("{}: the file is over the limit of {}", path.toStdString(), formatBytes(mostBytes));
}

} // namespace

ImportSource readInputFile(const QString& path, const std::string& encoding, std::size_t mostBytes)
{
    const QByteArray bytes = readBytes(path, mostBytes);
    const std::string_view view(bytes.constData(), bytes.size());
    if (isZipArchive(view))
        return {std::string(view)};
    if (const std::optional<std::string> what = describeForeignBytes(view))
        refuse("{}: {}", path.toStdString(), *what);
    const auto marked = QStringConverter::encodingForData(bytes);
    QStringDecoder decoder =
        marked ? QStringDecoder(*marked) : QStringDecoder(encoding.empty() ? "UTF-8" : encoding.c_str());
    if (!decoder.isValid())
        refuse("{} is not an encoding that is known here; try windows-1252, GB18030 or Shift_JIS", inQuotes(encoding));
    const QString text = decoder.decode(bytes);
    return {
        text.toStdString(), decoder.hasError(), [folder = QFileInfo(path).dir(), encoding](std::string_view name) {
            return readInputFile(folder.filePath(QString::fromUtf8(name.data(), std::ssize(name))), encoding).content;
        }};
}

std::string readTextFile(const QString& path)
{
    ImportSource source = readInputFile(path);
    if (source.hasUndecodedBytes) {
        const std::string_view before = std::string_view(source.content).substr(0, source.content.find("\xEF\xBF\xBD"));
        refuse("{}: line {} is not UTF-8 text; save the file in that encoding", path.toStdString(),
               1 + std::ranges::count(before, '\n'));
    }
    return std::move(source.content);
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

void writeFilesInTurn(const std::function<void(const OpenFile&)>& write)
{
    std::optional<QSaveFile> file;
    const auto finish = [&] {
        if (file)
            requireWritten(file->flush() && file->commit(), file->fileName(), *file);
    };
    write([&](const QString& path) -> Sink {
        finish();
        QSaveFile& opened = file.emplace(path);
        requireWritten(opened.open(QIODevice::WriteOnly), path, opened);
        return [&opened, path](std::string_view piece) {
            requireWritten(opened.write(piece.data(), std::ssize(piece)) == std::ssize(piece), path, opened);
        };
    });
    finish();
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

void writeFolder(const QString& path, const std::function<void(const QDir&)>& write)
{
    const QFileInfo target(QDir::cleanPath(QFileInfo(path).absoluteFilePath()));
    if (target.exists() &&
        !(target.isDir() && QDir(target.filePath()).isEmpty(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot)))
        refuse("{}: it is there already, and is not an empty folder; choose a new name", path.toStdString());
    const QTemporaryDir beside(target.dir().filePath(".fabricscape-XXXXXX"));
    const QString made = beside.filePath("made");
    if (!beside.isValid() || !QDir().mkdir(made))
        refuse("{}: cannot be written: {}", path.toStdString(), beside.errorString().toStdString());
    write(QDir(made));
    QDir().rmdir(target.filePath());
    if (!QDir().rename(made, target.filePath()))
        refuse("{}: that folder cannot be made", path.toStdString());
}

void writeWorkbookFile(const QString& path, const std::function<void(const std::string&)>& write)
{
    writeThroughTemporary(path, [&](const QString& temporary) {
        write(QFile::encodeName(temporary).toStdString());
        // The library does not notice a full disk, so what it wrote is read back.
        QFile made(temporary);
        const uchar* bytes = made.open(QIODevice::ReadOnly) ? made.map(0, made.size()) : nullptr;
        try {
            XmlArchive({reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(bytes ? made.size() : 0)},
                       std::numeric_limits<std::size_t>::max())
                .requireWholeParts();
        } catch (const InputError&) {
            refuse("cannot be written: it came out incomplete; the disk may be full");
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
    // These two extensions only say that a file is text, so they suit any text format.
    static const QStringList anyText{"txt", "conf"};
    static const QStringList textFormats{"csv", "dot", "json", "txt", "conf", "yaml"};
    const QString ending = QFileInfo(path).suffix().toLower();
    if (endings.contains(ending == "gv" ? "dot" : ending == "yml" ? "yaml" : ending))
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
