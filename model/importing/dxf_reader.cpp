#include "model/importing/dxf_reader.h"

#include "model/base/quantity.h"
#include "model/design/design.h"

#include <dxflib/dl_creationadapter.h>
#include <dxflib/dl_dxf.h>

#include <charconv>
#include <complex>
#include <numbers>
#include <regex>
#include <sstream>

namespace fabricscape {
namespace {

constexpr int deepestBlockNesting = 16;
constexpr double radiansPerDegree = std::numbers::pi / 180;
constexpr double fullTurn = 2 * std::numbers::pi;

/// A point of the drawing, with y up, as DXF has it.
using DxfPoint = std::complex<double>;

[[noreturn]] void refuseAsTooLarge()
{
    refuse("the drawing is over the limit of {} points; remove layers that the floor plan does not need",
           formatCount(limits::floorPlanPoints));
}

/// Checks that the text is pairs of a group code and a value, and keeps only the records that are used. dxflib trusts
/// the counts and the line lengths in a file, so it must see no others.
std::string usedRecordsOf(std::string_view text)
{
    constexpr std::size_t longestValue = 255;
    constexpr std::array usedRecords{"SECTION",    "ENDSEC",   "BLOCK",  "ENDBLK", "INSERT", "LINE",
                                     "LWPOLYLINE", "POLYLINE", "VERTEX", "SEQEND", "ARC",    "CIRCLE",
                                     "ELLIPSE",    "SOLID",    "TRACE",  "TEXT",   "MTEXT",  "EOF"};
    const auto takeLine = [&] {
        const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
        text.remove_prefix(std::min(text.size(), line.size() + (text.substr(line.size()).starts_with("\r\n") ? 2 : 1)));
        return trimmed(line);
    };
    std::string kept;
    std::string_view record;
    double vertices = 0;
    text = trimmed(text);
    for (std::size_t line = 1; !text.empty(); line += 2) {
        const std::string_view codeText = takeLine();
        const std::string_view value = takeLine().substr(0, longestValue);
        int code = -1;
        if (const char* last = codeText.data() + codeText.size();
            std::from_chars(codeText.data(), last, code).ptr != last || code < 0)
            refuse("line {}: {} is not a group code, so this is not a DXF file, or it is damaged", line,
                   inQuotes(codeText));
        record = code == 0 ? value : record;
        if (record == "LWPOLYLINE" && code == 90)
            vertices += within(fmt::format("line {}", line + 1), [&] { return parseBetween(value, 0, 1e18); });
        if (vertices > limits::floorPlanPoints)
            refuseAsTooLarge();
        if (std::ranges::count(usedRecords, record) > 0)
            kept += fmt::format("{}\n{}\n", code, value);
        if (record == "EOF")
            return kept + "0\nEOF\n";
    }
    refuse("the DXF file ends before its EOF mark, so it was cut short");
}

struct DxfLine {
    std::string layer;
    std::vector<DxfPoint> points;
};

struct DxfInsert {
    std::string layer;
    DL_InsertData data;
    bool isMirrored = false;
};

/// A block's definition, or the model space.
struct DxfBlock {
    DxfPoint base;
    std::vector<DxfLine> lines;
    std::vector<DxfInsert> inserts;
};

class DxfCollector : public DL_CreationAdapter {
public:
    DxfBlock model;
    std::map<std::string, DxfBlock> blocks;
    std::vector<DxfLabel> labels;
    int unitsCode = 0;

    void setVariableInt(const std::string& key, int value, int) override
    {
        unitsCode = key == "$INSUNITS" ? value : unitsCode;
    }

    void addBlock(const DL_BlockData& block) override
    {
        m_block = &blocks[lowercase(block.name)];
        m_block->base = {block.bpx, block.bpy};
    }

    void endBlock() override { m_block = &model; }

    void addInsert(const DL_InsertData& insert) override
    {
        if (!getAttributes().isInPaperSpace())
            m_block->inserts.push_back({getAttributes().getLayer(), insert, isMirrored()});
    }

    void addLine(const DL_LineData& line) override { add({{line.x1, line.y1}, {line.x2, line.y2}}); }

    void addText(const DL_TextData& text) override { addLabel(text.text, {text.ipx, -text.ipy}, text.height); }

    void addMText(const DL_MTextData& text) override { addLabel(text.text, {text.ipx, -text.ipy}, text.height); }

    void addCircle(const DL_CircleData& circle) override
    {
        addInOwnPlane(curve({circle.cx, circle.cy}, circle.radius, 1, 0, fullTurn));
    }

