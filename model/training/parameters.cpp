#include "model/training/parameters.h"
#include <cmath>

namespace fabricscape {
namespace {

double attentionParameters(const ModelShape& model)
{
    const double hidden = model.hidden;
    const double keys = 1.0 * model.heads * model.headSize;
    const double values = 1.0 * model.heads * model.valueHeadSize();
    if (model.latentKv == 0)
        return hidden * (keys + values) * (1 + 1.0 * model.kvHeads / model.heads);
    const double queries = keys + 1.0 * model.heads * model.rotarySize;
    return (model.latentQuery > 0 ? model.latentQuery * (hidden + 1 + queries) : hidden * queries) +
           hidden * (model.latentKv + model.rotarySize) + model.latentKv * (1 + keys + values) + values * hidden;
}

} // namespace

ParameterCounts countParameters(const ModelShape& model)
{
    const double hidden = model.hidden;
    const double matrices = model.hasTwoMatrices ? 2 : 3;
    const double expertLayers = model.expertLayers();
    const double lastNorm = (model.hasTwoMatrices ? 2 : 1) * hidden;
    const double dense = model.layers * (std::round(attentionParameters(model)) + 2 * hidden + model.vectorsPerLayer) +
                         (model.layers - expertLayers) * matrices * hidden * model.ffn +
                         expertLayers * hidden * (model.experts + matrices * model.sharedFfn) + lastNorm;
    const double oneExpert = expertLayers * matrices * hidden * model.expertFfn;
    const double embeddings = hidden * ((model.tiedEmbeddings ? 1.0 : 2.0) * model.vocabulary + model.positions);
    return {.total = dense + oneExpert * model.experts + embeddings,
            .inExperts = oneExpert * model.experts,
            .embeddings = embeddings,
            .densePerToken = dense - 1.0 * model.layers * model.vectorsPerLayer,
            .expertPerToken = oneExpert * model.expertsPerToken,
            .outputPerToken = hidden * model.vocabulary};
}

double attentionFlopsOf(const ModelShape& model, int sequence)
{
    const double reach = model.window > 0 ? std::min(model.window, sequence) : sequence;
    const double seenInWindow = model.hasChunks ? reach / 2 : reach - reach * reach / (2.0 * sequence);
    const int windowed = std::min(model.windowedLayers, model.layers);
    const double seen = (model.layers - windowed) * (sequence / 2.0) + windowed * seenInWindow;
    return 6 * seen * model.heads * (model.headSize + model.rotarySize + model.valueHeadSize());
}

} // namespace fabricscape
