#pragma once

#include "model/fabric/fabric.h"

namespace fabricscape {

template <class Value>
using ByAxis = std::array<Value, enumCount<Axis>>;

/// The GPUs of each of the jobs, in the order of their ranks. A job that names no size takes whole
/// scale-up domains, if its layout divides them. Refuses a job for which too few are left.
std::vector<std::vector<GpuId>> placeJobs(const Fabric& fabric, std::span<const Job> jobs, std::uint64_t seed);

/// Why the job's degrees do not divide its GPUs, model or batch; empty if they do.
std::string whyLayoutFails(const Job& job, int gpus);
/// The job with the fewest and smallest changes that make it divide.
Job nearestLayout(Job job, int gpus);

/// Ranks as a grid of the five axes.
class Layout {
public:
    /// Refuses a layout that does not divide, and names the nearest that does.
    Layout(const Job& job, int gpus);

    int degree(Axis axis) const { return m_degrees[indexOf(axis)]; }

    int stride(Axis axis) const { return m_strides[indexOf(axis)]; }

    int coordinate(int rank, Axis axis) const { return rank / stride(axis) % degree(axis); }

    /// The ranks that differ from `rank` only along `axes`.
    std::vector<int> groupOf(int rank, std::initializer_list<Axis> axes) const;
    /// All such groups, each in GPU order.
    Grouped<GpuId> groups(std::span<const GpuId> gpus, std::initializer_list<Axis> axes) const;

private:
    ByAxis<int> m_degrees{};
    ByAxis<int> m_strides{};
};

/// "TP 8, PP 16, DP 128"; degrees of 1 are left out.
std::string describeLayout(const Job& job, int gpus);

/// The jobs as far as they fit on so many GPUs. Each keeps its layout, with the nearest batch that divides.
std::vector<Job> fittedJobs(std::span<const Job> jobs, int gpus);

} // namespace fabricscape
