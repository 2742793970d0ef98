#pragma once

#include <atomic>
#include <functional>
#include <initializer_list>
#include <map>
#include <mutex>
#include <vector>

namespace fabricscape {

/// Thrown out of work whose Progress was cancelled.
struct Cancelled {};

/// Lets one thread follow and stop the long work of another.
class Progress {
public:
    /// While a Scope exists, long-running work on its thread reports to `progress`, which may be null.
    class Scope {
    public:
        explicit Scope(Progress* progress, bool reports = true);
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope();

    private:
        Progress* m_outer;
        bool m_outerReports;
    };

    void cancel() { m_cancelled = true; }

    bool isCancelled() const { return m_cancelled; }

    /// Returns the fraction of the work that is done, from 0 to 1, or a negative value while that is unknown.
    double share() const { return m_share; }

    void setShare(double share) { m_share = share; }

private:
    std::atomic_bool m_cancelled = false;
    std::atomic<double> m_share = -1;
};

/// Returns the Progress of this thread's current Scope, or null if there is none.
Progress* currentProgress();
/// These two functions throw Cancelled once this thread's Progress has been cancelled. They cost a few nanoseconds.
void checkCancelled();
void reportProgress(std::size_t done, std::size_t total);

/// Calls `work(index)` for every index below `count`, on all cores, and reports progress by index. The first exception
/// stops the remaining work and is rethrown here. Parallel calls nested inside `work` run on the calling thread.
void inParallel(std::size_t count, const std::function<void(std::size_t)>& work);
/// Runs a few different jobs in parallel. Exceptions are handled as in `inParallel`.
void together(std::initializer_list<std::function<void()>> jobs);

/// Splits the indices below `count` into consecutive ranges ("runs") and calls `work(first, last)` for each, with
/// `last` exclusive. A large count is spread over all cores. The ranges are the same on every machine.
void inRuns(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work);

/// Works like `inRuns`, and returns the result of `work` for each range, in order.
template <class Work>
auto resultsOfRuns(std::size_t count, Work work)
{
    std::map<std::size_t, decltype(work(count, count))> byFirst;
    std::mutex guard;
    inRuns(count, [&](std::size_t first, std::size_t last) {
        auto result = work(first, last);
        const std::scoped_lock lock(guard);
        byFirst.emplace(first, std::move(result));
    });
    std::vector<decltype(work(count, count))> results;
    results.reserve(byFirst.size());
    for (auto& entry : byFirst)
        results.push_back(std::move(entry.second));
    return results;
}

} // namespace fabricscape
