#pragma once

#include "model/traffic/simulation.h"

/// The settings that an option may change. Those of the drawing are also the flags of `new`.
namespace fabricscape {

/// The parts and models that ship with the program.
struct Shipped {
    const Catalog& parts;
    std::span<const ModelShape> models;
};

/// What belongs to no saved type.
struct OtherSettings {
    bool redraws = false;
    std::string model;
    std::string withoutRacks;
};

/// All that settings change.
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
    std::string_view help; ///< Empty for one that is no flag of `new`.
    SettingGroup group = SettingGroup::Drawing;
    std::string kind;               ///< Of its value, for help: "N", "dsp|lpo|cpo". Empty for a yes or a no.
    std::vector<std::string> usual; ///< Values worth offering.
    /// Refuses a value that it cannot read. "auto" leaves a number or a part to the planner, where it can choose.
    std::function<void(Settable&, std::string_view)> set;
    /// In the one spelling that options keep.
    std::function<std::string(const Settable&)> get;
};

constexpr std::string_view leftToThePlanner = "auto";

/// In the order in which they stand in an option's name.
const std::vector<Setting>& allSettings();
/// With or without the dashes of its flag. Refuses a name that is not there.
const Setting& settingNamed(std::string_view name);

/// A refusal names the setting.
void applySettings(const Settings& settings, Settable& target);
/// With each name and value in its one spelling: "4:1" becomes "4".
Settings spelledPlainly(const Settings& settings);
bool changesAny(const Settings& settings, SettingGroup group);

} // namespace fabricscape
