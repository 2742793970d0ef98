#pragma once

#include "model/fabric/fabric.h"

namespace fabricscape {

template <class Value>
using ByAxis = std::array<Value, enumCount<Axis>>;

/// How many GPUs share one expert: as the job says, or else its tensor parallelism, or 1 where the experts fit the GPUs
/// only by folding.
int expertTensorOf(const Job& job, int gpus);
/// The fewest GPUs that hold one whole copy of the model, when the job is laid out on `gpus` GPUs.
std::int64_t gpusPerCopy(const Job& job, int gpus);

/// Why the job's degrees do not divide its GPUs, model or batch; empty if they do.
std::string whyLayoutFails(const Job& job, int gpus);
/// Refuses a layout that does not divide, and names the nearest that does.
void requireLayout(const Job& job, int gpus);
/// The job with the fewest and smallest changes that make it divide.
Job nearestLayout(Job job, int gpus);

/// Which weights a group of ranks shares.
enum class LayerPart : std::uint8_t { Attention, Experts };

/// Ranks as a grid of the five axes.
///
/// Experts may be folded: attention then has the grid TP × CP × DP × PP, and the experts have a second one, ETP × EP ×
/// DP, over the ranks of each stage.
class Layout {
public:
    /// Refuses as `requireLayout` does.
    Layout(const Job& job, int gpus);

    int degree(Axis axis, LayerPart part) const { return m_grids[indexOf(part)].degrees[indexOf(axis)]; }

    int stageOf(int rank) const { return rank / stageStride() % degree(Axis::Pipeline, LayerPart::Attention); }

    /// The difference between corresponding ranks in neighboring stages.
    int stageStride() const { return m_grids.front().strides[indexOf(Axis::Pipeline)]; }

    /// The ranks that differ from `rank` only along `axes`. Only the attention part has the pipeline's axis.
    std::vector<int> groupOf(int rank, std::initializer_list<Axis> axes, LayerPart part) const;
    /// Returns every group that `groupOf` can give, each in GPU order.
    Grouped<GpuId> groups(std::span<const GpuId> gpus, std::initializer_list<Axis> axes, LayerPart part) const;

private:
    struct Grid {
        ByAxis<int> degrees{};
        ByAxis<int> strides{};
    };

    /// The experts' grid leaves the pipeline out, and counts the ranks of one stage.
    int placeOf(int rank, LayerPart part) const;

    std::array<Grid, 2> m_grids;
};

/// The data parallelism that a layout is known by: that of its experts, which is attention's divided by EP unless they
/// are folded.
int dataDegreeOf(const Job& job, int gpus);
/// "TP 8, PP 16, DP 128"; degrees of 1 are left out.
std::string describeLayout(const Job& job, int gpus);

} // namespace fabricscape
