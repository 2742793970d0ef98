#pragma once

#include "model/base/fields.h"
#include "model/design/rack_ranges.h"
#include "model/parts/parts.h"

namespace fabricscape {

constexpr int mostExpertGroups = 256;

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
    int positions = 0;           ///< The number of entries in a learned position table, if the model has one.
    bool hasTwoMatrices = false; ///< Its feed-forwards have no gate, and so two matrices in place of three.
    bool tiedEmbeddings = false;
    int vectorsPerLayer = 0; ///< The number of weights in a layer's biases and in any norms beyond the usual two.
    int experts = 0;
    int expertsPerToken = 0;
    int expertFfn = 0;
    int sharedFfn = 0;   ///< The combined feed-forward width of the shared experts, which every token goes through.
    int denseLayers = 0; ///< In a model with experts, the number of layers that have none.
    /// If set, the experts form this many groups, and a token may pick only from `groupsPerToken` of them.
    int expertGroups = 0;
    int groupsPerToken = 0;
    int latentKv = 0; ///< The ranks of latent attention; 0 for the usual kind.
    int latentQuery = 0;
    int rotarySize = 0; ///< What latent attention adds to a query or key head.
    int valueSize = 0;  ///< The size of a value head; 0 if it equals `headSize`.
    int window = 0;     ///< How many tokens back the `windowedLayers` look.
    int windowedLayers = 0;
    bool hasChunks = false; ///< The window does not slide: the sequence is cut into chunks of its size.

    int valueHeadSize() const { return valueSize > 0 ? valueSize : headSize; }

    int expertLayers() const { return experts > 0 ? std::max(0, layers - denseLayers) : 0; }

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

/// How a job picks from the GPUs that earlier jobs have left: the first ones, scale-up domains drawn at random, or the
/// GPUs of given racks.
enum class Placement : std::uint8_t { Packed, Scattered, Racks };

constexpr auto enumNames(Placement)
{
    return namesInOrder("packed", "scattered", "racks");
}

/// A model in training. Data parallelism takes the GPUs that the other degrees leave; see Layout.
struct Job {
    std::string name = "Job 1";
    ModelShape model;
    int gpus = 0;  ///< With 0, the job takes all the whole scale-up domains that its placement offers.
    int batch = 1; ///< Sequences per step.
    int sequence = 8192;
    int tensor = 1;
    int context = 1;
    int expert = 1;
    int expertTensor = 0; ///< How many GPUs share one expert; 0 leaves it to `expertTensorOf`.
    int pipeline = 1;
    int virtualStages = 1;
    int microBatch = 1;
    int zero = 1;
    Recompute recompute = Recompute::None;
    Precision precision = Precision::Bf16;
    bool overlapsExperts = false; ///< One micro-batch computes while another's tokens travel to their experts.
    bool exposesTensor = false;   ///< Tensor traffic does not overlap with the multiplications beside it.
    /// How far the busiest GPU's experts exceed the mean token count, as a fraction of the mean.
    double imbalance = 0;
    std::string order = "tp-cp-ep-dp-pp"; ///< The axes, starting with the one whose ranks are nearest each other.
    double tokens = 0;                    ///< Tokens in the whole run; 0 if not known.
    Placement placement = Placement::Packed;
    std::string racks; ///< "1-32, 40".

    bool operator==(const Job&) const = default;
};

/// The collective that a design opens with. Values are spelled as on the command line, and empty ones mean the default.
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

/// Formats sorted rack numbers as text such as "1-32, 40".
std::string formatRackRanges(const std::vector<int>& numbers);

} // namespace fabricscape
