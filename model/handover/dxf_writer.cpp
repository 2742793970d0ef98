#include "model/handover/dxf_writer.h"

#include <boost/locale/encoding_utf.hpp>
#include <dxflib/dl_dxf.h>

#include <numbers>

namespace fabricscape {
namespace {

/// dxflib's own writer opens a file by its name, and does not notice a write that fails.
class DxfToSink : public DL_WriterA {
public:
    explicit DxfToSink(const Sink& sink) : DL_WriterA("", DL_Codes::AC1015), m_sink(sink) {}

    void dxfReal(int code, double value) const override { add(code, roundedToMillimeter(value * 1000) / 1000 + 0.0); }

    void dxfInt(int code, int value) const override { add(code, value); }

    void dxfHex(int code, int value) const override { add(code, fmt::format("{:X}", value)); }

    void dxfString(int code, const char* value) const override { add(code, value); }

    void dxfString(int code, const std::string& value) const override { add(code, value); }

private:
    template <class Value>
    void add(int code, const Value& value) const
    {
        m_sink(fmt::format("{:>3}\n{}\n", code, value));
    }

    const Sink& m_sink;
};

/// In a DXF text, a line end would end the value, and "%%", "^" and a backslash start codes.
std::string asDxfText(std::string_view text)
{
    constexpr std::size_t mostBytes = 250;
    std::string escaped;
    for (const char16_t unit : boost::locale::conv::utf_to_utf<char16_t>(std::string(firstBytes(text, mostBytes)))) {
        if (unit < u' ')
            escaped += ' ';
        else if (unit > u'~' || unit == u'%' || unit == u'^' || unit == u'\\')
            escaped += fmt::format("\\U+{:04X}", static_cast<unsigned>(unit));
        else
            escaped += static_cast<char>(unit);
    }
    return escaped;
}

/// Returns the layer's color as an AutoCAD Color Index.
int dxfColorOf(DrawingLayer layer)
{
    constexpr int green = 3;
    constexpr int cyan = 4;
    constexpr int blue = 150;
    constexpr int magenta = 6;
    constexpr int ink = 7;
    constexpr int gray = 8;
    switch (layer) {
    case DrawingLayer::Columns:
    case DrawingLayer::KeepOuts:
    case DrawingLayer::Existing:
    case DrawingLayer::Later: return gray;
    case DrawingLayer::CoolantUnits: return green;
    case DrawingLayer::PowerFeeds:
    case DrawingLayer::Panels: return magenta;
    case DrawingLayer::Trays:
    case DrawingLayer::TrayNames: return blue;
    case DrawingLayer::Ducts: return cyan;
    default: return ink;
    }
}

class DxfWriter {
public:
    DxfWriter(const SiteDrawing& drawing, const Sink& sink) : m_drawing(drawing), m_out(sink) {}

    void write()
    {
        writeHeader();
        writeTables();
        m_out.sectionBlocks();
        for (const char* name : {"*Model_Space", "*Paper_Space", "*Paper_Space0"}) {
            m_dxf.writeBlock(m_out, DL_BlockData(name, 0, 0, 0, 0));
            m_dxf.writeEndBlock(m_out, name);
        }
        m_out.sectionEnd();
        writeEntities();
        m_dxf.writeObjects(m_out);
        m_dxf.writeObjectsEnd(m_out);
        m_out.dxfEOF();
    }

private:
    static DL_Attributes attributesOn(DrawingLayer layer)
    {
        constexpr int colorOfLayer = 256;
        return {std::string(nameOf(layer)), colorOfLayer, -1, "BYLAYER", 1.0};
    }

