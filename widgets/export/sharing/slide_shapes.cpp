#include "widgets/export/sharing/slide_shapes.h"

#include "model/base/quantity.h"
#include "widgets/controls/theme.h"
#include "widgets/export/sharing/markup.h"

#include <numeric>

namespace fabricscape {
namespace {

QString emuOf(double pixels)
{
    constexpr double emuPerPixel = 9525;
    return QString::number(std::llround(pixels * emuPerPixel));
}

QString placement(const QRectF& area, const char* tag = "a:xfrm")
{
    return area.isNull() ? QString()
                         : QString(R"(<%1><a:off x="%2" y="%3"/><a:ext cx="%4" cy="%5"/></%1>)")
                               .arg(tag, emuOf(area.x()), emuOf(area.y()), emuOf(area.width()), emuOf(area.height()));
}

QString fillOf(const char* color)
{
    return color ? QString(R"(<a:solidFill><a:schemeClr val="%1"/></a:solidFill>)").arg(color) : QString();
}

struct TextLook {
    int fontPx = 0;
    const char* color = nullptr;
    bool isBold = false;
    bool isAtRight = false;
};

QString paragraphsOf(const QString& text, const TextLook& look)
{
    constexpr int hundredthsOfPointPerPixel = 75;
    const QString attributes =
        QString(R"(lang="en-US")") + (look.isBold ? R"( b="1")" : "") +
        (look.fontPx > 0 ? QString(R"( sz="%1")").arg(look.fontPx * hundredthsOfPointPerPixel) : QString());
    QString xml;
    for (const QString& line : text.isEmpty() ? QStringList{""} : text.split('\n', Qt::SkipEmptyParts))
        xml += QString("<a:p>%1<a:r><a:rPr %2>%3</a:rPr><a:t>%4</a:t></a:r></a:p>")
                   .arg(look.isAtRight ? R"(<a:pPr algn="r"/>)" : "", attributes, fillOf(look.color), escaped(line));
    return xml;
}

QString geometryOf(const char* shape, const char* guides = "")
{
    return QString(R"(<a:prstGeom prst="%1"><a:avLst>%2</a:avLst></a:prstGeom>)").arg(shape, guides);
}

QString cellOf(const std::string& text, const TextLook& look, bool isShaded)
{
    QString borders;
    for (const char side : {'L', 'R', 'T', 'B'})
        borders += QString(R"(<a:ln%1 w="0"><a:noFill/></a:ln%1>)").arg(side);
    return QString(R"(<a:tc><a:txBody><a:bodyPr/>%1</a:txBody><a:tcPr anchor="ctr">%2%3</a:tcPr></a:tc>)")
        .arg(paragraphsOf(qText(text), look), borders, isShaded ? fillOf("bg2") : "<a:noFill/>");
}

/// Sizes columns in proportion to their longest texts, with a cap so that one long text cannot crowd out the others.
std::vector<double> widthsOfColumns(const ReportTable& table, double roomPx)
{
    constexpr double mostLetters = 46;
    std::vector<double> widths(table.alignment.size(), 1);
    for (const std::vector<std::string>& row : table.rows)
        for (std::size_t column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], std::min(mostLetters, 3.0 + row[column].size()));
    const double total = std::accumulate(widths.begin(), widths.end(), 0.0);
    for (double& width : widths)
        width *= roomPx / total;
    return widths;
}

} // namespace

QString SlideShapes::identity(const QString& name, const QString& description)
{
    return QString(R"(<p:cNvPr id="%1" name="%2" descr="%3"/>)")
        .arg(QString::number(++m_lastId), escaped(name), escaped(description));
}

void SlideShapes::addPlaceholder(const QString& kind, const QString& name, const QString& text, const QRectF& area,
                                 int fontPx)
{
    m_xml +=
        QString(
            R"(<p:sp><p:nvSpPr>%1<p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr><p:nvPr><p:ph %2/></p:nvPr></p:nvSpPr>)"
            "<p:spPr>%3</p:spPr><p:txBody><a:bodyPr/>%4</p:txBody></p:sp>")
            .arg(identity(name), kind, placement(area), paragraphsOf(text, {fontPx}));
}

void SlideShapes::addNumber(int number)
{
    m_xml +=
        QString(R"(<p:sp><p:nvSpPr>%1<p:cNvSpPr/><p:nvPr><p:ph type="sldNum" idx="12"/></p:nvPr></p:nvSpPr><p:spPr/>)"
                R"(<p:txBody><a:bodyPr/><a:p><a:fld id="{6F1A2B3C-0D4E-4F50-8A61-72B384C595D6}" type="slidenum">)"
                R"(<a:rPr lang="en-US"/><a:t>%2</a:t></a:fld></a:p></p:txBody></p:sp>)")
            .arg(identity("Slide number"), QString::number(number));
}

