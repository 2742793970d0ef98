#include "model/traffic/fair_share.h"

#include "model/base/prefetch.h"
#include "model/base/progress.h"
#include "model/base/random.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <queue>
#include <utility>

namespace fabricscape {
namespace {

/// Rates and loads that differ by less than this share are taken as equal.
constexpr double tolerance = 1e-10;
/// The same for the times at which flows end, and for a level before and after balancing.
constexpr double rounding = 1e-12;

using Keyed = std::pair<double, std::uint32_t>;
using LeastFirst = std::priority_queue<Keyed, std::vector<Keyed>, std::greater<>>;

/// The passes over all flows ask for the resources of the flow this many places ahead.
constexpr std::size_t flowsAhead = 6;

template <class... ByResource>
void prefetchAhead(const SharingProblem& problem, std::size_t flow, const std::vector<ByResource>&... arrays)
{
    if (flow + flowsAhead < problem.sizes.size())
        for (const Usage& usage : problem.usages[flow + flowsAhead])
            (prefetch(&arrays[usage.resource]), ...);
}

/// What decides whether a resource is needed.
struct ResourceUse {
    static constexpr std::uint32_t unnumbered = std::numeric_limits<std::uint32_t>::max();

    std::uint64_t hash = 0;  ///< It is equal for resources that the same flows load just as much.
    std::uint32_t users = 0; ///< For a shared resource, it is cleared once its first user has been seen.
    std::uint32_t number = unnumbered;
};

std::vector<ResourceUse> usesOfResources(const SharingProblem& problem)
{
    std::vector<ResourceUse> uses(problem.capacities.size());
    for (std::size_t flow = 0; flow < problem.sizes.size(); ++flow) {
        prefetchAhead(problem, flow, uses, problem.capacities);
        for (const auto& [resource, weight] : problem.usages[flow]) {
            ++uses[resource].users;
            uses[resource].hash +=
                mixBits(mixBits(flow + 1) ^ std::bit_cast<std::uint64_t>(weight / problem.capacities[resource]));
        }
    }
    return uses;
}

/// Drops the resources that repeat others, such as a link of each of many spines. Of those that a flow has to itself it
/// keeps the tightest, unless a shared one is as tight. The rest are renumbered in the order of their first use, which
/// keeps a flow's resources near each other in memory.
SharingProblem withoutLooseResources(const SharingProblem& problem)
{
    std::vector<ResourceUse> uses = usesOfResources(problem);
    SharingProblem tight{.sizes = problem.sizes};
    tight.usages.reserve(problem.sizes.size(), problem.usages.values().size());
    tight.capacities.reserve(std::min(problem.capacities.size(), problem.usages.values().size()));
    std::vector<std::pair<std::uint64_t, std::uint32_t>> firstUsed;
    for (std::size_t flow = 0; flow < problem.sizes.size(); ++flow) {
        prefetchAhead(problem, flow, uses, problem.capacities);
        double mostOwnRate = HUGE_VAL;
        firstUsed.clear();
        for (const auto& [resource, weight] : problem.usages[flow]) {
            if (uses[resource].users == 1)
                mostOwnRate = std::min(mostOwnRate, problem.capacities[resource] / weight);
            else if (std::exchange(uses[resource].users, 0) > 0)
                firstUsed.emplace_back(uses[resource].hash, resource);
        }
        // Resources that repeat each other have the same first user.
        std::ranges::sort(firstUsed);
        for (auto each = firstUsed.begin(); each != firstUsed.end(); ++each) {
            if (each == firstUsed.begin() || each->first != (each - 1)->first) {
                uses[each->second].number = tight.capacities.size();
                tight.capacities.push_back(problem.capacities[each->second]);
            }
        }
        double mostSharedRate = HUGE_VAL;
        for (const auto& [resource, weight] : problem.usages[flow]) {
            if (const std::uint32_t number = uses[resource].number; number != ResourceUse::unnumbered) {
                tight.usages.append({number, weight});
                mostSharedRate = std::min(mostSharedRate, tight.capacities[number] / weight);
            }
        }
        if (mostOwnRate < mostSharedRate) {
            tight.usages.append({static_cast<std::uint32_t>(tight.capacities.size())});
            tight.capacities.push_back(mostOwnRate);
        }
        tight.usages.closeGroup();
    }
    return tight;
}

/// Numbered times, of which the soonest is always at hand. Each node of a binary tree holds the lesser of its two
/// children.
class Agenda {
public:
    explicit Agenda(std::size_t count) : m_firstLeaf(std::bit_ceil(count + 1)), m_times(2 * m_firstLeaf, HUGE_VAL) {}

    double soonestTime() const { return m_times[1]; }

