#pragma once

#include "model/cabling/scale_up_cables.h"
#include "model/handover/schedule.h"

namespace fabricscape {

/// Turns links into the rows of a schedule.
class ScheduleRowMaker {
public:
    /// Keeps references to all its arguments, so they must outlive it.
    ScheduleRowMaker(const HandOverScope& scope, const SiteNames& names, const PanelPlan& panels,
                     const CableSchedule::Visit& visit);

    /// The links whose lower ends are in the rack, and the scale-up cables of the domains that start there.
    void addCablesFrom(RackId rack);

private:
    void addLink(LinkId id);
    void addFixedCable(LinkId id);
    void addCords(LinkId id);
    void addPatchedCord(LinkId id, int cord, const std::string& label);
    void addScaleUpCables(AssemblyId assembly);
    /// Passes the current row to the visitor, with `item` and `lengthM` as its purchase.
    void addRow(const Part* item, double lengthM);

    CableEnd endIn(RackId rack, int u, std::string device) const;
    CableEnd endOfLink(LinkId id, std::size_t end) const;
    CableEnd endOfCord(LinkId id, std::size_t end, int cord) const;
    CableEnd endAtPanel(LinkId id, int place, int position, bool isRear) const;
    std::string routeAlong(LinkId id, std::size_t firstLeg, std::size_t lastLeg) const;

    const HandOverScope& m_scope;
    const Fabric& m_fabric;
    const Cabling& m_cabling;
    const SiteNames& m_names;
    const PanelPlan& m_panels;
    const CableSchedule::Visit& m_visit;
    ScaleUpCabler m_scaleUpCabler;
    ScheduleRow m_row;
};

} // namespace fabricscape
