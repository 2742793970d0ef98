#pragma once

#include "model/report/headline.h"
#include "model/report/report_tables.h"

#include <QRectF>
#include <QStringList>

namespace fabricscape {

/// The shapes of one PowerPoint slide, as DrawingML. Places and sizes are in the pixels of a page of 1280 by 720, and
/// colors are those of the deck's theme, by their names in it. Every text is escaped here.
class SlideShapes {
public:
    /// Fills a placeholder of the slide's layout. `kind` holds the XML attributes that identify it. A null `area` keeps
    /// the layout's position, and a `fontPx` of 0 keeps the layout's font size.
    void addPlaceholder(const QString& kind, const QString& name, const QString& text, const QRectF& area = {},
                        int fontPx = 0);
    void addNumber(int number);
    void addText(const QString& name, const QString& text, const QRectF& area, int fontPx, const char* color,
                 bool isAtRight = false);
    void addFigure(const Figure& figure, const QRectF& area);
    void addPicture(const QString& relation, const QString& description, const QRectF& area);
    void addChart(const QString& relation, const QString& name, const QRectF& area);
    /// Adds a table with as many rows as fit the area. A last row says how many were left out.
    void addTable(const ReportTable& table, const QRectF& area);

    const QString& xml() const { return m_xml; }

private:
    QString identity(const QString& name, const QString& description = {});
    void addFrame(const QString& name, const QRectF& area, const char* kind, const QString& content);

    QString m_xml;
    int m_lastId = 1;
};

} // namespace fabricscape
