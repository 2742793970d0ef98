#include "model/base/error.h"
#include "model/base/random.h"
#include "model/design/design_file.h"
#include "model/edit/add_switches.h"
#include "model/edit/copy_edits.h"
#include "model/edit/floor_edits.h"
#include "model/edit/layer_edits.h"
#include "model/edit/link_edits.h"
#include "model/edit/type_edits.h"
#include "tests/window/window_fixture.h"

#include <QDir>
#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace fabricscape {
namespace {

void editAtRandom(Design& design, const Fabric& fabric, Random& random)
{
    const auto pick = [&](const auto& items) -> const auto& {
        if (items.empty())
            refuse("nothing to pick");
        return items.begin()[random.below(items.size())];
    };
    const auto somewhere = [&] { return Point{random.between(-20, 60) * 0.3, random.between(-20, 60) * 0.3}; };
    const auto anyHall = [&] { return HallId(&pick(design.halls) - design.halls.data()); };
    const auto anyDevice = [&] { return DeviceId(&pick(fabric.devices) - fabric.devices.data()); };
    const auto anyLink = [&] { return LinkId(&pick(fabric.links) - fabric.links.data()); };
    RackNumbers racks;
    for (const Rack& rack : fabric.racks)
        if (random.below(fabric.racks.size() > 60 ? 2 : 6) == 0)
            racks.push_back(rack.number);
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): an edit may move the list.
    const RackType type = pick(design.rackTypes);
    switch (fabric.racks.size() > 60 ? 0 : random.below(20)) {
    case 0: return deleteRacks(design, racks);
    case 1:
        addRacks(design, {type.name, somewhere(), static_cast<Direction>(random.below(2)), random.between(1, 4),
                          random.between(1, 2)});
        return;
    case 2: return moveRacks(design, racks, somewhere());
    case 3: return rotateRacks(design, racks);
    case 4: return alignRacks(design, racks, static_cast<Side>(random.below(4)));
    case 5: return groupRacks(design, racks, static_cast<Scope>(random.between(1, 5)));
    case 6: repeatRacks(design, racks, {random.between(1, 2), naturalCopyScope(design, copyOf(design, racks))}); return;
    case 7:
        addSlot(design, type.name,
                random.below(2) ? pick(shippedCatalog().systems).id : pick(shippedCatalog().switches).id,
                random.between(1, 48), shippedCatalog());
        return;
    case 8: return removeSlot(design, type.name, pick(type.slots).name);
    case 9:
        setSlotRole(design, type.name, pick(type.slots).name, static_cast<Role>(random.between(1, 3)),
                    static_cast<Network>(random.below(8) / 5 * random.below(4)));
        return;
    case 10: {
        Layer layer = proposeLayer(fabric, anyDevice(), anyDevice());
        layer.scope = static_cast<Scope>(random.below(6));
        layer.gbps = 100 << random.below(4);
        layer.uplinks = random.between(0, 40);
        layer.planes = random.between(1, 2);
        return design.layers.push_back(layer);
    }
    case 11: design.layers.erase(design.layers.begin() + (&pick(design.layers) - design.layers.data())); return;
    case 12: return addLink(design, fabric, anyDevice(), anyDevice());
    case 13: return deleteLinks(design, fabric, std::array{anyLink()});
    case 14:
        return overrideLink(design, fabric, anyLink(), static_cast<MediumKind>(random.below(9)),
                            random.between(0, 900));
    case 15: addTray(design, {0, somewhere().yM}, {0, somewhere().yM}); return;
    case 16:
        design.halls.size() > 2 ? deleteHall(design, anyHall())
                                : void(addHall(design, Box::between(somewhere(), somewhere())));
        return;
    case 17: return moveHall(design, anyHall(), somewhere());
    case 18: makeOwnType(design, racks); return;
    default: return addSwitches(design, {.topology = static_cast<Topology>(random.below(2))}, shippedCatalog());
    }
}

} // namespace

TEST(Document, AThousandRandomEditsUseEachPortOnceAndUndoToTheSameBytes)
{
    Document document;
    document.open(loadDesign("preset:superpod-h100"));
    const std::string original = writeDesign(document.design());
    Random random(2026);
    std::size_t linksSeen = 0;
    Snapshot snapshot = analyze({document.settled()});
    while (document.undoStack().count() < 1000) {
        try {
            document.editOrRefuse("Edit",
                                  [&](Design& design) { editAtRandom(design, snapshot.cluster->fabric, random); });
        } catch (const InputError&) {
            continue;
        }
        const auto shown = show(document.settled(), {});
        ASSERT_EQ(shown->error, "");
        snapshot = *shown;
        const Fabric& fabric = snapshot.cluster->fabric;
        std::vector<bool> used(16 * fabric.cageCount);
        for (const Link& link : fabric.links) {
            for (const auto& [end, port] : {std::pair(link.a, link.portA), std::pair(link.b, link.portB)}) {
                const Device& device = fabric.devices[end];
                ASSERT_TRUE(port >= 1 && port <= device.cages * device.lanesPerCage);
                const int lanes =
                    device.isServer() ? 1 : device.lanesPerCage / fabric.switchOf(end).portsPerCage(link.gbps);
                for (int lane = 0; lane < lanes; ++lane) {
                    const std::size_t place = 16 * device.firstCage.index() + port - 1 + lane;
                    ASSERT_FALSE(used[place]) << document.undoStack().count();
                    used[place] = true;
                }
            }
        }
        linksSeen += fabric.links.size();
    }
    EXPECT_GT(linksSeen, 100'000);
    const std::string edited = writeDesign(document.design());
    EXPECT_EQ(writeDesign(readDesign(edited, {})), edited);
    document.undoStack().setIndex(0);
    EXPECT_EQ(writeDesign(document.design()), original);
    document.undoStack().setIndex(1000);
    EXPECT_EQ(writeDesign(document.design()), edited);
}

TEST(Document, AFailedSaveLeavesTheOldFileWhole)
{
    const QTemporaryDir folder;
    const QString path = folder.filePath("a.fabric.json");
    Document document;
    document.open(loadDesign("preset:two-servers"));
    document.saveAs(path);
    const std::string saved = readTextFile(path);
    const auto breakOff = [](const Sink& sink) {
        sink("half");
        refuse("the disk is full");
    };
    EXPECT_THROW(writeFile(path, breakOff), InputError);
    EXPECT_EQ(readTextFile(path), saved);

    document.editOrRefuse("Rename", [](Design& design) { design.name = "Other"; });
    EXPECT_THROW(document.saveAs(folder.filePath("missing/a.fabric.json")), InputError);
    EXPECT_TRUE(document.isModified());
    EXPECT_EQ(document.path(), path);
}

TEST_F(Window, APriceDoesNotRouteAgain)
{
    open("preset:superpod-h100");
    const auto before = editor.analysis().sharedSnapshot();
    document.editOrRefuse("Price", [](Design& design) { design.parts.switches.front().costUsd = 1; });
    settle();
    EXPECT_LT(cluster().bill.totals.costUsd, before->cluster->bill.totals.costUsd);
    EXPECT_EQ(editor.snapshot().traffic, before->traffic);
}

} // namespace fabricscape
