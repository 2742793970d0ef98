#include "model/traffic/fair_share.h"

#include "model/base/progress.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <queue>
#include <utility>

namespace fabricscape {
namespace {

/// Rates and slacks that differ by less than this share are taken as equal.
constexpr double tolerance = 1e-9;

using Keyed = std::pair<double, std::uint32_t>;
using LeastFirst = std::priority_queue<Keyed, std::vector<Keyed>, std::greater<>>;

/// Of the resources that a flow has to itself only the tightest matters. The rest are dropped, and all are renumbered
/// in the order of their first use, which keeps a flow's resources near each other in memory.
SharingProblem withoutLooseResources(const SharingProblem& problem)
{
    constexpr std::uint32_t unnumbered = std::numeric_limits<std::uint32_t>::max();
    std::vector<std::uint8_t> users(problem.capacities.size(), 0);
    for (const Usage& usage : problem.usages.values())
        users[usage.resource] = std::min(2, users[usage.resource] + 1);
    std::vector<std::uint32_t> numberOf(users.size(), unnumbered);
    SharingProblem tight{.sizes = problem.sizes};
    for (std::size_t flow = 0; flow < problem.sizes.size(); ++flow) {
        double mostRate = HUGE_VAL;
        for (const Usage& usage : problem.usages[flow]) {
            if (users[usage.resource] == 1) {
                mostRate = std::min(mostRate, problem.capacities[usage.resource] / usage.weight);
                continue;
            }
            if (numberOf[usage.resource] == unnumbered) {
                numberOf[usage.resource] = tight.capacities.size();
                tight.capacities.push_back(problem.capacities[usage.resource]);
            }
            tight.usages.append({numberOf[usage.resource], usage.weight});
        }
        if (std::isfinite(mostRate)) {
            tight.usages.append({static_cast<std::uint32_t>(tight.capacities.size())});
            tight.capacities.push_back(mostRate);
        }
        tight.usages.closeGroup();
    }
    return tight;
}

class Sharer {
public:
    Sharer(const SharingProblem& problem, std::size_t mostFollowed)
        : m_problem(problem), m_mostFollowed(mostFollowed), m_users(problem.capacities.size(), [&](auto add) {
              for (std::uint32_t flow = 0; flow < problem.sizes.size(); ++flow)
                  for (const Usage& usage : problem.usages[flow])
                      add(usage.resource, flow);
          })
    {
        m_resources.reserve(problem.capacities.size());
        for (const double capacity : problem.capacities)
            m_resources.push_back({capacity});
        m_flows.reserve(problem.sizes.size());
        for (const double size : problem.sizes)
            m_flows.push_back({size});
    }

    std::vector<double> run()
    {
        for (std::uint32_t flow = 0; flow < m_flows.size(); ++flow)
            open(flow);
        fill();
        commit();
        while (!m_ends.empty()) {
            checkCancelled();
            reshare(endNextFlows());
            commit();
        }
        std::vector<double> ends(m_flows.size());
        std::ranges::transform(m_flows, ends.begin(), &FlowState::end);
        return ends;
    }

private:
    struct FlowState {
        double left = 0; ///< As of `since`.
        double since = 0;
        double rate = 0;
        double rateSince = 0; ///< The one by which `end` was worked out.
        double end = 0;
        std::uint32_t bottleneck = 0;
        bool open = false;  ///< Its rate is being worked out anew.
        bool waits = false; ///< Open, and without a rate in this filling so far.
        bool done = false;
    };

    struct ResourceState {
        double slack = 0;
        double waitingWeight = 0;
        double fullAt = 0; ///< The level at which it stopped open flows in the last filling; infinite if it did not.
        double fastestOpen = 0; ///< Among its flows.
        std::uint32_t waitingFlows = 0;
        bool touched = false;

        double level() const { return std::max(0.0, slack) / waitingWeight; }
    };

    /// Gives the rate of the slowest.
    double endNextFlows()
    {
        m_now = m_ends.top().first;
        double slowest = HUGE_VAL;
        for (; !m_ends.empty() && m_ends.top().first <= m_now * (1 + 1e-13); m_ends.pop()) {
            FlowState& flow = m_flows[m_ends.top().second];
            if (flow.done || flow.end != m_ends.top().first)
                continue;
            flow.done = true;
            slowest = std::min(slowest, flow.rate);
            for (const Usage& usage : m_problem.usages[m_ends.top().second]) {
                m_resources[usage.resource].slack += flow.rate * usage.weight;
                touch(usage.resource);
            }
        }
        return slowest;
    }

    void reshare(double slowestEnded)
    {
        for (std::size_t work = 0; openUnfairFlows(); fill()) {
            work += m_open.size();
            if (work > m_mostFollowed) {
                openAllFrom(slowestEnded * (1 - tolerance));
                return fill();
            }
        }
    }

    void touch(std::uint32_t id)
    {
        if (ResourceState& resource = m_resources[id]; !std::exchange(resource.touched, true)) {
            std::tie(resource.fullAt, resource.fastestOpen) = std::pair(HUGE_VAL, 0);
            m_touched.push_back(id);
        }
    }

