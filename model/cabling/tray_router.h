#pragma once

#include "model/cabling/tray_network.h"

#include <memory>

namespace fabricscape {

/// Shortest routes along trays and ducts, by Dijkstra's search over the meetings of lines.
class TrayRouter {
public:
    explicit TrayRouter(const TrayNetwork& network);
    ~TrayRouter();

    /// Finds the routes from each of `starts` to `end`, going no farther than they need.
    void search(StopId end, std::span<const StopId> starts);
    /// The legs from one of the last search's starts; false when no tray joins it to the end.
    bool route(StopId start, std::vector<Leg>& legs) const;

private:
    struct Search;
    std::unique_ptr<Search> m_search;
};

} // namespace fabricscape
