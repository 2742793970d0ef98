#include "model/training/model_config.h"

#include "model/base/quantity.h"

#include <nlohmann/json.hpp>

namespace fabricscape {
namespace {

using Config = nlohmann::ordered_json;

Config parseConfig(std::string_view json)
{
    checkJsonShape(json);
    Config config = Config::parse(json, nullptr, true, true);
    if (!config.is_object())
        refuse("expected a JSON object, as in a Hugging Face config.json");
    return config;
}

const Config* findKey(const Config& config, std::initializer_list<std::string_view> keys)
{
    for (const std::string_view key : keys)
        for (auto item = config.begin(); item != config.end(); ++item)
            if (sameWord(item.key(), key) && !item->is_null())
                return &*item;
    return nullptr;
}

ModelShape shapeOf(const Config& whole, const std::string& name)
{
    const Config* nested = findKey(whole, {"text_config"});
    const Config& config = nested && nested->is_object() ? *nested : whole;
    // The families name the same thing differently. Without a fallback, the key must be there.
    const auto count = [&](std::initializer_list<std::string_view> keys, std::optional<std::int64_t> fallback = {}) {
        const Config* value = findKey(config, keys);
        if (!value && !fallback)
            refuse("{}: this key is missing", *keys.begin());
        return static_cast<int>(within(*keys.begin(), [&] {
            return parseCount(!value               ? std::to_string(*fallback)
                              : value->is_string() ? value->get<std::string>()
                                                   : value->dump(),
                              fallback == 0 ? 0 : 1, 10'000'000);
        }));
    };
    const bool isGpt = findKey(config, {"n_embd"}) != nullptr;
    ModelShape model{name, count({"num_hidden_layers", "n_layer"}), count({"hidden_size", "n_embd"}),
                     count({"num_attention_heads", "n_head"})};
    if (model.layers > 10'000)
        refuse("num_hidden_layers: the limit is 10,000");
    model.kvHeads = count({"num_key_value_heads"}, model.heads);
    model.headSize = count({"qk_nope_head_dim", "head_dim"}, model.hidden / model.heads);
    model.ffn = isGpt ? count({"n_inner"}, 4 * model.hidden) : count({"intermediate_size"});
    model.vocabulary = count({"vocab_size"});
    model.positions = isGpt ? count({"n_positions"}, 1024) : 0;
    const Config* tied = findKey(config, {"tie_word_embeddings"});
    model.tiedEmbeddings = tied ? lowercase(tied->dump()).find("true") != std::string::npos : isGpt;
    model.experts = count({"num_local_experts", "num_experts", "n_routed_experts"}, 0);
    if (model.experts > 0) {
        model.expertsPerToken = std::min(model.experts, count({"num_experts_per_tok"}));
        model.expertFfn = count({"moe_intermediate_size"}, model.ffn);
        model.sharedFfn = findKey(config, {"n_shared_experts"})
                              ? std::min(count({"n_shared_experts"}, 0), 100) * model.expertFfn
                              : count({"shared_expert_intermediate_size"}, 0);
        model.denseLayers = std::min(model.layers, count({"first_k_dense_replace"}, 0));
    }
    model.latentKv = count({"kv_lora_rank"}, 0);
    model.latentQuery = count({"q_lora_rank"}, 0);
    model.rotarySize = model.latentKv > 0 ? count({"qk_rope_head_dim"}, 0) : 0;
    return model;
}

double attentionParameters(const ModelShape& model)
{
    const double hidden = model.hidden;
    const double values = 1.0 * model.heads * model.headSize;
    if (model.latentKv == 0)
        return 2 * hidden * (values + 1.0 * model.kvHeads * model.headSize);
    const double queries = values + 1.0 * model.heads * model.rotarySize;
    return (model.latentQuery > 0 ? model.latentQuery * (hidden + 1 + queries) : hidden * queries) +
           hidden * (model.latentKv + model.rotarySize) + model.latentKv * (1 + 2 * values) + values * hidden;
}

} // namespace

ModelShape readModelConfig(std::string_view json, const std::string& name)
{
    return shapeOf(parseConfig(json), name);
}

std::vector<ModelShape> readModelList(std::string_view json)
{
    const Config list = parseConfig(json);
    std::vector<ModelShape> models;
    for (auto item = list.begin(); item != list.end(); ++item)
        models.push_back(shapeOf(*item, item.key()));
    return models;
}

int expertLayersOf(const ModelShape& model)
{
    return model.experts > 0 ? std::max(0, model.layers - model.denseLayers) : 0;
}

ParameterCounts countParameters(const ModelShape& model)
{
    const double hidden = model.hidden;
    const bool isGpt = model.positions > 0;
    const double matrices = isGpt ? 2 : 3;
    const double normsAndBiases = isGpt ? 9 * hidden + model.ffn : 2 * hidden;
    const double expertLayers = expertLayersOf(model);
    const double common = model.layers * (attentionParameters(model) + normsAndBiases) +
                          (model.layers - expertLayers) * matrices * hidden * model.ffn +
                          expertLayers * hidden * (model.experts + matrices * model.sharedFfn) +
                          (isGpt ? 2 : 1) * hidden;
    const double oneExpert = expertLayers * matrices * hidden * model.expertFfn;
    const double embeddings = hidden * ((model.tiedEmbeddings ? 1.0 : 2.0) * model.vocabulary + model.positions);
    return {common + oneExpert * model.experts + embeddings, oneExpert * model.experts, embeddings,
            common + oneExpert * model.expertsPerToken + hidden * model.vocabulary};
}

} // namespace fabricscape
