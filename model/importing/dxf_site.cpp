#include "model/importing/dxf_site.h"

#include "model/base/mapped.h"
#include "model/base/quantity.h"
#include "model/design/box_index.h"
#include "model/design/hall_shape.h"
#include "model/design/racks.h"
#include "model/importing/outdoor_floor.h"

namespace fabricscape {
namespace {

constexpr std::array<std::pair<double, std::string_view>, 5> usualUnits{
    {{1, "m"}, {0.001, "mm"}, {0.01, "cm"}, {0.0254, "inch"}, {0.3048, "foot"}}};
constexpr double smallestHallM = 3;
/// An open line of wall joins another across a doorway of up to twice this.
constexpr double halfDoorwayM = 1.8;

/// `Box::united` rounds to millimeters, which a drawing's units may not be.
Box around(const Box& a, const Box& b)
{
    const Point corner{std::min(a.xM, b.xM), std::min(a.yM, b.yM)};
    return {corner.xM, corner.yM, std::max(a.rightM(), b.rightM()) - corner.xM,
            std::max(a.bottomM(), b.bottomM()) - corner.yM};
}

bool hasWalls(const DxfDrawing& drawing, std::span<const LayerUse> uses)
{
    return std::ranges::any_of(drawing.shapes,
                               [&](const DxfShape& shape) { return uses[shape.layer] == LayerUse::Walls; });
}

/// The bounding box of the walls, or of all shapes if there are no walls, in the drawing's units.
Box extentOf(const DxfDrawing& drawing, std::span<const LayerUse> uses)
{
    const bool onlyWalls = hasWalls(drawing, uses);
    std::optional<Box> extent;
    for (const DxfShape& shape : drawing.shapes)
        if (!onlyWalls || uses[shape.layer] == LayerUse::Walls)
            extent = around(extent.value_or(shape.bounds), shape.bounds);
    return *extent;
}

struct ReachingBox {
    Box bounds;
    double reachM = 0; ///< It joins any other box that comes within this distance.
};

/// One box around each group that touches. A group reaches as far as its farthest member.
std::vector<ReachingBox> joinTouching(const std::vector<ReachingBox>& boxes)
{
    // Each box is compared with the groups so far, and not with every box in them, so that a pile of shapes stays
    // cheap.
    std::map<std::size_t, ReachingBox> groups; // By their numbers in the index.
    BoxIndex index;
    const auto reachOf = [](const ReachingBox& box) { return box.bounds.grown(box.reachM + 4 * halfMillimeterM); };
    for (ReachingBox box : boxes) {
        while (index.anyOverlaps(reachOf(box)))
            for (const std::size_t other : index.overlapping(reachOf(box))) {
                box = {box.bounds.united(groups[other].bounds), std::max(box.reachM, groups[other].reachM)};
                index.remove(other);
                groups.erase(other);
            }
        groups[index.boxes().size()] = box;
        index.add(reachOf(box));
    }
    return mapped(groups, [](const auto& entry) { return entry.second; });
}

/// Grid marks, measurements and notes are no names.
bool couldBeAName(std::string_view text)
{
    constexpr std::size_t longestName = 40;
    const auto isLetter = [](unsigned char c) { return std::isalpha(c) != 0 || c > 127; };
    const auto isCode = [](unsigned char c) { return c == '\\' || std::iscntrl(c) != 0; };
    return text.size() <= longestName && std::ranges::count_if(text, isLetter) >= 2 &&
           std::ranges::none_of(text, isCode) && isDecoded(text);
}

bool isIndoors(const Hall& hall, const Box& box)
{
    return hall.bounds.contains(box) &&
           std::ranges::none_of(outdoorsOf(hall), [&](const Box& outdoors) { return outdoors.overlaps(box); });
}

class DxfSiteMaker {
public:
    DxfSiteMaker(const DxfDrawing& drawing, const DxfChoices& choices)
        : m_drawing(drawing), m_choices(choices), m_extent(extentOf(drawing, choices.uses)),
          m_scale(choices.metersPerUnit > 0 ? choices.metersPerUnit : guessScale(drawing, choices.uses))
    {
    }

