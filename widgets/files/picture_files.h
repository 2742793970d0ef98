#pragma once

#include <QImage>
#include <QPainter>

#include <functional>

namespace fabricscape {

/// Each of these refuses, and leaves any old file whole, if the file cannot be written. All are safe off the GUI
/// thread.

using PaintPage = std::function<void(QPainter&)>;

/// Renders an image of `pixels`. `paint` draws in the coordinates of `page`, which is scaled to fill the image.
QImage pictureOf(QSizeF page, QSize pixels, const PaintPage& paint);
/// Saves a picture as PNG, SVG or PDF, according to the suffix of `path`.
void savePicture(const QString& path, QSizeF page, QSize pixels, const QString& title, const PaintPage& paint);
void savePng(const QImage& image, const QString& path);
/// `paint` calls its second argument to begin each page after the first.
void savePdf(const QString& path, QSizeF page, const QString& title,
             const std::function<void(QPainter&, const std::function<void()>&)>& paint);

QStringList pictureFilters();

} // namespace fabricscape
