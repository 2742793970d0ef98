#include "model/training/step.h"

#include "model/base/arithmetic.h"
#include "model/base/progress.h"
#include "model/traffic/rerouting.h"
#include <mutex>

namespace fabricscape {

std::optional<double> expertShareOnNetwork(const Step& step)
{
    const Traffic* traffic = step.phases[indexOf(Axis::Expert)].traffic.get();
    if (!traffic || !traffic->timeS)
        return std::nullopt;
    return traffic->scaleOutBytes / (traffic->scaleOutBytes + traffic->scaleUpBytes);
}

StepModel::StepModel(const Cluster& cluster, const Damage& damage, std::vector<GpuId> gpus, const RunOptions& options)
    : m_cluster(cluster), m_damage(damage), m_gpus(std::move(gpus)), m_options(options)
{
    m_system = &cluster.fabric.systemOf(m_gpus.front());
    if (cluster.fabric.parts().systems.size() > 1)
        for (const GpuId gpu : m_gpus)
            if (const SystemPart& system = cluster.fabric.systemOf(gpu); system.tflops < m_system->tflops)
                m_system = &system;
    if (m_system->tflops <= 0)
        refuse("{} has no TFLOPS figure, so a training step cannot be timed", m_system->name);
}

ByAxis<AxisDemands> StepModel::demandsOf(const Job& job) const
{
    const ByAxis<AxisLoad> loads = loadsOf(job, gpus(), workOf(job, gpus(), *m_system));
    ByAxis<AxisDemands> demands;
    inParallel(loads.size(), [&](std::size_t index) {
        if (loads[index].times > 0)
            demands[index] =
                demandsAlong(static_cast<Axis>(index), loads[index], m_cluster.fabric, job, m_gpus, m_options.ideal);
    });
    return demands;
}

void StepModel::addPhases(const Job& job, const ByAxis<AxisLoad>& loads, Step& step) const
{
    std::shared_ptr<const LiveNetwork> network;
    std::once_flag networkIsBuilt;
    // The data axis takes longest to route, so it starts first.
    inParallel(loads.size(), [&](std::size_t order) {
        const std::size_t index = loads.size() - 1 - order;
        if (loads[index].times == 0)
            return;
        if (m_healthy) {
            Phase phase = m_healthy->phases[index];
            if (!phase.traffic)
                return;
            phase.traffic = reroute(m_cluster, phase.traffic, m_damage);
            step.phases[index] = phase;
            if (phase.traffic)
                return;
        }
        std::call_once(networkIsBuilt, [&] { network = sharedLiveNetwork(m_cluster, m_damage); });
        const AxisDemands own = m_knownDemands ? AxisDemands()
                                               : demandsAlong(static_cast<Axis>(index), loads[index], m_cluster.fabric,
                                                              job, m_gpus, m_options.ideal);
        const AxisDemands& sent = m_knownDemands ? (*m_knownDemands)[index] : own;
        if (sent.bytesPerGpu > 0)
            step.phases[index] = {.traffic = std::make_shared<const Traffic>(runDemands(
                                      m_cluster, network, m_damage, sent.demands, sent.algorithm, m_options)),
                                  .times = loads[index].times,
                                  .bytesPerGpu = sent.bytesPerGpu * loads[index].times};
    });
}

Step StepModel::time(const Job& job, const ByAxis<double>& stretch) const
{
    requireLayout(job, gpus());
    Step step{workOf(job, gpus(), *m_system), gpus(), dataDegreeOf(job, gpus())};
    const ByAxis<AxisLoad> loads = loadsOf(job, gpus(), step.work);
    addPhases(job, loads, step);
    // Every GPU waits for the slowest at the end of each micro-batch.
    double speed = 1;
    std::vector<GpuId> cutOff;
    for (const GpuId gpu : m_damage.empty() ? std::span<const GpuId>() : m_gpus) {
        if (m_damage.hasKilled(m_cluster.fabric, gpu))
            cutOff.push_back(gpu);
        else
            speed = std::min(speed, m_damage.speedOf(gpu));
    }
    step.work.microBatchS /= speed;
    step.work.attentionS /= speed;
    ByAxis<double> onceS{};
    for (std::size_t index = 0; index < onceS.size(); ++index) {
        Phase& phase = step.phases[index];
        if (!phase.traffic)
            continue;
        cutOff.insert(cutOff.end(), phase.traffic->cutOff.begin(), phase.traffic->cutOff.end());
        onceS[index] = phase.traffic->timeS.value_or(0) * stretch[index];
        phase.totalS = onceS[index] * phase.times;
        step.scaleUpBytes += phase.traffic->scaleUpBytes * phase.times;
        step.scaleOutBytes += phase.traffic->scaleOutBytes * phase.times;
    }
    const Schedule schedule = scheduleOf(job, step.work, loads, onceS);
    for (std::size_t index = 0; index < onceS.size(); ++index)
        step.phases[index].exposedS = schedule.exposedS[index];
    step.computeS = schedule.computeS;
    step.bubbleS = schedule.bubbleS;
    step.exposedS = schedule.allExposedS();
    step.likelyError = likelyErrorOf(job, *m_system);
    sortDistinct(cutOff);
    step.cutOffGpus = cutOff.size();
    if (step.cutOffGpus == 0) {
        step.stepS = schedule.stepS();
        step.mfu = step.work.modelFlops / (*step.stepS * gpus() * m_system->tflopsAt(job.precision) * 1e12);
    }
    return step;
}

} // namespace fabricscape
