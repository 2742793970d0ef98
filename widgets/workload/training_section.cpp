#include "model/base/quantity.h"
#include "model/fabric/names.h"
#include "model/report/training_words.h"
#include "widgets/workload/job_dialogs.h"
#include "widgets/workload/workload_feature.h"

#include <fmt/format.h>

namespace fabricscape {
namespace {

class TrainingSection : public Section {
public:
    explicit TrainingSection(Editor& editor) : Section(editor, PanelKind::Traffic)
    {
        connect(&selection(), &Selection::changed, this, &TrainingSection::refill);
    }

protected:
    void fill() override
    {
        const Step* step = snapshot().run->step();
        if (!step)
            return;
        const Job& job = *snapshot().run->job;
        addTitle(qText(job.name), commandButton("Edit…", editJob));
        addGroups(job);
        addFacts(factsOf(*snapshot().cluster, job, *step));
        if (const std::optional<double> sharedS = snapshot().run->outcome->sharedStepS; sharedS && step->stepS)
            body().addWidget(wrappedLabel(
                *sharedS > *step->stepS * 1.0001
                    ? qText(fmt::format("The other jobs cost it up to {}: {} a step.",
                                        formatPercent(*sharedS / *step->stepS - 1), formatSeconds(*sharedS)))
                    : "The other jobs cost it nothing.",
                "muted"));
        body().addLayout(rowOf({commandButton("Suggest a layout…", suggestLayout, "small"),
                                commandButton("Least network…", askLeastNetwork, "small"), nullptr},
                               4));
    }

private:
    /// The groups of the selected GPU: the one whose port is selected, or else the first of the selected server or
    /// rack.
    void addGroups(const Job& job)
    {
        const Fabric& fabric = snapshot().cluster->fabric;
        const Members& members = selection().members();
        const std::vector<GpuId>& gpus = snapshot().run->outcome->gpus;
        const GpuId byPort = members.links.size() == 1 ? fabric.gpuOf(members.links.front()) : GpuId();
        const auto found = std::ranges::find_if(gpus, [&](GpuId gpu) {
            const DeviceId server = fabric.gpus[gpu].server;
            return byPort.valid() ? gpu == byPort
                                  : members.racks.size() == 1 &&
                                        (members.devices.empty() ? fabric.devices[server].rack == members.racks.front()
                                                                 : server == members.devices.front());
        });
        if (found == gpus.end()) {
            body().addWidget(wrappedLabel("Select one of its servers, or a port, to see that GPU's groups.", "muted"));
            return;
        }
        const Layout layout(job, static_cast<int>(gpus.size()));
        for (const Axis axis : allOf<Axis>()) {
            Item item{ItemKind::Devices, {}, fmt::format("{} group of GPU {}", titleOf(axis), found->index())};
            for (const int rank : layout.groupOf(static_cast<int>(found - gpus.begin()), {axis}))
                if (std::string name = deviceName(fabric, fabric.gpus[gpus[rank]].server);
                    item.empty() || item.names.back() != name)
                    item.names.push_back(std::move(name));
            if (layout.degree(axis) > 1)
                addEntry(qText(item.label), qText(counted(item.names.size(), "server")),
                         [this, item] { editor().goTo(item); });
        }
    }
};

} // namespace

Section* makeTrainingSection(Editor& editor)
{
    return new TrainingSection(editor);
}

} // namespace fabricscape
