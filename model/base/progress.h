#pragma once

#include <atomic>
#include <functional>
#include <initializer_list>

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

/// Both throw Cancelled once this thread's work is no longer wanted. They cost a few nanoseconds.
void checkCancelled();
void reportProgress(std::size_t done, std::size_t total);

/// Calls `work(index)` for every index below `count`, on all cores, and reports progress by index. The first exception
/// stops the rest and is thrown here. Calls from within `work` stay on their thread.
void inParallel(std::size_t count, const std::function<void(std::size_t)>& work);
/// The same for a few different jobs.
void together(std::initializer_list<std::function<void()>> jobs);

} // namespace fabricscape