    /// Appends the numbers whose time is no later than `time`.
    void listDue(double time, std::vector<std::uint32_t>& due, std::size_t node = 1) const
    {
        if (m_times[node] > time)
            return;
        if (node >= m_firstLeaf)
            return due.push_back(node - m_firstLeaf);
        listDue(time, due, 2 * node);
        listDue(time, due, 2 * node + 1);
    }

    void set(std::uint32_t number, double time)
    {
        for (std::size_t node = m_firstLeaf + number; node > 0 && m_times[node] != time; node /= 2) {
            m_times[node] = time;
            time = std::min(time, m_times[node ^ 1U]);
        }
    }

private:
    std::size_t m_firstLeaf;
    std::vector<double> m_times;
};

class Sharer {
public:
    explicit Sharer(const SharingProblem& problem)
        : m_problem(problem), m_users(problem.capacities.size(),
                                      [&](auto add) {
                                          for (std::uint32_t flow = 0; flow < problem.sizes.size(); ++flow)
                                              for (const Usage& usage : problem.usages[flow])
                                                  add(usage.resource, User{flow, usage.weight});
                                      }),
          m_resources(problem.capacities.size()), m_levels(m_resources.size(), 0), m_slacks(m_resources.size()),
          m_bottlenecks(problem.sizes.size()), m_marks(problem.sizes), m_ends(m_resources.size())
    {
    }

    std::vector<double> run() &&
    {
        startEvenly();
        std::vector<std::uint32_t> due;
        for (balanceAll(); m_ends.soonestTime() < HUGE_VAL; balanceAll()) {
            reportProgress(m_endedCount, m_marks.size());
            m_now = m_ends.soonestTime();
            due.clear();
            m_ends.listDue(m_now * (1 + rounding), due);
            for (const std::uint32_t id : due)
                endFlowsOf(id);
        }
        return std::move(m_marks);
    }

private:
    /// What stands for the slack of a bottleneck, which any change of its load upsets, and for that of a resource which
    /// already waits to be balanced.
    static constexpr double full = -HUGE_VAL;
    static constexpr double waiting = HUGE_VAL;
    static constexpr std::uint32_t ended = std::numeric_limits<std::uint32_t>::max();

    struct User {
        std::uint32_t flow = 0;
        float weight = 1;
    };

    struct Resource {
        double counter = 0; ///< What a flow that it had held all along would have sent by `since`.
        double since = 0;
        std::uint32_t userCount = 0; ///< Its first users in the list. The rest are known to have ended.
    };

    /// A resource's flows, as far as its level goes.
    struct Load {
        double ownWeight = 0;
        double ofOthers = 0;
        double fastestOther = 0;
    };

    std::span<User> usersOf(std::uint32_t id) { return m_users[id].first(m_resources[id].userCount); }

    double counterOf(std::uint32_t id) const
    {
        return m_resources[id].counter + m_levels[id] * (m_now - m_resources[id].since);
    }

    double endOf(std::uint32_t id, double mark) const
    {
        return m_resources[id].since + std::max(0.0, mark - m_resources[id].counter) / m_levels[id];
    }

    /// Each flow starts at the resource that would give it least if all shared evenly.
    void startEvenly()
    {
        for (std::uint32_t id = 0; id < m_resources.size(); ++id) {
            double weight = 0;
            for (const User& user : m_users[id])
                weight += user.weight;
            m_resources[id].userCount = m_users[id].size();
            m_levels[id] = m_problem.capacities[id] / weight;
            m_slacks[id] = m_problem.capacities[id] * (1 + tolerance);
        }
        for (std::uint32_t flow = 0; flow < m_bottlenecks.size(); ++flow) {
            const std::uint32_t id = std::ranges::min(m_problem.usages[flow], {}, [&](const Usage& usage) {
                                         return m_levels[usage.resource];
                                     }).resource;
            m_bottlenecks[flow] = id;
            m_slacks[id] = m_slacks[id] == waiting ? waiting : full;
            changeLoads(flow, m_levels[id], m_levels[id]);
        }
    }

    /// The resources that this upsets wait their turn at their own level, or at `level` if they have none.
    void changeLoads(std::uint32_t flow, double rise, double level)
    {
        for (const auto& [id, weight] : m_problem.usages[flow]) {
            double& slack = m_slacks[id];
            slack -= rise * weight;
            if (slack < 0) {
                m_upset.emplace(slack == full ? m_levels[id] : level, id);
                slack = waiting;
            }
        }
    }

    void endFlowsOf(std::uint32_t id)
    {
        for (const User& user : usersOf(id)) {
            if (m_bottlenecks[user.flow] == id && endOf(id, m_marks[user.flow]) <= m_now * (1 + rounding)) {
                m_bottlenecks[user.flow] = ended;
                m_marks[user.flow] = m_now;
                ++m_endedCount;
                changeLoads(user.flow, -m_levels[id], m_levels[id]);
            }
        }
        m_ends.set(id, HUGE_VAL);
    }

