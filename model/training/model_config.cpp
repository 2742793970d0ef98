#include "model/training/model_config.h"

#include "model/base/quantity.h"
#include "model/training/model_families.h"

#include <nlohmann/json.hpp>

namespace fabricscape {
namespace {

using Config = nlohmann::ordered_json;
using Keys = std::initializer_list<std::string_view>;

constexpr int mostLayers = 10'000;
constexpr int largestDimension = 10'000'000;

/// Python writes Infinity and NaN, which JSON lacks. They never give a size, so they become null.
std::string withoutPythonNumbers(std::string_view json)
{
    std::string text;
    bool isInString = false;
    for (std::size_t at = 0; at < json.size();) {
        std::size_t length = isInString && json[at] == '\\' ? 2 : 1;
        std::string_view piece = json.substr(at, length);
        isInString = isInString != (piece == "\"");
        for (const std::string_view word : {"-Infinity", "Infinity", "NaN"}) {
            if (!isInString && json.substr(at).starts_with(word)) {
                piece = "null";
                length = word.size();
            }
        }
        text += piece;
        at += length;
    }
    return text;
}

Config parseConfig(std::string_view python)
{
    const std::string json = withoutPythonNumbers(python);
    checkJsonShape(json);
    Config config = Config::parse(json, nullptr, true, true);
    if (!config.is_object())
        refuse("expected a JSON object, as in a Hugging Face config.json");
    return config;
}

/// A key with a null value counts as present, since null turns a family's default off.
const Config* findKey(const Config& config, std::string_view key)
{
    for (auto item = config.begin(); config.is_object() && item != config.end(); ++item)
        if (sameWord(item.key(), key))
            return &*item;
    return nullptr;
}

std::string textOf(const Config& value)
{
    return value.is_string() ? value.get<std::string>() : value.dump();
}

class ConfigReader {
public:
    explicit ConfigReader(const Config& whole)
    {
        const Config* language = &whole;
        for (const std::string_view key : {"text_config", "llm_config", "language_config"})
            if (const Config* nested = findKey(whole, key); nested && nested->is_object())
                language = nested;
        m_places = {language};
        for (const std::string_view key : {"attn_config", "ffn_config"})
            if (const Config* nested = findKey(*language, key))
                m_places.push_back(nested);
        const Config* type = find({"model_type"}) ? find({"model_type"}) : findKey(whole, "model_type");
        m_family = type && !type->is_null() ? textOf(*type) : find({"n_embd"}) ? "gpt2" : "llama";
        refuseUnknownLayers();
        const std::optional<std::string_view> defaults = defaultsOfFamily(m_family);
        if (!defaults)
            refuse("model_type: the architecture {} is not one that can be counted. If it is a plain transformer, name "
                   "a family that it is built like, such as \"llama\" or \"qwen3_moe\"",
                   inQuotes(m_family));
        m_defaults = Config::parse(*defaults);
        if (const Config* tied = findKey(whole, "tie_word_embeddings"); tied && tied->is_boolean())
            m_defaults["tie_word_embeddings"] = *tied;
        m_places.push_back(&m_defaults);
    }

    ConfigReader(const ConfigReader&) = delete;
    ConfigReader& operator=(const ConfigReader&) = delete;
    ~ConfigReader() = default;

    ModelShape read(const std::string& name) const
    {
        ModelShape model{name, count({"num_hidden_layers", "n_layer", "n_layers", "num_layers"}),
                         count({"hidden_size", "n_embd", "n_embed", "d_model"}),
                         count({"num_attention_heads", "n_head", "n_heads"})};
        if (model.layers > mostLayers)
            refuse("num_hidden_layers: the limit is {}", formatCount(mostLayers));
        model.vocabulary = count({"vocab_size", "padded_vocab_size"});
        model.tiedEmbeddings = isSet({"tie_word_embeddings"});
        model.positions = isSet({"+positions"}) ? count({"n_positions", "max_position_embeddings"}) : 0;
        readAttention(model);
        readWindows(model);
        readFeedForwards(model);
        model.vectorsPerLayer = static_cast<int>(std::min<double>(largestDimension, vectorsOf(model)));
        return model;
    }

private:
    /// The families name the same thing differently. Null if none of the keys has a value.
    const Config* find(Keys keys) const
    {
        for (const Config* place : m_places) {
            bool isSwitchedOff = false;
            for (const std::string_view key : keys) {
                const Config* value = findKey(*place, key);
                if (value && !value->is_null())
                    return value;
                isSwitchedOff = isSwitchedOff || value != nullptr;
            }
            if (isSwitchedOff)
                break;
        }
        return nullptr;
    }

