#pragma once

#include "model/story/captions.h"
#include "model/story/staging.h"
#include "widgets/paint/shown_snapshot.h"

namespace fabricscape {

/// A scene, and what it shows.
struct Shot {
    Scene scene;
    std::shared_ptr<const ShownSnapshot> snapshot;
};

/// `settings` with the scene's changes, workload, failures, options, time-lapse and options on show.
ShowSettings settingsOf(const Scene& scene, const Design& design, ShowSettings settings);
/// The phase that a scene holds, if it names one.
std::optional<std::optional<Axis>> phaseOf(const Scene& scene);
/// A job whose scene names no phase is shown in the one that sends the most over the network. An option that is given
/// to stand `beside` it takes the place of the scene's.
Shot shotOf(const Scene& scene, const ShownSnapshot& from, const std::optional<Option>& beside = {});

/// A scene's words with the snapshot's live figures in them; see CaptionFiller.
QString fillCaption(const std::string& caption, const ShownSnapshot& snapshot);

} // namespace fabricscape