    void balanceAll()
    {
        while (!m_upset.empty()) {
            checkCancelled();
            const std::uint32_t id = m_upset.top().second;
            m_upset.pop();
            if (!m_upset.empty()) {
                prefetch(m_users[m_upset.top().second].data());
                prefetch(&m_resources[m_upset.top().second]);
            }
            balance(id);
        }
    }

    /// It also lists the resource's own flows, and drops those that have ended.
    Load measure(std::uint32_t id)
    {
        Load load;
        const std::span<User> users = usersOf(id);
        std::uint32_t kept = 0;
        m_own.clear();
        for (const User user : users) {
            const std::uint32_t bottleneck = m_bottlenecks[user.flow];
            if (bottleneck == ended)
                continue;
            users[kept++] = user;
            if (bottleneck == id) {
                load.ownWeight += user.weight;
                m_own.push_back(user.flow);
                prefetch(m_problem.usages[user.flow].data());
            } else {
                load.ofOthers += user.weight * m_levels[bottleneck];
                load.fastestOther = std::max(load.fastestOther, m_levels[bottleneck]);
            }
        }
        m_resources[id].userCount = kept;
        return load;
    }

    /// Without flows of its own, a resource holds none back while it has room, and all of them otherwise.
    double levelFor(std::uint32_t id, const Load& load) const
    {
        const double capacity = m_problem.capacities[id];
        if (load.ownWeight > 0)
            return (capacity - load.ofOthers) / load.ownWeight;
        return load.ofOthers <= capacity * (1 + tolerance) ? HUGE_VAL : 0;
    }

    /// Lists the flows that the resource must take over, and counts them among its own.
    void findTooFast(std::uint32_t id, Load& load)
    {
        const auto isTooFast = [&](double rate) { return rate * (1 - tolerance) > levelFor(id, load); };
        const auto rateOf = [&](const User& user) { return m_levels[m_bottlenecks[user.flow]]; };
        m_taken.clear();
        if (!isTooFast(load.fastestOther))
            return;
        std::ranges::copy_if(usersOf(id), std::back_inserter(m_taken), [&](const User& user) {
            return m_bottlenecks[user.flow] != id && isTooFast(rateOf(user));
        });
        std::ranges::sort(m_taken, std::greater(), rateOf);
        std::size_t count = 0;
        for (; count < m_taken.size() && isTooFast(rateOf(m_taken[count])); ++count) {
            load.ownWeight += m_taken[count].weight;
            load.ofOthers -= m_taken[count].weight * rateOf(m_taken[count]);
        }
        m_taken.resize(count);
    }

    void balance(std::uint32_t id)
    {
        Load load = measure(id);
        findTooFast(id, load);
        if (load.ownWeight == 0) {
            m_slacks[id] = m_problem.capacities[id] * (1 + tolerance) - load.ofOthers;
            m_ends.set(id, HUGE_VAL);
            return;
        }
        const double rise = levelFor(id, load) - m_levels[id];
        const bool moves = std::abs(rise) > rounding * m_levels[id];
        if (moves) {
            m_resources[id].counter = counterOf(id);
            m_resources[id].since = m_now;
            m_levels[id] = levelFor(id, load);
        }
        double leastMark = HUGE_VAL;
        for (const std::uint32_t flow : m_own) {
            leastMark = std::min(leastMark, m_marks[flow]);
            if (moves)
                changeLoads(flow, rise, m_levels[id]);
        }
        for (const User& user : m_taken) {
            const std::uint32_t former = std::exchange(m_bottlenecks[user.flow], id);
            m_marks[user.flow] = counterOf(id) + (m_marks[user.flow] - counterOf(former));
            leastMark = std::min(leastMark, m_marks[user.flow]);
            changeLoads(user.flow, m_levels[id] - m_levels[former], m_levels[id]);
        }
        m_slacks[id] = full;
        m_ends.set(id, std::max(m_now, endOf(id, leastMark)));
    }

    const SharingProblem& m_problem;
    Grouped<User> m_users; ///< By resource, as are the next three.
    std::vector<Resource> m_resources;
    std::vector<double> m_levels;
    std::vector<double> m_slacks;
    std::vector<std::uint32_t> m_bottlenecks; ///< By flow, as is the next.
    /// What its bottleneck's counter will read when the flow ends; and once it has ended, the time.
    std::vector<double> m_marks;
    Agenda m_ends; ///< By resource, when the first of its own flows ends.
    LeastFirst m_upset;
    std::vector<std::uint32_t> m_own;
    std::vector<User> m_taken;
    std::size_t m_endedCount = 0;
    double m_now = 0;
};

} // namespace

std::vector<double> finishTimes(const SharingProblem& problem)
{
    const SharingProblem tight = withoutLooseResources(problem);
    return Sharer(tight).run();
}

} // namespace fabricscape
