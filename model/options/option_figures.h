#pragma once

#include "model/options/trial.h"

namespace fabricscape {

/// The median error of the model's collectives from 256 MiB up, against measured ones.
constexpr double likelyCommunicationError = 0.043;
/// The length of a run whose job names none.
constexpr double usualRunTokens = 1e12;

/// What is kept of an option once it has been built and run. It is small, so that a thousand can be listed.
struct OptionFigures {
    std::int64_t gpus = 0;
    std::int64_t transceivers = 0;
    bool hasPrices = true;
    Totals network;
    std::array<Totals, enumCount<Category>> byCategory;
    Totals all;
    double energyUsdPerYear = 0;
    double years = 0;
    std::optional<double> usdPerGpuHour;

    int planes = 1;
    std::vector<std::int64_t> switchesByTier; ///< The three lists by tier describe the compute network.
    std::vector<std::int64_t> linksByTier;
    std::vector<double> gbpsByTier;

    std::optional<double> timeS;
    double exposedS = 0; ///< The part of `timeS` spent waiting for communication.
    std::optional<double> goodput;
    int workingGpus = 0;
    double workPerGpu = 1;
    bool isTraining = false;
    /// Names what is done in that time: the collective and its size, or the model and its batch.
    std::string work;
    double runTokens = 0;
    /// The cost of the GPU time for `runTokens`, including losses to failures and checkpoints. Empty without a job or a
    /// price.
    std::optional<double> runUsd;

    /// Empty if it is hidden or not known.
    std::optional<double> valueOf(OptionFigure figure) const;
    bool operator==(const OptionFigures&) const = default;
};

/// Returns the figures of the healthy run. The snapshot needs a workload and its uptime.
OptionFigures figuresOf(const Snapshot& snapshot);

/// A line of the list. It has neither figures nor a reason while it is still to be worked out.
struct OptionRow {
    Option option;
    std::optional<OptionFigures> figures;
    std::string whyImpossible; ///< It may still have figures, if only its job does not run.

    bool isDone() const { return figures || !whyImpossible.empty(); }

    bool isPossible() const { return figures && whyImpossible.empty(); }
};

/// Receives each row when it is done, with its index in the list and, if it could be built, its snapshot. It is called
/// from several threads.
using RowSink = std::function<void(std::size_t, const OptionRow&, const Snapshot*)>;

/// Builds and runs each option, on all cores. Each core has at most two designs in memory.
std::vector<OptionRow> weighOptions(const Question& question, std::span<const Option> options, const Shipped& shipped,
                                    const RowSink& sink = {});

} // namespace fabricscape