    Design make()
    {
        addHalls();
        keepOutdoorsClear();
        nameHalls();
        addKeepOuts(LayerUse::Columns, KeepOutKind::Column);
        addKeepOuts(LayerUse::KeepOuts, KeepOutKind::Area);
        addKeepOuts(LayerUse::Doors, KeepOutKind::Door);
        numberKeepOuts(m_site);
        addBackdrop();
        return std::move(m_site);
    }

private:
    Point onSite(Point point) const
    {
        return Point{(point.xM - m_extent.xM) * m_scale, (point.yM - m_extent.yM) * m_scale} + Point{};
    }

    Box onSite(const Box& box) const { return Box::between(onSite(box.corner()), onSite(box.farCorner())); }

    std::vector<ReachingBox> groupsOf(LayerUse use, double openReachM) const
    {
        std::vector<ReachingBox> boxes;
        for (const DxfShape& shape : m_drawing.shapes)
            if (m_choices.uses[shape.layer] == use)
                boxes.push_back({onSite(shape.bounds),
                                 onSite(shape.points.front()) == onSite(shape.points.back()) ? 0 : openReachM});
        return joinTouching(boxes);
    }

    void addHalls()
    {
        const Box all = onSite(m_extent);
        std::vector<ReachingBox> halls = hasWalls(m_drawing, m_choices.uses) ? groupsOf(LayerUse::Walls, halfDoorwayM)
                                                                             : std::vector<ReachingBox>{{all}};
        std::erase_if(halls, [](const ReachingBox& hall) {
            return std::min(hall.bounds.widthM, hall.bounds.depthM) < smallestHallM;
        });
        if (halls.empty() || std::max(all.widthM, all.depthM) > limits::coordinateM)
            refuse("at {}, the walls span {} × {} m, {}; set another scale, or choose other layers",
                   describeScale(m_scale), formatShort(m_extent.widthM * m_scale),
                   formatShort(m_extent.depthM * m_scale),
                   halls.empty() ? fmt::format("and enclose no hall of {} m each way", smallestHallM)
                                 : "which is over the limit of " + formatLength(limits::coordinateM));
        if (halls.size() > limits::halls)
            refuse("the walls make {}, which is over the limit of {}; set another scale, or choose other layers",
                   counted(halls.size(), "hall"), formatCount(limits::halls));
        std::ranges::sort(halls, {}, [](const ReachingBox& hall) { return std::pair(hall.bounds.yM, hall.bounds.xM); });
        for (const ReachingBox& hall : halls)
            m_site.halls.push_back({{}, hall.bounds, m_choices.hallPowerW});
    }

    /// A hall is a box, so what its walls leave out of that box becomes keep-outs.
    void keepOutdoorsClear()
    {
        const BoxIndex halls(mapped(m_site.halls, &Hall::bounds));
        std::vector<std::vector<std::vector<Point>>> wallsByHall(m_site.halls.size());
        for (const DxfShape& shape : m_drawing.shapes)
            if (m_choices.uses[shape.layer] == LayerUse::Walls)
                for (const std::size_t hall : halls.overlapping(onSite(shape.bounds).grown(4 * halfMillimeterM)))
                    wallsByHall[hall].push_back(mapped(shape.points, [&](Point point) { return onSite(point); }));
        for (std::size_t index = 0; index < wallsByHall.size(); ++index) {
            Hall& hall = m_site.halls[index];
            for (const Box& outdoors : findOutdoorFloor(hall.bounds, wallsByHall[index], 2 * halfDoorwayM))
                hall.keepOuts.push_back({outdoors.moved(Point{} - hall.bounds.corner()), KeepOutKind::Outdoors});
        }
    }

