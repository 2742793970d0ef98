#pragma once

#include "model/traffic/simulation.h"

namespace fabricscape {

/// The most that some damage can do to a workload.
struct HarmBound {
    std::size_t cutOffGpus = 0;
    /// No link between switches gets busier by more than this factor. Empty if that is not known.
    std::optional<double> stretch;
};

/// Bounds the harm of failures far more quickly than running them, as it looks only at the twin classes.
///
/// Spraying shares the traffic of two nodes among their shortest paths by weight. If damage leaves the two at the same
/// distance, and leaves a share k of that weight, then no path's load grows by more than 1/k. The stretch is the
/// largest such factor among the nodes that send to each other.
class HarmBounds {
public:
    /// `phases` are the workload's traffic on `whole`, the undamaged network. All of these must outlive this object.
    HarmBounds(const Cluster& cluster, const LiveNetwork& whole, std::span<const Traffic* const> phases);

    HarmBound of(const Damage& damage) const;
    /// The longest that one of the phases can take under a stretch.
    double longestS(const Traffic& phase, double stretch) const;

private:
    /// The shortest paths between two different nodes.
    struct Paths {
        int links = 0;     ///< -1 if there is no path.
        double weight = 0; ///< The sum, over the paths, of the product of their capacities.
    };

    /// The classes of a graph that hold talkers, and the paths between a node of each and a node of each other.
    struct PathTable {
        std::vector<ClassId> classes;
        IdVector<ClassId, std::size_t> placeOf; ///< The index of each of those in `classes`.
        std::vector<Paths> paths;

        std::size_t indexOf(ClassId a, ClassId b) const { return placeOf[a] * classes.size() + placeOf[b]; }
    };

    /// Empty if making it would take as long as a run.
    std::optional<PathTable> tableOf(const TwinGraph& graph) const;
    /// Empty if that is so, or if some talkers are farther apart than they were.
    std::optional<double> largestStretch(const TwinGraph& damaged) const;

    const Cluster& m_cluster;
    const LiveNetwork& m_whole;
    bool m_hasExchanges = false;                    ///< Then any two of `m_talkers` may send to each other.
    std::vector<NodeId> m_talkers;                  ///< The nodes that send or receive.
    std::vector<std::pair<NodeId, NodeId>> m_pairs; ///< The ends of the single flows.
    std::optional<PathTable> m_wholeTable;          ///< Empty unless all the traffic is sprayed.
    std::map<const Traffic*, double> m_busiestEdgesS;
};

} // namespace fabricscape