    void open(std::uint32_t flow)
    {
        m_flows[flow].open = true;
        m_open.push_back(flow);
        for (const Usage& usage : m_problem.usages[flow])
            touch(usage.resource);
    }

    /// Rates are fair when each flow has a full resource on which none is faster. Opens the flows that break that, for
    /// themselves or for an open flow, and says whether there were any.
    bool openUnfairFlows()
    {
        const std::size_t before = m_open.size();
        // NOLINTNEXTLINE(modernize-loop-convert): opening a flow adds to the list.
        for (std::size_t next = 0, count = m_touched.size(); next < count; ++next) {
            const std::uint32_t id = m_touched[next];
            const ResourceState& resource = m_resources[id];
            const bool hasRoom = resource.slack > tolerance * m_problem.capacities[id];
            for (const std::uint32_t user : m_users[id])
                if (const FlowState& flow = m_flows[user];
                    !flow.done && !flow.open &&
                    (flow.rate > resource.fullAt * (1 + tolerance) ||
                     (flow.bottleneck == id && (hasRoom || resource.fastestOpen > flow.rate * (1 + tolerance)))))
                    open(user);
        }
        return m_open.size() > before;
    }

    void openAllFrom(double slowestRate)
    {
        for (std::size_t next = 0; next < m_touched.size(); ++next) // NOLINT(modernize-loop-convert): it grows.
            for (const std::uint32_t user : m_users[m_touched[next]])
                if (!m_flows[user].done && !m_flows[user].open && m_flows[user].rate >= slowestRate)
                    open(user);
    }

    /// Progressive filling of the open flows. A resource's level only rises as flows settle, so a stale entry is put
    /// back when it surfaces.
    void fill()
    {
        for (const std::uint32_t flow : m_open) {
            m_flows[flow].waits = true;
            for (const Usage& usage : m_problem.usages[flow]) {
                ResourceState& resource = m_resources[usage.resource];
                resource.slack += m_flows[flow].rate * usage.weight;
                resource.waitingWeight += usage.weight;
                ++resource.waitingFlows;
            }
        }
        m_levels.clear();
        for (const std::uint32_t id : m_touched) {
            std::tie(m_resources[id].fullAt, m_resources[id].fastestOpen) = std::pair(HUGE_VAL, 0);
            if (m_resources[id].waitingFlows > 0)
                m_levels.emplace_back(m_resources[id].level(), id);
        }
        std::ranges::make_heap(m_levels, std::greater());
        for (m_waiting = m_open.size(); m_waiting > 0;) {
            std::ranges::pop_heap(m_levels, std::greater());
            const auto [known, id] = m_levels.back();
            ResourceState& resource = m_resources[id];
            const double level = resource.waitingFlows > 0 ? resource.level() : 0;
            if (level > known * (1 + 1e-13)) {
                m_levels.back().first = level;
                std::ranges::push_heap(m_levels, std::greater());
                continue;
            }
            m_levels.pop_back();
            if (resource.waitingFlows == 0)
                continue;
            resource.fullAt = level;
            for (const std::uint32_t flow : m_users[id])
                if (m_flows[flow].waits)
                    settle(flow, level, id);
        }
    }

    void settle(std::uint32_t id, double rate, std::uint32_t bottleneck)
    {
        FlowState& flow = m_flows[id];
        std::tie(flow.waits, flow.rate, flow.bottleneck) = std::tuple(false, rate, bottleneck);
        --m_waiting;
        for (const Usage& usage : m_problem.usages[id]) {
            ResourceState& resource = m_resources[usage.resource];
            resource.slack -= rate * usage.weight;
            resource.fastestOpen = rate;
            resource.waitingWeight = --resource.waitingFlows == 0 ? 0 : resource.waitingWeight - usage.weight;
        }
    }

    void commit()
    {
        for (const std::uint32_t id : m_open) {
            FlowState& flow = m_flows[id];
            flow.open = false;
            if (std::abs(flow.rate - flow.rateSince) <= 1e-14 * flow.rate)
                continue;
            flow.left = std::max(0.0, flow.left - flow.rateSince * (m_now - flow.since));
            std::tie(flow.since, flow.rateSince, flow.end) =
                std::tuple(m_now, flow.rate, m_now + flow.left / flow.rate);
            m_ends.emplace(flow.end, id);
        }
        for (const std::uint32_t id : m_touched)
            m_resources[id].touched = false;
        m_open.clear();
        m_touched.clear();
    }

    const SharingProblem& m_problem;
    std::size_t m_mostFollowed;
    Grouped<std::uint32_t> m_users; ///< By resource.
    std::vector<FlowState> m_flows;
    std::vector<ResourceState> m_resources;
    std::vector<std::uint32_t> m_open;
    std::vector<std::uint32_t> m_touched;
    std::vector<Keyed> m_levels;
    std::size_t m_waiting = 0;
    LeastFirst m_ends;
    double m_now = 0;
};

} // namespace

std::vector<double> finishTimes(const SharingProblem& problem, std::size_t mostFollowed)
{
    const SharingProblem tight = withoutLooseResources(problem);
    return Sharer(tight, mostFollowed).run();
}

} // namespace fabricscape