    /// A hall takes its name from the text inside it, if one text is larger than all the others and could be a name.
    void nameHalls()
    {
        const BoxIndex halls(mapped(m_site.halls, &Hall::bounds));
        std::vector<std::vector<const DxfLabel*>> labelsByHall(m_site.halls.size());
        for (const DxfLabel& label : m_drawing.labels)
            if (const Box around = Box::between(onSite(label.at), onSite(label.at)).grown(standard::tileM);
                m_extent.contains(label.at) && couldBeAName(label.text))
                for (const std::size_t hall : halls.overlapping(around))
                    if (isIndoors(m_site.halls[hall], around))
                        labelsByHall[hall].push_back(&label);
        std::vector<std::string> names;
        for (std::vector<const DxfLabel*>& labels : labelsByHall) {
            std::ranges::sort(labels, std::greater(), &DxfLabel::height);
            const bool standsOut = labels.size() == 1 || (labels.size() > 1 && labels[0]->height > labels[1]->height);
            names.push_back(standsOut ? labels.front()->text : "");
        }
        // A text that stands in several halls names none of them. A hall without a name gets the next free letter.
        std::map<std::string, int> uses;
        for (const std::string& name : names)
            ++uses[lowercase(name)];
        for (std::size_t hall = 0; hall < names.size(); ++hall) {
            std::string name = names[hall];
            for (std::size_t letter = hall; name.empty() || uses[lowercase(name)] > 1; ++letter) {
                name = hallNameAt(letter);
                uses[lowercase(name)] += 1;
            }
            m_site.halls[hall].name = name;
        }
    }

    void addKeepOuts(LayerUse use, KeepOutKind kind)
    {
        for (const ReachingBox& group : groupsOf(use, 0)) {
            const Box& box = group.bounds;
            const auto hall = std::ranges::find_if(m_site.halls, [&](const Hall& each) {
                return each.bounds.overlaps(box.grown(limits::smallestExtentM));
            });
            if (hall == m_site.halls.end())
                continue;
            const Box solid{box.xM, box.yM, std::max(box.widthM, limits::smallestExtentM),
                            std::max(box.depthM, limits::smallestExtentM)};
            hall->keepOuts.push_back({solid.moved(Point{} - hall->bounds.corner()), kind});
        }
    }

    /// Shapes far from the walls are left out. One stray point at the survey's origin would shrink the view to nothing.
    void addBackdrop()
    {
        const Box walls = onSite(m_extent);
        const Box near = walls.grown(std::min(std::max(walls.widthM, walls.depthM), limits::coordinateM / 2));
        LineDrawing backdrop;
        Box all = walls;
        for (const DxfShape& shape : m_drawing.shapes) {
            if (!near.contains(onSite(shape.bounds)))
                continue;
            all = all.united(onSite(shape.bounds));
            std::vector<Point>& line = backdrop.lines.emplace_back();
            for (const Point point : shape.points)
                line.push_back(onSite(point));
        }
        for (std::vector<Point>& line : backdrop.lines) {
            for (Point& point : line) {
                point = point - all.corner();
                backdrop.extent = {std::max(backdrop.extent.xM, point.xM), std::max(backdrop.extent.yM, point.yM)};
            }
        }
        m_site.floorPlan = {nullptr, all.corner(), backdrop.extent.xM, std::make_shared<const LineDrawing>(backdrop)};
        // No real survey has larger coordinates, and the design file could not hold them.
        constexpr double farthestM = 1e9;
        const auto inCad = [&](double units, double meters) {
            return std::clamp(units * m_scale + meters, -farthestM, farthestM);
        };
        m_site.floorPlan.cornerInCad = {inCad(m_extent.xM, all.xM), inCad(m_extent.yM, all.yM)};
    }

