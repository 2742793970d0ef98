#include "widgets/workload/trace_section.h"

#include "model/base/quantity.h"
#include "model/fabric/names.h"
#include "model/reliability/targets.h"
#include "model/traffic/trace.h"

#include "model/report/scale_up_words.h"
#include <QLineEdit>

namespace fabricscape {
namespace {

/// Clicks set the two ends of the trace in turn.
class TraceTool : public Tool {
public:
    TraceTool(Editor& editor, const Canvas& canvas, TraceSection& section) : Tool(editor, canvas), m_section(section) {}

    QString hint() const override
    {
        return "Click two servers, or two of their ports, to trace the path between their GPUs.";
    }

    Item targetAt(const Pointer& at) const override { return deviceOrRackAt(at.pixel); }

    bool beginDrag(const Pointer&) override { return false; }

    void click(const Pointer& at) override
    {
        const Fabric& fabric = editor().snapshot().cluster->fabric;
        for (const DeviceId device : devicesAt(at.pixel)) {
            if (!fabric.devices[device].firstGpu.valid())
                continue;
            const LinkId link = floor().showsDevices() ? floor().faceOf(device).linkAt(at.pixel) : LinkId();
            const GpuId byPort = link.valid() ? fabric.gpuOf(link) : GpuId();
            return m_section.pick(byPort.valid() ? byPort : fabric.devices[device].firstGpu);
        }
    }

private:
    TraceSection& m_section;
};

} // namespace

TraceSection::TraceSection(Editor& editor) : Section(editor)
{
    connect(&navigation(), &Navigation::toolChanged, this, &TraceSection::refill);
    connect(&navigation(), &Navigation::insideChanged, this, &TraceSection::refill);
}

std::unique_ptr<Tool> TraceSection::makeTool(const Canvas& canvas)
{
    return std::make_unique<TraceTool>(editor(), canvas, *this);
}

void TraceSection::pick(GpuId gpu)
{
    navigation().pickTraceEnd(gpuName(snapshot().cluster->fabric, gpu));
}

void TraceSection::setEnd(std::size_t which, GpuId gpu)
{
    const Fabric& fabric = snapshot().cluster->fabric;
    std::array<int, 2> ends = shownEnds();
    ends[which] = static_cast<int>(gpu.index());
    navigation().setInside(
        {navigation().inside().focus, gpuName(fabric, GpuId(ends[0])), gpuName(fabric, GpuId(ends[1]))});
}

std::array<int, 2> TraceSection::shownEnds() const
{
    std::array ends{0, static_cast<int>(snapshot().cluster->bill.gpus) - 1};
    const std::array names{navigation().inside().traceFrom, navigation().inside().traceTo};
    for (const std::size_t which : {0, 1})
        if (const GpuId gpu = findGpu(snapshot().cluster->fabric, names[which]); gpu.valid())
            ends[which] = static_cast<int>(gpu.index());
    return ends;
}

void TraceSection::fill()
{
    const Cluster& cluster = *snapshot().cluster;
    if (navigation().tool() != ToolKind::Trace || cluster.fabric.gpus.empty())
        return;
    const std::array<int, 2> ends = shownEnds();
    addTitle("Trace a path");
    body().addLayout(
        rowOf({plainLabel("GPU", "muted"), endEditor(ends[0], 0), plainLabel("to", "muted"), endEditor(ends[1], 1)}));

    if (const InsidePlace& place = navigation().inside();
        place.traceTo.empty() && (!place.traceFrom.empty() || navigation().view() == ViewKind::Inside)) {
        selection().select(itemNamed(cluster, place.traceFrom));
        return body().addWidget(wrappedLabel(place.traceFrom.empty() ? "Click a GPU, or type two numbers."
                                                                     : "Now click another GPU, or type its number."));
    }
    const Trace path = trace(cluster, *snapshot().damage, GpuId(ends[0]), GpuId(ends[1]));
    Item links{ItemKind::Links, {}, fmt::format("The path from GPU {} to GPU {}", ends[0], ends[1])};
    for (const Hop& hop : path.hops) {
        const std::string name =
            hop.link.valid() ? linkName(cluster.fabric, hop.link) : nameOfPart(cluster.fabric, hop.inside);
        addEntry(qText(hop.from + " → " + hop.to), {},
                 [this, name] { editor().goTo(itemNamed(*snapshot().cluster, name)); });
        appendNote(body(), fmt::format("{}, {}, {}", capitalized(describeCarrier(hop.carrier, hop.medium)),
                                       describeLengthAndSpeed(hop), formatSeconds(hop.latencyS)));
        if (hop.link.valid())
            links.names.push_back(name);
    }
    selection().select(links.empty() ? Item() : links);
    const std::string others = path.equalPaths > 1
                                   ? fmt::format("This is one of {} equally short paths.", formatCount(path.equalPaths))
                                   : "No other path is as short.";
    body().addWidget(wrappedLabel(
        qText(ends[0] == ends[1]  ? "Pick two different GPUs."
              : path.hops.empty() ? "No live path joins these GPUs."
              : links.empty() ? fmt::format("They share a scale-up domain, so their traffic never reaches the network. "
                                            "{} A transfer gets {} GB/s.",
                                            others, formatShort(path.gbs))
                              : fmt::format("{} GB/s, and an estimated {} with the software at both ends. {}",
                                            formatShort(path.gbs), formatSeconds(path.latencyS), others))));
}

QWidget* TraceSection::endEditor(int gpu, std::size_t which)
{
    auto* line = new QLineEdit(QString::number(gpu));
    line->setAccessibleName(which == 0 ? "From GPU" : "To GPU");
    connect(line, &QLineEdit::editingFinished, this, [this, line, which] {
        if (!line->isModified())
            return;
        line->setModified(false);
        const auto parse = [&] { return parseCount(line->text().toStdString(), 0, snapshot().cluster->bill.gpus - 1); };
        editor().attempt([&] { setEnd(which, GpuId(within("GPU", parse))); });
    });
    return line;
}

} // namespace fabricscape