    void addArc(const DL_ArcData& arc) override
    {
        addInOwnPlane(
            curve({arc.cx, arc.cy}, arc.radius, 1, arc.angle1 * radiansPerDegree, arc.angle2 * radiansPerDegree));
    }

    void addEllipse(const DL_EllipseData& ellipse) override
    {
        add(curve({ellipse.cx, ellipse.cy}, {ellipse.mx, ellipse.my}, isMirrored() ? -ellipse.ratio : ellipse.ratio,
                  ellipse.angle1, ellipse.angle2));
    }

    void addTrace(const DL_TraceData& solid) override
    {
        std::vector<DxfPoint> corners;
        for (const int corner : {0, 1, 3, 2, 0}) // A solid lists its corners crosswise.
            corners.emplace_back(solid.x[corner], solid.y[corner]);
        addInOwnPlane(std::move(corners));
    }

    void addSolid(const DL_SolidData& solid) override { addTrace(solid); }

    void addPolyline(const DL_PolylineData& polyline) override
    {
        constexpr int closedFlag = 1;
        constexpr int meshFlags = 16 | 64;
        m_polyline = {{getAttributes().getLayer()},
                      (polyline.flags & closedFlag) != 0,
                      isMirrored(),
                      !getAttributes().isInPaperSpace() && (polyline.flags & meshFlags) == 0};
    }

    void addVertex(const DL_VertexData& vertex) override
    {
        m_polyline.line.points.emplace_back(m_polyline.isMirrored ? -vertex.x : vertex.x, vertex.y);
    }

    void endEntity() override { endSequence(); }

    void endSequence() override
    {
        OpenPolyline polyline = std::exchange(m_polyline, {});
        if (!polyline.isWanted || polyline.line.points.size() < 2)
            return;
        if (polyline.isClosed)
            polyline.line.points.push_back(polyline.line.points.front());
        m_block->lines.push_back(std::move(polyline.line));
    }

private:
    struct OpenPolyline {
        DxfLine line;
        bool isClosed = false;
        bool isMirrored = false;
        bool isWanted = false;
    };

    /// A mirrored entity is saved as seen from below, with its x reversed.
    bool isMirrored() { return getExtrusion()->getDirection()[2] < 0; }

    /// Counterclockwise along an ellipse whose major axis is `radius`.
    static std::vector<DxfPoint> curve(DxfPoint center, DxfPoint radius, double minorShare, double from, double to)
    {
        constexpr int piecesPerTurn = 16;
        const double remainder = std::fmod(to - from, fullTurn);
        const double sweep = remainder > 1e-9 ? remainder : remainder + fullTurn;
        const int pieces = std::isfinite(sweep)
                               ? std::max(1, static_cast<int>(std::ceil(sweep / fullTurn * piecesPerTurn - 1e-6)))
                               : 1;
        std::vector<DxfPoint> points;
        for (int piece = 0; piece <= pieces; ++piece) {
            const double angle = from + sweep * piece / pieces;
            points.push_back(center + radius * DxfPoint(std::cos(angle), minorShare * std::sin(angle)));
        }
        return points;
    }

    void add(std::vector<DxfPoint> points)
    {
        if (!getAttributes().isInPaperSpace())
            m_block->lines.push_back({getAttributes().getLayer(), std::move(points)});
    }

    void addLabel(const std::string& text, Point at, double height)
    {
        // The codes that set a font, size or color, that underline, and that group.
        static const std::regex formatting(R"(\\[ACcFfHpQTW][^;]*;|\\[KkLlOo]|%%[OoUu]|[{}])");
        static const std::regex lineBreak(R"(\\[P~])");
        if (m_block != &model || getAttributes().isInPaperSpace() || !std::isfinite(at.xM + at.yM + height))
            return;
        const bool hasCodes = text.find_first_of("\\%{") != std::string::npos;
        const std::string plain =
            hasCodes ? std::regex_replace(std::regex_replace(text, formatting, ""), lineBreak, " ") : text;
        labels.push_back({std::string(trimmed(plain)), at, height});
    }

    void addInOwnPlane(std::vector<DxfPoint> points)
    {
        for (DxfPoint& point : points)
            point = isMirrored() ? -std::conj(point) : point;
        add(std::move(points));
    }

    DxfBlock* m_block = &model;
    OpenPolyline m_polyline;
};

class BlockExpander {
public:
    using Placing = std::function<DxfPoint(DxfPoint)>;

    explicit BlockExpander(const std::map<std::string, DxfBlock>& blocks) : m_blocks(blocks) {}

