#include "model/training/parameters.h"
#include "tests/model/training/training_fixtures.h"

namespace fabricscape {
namespace {

double parametersIn(const std::string& keys)
{
    return countParameters(readModelConfig("{" + keys + "}", "")).total;
}

} // namespace

TEST(ModelFiles, BuiltInModelsHaveTheirPublishedParameters)
{
    for (const auto& [name, count] : std::map<std::string, double>{{"llama3-8b", 8030261248},
                                                                   {"llama3-70b", 70553706496},
                                                                   {"llama3-405b", 405853388800},
                                                                   {"mixtral-8x7b", 46702792704},
                                                                   {"deepseek-v3", 671026404352},
                                                                   {"qwen3-30b", 30532122624},
                                                                   {"qwen3-235b", 235093634560},
                                                                   {"gpt-oss-120b", 116829156672}})
        EXPECT_EQ(countParameters(modelNamed(name)).total, count) << name;
    EXPECT_NEAR(countParameters(modelNamed("kimi-k2")).total, 1026.4e9, 0.05e9);
    EXPECT_NEAR(countParameters(modelNamed("llama4-maverick")).total, 400.7e9, 0.05e9);
}

// The counts are those of the published checkpoints.
TEST(ModelFiles, FamiliesBringTheirOwnDefaults)
{
    EXPECT_EQ(parametersIn(R"("n_layer": 12, "n_embd": 768, "n_head": 12, "vocab_size": 50257)"), 124439808);
    EXPECT_EQ(parametersIn(R"("model_type": "gemma", "num_hidden_layers": 28, "hidden_size": 3072, "vocab_size": 256000,
                              "num_attention_heads": 16, "intermediate_size": 24576)"),
              8537680896);
    EXPECT_EQ(
        parametersIn(R"("model_type": "gpt_neox", "num_hidden_layers": 12, "hidden_size": 768, "vocab_size": 50304,
                              "num_attention_heads": 12, "intermediate_size": 3072)"),
        162322944);
    EXPECT_EQ(
        parametersIn(R"("model_type": "starcoder2", "num_hidden_layers": 30, "hidden_size": 3072, "vocab_size": 49152,
                              "num_attention_heads": 24, "num_key_value_heads": 2, "intermediate_size": 12288)"),
        3030371328);
    EXPECT_NEAR(
        parametersIn(R"("model_type": "dbrx", "d_model": 6144, "n_heads": 48, "n_layers": 40, "vocab_size": 100352,
                                "attn_config": {"kv_n_heads": 8},
                                "ffn_config": {"ffn_hidden_size": 10752, "moe_num_experts": 16, "moe_top_k": 4})"),
        131.6e9, 0.05e9);
}

TEST(ModelFiles, EveryWayOfNamingExpertLayersIsRead)
{
    const auto expertLayers = [](const std::string& keys) {
        return readModelConfig(R"({"num_hidden_layers": 7, "hidden_size": 64, "num_attention_heads": 4, "vocab_size": 9,
                                   "intermediate_size": 128, "num_experts": 8, "num_experts_per_tok": 2, "x": -Infinity, )" +
                                   keys + "}",
                               "")
            .expertLayers();
    };
    EXPECT_EQ(expertLayers(R"("first_k_dense_replace": 2)"), 5);
    EXPECT_EQ(expertLayers(R"("moe_layer_freq": 2)"), 4);      // Layers 0, 2, 4 and 6.
    EXPECT_EQ(expertLayers(R"("decoder_sparse_step": 2)"), 3); // Layers 1, 3 and 5.
    EXPECT_EQ(expertLayers(R"("decoder_sparse_step": 2, "mlp_only_layers": [3])"), 2);
    EXPECT_EQ(expertLayers(R"("moe_layer_freq": [0, 1, 1, 0, 0, 0, 0])"), 2);
    EXPECT_EQ(expertLayers(R"("moe_layers": [6])"), 1);
}

TEST(ModelFiles, AWindowShortensAttention)
{
    const auto seenBy = [](const std::string& keys) {
        const ModelShape model = readModelConfig(R"({"num_hidden_layers": 2, "hidden_size": 1, "num_attention_heads": 1,
                                                     "intermediate_size": 1, "vocab_size": 1, "sliding_window": 100, )" +
                                                     keys + "}",
                                                 "");
        return attentionFlopsOf(model, 1000) / (2 * 12);
    };
    // The first 100 tokens see 50 others on average, and the other 900 see 100.
    EXPECT_DOUBLE_EQ(seenBy(R"("model_type": "mistral")"), 95);
    EXPECT_DOUBLE_EQ(seenBy(R"("model_type": "qwen2")"), 500);
    EXPECT_DOUBLE_EQ(seenBy(R"("layer_types": ["sliding_attention", "full_attention"])"), (95 + 500) / 2.0);
}

TEST(ModelFiles, WhatCannotBeCountedIsRefusedByName)
{
    const auto refusal = [](const std::string& keys) { return refusalOf([&] { parametersIn(keys); }); };
    EXPECT_THAT(refusal(R"("num_hidden_layers": 2)"), HasSubstr("hidden_size: this key is missing"));
    EXPECT_THAT(refusal(R"("model_type": "rwkv")"), HasSubstr("rwkv"));
    EXPECT_THAT(refusal(R"("model_type": "nemotron_h", "hybrid_override_pattern": "M*")"), HasSubstr("Mamba"));
    EXPECT_THAT(refusal(R"("model_type": "qwen3", "layer_types": ["linear_attention"])"),
                HasSubstr("linear_attention"));
}

} // namespace fabricscape