    const DxfDrawing& m_drawing;
    const DxfChoices& m_choices;
    Box m_extent;
    double m_scale;
    Design m_site;
};

} // namespace

std::vector<LayerUse> guessLayerUses(const DxfDrawing& drawing)
{
    using enum LayerUse;
    // The first entry that begins a word of the layer's name decides. Grid lines and labels come first, since their
    // layers are often named after the things that they mark.
    constexpr std::array<std::pair<std::string_view, LayerUse>, 19> words{{{"grid", Backdrop},
                                                                           {"text", Backdrop},
                                                                           {"anno", Backdrop},
                                                                           {"iden", Backdrop},
                                                                           {"dim", Backdrop},
                                                                           {"color", Backdrop},
                                                                           {"cold", Backdrop},
                                                                           {"col", Columns},
                                                                           {"pillar", Columns},
                                                                           {"keep", KeepOuts},
                                                                           {"obst", KeepOuts},
                                                                           {"exclu", KeepOuts},
                                                                           {"door", Doors},
                                                                           {"wall", Walls},
                                                                           {"hall", Walls},
                                                                           {"outline", Walls},
                                                                           {"building", Walls},
                                                                           {"perimeter", Walls},
                                                                           {"shell", Walls}}};
    std::vector<LayerUse> uses;
    for (const std::string& layer : drawing.layers) {
        const std::string name = lowercase(layer);
        const std::vector<std::string_view> parts = splitAt(name, " -_.$|0123456789");
        const auto* known = std::ranges::find_if(words, [&](const auto& word) {
            return std::ranges::any_of(parts, [&](std::string_view part) { return part.starts_with(word.first); });
        });
        uses.push_back(known == words.end() ? Backdrop : known->second);
    }
    return uses;
}

double guessScale(const DxfDrawing& drawing, std::span<const LayerUse> uses)
{
    constexpr double shortestLikelyM = 8;
    constexpr double longestLikelyM = 1500;
    const Box extent = extentOf(drawing, uses);
    const auto isLikely = [&](double metersPerUnit) {
        const double lengthM = std::max(extent.widthM, extent.depthM) * metersPerUnit;
        return lengthM >= shortestLikelyM && lengthM <= longestLikelyM;
    };
    if (drawing.statedMetersPerUnit && isLikely(*drawing.statedMetersPerUnit))
        return *drawing.statedMetersPerUnit;
    const auto* unit = std::ranges::find_if(usualUnits, [&](const auto& each) { return isLikely(each.first); });
    return unit != usualUnits.end() ? unit->first : drawing.statedMetersPerUnit.value_or(1);
}

std::string describeScale(double metersPerUnit)
{
    const auto* unit = std::ranges::find_if(usualUnits, [&](const auto& each) { return each.first == metersPerUnit; });
    return unit != usualUnits.end() ? fmt::format("1 unit = 1 {}", unit->second)
                                    : fmt::format("1 unit = {} m", metersPerUnit);
}

std::vector<std::string> describeAssumed(const DxfDrawing& drawing, const DxfChoices& choices)
{
    std::vector<std::string> sentences;
    if (choices.metersPerUnit == 0) {
        const double scale = guessScale(drawing, choices.uses);
        const std::string reason = !drawing.statedMetersPerUnit ? "the header states no unit"
                                   : scale == *drawing.statedMetersPerUnit
                                       ? "that is the header's unit, and it gives a likely size"
                                       : fmt::format("the header says {}, which gives an unlikely size",
                                                     describeScale(*drawing.statedMetersPerUnit));
        sentences.push_back(
            fmt::format("The scale is a guess, {}: {}. Check the halls' sizes.", describeScale(scale), reason));
    }
    if (!hasWalls(drawing, choices.uses))
        sentences.emplace_back("No layer is taken for walls, so the whole drawing is one hall.");
    return sentences;
}

std::vector<std::string> describeChoices(const DxfDrawing& drawing, const DxfChoices& choices)
{
    constexpr std::size_t mostNamed = 12;
    std::vector<std::string> sentences = describeAssumed(drawing, choices);
    for (const LayerUse use : allOf<LayerUse>()) {
        std::vector<std::string> names;
        for (std::size_t layer = 0; layer < drawing.layers.size(); ++layer)
            if (choices.uses[layer] == use)
                names.push_back(inQuotes(drawing.layers[layer]));
        if (const std::size_t count = names.size(); count > mostNamed) {
            names.resize(mostNamed);
            names.push_back(counted(count - mostNamed, "other"));
        }
        if (!names.empty())
            sentences.push_back(fmt::format("{}: {}.", capitalized(nameOf(use)), listed(names, "and")));
    }
    sentences.push_back(
        fmt::format("A drawing states no power, so each hall has {}.", formatPower(choices.hallPowerW)));
    return sentences;
}

Design siteFromDxf(const DxfDrawing& drawing, const DxfChoices& choices, const Catalog& shipped)
{
    Design site = DxfSiteMaker(drawing, choices).make();
    site.parts = shipped.withoutDevices();
    validate(site);
    return site;
}

} // namespace fabricscape