    /// What a block has on layer 0 goes on the layer that it is inserted on.
    void expand(const DxfBlock& block, const Placing& place, const std::string& outerLayer, int depth)
    {
        if (depth > deepestBlockNesting)
            refuse("its blocks are nested more than the limit of {} deep, or contain themselves", deepestBlockNesting);
        const auto layerOf = [&](const std::string& own) { return own.empty() || own == "0" ? outerLayer : own; };
        for (const DxfLine& line : block.lines)
            addShape(line.points, place, layerOf(line.layer));
        for (const DxfInsert& insert : block.inserts) {
            const DL_InsertData& data = insert.data;
            const auto inner = m_blocks.find(lowercase(data.name));
            for (int row = 0; inner != m_blocks.end() && row < std::max(1, data.rows); ++row) {
                for (int column = 0; column < std::max(1, data.cols); ++column) {
                    const auto placeInner = [&](DxfPoint point) {
                        const DxfPoint own = point - inner->second.base;
                        const DxfPoint inGrid(own.real() * data.sx + column * data.colSp,
                                              own.imag() * data.sy + row * data.rowSp);
                        const DxfPoint placed =
                            DxfPoint(data.ipx, data.ipy) + inGrid * std::polar(1.0, data.angle * radiansPerDegree);
                        return place(insert.isMirrored ? -std::conj(placed) : placed);
                    };
                    count(1);
                    expand(inner->second, placeInner, layerOf(insert.layer), depth + 1);
                }
            }
        }
    }

    DxfDrawing drawing;

private:
    void count(std::size_t points)
    {
        m_points += points;
        if (m_points > limits::floorPlanPoints)
            refuseAsTooLarge();
    }

    void addShape(const std::vector<DxfPoint>& points, const Placing& place, const std::string& layer)
    {
        constexpr double largestCoordinate = 1e12;
        count(points.size());
        const auto [known, isNew] = m_layers.try_emplace(lowercase(layer), drawing.layers.size());
        if (isNew)
            drawing.layers.push_back(layer);
        DxfShape shape{known->second};
        for (const DxfPoint point : points) {
            const DxfPoint placed = place(point);
            if (!(std::abs(placed) < largestCoordinate))
                refuse("an entity on layer {} has a coordinate that is no number, or is over {}", inQuotes(layer),
                       formatCount(largestCoordinate));
            shape.points.push_back({placed.real(), -placed.imag()});
        }
        const auto [west, east] = std::ranges::minmax(shape.points, {}, &Point::xM);
        const auto [north, south] = std::ranges::minmax(shape.points, {}, &Point::yM);
        shape.bounds = {west.xM, north.yM, east.xM - west.xM, south.yM - north.yM};
        drawing.shapes.push_back(std::move(shape));
    }

    const std::map<std::string, DxfBlock>& m_blocks;
    std::map<std::string, std::size_t> m_layers;
    std::size_t m_points = 0;
};

bool isBinaryDxf(std::string_view start)
{
    return start.starts_with("AutoCAD Binary DXF");
}

bool isDwg(std::string_view start)
{
    return start.starts_with("AC10");
}

} // namespace

bool looksLikeDxf(std::string_view start)
{
    const std::vector<std::string_view> lines = splitAt(start.substr(0, 4096), "\r\n");
    std::size_t line = 0;
    while (line < lines.size() && lines[line] == "999") // A comment.
        line += 2;
    return isBinaryDxf(start) || isDwg(start) ||
           (line + 1 < lines.size() && lines[line] == "0" && lines[line + 1] == "SECTION");
}

DxfDrawing readDxf(std::string_view text)
{
    if (isBinaryDxf(text) || isDwg(text))
        refuse("this is a {} file; save it as a text (ASCII) DXF", isDwg(text) ? "DWG" : "binary DXF");
    if (trimmed(text).empty())
        refuse("the file is empty");
    std::istringstream records(usedRecordsOf(text));
    DxfCollector collector;
    DL_Dxf().in(records, &collector);

    BlockExpander expander(collector.blocks);
    expander.expand(collector.model, std::identity(), "0", 0);
    DxfDrawing drawing = std::move(expander.drawing);
    drawing.labels = std::move(collector.labels);
    if (drawing.shapes.empty())
        refuse("the drawing has no lines, polylines, arcs or circles in its model space");
    const std::map<int, double> metersByUnitsCode{{1, 0.0254}, {2, 0.3048}, {4, 0.001}, {5, 0.01}, {6, 1}, {14, 0.1}};
    if (const auto unit = metersByUnitsCode.find(collector.unitsCode); unit != metersByUnitsCode.end())
        drawing.statedMetersPerUnit = unit->second;
    return drawing;
}

} // namespace fabricscape
