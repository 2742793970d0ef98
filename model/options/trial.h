#pragma once

#include "model/analysis/snapshot.h"
#include "model/options/redrawing.h"
#include "model/options/settings.h"

namespace fabricscape {

/// A design, and the work on which its options are weighed.
struct Question {
    std::shared_ptr<const Design> design;
    Basis basis;
    CollectiveWorkload collective;
    std::string job; ///< Runs in place of the collective, if the design has a job of this name.
    bool hidesPrices = false;
    /// If false, an option with another protocol uses that protocol's routing.
    bool keepsRouting = false;
    /// If false, the jobs are refitted for an option of another size or system.
    bool keepsJobs = false;
    int buildPhase = 0; ///< Every option is weighed as it stands at the end of this phase; 0 weighs them finished.
};

/// Whether both questions give the same results for any option. The designs may differ in their names, scenes and lists
/// of options.
bool askTheSame(const Question& a, const Question& b);

/// An option made into a design of its own, with what it is to run.
struct Trial {
    Design design; ///< It has no scenes or options.
    CollectiveWorkload collective;
    bool isRedrawn = false;

    bool operator==(const Trial&) const = default;
};

/// Refuses an option that cannot be built. `draft` is as for the planner.
Trial trialOf(const Question& question, const Option& option, const Shipped& shipped, Draft* draft = nullptr);
/// Analyzes the option, including its uptime. Reuses the traffic of `previous` if that still applies. Refuses an option
/// that cannot be built, a redrawing that has errors, and a workload that does not fit.
Snapshot analyzeOption(const Question& question, const Option& option, const Shipped& shipped, Snapshot previous = {});

/// The values of all the settings in the design, before any option changes them.
Settable settingsOfDesign(const Question& question);
/// Applies the settings to the recipe, and drops the recipe's own choices that conflict with them, such as switches of
/// another protocol.
Recipe recipeWith(const Recipe& recipe, const Settings& settings, const Catalog& parts);

/// The design itself; its plain redrawing, if that differs; and its saved options.
std::vector<Option> listedOptions(const Question& question);

} // namespace fabricscape
