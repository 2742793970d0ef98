#pragma once

#include "model/cabling/tray_network.h"

#include <memory>
#include <span>

namespace fabricscape {

/// Finds shortest routes along trays and ducts, by Dijkstra's search over the meetings of lines. A route switches
/// between a duct of stated size and a hall's trays as seldom as it can, so it never cuts through another building.
class TrayRouter {
public:
    /// With a plane, which counts from 0, it keeps to the lines that admit that plane.
    TrayRouter(const TrayNetwork& network, std::optional<int> plane);
    TrayRouter(TrayRouter&&) noexcept;
    ~TrayRouter();

    /// Whether two stops lie between the same two meetings, so that one search serves as the search for both.
    bool shareSearch(StopId a, StopId b) const;
    /// Finds the routes from each of `starts` to `end`, going no farther than they need.
    void search(StopId end, std::span<const StopId> starts);
    /// Gives the legs from `start`, one of the last search's starts, to `end`, which must share that search. Returns
    /// false if no tray joins them.
    bool route(StopId start, StopId end, std::vector<Leg>& legs) const;

private:
    struct Search;
    std::unique_ptr<Search> m_search;
};

} // namespace fabricscape
