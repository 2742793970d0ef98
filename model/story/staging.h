#pragma once

#include "model/options/combinations.h"
#include "model/options/trial.h"

namespace fabricscape {

/// The scene's collective, or else the design's.
CollectiveWorkload workloadOf(const Scene& scene, const Design& design);

/// Reads "tp=8, planes=2". Refuses a setting or a value that is not there.
Settings readSettings(std::string_view typed);
std::string spellSettings(const Settings& settings);
/// Returns `settings` with `changes` overriding them.
Settings overlaid(Settings settings, const Settings& changes);
/// The settings that a student may change in a scene. Refuses a control that it cannot read.
std::vector<Variation> controlsOf(const Scene& scene);
bool hasBreakControl(const Scene& scene);
/// Returns a title without abbreviations, for students: "Tensor parallelism".
std::string titleOfControl(const Setting& setting);
/// The value that a setting has in a snapshot that shows `changes`.
std::string valueOfSetting(const Snapshot& snapshot, const Settings& changes, const CollectiveWorkload& collective,
                           const std::string& setting);

/// The design as the changes would make it, with its scenes and options, for that collective or job. Refuses what
/// cannot be built.
Trial changedDesign(const std::shared_ptr<const Design>& design, const CollectiveWorkload& collective,
                    const std::string& job, const Settings& changes, const Shipped& shipped);

/// What a scene shows after further changes and failures, with its uptime. Refuses what cannot be built or run.
Snapshot stageScene(const std::shared_ptr<const Design>& design, const Scene& scene, const Shipped& shipped,
                    const Settings& changes = {}, const std::vector<Failure>& failures = {}, bool hidesPrices = false);

} // namespace fabricscape
