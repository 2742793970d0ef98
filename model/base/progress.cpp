#include "model/base/progress.h"

#include <algorithm>
#include <future>
#include <thread>
#include <utility>
#include <vector>

namespace fabricscape {

namespace {

thread_local Progress* threadProgress = nullptr;
thread_local bool currentReports = false;
thread_local bool isInParallel = false;

void runOnAllCores(std::size_t count, const std::function<void(std::size_t)>& work, bool reportsByIndex)
{
    Progress* const progress = threadProgress;
    const bool reports = currentReports;
    std::atomic_size_t next = 0;
    const auto takeWork = [&] {
        const Progress::Scope scope(progress, reports && !reportsByIndex);
        const bool wasInParallel = std::exchange(isInParallel, isInParallel || reportsByIndex);
        std::exception_ptr failure;
        try {
            for (std::size_t index = next++; index < count; index = next++) {
                checkCancelled();
                if (progress && reports && reportsByIndex)
                    progress->setShare(1.0 * index / count);
                work(index);
            }
        } catch (...) {
            next = count;
            failure = std::current_exception();
        }
        isInParallel = wasInParallel;
        return failure;
    };
    // Each thread may hold the routing of a whole fabric, so the thread count is capped to limit memory use.
    static const std::size_t cores = std::clamp(std::thread::hardware_concurrency(), 1U, 8U);
    std::vector<std::future<std::exception_ptr>> others;
    for (std::size_t thread = 1; thread < std::min(count, cores) && !isInParallel; ++thread)
        others.push_back(std::async(std::launch::async, takeWork));
    std::vector failures{takeWork()};
    for (auto& other : others)
        failures.push_back(other.get());
    for (const std::exception_ptr& failure : failures)
        if (failure)
            std::rethrow_exception(failure);
}

} // namespace

Progress::Scope::Scope(Progress* progress, bool reports)
    : m_outer(std::exchange(threadProgress, progress)), m_outerReports(std::exchange(currentReports, reports))
{
}

Progress::Scope::~Scope()
{
    threadProgress = m_outer;
    currentReports = m_outerReports;
}

Progress* currentProgress()
{
    return threadProgress;
}

void checkCancelled()
{
    if (threadProgress && threadProgress->isCancelled())
        throw Cancelled();
}

void reportProgress(std::size_t done, std::size_t total)
{
    checkCancelled();
    if (threadProgress && currentReports)
        threadProgress->setShare(1.0 * done / total);
}

void inParallel(std::size_t count, const std::function<void(std::size_t)>& work)
{
    runOnAllCores(count, work, true);
}

void together(std::initializer_list<std::function<void()>> jobs)
{
    runOnAllCores(
        jobs.size(), [&](std::size_t index) { jobs.begin()[index](); }, false);
}

void inRuns(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work)
{
    constexpr std::size_t shortestRun = 16384;
    const std::size_t runs = std::clamp<std::size_t>(count / shortestRun, 1, 8);
    runOnAllCores(
        runs, [&](std::size_t run) { work(count * run / runs, count * (run + 1) / runs); }, false);
}

} // namespace fabricscape
