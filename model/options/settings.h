#pragma once

#include "model/traffic/simulation.h"

/// The settings that an option may change. Those of the drawing are also the flags of `new`.
namespace fabricscape {

/// The parts and models that ship with the program.
struct Shipped {
    const Catalog& parts;
    std::span<const ModelShape> models;
};

/// Settings that are not fields of any saved type.
struct OtherSettings {
    bool redraws = false;
    std::string model;
    std::string withoutRacks;
};

/// Everything that settings can change.
struct Settable {
    Recipe recipe;
    Reliability reliability;
    Job job;
    CollectiveWorkload collective;
    OtherSettings other;
};

enum class SettingGroup : std::uint8_t { Drawing, Recovery, Job, Traffic };

struct Setting {
    std::string_view name;
    std::string_view title;
    std::string_view help; ///< Empty if the setting is not a flag of `new`.
    SettingGroup group = SettingGroup::Drawing;
    std::string kind; ///< The value's form in help text: "N", "dsp|lpo|cpo". Empty for a yes-or-no setting.
    std::vector<std::string> usual; ///< Values worth offering.
    /// Refuses a value that it cannot read. "auto" leaves a number or a part to the planner, where it can choose.
    std::function<void(Settable&, std::string_view)> set;
    /// Returns the value in the canonical spelling that options store.
    std::function<std::string(const Settable&)> get;
};

constexpr std::string_view leftToThePlanner = "auto";

/// In the order in which they stand in an option's name.
const std::vector<Setting>& allSettings();
/// Accepts the name with or without its flag's dashes. Refuses an unknown name.
const Setting& settingNamed(std::string_view name);

/// A refusal names the setting.
void applySettings(const Settings& settings, Settable& target);
/// Returns the settings with each name and value in canonical spelling: "4:1" becomes "4".
Settings spelledPlainly(const Settings& settings);
bool changesAny(const Settings& settings, SettingGroup group);

} // namespace fabricscape
