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
    /// While one lives, the long work of its thread reports to `progress`, which may be null.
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

    /// From 0 to 1; negative while the work cannot tell.
    double share() const { return m_share; }

    void setShare(double share) { m_share = share; }

private:
    std::atomic_bool m_cancelled = false;
    std::atomic<double> m_share = -1;
};

/// That of this thread's Scope; null without one.
Progress* currentProgress();
/// Both throw Cancelled once this thread's work is no longer wanted. They cost a few nanoseconds.
void checkCancelled();
void reportProgress(std::size_t done, std::size_t total);

/// Calls `work(index)` for every index below `count`, on all cores, and reports progress by index. The first exception
/// stops the rest and is thrown here. Calls from within `work` stay on their thread.
void inParallel(std::size_t count, const std::function<void(std::size_t)>& work);
/// The same for a few different jobs.
void together(std::initializer_list<std::function<void()>> jobs);

/// Calls `work(first, last)` for runs that cover 0 to `count`, on all cores if they are long. The runs are the same on
/// every machine.
void inRuns(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work);

/// The same, with what each run gives, in order.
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
