#include "model/base/error.h"
#include "model/base/quantity.h"
#include "model/fabric/names.h"
#include "model/traffic/trace.h"
#include "widgets/panels/sections.h"

#include <QLineEdit>

namespace fabricscape {
namespace {

class TraceSection : public Section {
public:
    explicit TraceSection(Editor& editor) : Section(editor)
    {
        connect(&workspace(), &Workspace::toolChanged, this, &TraceSection::refill);
        connect(&workspace(), &Workspace::traceEndsChanged, this, &TraceSection::refill);
    }

protected:
    void fill() override
    {
        const Cluster& cluster = *results().cluster;
        if (workspace().tool() != ToolKind::Trace || cluster.fabric.gpus.empty())
            return;
        std::array<int, 2> ends = workspace().traceEnds();
        for (int& end : ends)
            end = std::min<int>(end, cluster.fabric.gpus.size() - 1);
        addTitle("Trace a path");
        body().addLayout(
            rowOf({plainLabel("GPU", "muted"), endEditor(ends, 0), plainLabel("to", "muted"), endEditor(ends, 1)}));

        const Trace path = trace(cluster, *results().damage, GpuId(ends[0]), GpuId(ends[1]));
        Item links{ItemKind::Links, {}, fmt::format("The path from GPU {} to GPU {}", ends[0], ends[1])};
        for (const Hop& hop : path.hops) {
            const std::string name = hop.link.valid() ? linkName(cluster.fabric, hop.link) : "";
            addEntry(qText(hop.from + " → " + hop.to), {},
                     [this, name] { workspace().goTo(itemNamed(*results().cluster, name)); });
            body().addWidget(wrappedLabel(
                qText(hop.link.valid()
                          ? fmt::format("{}, {}, {} GB/s, {}", titleOf(cluster.cabling.cables[hop.link].kind),
                                        formatLength(hop.lengthM), formatShort(hop.gbs), formatSeconds(hop.latencyS))
                          : fmt::format("Scale-up, {} GB/s", formatShort(hop.gbs))),
                "muted"));
            if (hop.link.valid())
                links.names.push_back(name);
        }
        workspace().select(links.empty() ? Item() : links);
        body().addWidget(wrappedLabel(qText(
            ends[0] == ends[1]  ? "Pick two different GPUs."
            : path.hops.empty() ? "No live path joins these GPUs."
            : links.empty()     ? "They share a scale-up domain, so their traffic never reaches the network."
                                : fmt::format("{} GB/s, and an estimated {} from end to end. {}", formatShort(path.gbs),
                                              formatSeconds(path.latencyS),
                                          path.equalPaths > 1 ? fmt::format("This is one of {} equally short paths.",
                                                                                formatCount(path.equalPaths))
                                                                  : "No other path is as short."))));
    }

private:
    QLineEdit* endEditor(std::array<int, 2> ends, std::size_t which)
    {
        auto* line = new QLineEdit(QString::number(ends[which]));
        line->setAccessibleName(which == 0 ? "From GPU" : "To GPU");
        connect(line, &QLineEdit::editingFinished, this, [this, line, ends, which]() mutable {
            if (!line->isModified())
                return;
            line->setModified(false);
            try {
                ends[which] =
                    static_cast<int>(parseCount(line->text().toStdString(), 0, results().cluster->bill.gpus - 1));
                workspace().setTraceEnds(ends);
            } catch (const InputError& error) {
                Q_EMIT workspace().noticed(QString("GPU: %1.").arg(error.what()));
            }
        });
        return line;
    }
};

} // namespace

Section* makeTraceSection(Editor& editor)
{
    return new TraceSection(editor);
}

} // namespace fabricscape
