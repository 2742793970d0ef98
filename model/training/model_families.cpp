#include "model/training/model_families.h"

#include "model/base/text.h"

namespace fabricscape {
namespace {

struct Families {
    std::string_view modelTypes; ///< Separated by spaces.
    std::string_view defaults;
};

constexpr std::array knownFamilies{
    Families{"llama mistral ministral ministral3 mixtral phi3 phimoe olmo olmo2 olmo3 olmoe granite granitemoe "
             "granitemoeshared stablelm internlm internlm2 internlm3 baichuan yi aquila orion xverse solar exaone "
             "seed_oss glm glm4 glm4_moe glm4_moe_lite deepseek deepseek_v2 deepseek_v3 kimi_k2 minimax_m2 dots1 "
             "bailing_moe grok-1 grok1 helium",
             "{}"},
    Families{"smollm3 minicpm ernie4_5 ernie4_5_moe cohere", R"({"tie_word_embeddings": true})"},
    Families{"cohere2", R"({"tie_word_embeddings": true, "sliding_window_pattern": 4})"},
    Families{"exaone4", R"({"sliding_window_pattern": 4})"},
    Families{"qwen2 qwen2_moe qwen2_vl qwen2_vl_text qwen2_5_vl qwen2_5_vl_text mimo",
             R"({"+qkv_biases": true, "use_sliding_window": false})"},
    Families{"qwen3 qwen3_moe qwen3_vl_text qwen3_vl_moe_text",
             R"({"+head_norms": true, "use_sliding_window": false})"},
    Families{"gemma", R"({"tie_word_embeddings": true, "head_dim": 256})"},
    Families{"gemma2",
             R"({"tie_word_embeddings": true, "head_dim": 256, "+more_norms": true, "sliding_window_pattern": 2})"},
    Families{"gemma3 gemma3_text",
             R"({"tie_word_embeddings": true, "head_dim": 256, "num_attention_heads": 8, "num_key_value_heads": 4,
                 "vocab_size": 262208, "+more_norms": true, "+head_norms": true, "sliding_window_pattern": 6})"},
    Families{"llama4 llama4_text",
             R"({"+shared_expert": true, "attention_chunk_size": 8192, "sliding_window_pattern": 4})"},
    Families{"gpt_oss", R"({"+expert_biases": true, "sliding_window_pattern": 2})"},
    Families{"dbrx", "{}"},
    Families{"chatglm", R"({"+qkv_biases": true})"},
    Families{"nemotron arcee apertus", R"({"+two_matrices": true})"},
    Families{"gpt_neox gptj phi persimmon", R"({"+two_matrices": true, "+biases": true})"},
    Families{"starcoder2 bloom", R"({"+two_matrices": true, "+biases": true, "tie_word_embeddings": true})"},
    Families{"gpt2", R"({"+two_matrices": true, "+biases": true, "+positions": true, "n_positions": 1024,
                         "tie_word_embeddings": true})"},
    Families{"opt", R"({"+two_matrices": true, "+biases": true, "+positions": true, "tie_word_embeddings": true})"},
    Families{"gpt_bigcode", R"({"+two_matrices": true, "+biases": true, "+positions": true, "multi_query": true,
                                "tie_word_embeddings": true})"},
    Families{"falcon", R"({"+two_matrices": true, "multi_query": true, "tie_word_embeddings": true})"},
    Families{"mpt", R"({"+two_matrices": true, "tie_word_embeddings": true})"},
};

} // namespace

std::optional<std::string_view> defaultsOfFamily(std::string_view modelType)
{
    for (const Families& families : knownFamilies)
        for (const std::string_view known : splitAt(families.modelTypes, " "))
            if (sameWord(known, modelType))
                return families.defaults;
    return std::nullopt;
}

} // namespace fabricscape
