#pragma once

#include "model/fabric/site_names.h"
#include "model/handover/panel_plan.h"
#include "model/handover/scope.h"

namespace fabricscape {

/// One end of a physical cable.
struct CableEnd {
    std::string building;
    std::string row;
    std::string rack; ///< For a panel, the place on the trays where it hangs.
    std::string u;
    std::string device;
    std::string port;      ///< The port as the wiring check and `--fail` name it.
    std::string faceplate; ///< The port as it is printed on the device.
    std::string module;
};

/// One physical cable: a cord, a cable with fixed ends or one leg of it, or the strands that a link has in a trunk.
struct ScheduleRow {
    std::string label; ///< Unique among all rows.
    std::string link;  ///< The label of the link that it is a piece of.
    std::string piece;
    Network network = Network::Compute;
    std::string plane;
    int gbps = 0;
    MediumKind medium = MediumKind::PassiveCopper;
    std::string item; ///< Its part in the order. Empty if the purchase is listed on another row or as a trunk.
    std::string partNumber;
    double lengthM = 0;
    std::string route;
    int buildPhase = 1;
    std::array<CableEnd, 2> ends;
};

enum class ScheduleSplit : std::uint8_t { None, Building, Row };

constexpr auto enumNames(ScheduleSplit)
{
    return namesInOrder("none", "building", "row");
}

/// The cable schedule. It makes its rows one at a time, and keeps none. All rows of a link stand together, in the part
/// for the building or row of its lower end.
class CableSchedule {
public:
    using Visit = std::function<void(const ScheduleRow&)>;

    /// Refuses naming patterns that give two things one name.
    CableSchedule(const HandOverScope& scope, ScheduleSplit split);

    const Cluster& cluster() const { return m_scope.finished; }

    /// There is always at least one part.
    std::size_t partCount() const { return m_parts.size(); }

    /// "Building 1" or "Building 1 row 4"; empty for a schedule that is not split.
    const std::string& partName(std::size_t part) const { return m_parts[part].name; }

    /// Visits the rows of one part. Progress is reported for the whole schedule, assuming that parts are visited in
    /// order.
    void forEachRow(std::size_t part, const Visit& visit) const;

private:
    struct Part {
        std::string name;
        std::vector<RackId> racks;
        std::size_t racksBefore = 0;
    };

    HandOverScope m_scope;
    SiteNames m_names;
    PanelPlan m_panels;
    std::vector<Part> m_parts;
};

} // namespace fabricscape
