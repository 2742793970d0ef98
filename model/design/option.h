#pragma once

#include "model/base/text.h"

#include <functional>
#include <map>
#include <memory>
#include <optional>

namespace fabricscape {

struct Design;

/// Values by the names of the command line's flags, such as "planes" and "4".
using Settings = std::map<std::string, std::string>;

/// An alternative to a design, which is saved with it.
struct Option {
    std::string name;
    Settings settings;
    /// If set, the settings apply to this design instead. It has no scenes or options of its own.
    std::shared_ptr<const Design> design;

    bool changesNothing() const { return settings.empty() && !design; }

    bool operator==(const Option& other) const;
};

/// Two options that need no saving: the design itself, and what the planner draws from its numbers.
Option designAsAnOption();
Option plainRedrawing();
/// Searches the design's saved options and the two built-in ones. Returns nothing if none has that name.
std::optional<Option> findOption(const Design& design, std::string_view name);

/// Returns `wish` if no option has that name, and otherwise the first free one of "wish 2", "wish 3" and so on.
std::string freeOptionName(const Design& design, const std::string& wish);
/// Applies `change` to each whole design among the options.
void changeOtherDesigns(Design& design, const std::function<void(Design&)>& change);

/// The figures by which options are compared.
enum class OptionFigure : std::uint8_t { NetworkCost, Time, Gpus, Transceivers, NetworkPower, Goodput, RunCost };

constexpr auto enumNames(OptionFigure)
{
    return namesInOrder("network-cost", "time", "gpus", "transceivers", "network-power", "goodput", "run-cost");
}

constexpr double usualShareWithin = 0.02;

/// The state of the Options view: the names of the options shown, and the figures by which all are compared.
struct OptionsPlace {
    std::string option;
    std::string against; ///< The option that `option` is compared with; empty for the design itself.
    OptionFigure across = OptionFigure::NetworkCost;
    OptionFigure up = OptionFigure::Time;
    double within = usualShareWithin; ///< The best option is the cheapest within this share of the fastest.

    bool operator==(const OptionsPlace&) const = default;
};

} // namespace fabricscape
