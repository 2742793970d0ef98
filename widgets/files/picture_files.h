#pragma once

#include <QImage>
#include <QPainter>

#include <functional>

namespace fabricscape {

/// Each of these refuses, and leaves any old file whole, if the file cannot be written. All are safe off the GUI
/// thread.

using PaintPage = std::function<void(QPainter&)>;

/// `paint` draws on a page that is laid out as `page`, and scaled to `pixels`.
QImage pictureOf(QSizeF page, QSize pixels, const PaintPage& paint);
/// As PNG, SVG or PDF, by the suffix of `path`.
void savePicture(const QString& path, QSizeF page, QSize pixels, const QString& title, const PaintPage& paint);
void savePng(const QImage& image, const QString& path);
/// `paint` calls its second argument to begin each page after the first.
void savePdf(const QString& path, QSizeF page, const QString& title,
             const std::function<void(QPainter&, const std::function<void()>&)>& paint);

QStringList pictureFilters();

} // namespace fabricscape
