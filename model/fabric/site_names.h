#pragma once

#include "model/design/physical_rows.h"
#include "model/fabric/fabric.h"

namespace fabricscape {

/// What a design's naming patterns may hold in braces. "{row:2}" pads a number with zeros to two digits.
inline constexpr auto rackNameWords = namesInOrder("rack", "hall", "hall-number", "row", "position", "pod", "phase");
inline constexpr auto labelWords =
    namesInOrder("number", "from-rack", "from-u", "from-port", "to-rack", "to-u", "to-port", "hall", "plane", "phase");
constexpr std::string_view usualRackPattern = "R{rack}";
constexpr std::string_view usualLabelPattern = "C{number:6}";

/// The rack names and cable labels used on site. Build it from the finished design, so that names do not change between
/// build phases.
class SiteNames {
public:
    /// Refuses a pattern that it cannot read, or that gives two racks one name.
    SiteNames(const Fabric& fabric, const Naming& naming);

    explicit SiteNames(const Fabric& fabric) : SiteNames(fabric, fabric.design->naming) {}

    /// Refuses a pattern that gives two links one label. That takes a pass over all the links.
    void requireDistinctLabels() const;

    const std::string& rack(RackId id) const { return m_rackNames[id]; }

    /// Empty outside the halls.
    std::string_view hall(HallId id) const;

    /// Rows are numbered from 1 in each hall, from the north-west.
    int rowNumber(RackId id) const { return m_rowNumbers[m_rowOfRack[id]]; }

    /// The index of the rack's row in `rows()`.
    std::size_t rowIndex(RackId id) const { return m_rowOfRack[id]; }

    const std::vector<PhysicalRow>& rows() const { return m_rows; }

    /// An imported link keeps its own label. If another link has the same one, the pattern's label is appended.
    std::string label(LinkId id) const;

private:
    /// Literal text, and the word that follows it.
    struct Piece {
        std::string text;
        std::optional<std::size_t> word;
        std::size_t digits = 0;
    };

    static std::vector<Piece> parse(std::string_view pattern, std::span<const std::string_view> words);
    template <class ValueOf>
    static std::string fill(const std::vector<Piece>& pattern, const ValueOf& valueOf);
    void nameRacks(const std::vector<Piece>& pattern);

    const Fabric& m_fabric;
    std::vector<Piece> m_labelPattern;
    std::vector<PhysicalRow> m_rows;
    std::vector<int> m_rowNumbers;
    IdVector<RackId, std::size_t> m_rowOfRack;
    IdVector<RackId, std::string> m_rackNames;
    std::set<std::string_view> m_repeatedLabels;
};

} // namespace fabricscape