    bool isSet(Keys keys) const { return find(keys) && sameWord(textOf(*find(keys)), "true"); }

    /// Without a fallback, the key must be there.
    int count(Keys keys, std::optional<std::int64_t> fallback = {}) const
    {
        const Config* value = find(keys);
        if (!value && !fallback)
            refuse("{}: this key is missing", *keys.begin());
        return static_cast<int>(within(*keys.begin(), [&] {
            return parseCount(value ? textOf(*value) : std::to_string(*fallback), fallback == 0 ? 0 : 1,
                              largestDimension);
        }));
    }

    /// Empty unless the key holds a list.
    std::vector<std::string> listOf(Keys keys) const
    {
        std::vector<std::string> items;
        if (const Config* list = find(keys); list && list->is_array())
            std::ranges::transform(*list, std::back_inserter(items), textOf);
        return items;
    }

    void refuseUnknownLayers() const
    {
        for (const std::string_view key : {"hybrid_override_pattern", "ssm_state_size", "mamba_d_state", "state_size"})
            if (find({key}))
                refuse("{}: {} has Mamba layers, which cannot be counted", key, inQuotes(m_family));
        for (const std::string& kind : listOf({"layer_types"}))
            if (kind != "attention" && kind != "full_attention" && kind != "sliding_attention" &&
                kind != "chunked_attention")
                refuse("layer_types: {} has layers of the kind {}, which cannot be counted", inQuotes(m_family),
                       inQuotes(kind));
        for (const std::string_view key :
             {"linear_attn_config", "block_configs", "cross_attention_layers", "index_topk"})
            if (find({key}))
                refuse("{}: {} has a kind of layer that cannot be counted", key, inQuotes(m_family));
    }

    void readAttention(ModelShape& model) const
    {
        const bool hasOneKey = isSet({"multi_query"}) && !isSet({"new_decoder_architecture"});
        model.kvHeads =
            hasOneKey
                ? 1
                : count({"num_key_value_heads", "num_kv_heads", "kv_n_heads", "multi_query_group_num"}, model.heads);
        model.latentKv = count({"kv_lora_rank"}, 0);
        model.latentQuery = count({"q_lora_rank"}, 0);
        model.rotarySize = model.latentKv > 0 ? count({"qk_rope_head_dim"}, 0) : 0;
        const int plainSize = count({"head_dim", "kv_channels"}, std::max(1, model.hidden / model.heads));
        model.headSize = model.latentKv > 0 ? count({"qk_nope_head_dim"}, plainSize) : plainSize;
        const int valueSize = count({"v_head_dim"}, model.headSize);
        model.valueSize = valueSize == model.headSize ? 0 : valueSize;
    }

    void readWindows(ModelShape& model) const
    {
        model.hasChunks = find({"attention_chunk_size"}) != nullptr;
        const bool isOn = !find({"use_sliding_window"}) || isSet({"use_sliding_window"});
        model.window = isOn ? count({"attention_chunk_size", "sliding_window"}, 0) : 0;
        if (model.window == 0)
            return;
        const std::vector<std::string> kinds = listOf({"layer_types"});
        const std::string pattern = find({"sliding_window_pattern"}) ? textOf(*find({"sliding_window_pattern"})) : "";
        if (!kinds.empty()) {
            model.windowedLayers = static_cast<int>(std::ranges::count(kinds, "sliding_attention") +
                                                    std::ranges::count(kinds, "chunked_attention"));
        } else if (!pattern.empty()) {
            // A number N, or N letters such as "LLLG", makes every Nth layer a full one.
            const int period =
                pattern.back() == 'G' ? static_cast<int>(pattern.size()) : count({"sliding_window_pattern"});
            model.windowedLayers = model.layers - model.layers / period;
        } else {
            model.windowedLayers = model.layers - count({"max_window_layers"}, 0);
        }
        model.windowedLayers = std::clamp(model.windowedLayers, 0, model.layers);
    }

