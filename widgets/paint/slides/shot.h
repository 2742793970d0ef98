#pragma once

#include "model/story/captions.h"
#include "model/story/staging.h"
#include "widgets/paint/shown_snapshot.h"

namespace fabricscape {

/// A scene together with the snapshot that it shows.
struct Shot {
    Scene scene;
    std::shared_ptr<const ShownSnapshot> snapshot;
};

/// Returns `settings` with the scene's own applied: its changes, workload, failures, view options, time-lapse and
/// compared options.
ShowSettings settingsOf(const Scene& scene, const Design& design, ShowSettings settings);
/// The training phase that a scene names. The outer optional is empty if it names none, and the inner for "compute".
std::optional<std::optional<Axis>> phaseOf(const Scene& scene);
/// Analyzes the design as the scene shows it, reusing `from`. If the scene names no phase, a job is shown in the phase
/// that sends the most over the network. If `beside` is given, it replaces the scene's option.
Shot shotOf(const Scene& scene, const ShownSnapshot& from, const std::optional<Option>& beside = {});

/// A scene's words with the snapshot's live figures in them; see CaptionFiller.
QString fillCaption(const std::string& caption, const ShownSnapshot& snapshot);

} // namespace fabricscape
