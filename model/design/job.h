#pragma once

#include "model/base/fields.h"
#include "model/design/rack_ranges.h"

namespace fabricscape {

/// A transformer, as far as its size and traffic go.
struct ModelShape {
    std::string name;
    int layers = 1;
    int hidden = 1;
    int heads = 1;
    int kvHeads = 1;
    int headSize = 1;
    int ffn = 1;
    int vocabulary = 1;
    int positions =
        0; ///< Of a learned position table. Such GPT shapes also have biases and two FFN matrices, not three.
    bool tiedEmbeddings = false;
    int experts = 0;
    int expertsPerToken = 0;
    int expertFfn = 0;
    int sharedFfn = 0;
    int denseLayers = 0; ///< Of a model with experts.
    int latentKv = 0;    ///< The ranks of latent attention; 0 for the usual kind.
    int latentQuery = 0;
    int rotarySize = 0; ///< What latent attention adds to a query or key head.

    bool operator==(const ModelShape&) const = default;
};

enum class Axis : std::uint8_t { Tensor, Context, Expert, Pipeline, Data };

constexpr auto enumNames(Axis)
{
    return namesInOrder("tp", "cp", "ep", "pp", "dp");
}

constexpr std::string_view titleOf(Axis axis)
{
    return namesInOrder("Tensor", "Context", "Expert", "Pipeline", "Data")[indexOf(axis)];
}

enum class Recompute : std::uint8_t { None, Selective, Full };

constexpr auto enumNames(Recompute)
{
    return namesInOrder("none", "selective", "full");
}

/// Each takes GPUs that earlier jobs have left: the first ones, scale-up domains drawn at random, or those of some
/// racks.
enum class Placement : std::uint8_t { Packed, Scattered, Racks };

constexpr auto enumNames(Placement)
{
    return namesInOrder("packed", "scattered", "racks");
}

/// A model in training. Data parallelism takes the GPUs that the other degrees leave.
struct Job {
    std::string name = "Job 1";
    ModelShape model;
    int gpus = 0;  ///< 0 for all the whole scale-up domains that its placement offers.
    int batch = 1; ///< Sequences a step.
    int sequence = 8192;
    int tensor = 1;
    int context = 1;
    int expert = 1;
    int pipeline = 1;
    int virtualStages = 1;
    int microBatch = 1;
    int zero = 1;
    Recompute recompute = Recompute::None;
    std::string order = "tp-cp-ep-dp-pp"; ///< From the axis whose ranks are nearest each other.
    double tokens = 0;                    ///< Of the whole run; 0 if not known.
    Placement placement = Placement::Packed;
    std::string racks; ///< "1-32, 40".

    bool operator==(const Job&) const = default;
};

/// The collective that a design opens with, by the names of the command line. Empty names are the defaults.
struct SavedCollective {
    std::string collective;
    std::string algorithm;
    std::string routing;
    double bytes = 0;
    std::string racks;
    int gpus = 0;
    int groupSize = 0;
    int queuePairs = 0;
    double seed = 0;
    bool ideal = false;
    bool switchReduction = false;

    bool operator==(const SavedCollective&) const = default;
};

void visitFields(FieldVisitor& fields, ModelShape& model);
void visitFields(FieldVisitor& fields, Job& job);
void visitFields(FieldVisitor& fields, SavedCollective& saved);

/// Between rack numbers, in order, and text such as "1-32, 40".
std::string formatRackRanges(const std::vector<int>& numbers);

} // namespace fabricscape
