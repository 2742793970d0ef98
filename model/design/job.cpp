#include "model/design/job.h"

#include "model/base/quantity.h"
#include "model/design/design.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace fabricscape {

void visitFields(FieldVisitor& fields, ModelShape& model)
{
    using enum Presence;
    constexpr Bounds some{1, 1e7};
    constexpr Bounds any{0, 1e7};
    fields.text({"name"}, model.name);
    fields.integer({"layers"}, model.layers, {1, 1e4});
    for (const auto& [key, value] : {std::pair("hidden", &model.hidden),
                                     {"heads", &model.heads},
                                     {"kv_heads", &model.kvHeads},
                                     {"head_size", &model.headSize},
                                     {"ffn", &model.ffn},
                                     {"vocabulary", &model.vocabulary}})
        fields.integer({key}, *value, some);
    fields.flag({"two_matrices", IfSet}, model.hasTwoMatrices);
    fields.flag({"chunks", IfSet}, model.hasChunks);
    fields.flag({"tied_embeddings", IfSet}, model.tiedEmbeddings);
    for (const auto& [key, value] : {std::pair("positions", &model.positions),
                                     {"experts", &model.experts},
                                     {"experts_per_token", &model.expertsPerToken},
                                     {"expert_ffn", &model.expertFfn},
                                     {"shared_ffn", &model.sharedFfn},
                                     {"dense_layers", &model.denseLayers},
                                     {"latent_kv", &model.latentKv},
                                     {"latent_query", &model.latentQuery},
                                     {"rotary_size", &model.rotarySize},
                                     {"value_size", &model.valueSize},
                                     {"vectors_per_layer", &model.vectorsPerLayer},
                                     {"window", &model.window},
                                     {"windowed_layers", &model.windowedLayers}})
        fields.integer({key, IfSet}, *value, any);
    fields.integer({"expert_groups", IfSet}, model.expertGroups, {0, mostExpertGroups});
    fields.integer({"groups_per_token", IfSet}, model.groupsPerToken, {0, mostExpertGroups});
}

void visitFields(FieldVisitor& fields, Job& job)
{
    using enum Presence;
    constexpr Bounds degrees{1, 4096};
    fields.text({"name", Required, "Name"}, job.name);
    fields.nested({"model"}, job.model);
    fields.integer({"gpus", IfSet, "GPUs"}, job.gpus, {0, limits::gpus});
    fields.integer({"batch", Required, "Sequences per step"}, job.batch, {1, 1e8});
    fields.integer({"sequence", Required, "Tokens a sequence"}, job.sequence, {1, 1e8});
    fields.choice({"precision", IfSet, "Precision"}, job.precision);
    fields.integer({"tp", Defaulted, "Tensor parallelism"}, job.tensor, degrees);
    fields.integer({"cp", Defaulted, "Context parallelism"}, job.context, degrees);
    fields.integer({"ep", Defaulted, "Expert parallelism"}, job.expert, degrees);
    fields.integer({"expert_tp", IfSet, "GPUs that share one expert"}, job.expertTensor, {0, degrees.highest});
    fields.integer({"pp", Defaulted, "Pipeline stages"}, job.pipeline, degrees);
    fields.integer({"virtual_stages", Defaulted, "Virtual stages (interleaving)"}, job.virtualStages, degrees);
    fields.integer({"micro_batch", Defaulted, "Sequences a micro-batch"}, job.microBatch, degrees);
    fields.integer({"zero", Defaulted, "ZeRO stage"}, job.zero, {0, 3});
    fields.choice({"recompute", Defaulted, "Recompute"}, job.recompute);
    fields.flag({"expert_overlap", IfSet, "Overlap expert traffic"}, job.overlapsExperts);
    fields.flag({"exposed_tensor", IfSet, "Do not overlap tensor traffic"}, job.exposesTensor);
    fields.number({"expert_imbalance", IfSet, "Uneven routing (0.15 is usual)"}, job.imbalance, {0, 100});
    fields.text({"order", Defaulted, "Order, nearest first"}, job.order);
    fields.number({"tokens", IfSet, "Tokens in the whole run"}, job.tokens, {0, 1e18});
    fields.choice({"placement", Defaulted, "Placement"}, job.placement);
    fields.text({"racks", IfSet, "Racks, if placed on them"}, job.racks);
}

void visitFields(FieldVisitor& fields, SavedCollective& saved)
{
    using enum Presence;
    fields.text({"collective", IfSet}, saved.collective);
    fields.text({"algorithm", IfSet}, saved.algorithm);
    fields.text({"routing", IfSet}, saved.routing);
    fields.number({"bytes", IfSet}, saved.bytes, {1, 1e18});
    fields.text({"racks", IfSet}, saved.racks);
    fields.integer({"gpus", IfSet}, saved.gpus, {0, limits::gpus});
    fields.integer({"group_size", IfSet}, saved.groupSize, {0, limits::gpus});
    fields.integer({"queue_pairs", IfSet}, saved.queuePairs, {0, 1024});
    fields.number({"seed", IfSet}, saved.seed, {0, 0x1p53});
    fields.flag({"ideal", IfSet}, saved.ideal);
    fields.flag({"switch_reduction", IfSet}, saved.switchReduction);
}

std::string formatRackRanges(const std::vector<int>& numbers)
{
    std::vector<std::string> ranges;
    for (auto first = numbers.begin(); first != numbers.end();) {
        auto last = first;
        while (last + 1 != numbers.end() && last[1] == *last + 1)
            ++last;
        ranges.push_back(first == last ? fmt::to_string(*first) : fmt::format("{}-{}", *first, *last));
        first = last + 1;
    }
    return fmt::format("{}", fmt::join(ranges, ", "));
}

} // namespace fabricscape
