#include "widgets/files/picture_files.h"

#include "model/base/error.h"
#include "widgets/files/design_files.h"

#include <QBuffer>
#include <QPdfWriter>
#include <QPicture>
#include <QRegularExpression>
#include <QSvgGenerator>
#include <QUuid>

namespace fabricscape {

namespace {

void saveBuffer(const QBuffer& buffer, const QString& path)
{
    writeFile(path, [&](const Sink& sink) {
        sink({buffer.data().constData(), static_cast<std::size_t>(buffer.size())});
    });
}

/// The DPI that QPicture and font metrics use. Files use the same, so that nothing is rescaled when it is written.
int screenDpi()
{
    return QPicture().logicalDpiX();
}

} // namespace

QImage pictureOf(QSizeF page, QSize pixels, const PaintPage& paint)
{
    QImage image(pixels, QImage::Format_RGB32);
    QPainter painter(&image);
    painter.scale(pixels.width() / page.width(), pixels.height() / page.height());
    paint(painter);
    return image;
}

void savePng(const QImage& image, const QString& path)
{
    QBuffer png;
    if (!image.save(&png, "PNG"))
        refuse("{}: there is not enough memory for a picture of that size", path.toStdString());
    saveBuffer(png, path);
}

void savePdf(const QString& path, QSizeF page, const QString& title,
             const std::function<void(QPainter&, const std::function<void()>&)>& paint)
{
    QBuffer pdf;
    pdf.open(QIODevice::WriteOnly);
    {
        QPdfWriter writer(&pdf);
        writer.setTitle(title);
        writer.setCreator("Fabricscape");
#if QT_VERSION >= QT_VERSION_CHECK(6, 8, 0)
        // By default, the id is random and the metadata holds the time of day.
        writer.setDocumentId(QUuid::createUuidV5(QUuid(), title));
        writer.setDocumentXmpMetadata(R"(<x:xmpmeta xmlns:x="adobe:ns:meta/"/>)");
#endif
        writer.setResolution(screenDpi());
        writer.setPageSize(QPageSize(page * 0.75, QPageSize::Point, {}, QPageSize::ExactMatch));
        writer.setPageMargins({});
        QPainter painter(&writer);
        painter.scale(0.75 * screenDpi() / 72, 0.75 * screenDpi() / 72);
        paint(painter, [&] { writer.newPage(); });
    }
    // Qt stamps the time of day, which alone would make two runs differ. Spaces keep every offset in the file right.
    QByteArray& bytes = pdf.buffer();
    for (const char* key : {"\n/CreationDate (D:", "\n/ModDate (D:"})
        if (const qsizetype stamp = bytes.indexOf(key); stamp >= 0)
            std::fill(bytes.begin() + stamp + 1, bytes.begin() + bytes.indexOf(')', stamp) + 1, ' ');
    saveBuffer(pdf, path);
}

void savePicture(const QString& path, QSizeF page, QSize pixels, const QString& title, const PaintPage& paint)
{
    if (path.endsWith(".png", Qt::CaseInsensitive))
        return savePng(pictureOf(page, pixels, paint), path);
    if (path.endsWith(".pdf", Qt::CaseInsensitive))
        return savePdf(path, page, title, [&](QPainter& painter, const auto&) { paint(painter); });
    if (!path.endsWith(".svg", Qt::CaseInsensitive))
        refuse("{}: a picture's name ends in .png, .svg or .pdf", path.toStdString());
    QBuffer svg;
    QSvgGenerator generator;
    generator.setOutputDevice(&svg);
    generator.setResolution(screenDpi());
    generator.setSize(pixels);
    generator.setViewBox(QRectF({}, page));
    // Qt writes the title unescaped, so a fixed one is used instead of the user's.
    generator.setTitle("Fabricscape");
    generator.setDescription("");
    QPainter painter(&generator);
    paint(painter);
    painter.end();
    // XML has no way to hold most control characters, which come with text that is pasted from slides.
    static const QRegularExpression notXml("[\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\x{FFFE}\\x{FFFF}]");
    svg.buffer() = QString::fromUtf8(svg.data()).replace(notXml, " ").toUtf8();
    saveBuffer(svg, path);
}

QStringList pictureFilters()
{
    return {"PNG (*.png)", "SVG (*.svg)", "PDF (*.pdf)"};
}

} // namespace fabricscape