void SlideShapes::addText(const QString& name, const QString& text, const QRectF& area, int fontPx, const char* color,
                          bool isAtRight)
{
    constexpr int leastBoldPx = 24;
    if (!text.isEmpty())
        m_xml +=
            QString(R"(<p:sp><p:nvSpPr>%1<p:cNvSpPr txBox="1"/><p:nvPr/></p:nvSpPr><p:spPr>%2%3</p:spPr><p:txBody>)"
                    R"(<a:bodyPr wrap="square" lIns="0" tIns="0" rIns="0" bIns="0" anchor="ctr"/>%4</p:txBody></p:sp>)")
                .arg(identity(name), placement(area), geometryOf("rect"),
                     paragraphsOf(text, {fontPx, color, fontPx >= leastBoldPx, isAtRight}));
}

void SlideShapes::addFigure(const Figure& figure, const QRectF& area)
{
    const QString words = paragraphsOf(qText(figure.title), {14, "tx2"}) +
                          paragraphsOf(qText(figure.value), {26, "tx1", true}) +
                          paragraphsOf(qText(figure.change.empty() ? figure.detail : figure.change),
                                       {14, figure.isAlarming ? "accent6" : "tx2"});
    m_xml += QString(R"(<p:sp><p:nvSpPr>%1<p:cNvSpPr/><p:nvPr/></p:nvSpPr><p:spPr>%2%3%4</p:spPr><p:txBody>)"
                     R"(<a:bodyPr wrap="square" tIns="0" rIns="0" bIns="0" anchor="ctr"/>%5</p:txBody></p:sp>)")
                 .arg(identity(qText(figure.title)), placement(area),
                      geometryOf("roundRect", R"(<a:gd name="adj" fmla="val 9000"/>)"), fillOf("bg2"), words);
}

void SlideShapes::addPicture(const QString& relation, const QString& description, const QRectF& area)
{
    m_xml +=
        QString(
            R"(<p:pic><p:nvPicPr>%1<p:cNvPicPr><a:picLocks noChangeAspect="1"/></p:cNvPicPr><p:nvPr/></p:nvPicPr>)"
            R"(<p:blipFill><a:blip r:embed="%2"/><a:stretch><a:fillRect/></a:stretch></p:blipFill><p:spPr>%3%4</p:spPr></p:pic>)")
            .arg(identity("Picture", description), relation, placement(area), geometryOf("rect"));
}

void SlideShapes::addFrame(const QString& name, const QRectF& area, const char* kind, const QString& content)
{
    m_xml +=
        QString(
            "<p:graphicFrame><p:nvGraphicFramePr>%1<p:cNvGraphicFramePr/><p:nvPr/></p:nvGraphicFramePr>%2<a:graphic>"
            R"(<a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/%3">%4</a:graphicData></a:graphic></p:graphicFrame>)")
            .arg(identity(name), placement(area, "p:xfrm"), kind, content);
}

void SlideShapes::addChart(const QString& relation, const QString& name, const QRectF& area)
{
    addFrame(name, area, "chart",
             QString(R"(<c:chart xmlns:c="http://schemas.openxmlformats.org/drawingml/2006/chart" r:id="%1"/>)")
                 .arg(relation));
}

void SlideShapes::addTable(const ReportTable& table, const QRectF& area)
{
    constexpr int fontPx = 14;
    constexpr double linePx = 1.25 * fontPx;
    constexpr double letterPx = 0.56 * fontPx;
    constexpr double paddingPx = 12;
    const std::vector<double> widths = widthsOfColumns(table, area.width());
    QString xml = R"(<a:tbl><a:tblPr firstRow="1"/><a:tblGrid>)";
    for (const double width : widths)
        xml += QString(R"(<a:gridCol w="%1"/>)").arg(emuOf(width));
    xml += "</a:tblGrid>";
    double usedPx = 0;
    for (std::size_t index = 0; index < table.rows.size() && usedPx < area.height(); ++index) {
        std::vector<std::string> row = table.rows[index];
        row.resize(widths.size());
        double lines = 1;
        for (std::size_t column = 0; column < row.size(); ++column)
            lines = std::max(lines,
                             std::ceil(row[column].size() * letterPx / std::max(letterPx, widths[column] - paddingPx)));
        double heightPx = lines * linePx + paddingPx;
        const bool isLast = index + 1 == table.rows.size();
        if (index > 0 && usedPx + heightPx + (isLast ? 0 : linePx + paddingPx) > area.height()) {
            row.assign(widths.size(), "");
            row[std::ranges::max_element(widths) - widths.begin()] =
                "And " + counted(table.rows.size() - index, "more row");
            heightPx = linePx + paddingPx;
            index = table.rows.size();
        }
        xml += QString(R"(<a:tr h="%1">)").arg(emuOf(heightPx));
        for (std::size_t column = 0; column < row.size(); ++column)
            xml += cellOf(row[column],
                          {fontPx, index == 0 ? "tx2" : "tx1", index == 0 || row.front() == "Total",
                           table.alignment[column] == 'r'},
                          index % 2 == 1);
        xml += "</a:tr>";
        usedPx += heightPx;
    }
    addFrame(qText(table.title), {area.topLeft(), QSizeF(area.width(), usedPx)}, "table", xml + "</a:tbl>");
}

} // namespace fabricscape
