#pragma once

#include "model/base/error.h"
#include "model/base/progress.h"
#include "model/base/text.h"

#include <QFutureWatcher>
#include <QtConcurrentRun>

#include <memory>
#include <optional>

namespace fabricscape {

/// Runs `work` off the GUI thread, and then calls `done` with its result or `refused` with its error, on the GUI
/// thread. Neither is called once the work is canceled, and destroying `owner` cancels it. `work` must hold its own
/// copies of what it reads.
template <class Work, class Done>
std::shared_ptr<Progress> inBackground(QObject* owner, Work work, Done done,
                                       std::function<void(const QString&)> refused = {})
{
    using Answer = std::pair<std::optional<decltype(work())>, QString>;
    auto progress = std::make_shared<Progress>();
    auto* watcher = new QFutureWatcher<Answer>(owner);
    QObject::connect(watcher, &QObject::destroyed, [progress] { progress->cancel(); });
    QObject::connect(watcher, &QFutureWatcherBase::finished, owner,
                     [watcher, progress, done = std::move(done), refused = std::move(refused)] {
                         const Answer answer = watcher->result();
                         watcher->deleteLater();
                         if (answer.first && !progress->isCancelled())
                             done(*answer.first);
                         else if (refused && !progress->isCancelled())
                             refused(answer.second);
                     });
    watcher->setFuture(QtConcurrent::run([progress, work = std::move(work)]() -> Answer {
        const Progress::Scope scope(progress.get());
        try {
            return {work(), {}};
        } catch (const InputError& error) {
            return {std::nullopt, QString::fromStdString(asSentence(error.what()))};
        } catch (const std::bad_alloc&) {
            return {std::nullopt, QString::fromStdString(asSentence(outOfMemory))};
        } catch (const Cancelled&) {
            return {};
        }
    }));
    return progress;
}

} // namespace fabricscape