    int countExpertLayers(int layers) const
    {
        if (const std::vector<std::string> kinds = listOf({"mlp_layer_types", "moe_layer_freq"}); !kinds.empty())
            return static_cast<int>(std::ranges::count(kinds, "sparse") + std::ranges::count(kinds, "1"));
        if (const std::vector<std::string> numbers = listOf({"moe_layers"}); !numbers.empty())
            return static_cast<int>(numbers.size());
        const int first = count({"first_k_dense_replace", "num_dense_layers", "moe_layer_start_index"}, 0);
        // `moe_layer_freq` picks the first layer of every N, and the other keys pick the last.
        const int fromStart = count({"moe_layer_freq"}, 1);
        const int toEnd = count({"interleave_moe_layer_step", "decoder_sparse_step", "moe_layer_interval"}, 1);
        std::vector<std::string> dense = listOf({"mlp_only_layers"});
        std::ranges::sort(dense);
        int found = 0;
        for (int layer = first; layer < layers; ++layer)
            if (layer % fromStart == 0 && (layer + 1) % toEnd == 0 &&
                !std::ranges::binary_search(dense, std::to_string(layer)))
                ++found;
        return found;
    }

    void readFeedForwards(ModelShape& model) const
    {
        const Keys widths{"intermediate_size", "n_inner", "ffn_dim", "ffn_hidden_size"};
        model.hasTwoMatrices = isSet({"+two_matrices"});
        model.experts = count({"num_local_experts", "num_experts", "n_routed_experts", "moe_num_experts"}, 0);
        if (model.experts == 0) {
            model.ffn = model.hasTwoMatrices ? count(widths, std::int64_t{count({"expansion_ratio"}, 4)} * model.hidden)
                                             : count(widths);
            return;
        }
        model.expertsPerToken =
            std::min(model.experts, count({"num_experts_per_tok", "num_experts_per_token", "experts_per_token",
                                           "top_k_experts", "moe_top_k", "moe_k"}));
        model.expertFfn = find({"moe_intermediate_size"}) ? count({"moe_intermediate_size"}) : count(widths);
        model.denseLayers = model.layers - std::min(model.layers, countExpertLayers(model.layers));
        model.ffn = find({"intermediate_size_mlp"}) ? count({"intermediate_size_mlp"})
                    : model.denseLayers > 0         ? count(widths)
                                                    : count(widths, model.expertFfn);
        const std::int64_t shared =
            isSet({"+shared_expert"}) ? 1
                                      : count({"n_shared_experts", "num_shared_experts", "moe_num_shared_experts"}, 0);
        const int sharedWidth = count({"shared_expert_intermediate_size", "shared_intermediate_size"}, 0);
        model.sharedFfn = sharedWidth > 0
                              ? sharedWidth
                              : static_cast<int>(std::min<std::int64_t>(largestDimension, shared * model.expertFfn));
        const int groups = count({"n_group"}, 0);
        if (const int picked = count({"topk_group"}, 0); 0 < picked && picked < groups && groups <= mostExpertGroups) {
            model.expertGroups = groups;
            model.groupsPerToken = picked;
        }
    }

    double vectorsOf(const ModelShape& model) const
    {
        const double hidden = model.hidden;
        const double qkv = (model.heads + 2.0 * model.kvHeads) * model.headSize;
        double vectors =
            (isSet({"+more_norms"}) ? 2 * hidden : 0) + (isSet({"+head_norms"}) ? 2.0 * model.headSize : 0);
        if (isSet({"+biases"}))
            return vectors + qkv + 4 * hidden + model.ffn;
        if (isSet(
                {"+expert_biases"})) // With them come biases in attention and in the router, and a sink for each head.
            return vectors + qkv + hidden + model.heads + model.experts * (1 + 2.0 * model.expertFfn + hidden);
        return vectors + (isSet({"+qkv_biases"}) ? qkv : 0);
    }

    std::string m_family;
    Config m_defaults;
    std::vector<const Config*> m_places; ///< Where a key is looked for, in order.
};

} // namespace

ModelShape readModelConfig(std::string_view json, const std::string& name)
{
    return ConfigReader(parseConfig(json)).read(name);
}

std::vector<ModelShape> readModelList(std::string_view json)
{
    const Config list = parseConfig(json);
    std::vector<ModelShape> models;
    for (auto item = list.begin(); item != list.end(); ++item)
        models.push_back(ConfigReader(*item).read(item.key()));
    return models;
}

} // namespace fabricscape
