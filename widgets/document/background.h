#pragma once

#include <QFutureWatcher>
#include <QtConcurrentRun>

namespace fabricscape {

/// Runs `work` off the GUI thread and hands its result to `done` on it, unless `owner` is gone by then.
/// `work` must hold its own copies of what it reads.
template <class Work, class Done>
void inBackground(QObject* owner, Work work, Done done)
{
    auto* watcher = new QFutureWatcher<decltype(work())>(owner);
    QObject::connect(watcher, &QFutureWatcherBase::finished, owner, [watcher, done = std::move(done)] {
        done(watcher->result());
        watcher->deleteLater();
    });
    watcher->setFuture(QtConcurrent::run(std::move(work)));
}

} // namespace fabricscape
