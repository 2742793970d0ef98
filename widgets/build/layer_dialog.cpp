#include "widgets/build/layer_dialog.h"

#include "model/base/error.h"
#include "model/base/quantity.h"
#include "model/design/design_file.h"
#include "model/edit/layer_edits.h"
#include "model/edit/link_edits.h"
#include "model/fabric/names.h"
#include "model/report/bill_words.h"
#include "widgets/build/live_preview.h"
#include "widgets/controls/theme.h"

namespace fabricscape {
namespace {

QString describeLayer(const Cluster& before, const Cluster& after, const std::string& name)
{
    const Layer* found = findByName(after.design().layers, name);
    if (!found)
        return {};
    const Layer& layer = *found;
    const std::size_t index = found - after.design().layers.data();
    const auto change = [](double amount, auto format) { return (amount < 0 ? "−" : "+") + format(std::abs(amount)); };
    const std::array meanings{"Adapter i of each server goes to leaf i",
                              "Each server goes to the nearest leaf with room",
                              "Every lower switch goes to every upper switch",
                              "Switch i of each pod goes to group i above",
                              "Every switch goes to every other",
                              "Each switch goes to the next, in a ring",
                              "Each pod goes to every other pod",
                              "Each chip goes to its six neighbors"};
    const auto isAboutIt = [&](const Problem& problem) { return problem.layer == index; };
    std::string text = fmt::format(
        "{}{}.\n{}{}.\nTransceivers {}, cost {}, power {}.", meanings[indexOf(layer.pattern)],
        layer.scope == Scope::Campus
            ? ""
            : fmt::format(", within each {} (racks in none count as one)", nameOf(layer.scope)),
        counted(after.bill.linksByLayer[index], "link"),
        std::ranges::any_of(after.problems, isAboutIt)
            ? ""
            : "; the network is " + describeOversubscription(after.bill.network(layer.network)),
        change(after.bill.sum(&NetworkBill::transceivers) - before.bill.sum(&NetworkBill::transceivers), formatCount),
        after.bill.pricesAreHidden ? "prices hidden"
                                   : change(after.bill.totals.costUsd - before.bill.totals.costUsd, formatMoney),
        change(after.bill.totals.powerW - before.bill.totals.powerW, formatPower));
    for (const Problem& problem : after.problems)
        if (isAboutIt(problem))
            text += fmt::format("\n⚠ {} {}", problem.message, problem.remedy);
    return qText(text);
}

/// Opens a form that edits the design's layer named `start.name`, or with `isNew` adds `start` as a new layer.
FormDialog* openLayer(Editor& editor, const Layer& start, bool isNew)
{
    const auto layer = std::make_shared<Layer>(start);
    const auto mayUnplug = std::make_shared<bool>(false);
    const auto unplugged = [=, cluster = editor.snapshot().cluster] {
        const std::vector<Layer>& layers = cluster->design().layers;
        return linksUnpluggedBy(cluster->fabric, *layer,
                                isNew ? cluster->fabric.layerCount() : findByName(layers, start.name) - layers.data());
    };
    FormDialog* dialog = openWithPreview(
        editor, isNew ? "Add a fiber layer" : "Edit the fiber layer", isNew ? "Add the layer" : "Apply",
        [=](FieldVisitor& fields) {
            visitFields(fields, *layer);
            fields.flag({"unplug", Presence::Required, "Unplug links below"}, *mayUnplug);
        },
        [=](Design& design) {
            if (const std::int64_t links = unplugged(); links > 0 && !*mayUnplug)
                refuse("the {} have too few free ports, so this would unplug {} from them. Ask for fewer uplinks, or "
                       "tick “Unplug links below”",
                       pluralOf(layer->from), counted(links, "link"));
            (isNew ? design.layers.emplace_back() : requireByName(design.layers, start.name)) = *layer;
        },
        [=](const Cluster& before, const Cluster& after) { return describeLayer(before, after, layer->name); });
    const auto showFields = [=] {
        dialog->form().setFieldVisible("unplug", *mayUnplug || unplugged() > 0);
        dialog->form().setFieldVisible("planes", layer->from == Role::Server);
        dialog->form().setFieldVisible("joins_planes", layer->from != Role::Server);
        dialog->form().setFieldVisible("uplinks", layer->from != Role::Server);
        dialog->form().setFieldVisible("rails_apart", layer->from != Role::Server);
    };
    QObject::connect(&dialog->form(), &Form::edited, dialog, showFields);
    dialog->showFirst({"from", "to", "pattern", "unplug"});
    showFields();
    if (!isNew)
        dialog->addChoice("Remove", [&editor, name = start.name] {
            editor.editOrRefuse("Remove a fiber layer", [&](Design& design) { eraseByName(design.layers, name); });
        });
    return dialog;
}

/// Returns the device with the fewest links for each combination of role and network.
std::vector<DeviceId> leastUsed(const Fabric& fabric, const std::vector<DeviceId>& devices)
{
    std::map<std::pair<Role, Network>, DeviceId> byKind;
    for (const DeviceId id : devices)
        if (DeviceId& best = byKind[{fabric.devices[id].role, fabric.devices[id].network}];
            !best.valid() || fabric.linksOf(id).size() < fabric.linksOf(best).size())
            best = id;
    std::vector<DeviceId> picked;
    picked.reserve(byKind.size());
    for (const auto& entry : byKind)
        picked.push_back(entry.second);
    return picked;
}

/// Picks the two devices that a drag most likely meant, when racks hold several kinds. It prefers neighboring tiers to
/// distant ones, and then tiers that no layer joins yet.
std::pair<DeviceId, DeviceId> likelyEnds(const Fabric& fabric, const std::vector<DeviceId>& from,
                                         const std::vector<DeviceId>& to)
{
    std::vector<std::tuple<int, bool, DeviceId, DeviceId>> pairs;
    for (const DeviceId a : leastUsed(fabric, from)) {
        for (const DeviceId b : leastUsed(fabric, to)) {
            const auto [lower, upper] = std::ranges::minmax({fabric.devices[a], fabric.devices[b]}, {}, &Device::role);
            const int gap = static_cast<int>(upper.role) - static_cast<int>(lower.role);
            pairs.emplace_back(
                gap == 0 ? 99 : gap,
                findLayerLike(*fabric.design, {.network = upper.network, .from = lower.role, .to = upper.role}) !=
                    nullptr,
                a, b);
        }
    }
    if (pairs.empty())
        refuse("drag from one device, or rack of devices, to another");
    return {std::get<2>(std::ranges::min(pairs)), std::get<3>(std::ranges::min(pairs))};
}

void joinDevices(Editor& editor, const std::string& fromName, const std::string& toName, bool singleLink)
{
    const std::shared_ptr<const Snapshot> base = editor.analysis().sharedSnapshot();
    const Fabric& fabric = base->cluster->fabric;
    const DeviceId from = findDevice(fabric, fromName);
    const DeviceId to = findDevice(fabric, toName);
    if (!from.valid() || !to.valid())
        refuse("those devices are no longer in the design");
    const auto drawOne = [=, &editor] {
        std::string name;
        const auto add = [&](Design& design) {
            addLink(design, base->cluster->fabric, from, to);
            name = design.addedLinks.back().from;
        };
        editor.editOrRefuse("Draw a link", add, base.get());
        editor.selection().select({ItemKind::Links, {name}});
    };
    if (singleLink)
        return drawOne();
    const Layer proposed = proposeLayer(fabric, from, to);
    const Layer* known = findLayerLike(*fabric.design, proposed);
    openLayer(editor, known ? *known : proposed, !known)->addChoice("Just one link", drawOne);
}

} // namespace

void addLayer(Editor& editor)
{
    openLayer(editor, proposeNextLayer(editor.snapshot().finished->fabric), true);
}

void editLayer(Editor& editor, const std::string& name)
{
    openLayer(editor, requireByName(editor.design().layers, name), false);
}

void drawFiber(Editor& editor, const std::vector<DeviceId>& from, const std::vector<DeviceId>& to, bool singleLink)
{
    editor.attempt([&] {
        const Fabric& fabric = editor.snapshot().cluster->fabric;
        const auto [first, second] = likelyEnds(fabric, from, to);
        editor.run([singleLink, a = deviceName(fabric, first), b = deviceName(fabric, second)](Editor& ready) {
            joinDevices(ready, a, b, singleLink);
        });
    });
}

} // namespace fabricscape
