#include "model/traffic/fair_share.h"

#include "model/base/progress.h"

#include <algorithm>
#include <cmath>
#include <queue>

namespace fabricscape {
namespace {

/// Rates and slacks that differ by less than this share are taken as equal.
constexpr double tolerance = 1e-9;

using Keyed = std::pair<double, std::uint32_t>;
using LeastFirst = std::priority_queue<Keyed, std::vector<Keyed>, std::greater<>>;

class Sharer {
public:
    explicit Sharer(const SharingProblem& problem)
        : m_problem(problem), m_users(problem.capacities.size(), [&](auto add) {
              for (std::uint32_t flow = 0; flow < problem.sizes.size(); ++flow)
                  for (const Usage& usage : problem.usages[flow])
                      add(usage.resource, flow);
          })
    {
        for (const double capacity : problem.capacities)
            m_resources.push_back({capacity});
        for (const double size : problem.sizes)
            m_flows.push_back({size});
    }

    std::vector<double> run()
    {
        for (std::uint32_t resource = 0; resource < m_resources.size(); ++resource)
            touch(resource);
        refill(0);
        while (!m_ends.empty()) {
            checkCancelled();
            m_now = m_ends.top().first;
            double slowest = HUGE_VAL;
            m_ended.clear();
            for (; !m_ends.empty() && m_ends.top().first <= m_now * (1 + 1e-13); m_ends.pop()) {
                if (FlowState& flow = m_flows[m_ends.top().second]; !flow.done && flow.end == m_ends.top().first) {
                    flow.done = true;
                    slowest = std::min(slowest, flow.rate);
                    m_ended.push_back(m_ends.top().second);
                }
            }
            for (const std::uint32_t flow : m_ended)
                for (const Usage& usage : m_problem.usages[flow])
                    if (m_resources[usage.resource].slack <= tolerance * m_problem.capacities[usage.resource])
                        touch(usage.resource);
            for (const std::uint32_t flow : m_ended)
                for (const Usage& usage : m_problem.usages[flow])
                    m_resources[usage.resource].slack += m_flows[flow].rate * usage.weight;
            refill(slowest * (1 - tolerance));
        }
        std::vector<double> ends;
        ends.reserve(m_flows.size());
        for (const FlowState& flow : m_flows)
            ends.push_back(flow.end);
        return ends;
    }

private:
    struct FlowState {
        double left = 0; ///< As of `since`.
        double since = 0;
        double rate = 0;
        double end = 0;
        bool open = false; ///< Has given its rate back, and has no new one yet.
        bool done = false;
    };

    struct ResourceState {
        double slack = 0;
        double openWeight = 0;
        std::uint32_t openFlows = 0;
        bool touched = false;

        double level() const { return std::max(0.0, slack) / openWeight; }
    };

    void touch(std::uint32_t resource)
    {
        if (!m_resources[resource].touched)
            m_touched.push_back(resource);
        m_resources[resource].touched = true;
    }

    void openFlowsFrom(double slowestRate)
    {
        for (std::size_t next = 0; next < m_touched.size(); ++next) { // NOLINT(modernize-loop-convert): it grows.
            for (const std::uint32_t id : m_users[m_touched[next]]) {
                FlowState& flow = m_flows[id];
                if (flow.done || flow.open || flow.rate < slowestRate)
                    continue;
                flow.open = true;
                for (const Usage& usage : m_problem.usages[id]) {
                    ResourceState& resource = m_resources[usage.resource];
                    resource.slack += flow.rate * usage.weight;
                    resource.openWeight += usage.weight;
                    ++resource.openFlows;
                    touch(usage.resource);
                }
            }
        }
    }

    /// Progressive filling. A resource's level only rises as flows settle, so a stale entry is put back when it
    /// surfaces.
    void refill(double slowestRate)
    {
        openFlowsFrom(slowestRate);
        std::vector<Keyed> first;
        for (const std::uint32_t resource : m_touched) {
            m_resources[resource].touched = false;
            if (m_resources[resource].openFlows > 0)
                first.emplace_back(m_resources[resource].level(), resource);
        }
        m_touched.clear();
        for (LeastFirst levels({}, std::move(first)); !levels.empty();) {
            const auto [known, id] = levels.top();
            levels.pop();
            if (m_resources[id].openFlows == 0)
                continue;
            const double level = m_resources[id].level();
            if (level > known * (1 + 1e-13)) {
                levels.emplace(level, id);
                continue;
            }
            for (const std::uint32_t flow : m_users[id])
                if (m_flows[flow].open)
                    settle(flow, level);
        }
    }

    void settle(std::uint32_t id, double rate)
    {
        FlowState& flow = m_flows[id];
        flow.open = false;
        if (std::abs(rate - flow.rate) > 1e-14 * rate) {
            flow.left = std::max(0.0, flow.left - flow.rate * (m_now - flow.since));
            flow.since = m_now;
            flow.rate = rate;
            flow.end = m_now + flow.left / rate;
            m_ends.emplace(flow.end, id);
        }
        for (const Usage& usage : m_problem.usages[id]) {
            ResourceState& resource = m_resources[usage.resource];
            resource.slack -= flow.rate * usage.weight;
            resource.openWeight = --resource.openFlows == 0 ? 0 : resource.openWeight - usage.weight;
        }
    }

    const SharingProblem& m_problem;
    Grouped<std::uint32_t> m_users; ///< By resource.
    std::vector<FlowState> m_flows;
    std::vector<ResourceState> m_resources;
    std::vector<std::uint32_t> m_touched;
    std::vector<std::uint32_t> m_ended;
    LeastFirst m_ends;
    double m_now = 0;
};

} // namespace

std::vector<double> finishTimes(const SharingProblem& problem)
{
    return Sharer(problem).run();
}

} // namespace fabricscape
