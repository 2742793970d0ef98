#pragma once

#include "widgets/controls/background.h"

namespace fabricscape {

/// Long work that the user started. The window shows its progress, with a way to cancel it.
class Tasks : public QObject {
    Q_OBJECT

public:
    /// Runs work as `inBackground` does. Deleting the returned object cancels the work; it deletes itself at the end.
    template <class Work, class Done>
    QObject* run(const QString& title, Work work, const Done& done, const std::function<void(const QString&)>& refused)
    {
        auto* task = new QObject(this);
        const auto ending = [task](const auto& then) {
            return [=](const auto& answer) {
                task->deleteLater();
                then(answer);
            };
        };
        Q_EMIT started(title, task, inBackground(task, std::move(work), ending(done), ending(refused)));
        return task;
    }

    bool isEmpty() const { return children().isEmpty(); }

Q_SIGNALS:
    void started(const QString& title, QObject* task, const std::shared_ptr<Progress>& progress);
};

} // namespace fabricscape