    void writeHeader()
    {
        constexpr int meters = 6;
        constexpr int handlesOfTables = 1000;
        const auto variable = [&](const char* name) { m_out.dxfString(9, name); };
        m_out.sectionHeader();
        variable("$ACADVER");
        m_out.dxfString(1, "AC1015");
        variable("$HANDSEED");
        m_out.dxfHex(5, handlesOfTables + static_cast<int>(m_drawing.outlines.size() + m_drawing.strokes.size() +
                                                           m_drawing.letterings.size()));
        variable("$INSUNITS");
        m_out.dxfInt(70, meters);
        variable("$MEASUREMENT");
        m_out.dxfInt(70, 1);
        variable("$EXTMIN");
        m_out.coord(10, eastOf(m_drawing.bounds.corner()), northOf(m_drawing.bounds.farCorner()));
        variable("$EXTMAX");
        m_out.coord(10, eastOf(m_drawing.bounds.farCorner()), northOf(m_drawing.bounds.corner()));
        m_out.sectionEnd();
    }

    double eastOf(Point point) const { return point.xM + m_drawing.originInCad.xM; }

    double northOf(Point point) const { return -(point.yM + m_drawing.originInCad.yM); }

    void writeTables()
    {
        m_out.sectionTables();
        m_dxf.writeVPort(m_out);
        m_out.tableLinetypes(3);
        for (const char* name : {"BYBLOCK", "BYLAYER", "CONTINUOUS"})
            m_dxf.writeLinetype(m_out, DL_LinetypeData(name, "", 0, 0, 0));
        m_out.tableEnd();
        m_out.tableLayers(enumCount<DrawingLayer> + 1);
        const auto addLayer = [&](std::string_view name, int color) {
            m_dxf.writeLayer(m_out, DL_LayerData(std::string(name), 0),
                             DL_Attributes("", color, -3, "CONTINUOUS", 1.0));
        };
        addLayer("0", dxfColorOf(DrawingLayer::Walls));
        for (const DrawingLayer layer : allOf<DrawingLayer>())
            addLayer(nameOf(layer), dxfColorOf(layer));
        m_out.tableEnd();
        m_out.tableStyle(1);
        m_dxf.writeStyle(m_out, DL_StyleData("Standard", 0, 0, 1, 0, 0, 1, "txt", ""));
        m_out.tableEnd();
        m_dxf.writeView(m_out);
        m_dxf.writeUcs(m_out);
        m_out.tableAppid(1);
        m_dxf.writeAppid(m_out, "ACAD");
        m_out.tableEnd();
        m_dxf.writeDimStyle(m_out, 1, 1, 1, 1, 1);
        m_dxf.writeBlockRecord(m_out);
        m_out.tableEnd();
        m_out.sectionEnd();
    }

    void writeEntities()
    {
        constexpr int closed = 1;
        constexpr int centered = 1;
        constexpr int middle = 2;
        m_out.sectionEntities();
        for (const SiteDrawing::Outline& outline : m_drawing.outlines) {
            const Box& box = outline.box;
            m_dxf.writePolyline(m_out, DL_PolylineData(4, 0, 0, closed), attributesOn(outline.layer));
            for (const Point corner :
                 {box.corner(), Point{box.xM, box.bottomM()}, box.farCorner(), Point{box.rightM(), box.yM}})
                m_dxf.writeVertex(m_out, DL_VertexData(eastOf(corner), northOf(corner)));
            m_dxf.writePolylineEnd(m_out);
        }
        for (const auto& [layer, from, to] : m_drawing.strokes)
            m_dxf.writeLine(m_out, DL_LineData(eastOf(from), northOf(from), 0, eastOf(to), northOf(to), 0),
                            attributesOn(layer));
        for (const auto& [layer, at, heightM, runsUp, text] : m_drawing.letterings)
            m_dxf.writeText(m_out,
                            DL_TextData(eastOf(at), northOf(at), 0, eastOf(at), northOf(at), 0, heightM, 1, 0, centered,
                                        middle, asDxfText(text), "Standard", runsUp ? std::numbers::pi / 2 : 0),
                            attributesOn(layer));
        m_out.sectionEnd();
    }

    const SiteDrawing& m_drawing;
    DxfToSink m_out;
    DL_Dxf m_dxf;
};

} // namespace

void writeDxf(const SiteDrawing& drawing, const Sink& sink)
{
    DxfWriter(drawing, sink).write();
}

} // namespace fabricscape
