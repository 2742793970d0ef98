#include "model/base/quantity.h"
#include "model/cabling/trunks.h"
#include "model/fabric/names.h"
#include "model/reliability/targets.h"
#include "widgets/canvas/describe.h"
#include "widgets/edit/build_dialogs.h"
#include "widgets/edit/failure_dialogs.h"
#include "widgets/edit/property_dialogs.h"
#include "widgets/panels/sections.h"

#include <fmt/format.h>

namespace fabricscape {
namespace {

class InspectorSection : public Section {
public:
    explicit InspectorSection(Editor& editor) : Section(editor)
    {
        connect(&workspace(), &Workspace::selectionChanged, this, &InspectorSection::refill);
        connect(&workspace(), &Workspace::toolChanged, this, &InspectorSection::refill);
    }

protected:
    void fill() override
    {
        const Item& item = workspace().selection();
        // During a drag, the room goes to the charts that follow it.
        if (item.empty() || workspace().tool() == ToolKind::Trace ||
            editor().document().shown() != editor().document().settled())
            return;
        const Description description = describe(results(), item, workspace().selectedMembers());
        addTitle(qText(description.title), button(
                                               "Show", [this] { workspace().goTo(workspace().selection()); }, "link"));
        if (!description.subtitle.empty())
            body().addWidget(wrappedLabel(qText(description.subtitle), "muted"));
        addFacts(description.facts);
        addMembers(item);
        addActions(item);
    }

private:
    void addMembers(const Item& item)
    {
        constexpr std::size_t mostListed = 8;
        const Fabric& fabric = results().cluster->fabric;
        const Members& members = workspace().selectedMembers();
        if (item.kind == ItemKind::Links && members.links.size() == 1)
            addBelongings(members.links.front());
        if (item.kind == ItemKind::Links && members.links.size() > 1 && members.links.size() <= mostListed)
            for (const LinkId link : members.links)
                addEntry(qText(describeEnds(fabric, link)), {}, [this, name = linkName(fabric, link)] {
                    workspace().select({ItemKind::Links, {name}});
                });
        for (std::size_t index = 0;
             editor().selectedHall().valid() &&
             index < editor().document().design().halls[editor().selectedHall().index()].keepOuts.size();
             ++index)
            addEntry(qText(fmt::format("Keep-out area {}", index + 1)), "edit",
                     [this, index] { editKeepOut(editor(), editor().selectedHall(), index); });
    }

    /// The larger and smaller things that one link belongs to, which can fail in their own right.
    void addBelongings(LinkId id)
    {
        const Cluster& cluster = *results().cluster;
        const Link& link = cluster.fabric.links[id];
        const auto add = [&](const QString& what, const std::string& name) {
            addEntry(what, qText(name), [this, name] { workspace().select(itemNamed(*results().cluster, name)); });
        };
        for (const DeviceId end : {link.a, link.b})
            if (hasModuleAt(cluster, id, end))
                add("Transceiver", cageName(cluster.fabric, end, link.portAt(end)));
        if (const GpuId gpu = cluster.fabric.gpuOf(id); gpu.valid())
            add("GPU", gpuName(gpu));
        if (cluster.fabric.planes > 1 && link.plane != mixed)
            add("Plane", planeName(link.plane));
        const Grouped<LinkId> trunks = cluster.cabling.cables[id].patchPanels > 0
                                           ? linksByTrunk(cluster.fabric, cluster.cabling)
                                           : Grouped<LinkId>();
        for (std::size_t trunk = 0; trunk < trunks.groupCount(); ++trunk)
            if (std::ranges::binary_search(trunks[trunk], id))
                add("Trunk", trunkName(trunk));
    }

    void addActions(const Item& item)
    {
        QHBoxLayout* row = rowOf({}, 4);
        const auto add = [&](const QString& text, const std::function<void()>& act) {
            row->addWidget(button(
                text, [this, act] { editor().attempt(act); }, "small"));
        };
        const bool isOneRack = workspace().selectedMembers().racks.size() == 1;
        if (item.canFail())
            add(workspace().analysis().hasFailed(item) ? "Repair" : "Fail",
                [this] { workspace().analysis().toggleFailure(workspace().selection()); });
        if (item.canFail() && item.kind != ItemKind::Racks)
            add("Slow…", [this] { breakByName(editor()); });
        if (isOneRack && item.kind != ItemKind::Links)
            add("Open rack", [this] { workspace().setView(ViewKind::Rack); });
        if (item.kind == ItemKind::Hall || (item.kind == ItemKind::Racks && !isOneRack))
            add("Repeat…", [this] { repeatSelection(editor()); });
        if (canEditSelection(editor()))
            add(item.kind == ItemKind::Links     ? "Override…"
                : item.kind == ItemKind::Racks   ? "Place…"
                : item.kind == ItemKind::Devices ? "Part…"
                                                 : "Edit…",
                [this] { editSelection(editor()); });
        if (item.kind != ItemKind::Devices && (item.kind != ItemKind::Tray || editor().selectedTray()))
            add("Delete", [this] { editor().deleteSelection(); });
        row->addStretch();
        body().addSpacing(3);
        body().addLayout(row);
    }
};

} // namespace

Section* makeInspectorSection(Editor& editor)
{
    return new InspectorSection(editor);
}

} // namespace fabricscape
