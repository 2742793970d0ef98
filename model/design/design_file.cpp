#include "model/design/design_file.h"

#include "model/base/error.h"
#include "model/base/quantity.h"

#include "model/design/added_scale_up.h"
#include "model/design/rack_load.h"
#include "model/parts/system_inside.h"
#include <boost/algorithm/string/predicate.hpp>

namespace fabricscape {
namespace {

constexpr Bounds groupNumbers{0, limits::racks};
constexpr Bounds linkSpeeds{1, 25600};
constexpr std::size_t mostSingleLinks = 1'000'000;

int visitDesign(FieldVisitor& fields, Design& design);

void visitOption(FieldVisitor& fields, Option& option)
{
    fields.text({"name"}, option.name);
    fields.textMap({"settings", Presence::IfSet}, option.settings);
    // An empty object is not written, and an object missing from the file is not visited.
    fields.object({"design", Presence::IfSet}, [&](FieldVisitor& inner) {
        if (!option.design && !inner.fillsFields())
            return;
        Design design = option.design ? *option.design : Design();
        visitDesign(inner, design);
        option.design = std::make_shared<const Design>(std::move(design));
    });
}

/// Format 1 kept a list of baselines, which its scenes referred to by index. Each baseline becomes an option.
void readScenesOfFormat1(FieldVisitor& fields, Design& design)
{
    fields.objects({"baselines", Presence::IfSet},
                   {0, limits::scenes, [](std::size_t) {},
                    [&](FieldVisitor& inner, std::size_t) {
                        Design baseline;
                        visitDesign(inner, baseline);
                        const std::string wish = baseline.name.empty() ? "Baseline" : baseline.name;
                        design.options.push_back(
                            {freeOptionName(design, wish), {}, std::make_shared<const Design>(std::move(baseline))});
                    }});
    fields.objects({"scenes", Presence::IfSet},
                   {0, limits::scenes, [](std::size_t) {},
                    [&](FieldVisitor& inner, std::size_t) {
                        Scene& scene = design.scenes.emplace_back();
                        int baseline = 0;
                        visitFields(inner, scene);
                        inner.integer({"baseline", Presence::IfSet}, baseline, {0, 1.0 * design.options.size()});
                        if (baseline > 0)
                            scene.choice.option = design.options[baseline - 1].name;
                    }});
}

/// Gives the version of the format that the fields are in.
int visitDesign(FieldVisitor& fields, Design& design)
{
    using enum Presence;
    int version = designFormatVersion;
    fields.integer({"fabricscape_format"}, version, {1, 1e9});
    if (version > designFormatVersion)
        refuse("it was saved in format {} by a newer Fabricscape; this one reads up to format {}", version,
               designFormatVersion);
    fields.text({"name", Defaulted}, design.name);
    fields.text({"description", IfSet}, design.description);
    fields.texts({"guesses", IfSet}, design.guesses);
    fields.list({"published", IfSet}, design.published, 100);
    fields.choice({"protocol", IfSet}, design.protocol);
    fields.nested({"recipe", IfSet}, design.recipe);
    fields.nested({"assumptions", Defaulted}, design.assumptions);
    fields.nested({"collective", IfSet}, design.collective);
    fields.nested({"reliability", Defaulted}, design.reliability);
    fields.list({"scenarios", IfSet}, design.scenarios, limits::scenarios);
    fields.nested({"opens_on", IfSet}, design.opening);
    if (version == 1) {
        readScenesOfFormat1(fields, design);
    } else {
        fields.list({"scenes", IfSet}, design.scenes, limits::scenes);
        fields.objects({"options", IfSet},
                       {design.options.size(), limits::options, [&](std::size_t size) { design.options.resize(size); },
                        [&](FieldVisitor& inner, std::size_t index) { visitOption(inner, design.options[index]); }});
    }
    fields.list({"jobs", IfSet}, design.jobs, limits::jobs);
    fields.list({"layers", Defaulted}, design.layers, limits::layers);
    fields.texts({"build_phases", IfSet}, design.buildPhases);
    fields.object({"naming", IfSet}, [&](FieldVisitor& inner) {
        inner.text({"racks", IfSet}, design.naming.racks);
        inner.text({"labels", IfSet}, design.naming.labels);
    });
    fields.list({"halls", Defaulted}, design.halls, limits::halls);
    fields.list({"rack_types", Defaulted}, design.rackTypes, limits::rackTypes);
    fields.list({"rows", Defaulted}, design.rows, limits::racks);
    fields.integer({"last_deleted_rack", IfSet}, design.lastDeletedRack, {0, limits::rackNumber});
    fields.list({"trays", Defaulted}, design.trays, limits::trays);
    fields.list({"plant", IfSet}, design.plant, limits::plantUnits);
    fields.list({"dimension_lines", IfSet}, design.dimensionLines, limits::dimensionLines);
    visitCountFromOne(fields, "adapter_ports", design.adapterPorts, limits::planes);
    fields.list({"added_links", IfSet}, design.addedLinks, mostSingleLinks);
    fields.list({"link_changes", IfSet}, design.linkChanges, mostSingleLinks);
    fields.nested({"parts", Defaulted}, design.parts);
    fields.nested({"floor_plan", IfSet}, design.floorPlan);
    return version;
}

/// Format 1 did not describe scale-up hardware, so it saved two kinds as switched: Trainium2's torus, and a mesh whose
/// domain was enlarged. This restores their real kinds.
void upgradeSystemsFromFormat1(Design& design, const Catalog& shipped)
{
    for (SystemPart& part : design.parts.systems) {
        const SystemId id = shipped.findSystem(part.id);
        if (id.valid() && part.scaleUpKind == ScaleUpKind::Switched && part.inside == Inside() &&
            part.gpusPerServer == shipped.systems[id].gpusPerServer && !shipped.systems[id].isTorusPod() &&
            (shipped.systems[id].scaleUpKind == ScaleUpKind::Torus || part.domainGpus > shipped.systems[id].domainGpus))
            part.scaleUpKind = shipped.systems[id].scaleUpKind;
    }
}

/// Format 1 added no switches for an enlarged domain. This raises the racks' power limits to cover them.
void allowForAddedScaleUp(Design& design)
{
    for (RackType& type : design.rackTypes) {
        for (const auto& [id, count] : systemsIn(type, design.parts)) {
            const SystemPart& system = design.parts.systems[id];
            const int servers = serversPerAssembly(system);
            const AddedScaleUp added = addedScaleUpOf(system, design.parts, servers);
            const double serverW = added.powerW + added.switchRacks * added.switchRackW / servers;
            const double addedW = std::ceil(count * system.serversPerSystem * serverW / 1000) * 1000;
            type.powerLimitW = std::min(limits::rackPowerW, type.powerLimitW + addedW);
        }
    }
}

/// Format 1 could not say which protocol a switch usually runs, or that it has deep buffers. The catalog knows both.
void upgradeSwitchesFromFormat1(Design& design, const Catalog& shipped)
{
    for (SwitchPart& part : design.parts.switches) {
        // A recipe makes a switch's co-packaged twin under the same id, with this ending.
        const SwitchId known = shipped.findSwitch(part.id).valid()
                                   ? shipped.findSwitch(part.id)
                                   : shipped.findSwitch(part.id.substr(0, part.id.rfind("-cpo")));
        if (known.valid() && shipped.switches[known].protocol == part.protocol) {
            part.usualProtocol = shipped.switches[known].usualProtocol;
            part.hasDeepBuffers = shipped.switches[known].hasDeepBuffers;
        }
    }
}

/// Format 1 knew only BF16, and fitted its efficiencies to a step without memory traffic. Figures that the user left at
/// the old catalog's values are updated from the current catalog, and so are NCCL's limits.
void upgradeTrainingFromFormat1(Design& design, const Catalog& shipped)
{
    for (SystemPart& part : design.parts.systems) {
        // An import names a scaled system by its original's id plus a suffix such as "-x4".
        const SystemId id =
            shipped.findSystem(shipped.findSystem(part.id).valid() ? part.id : part.id.substr(0, part.id.rfind("-x")));
        if (!id.valid() || shipped.systems[id].tflops != part.tflops)
            continue;
        part.fp8Tflops = shipped.systems[id].fp8Tflops;
        part.fp4Tflops = shipped.systems[id].fp4Tflops;
        if (part.computeEfficiency == (shipped.systems[id].id == "dgx-a100" ? 0.65 : 0.6)) {
            part.computeEfficiency = shipped.systems[id].computeEfficiency;
            part.hasOtherChips = shipped.systems[id].hasOtherChips;
            part.hasMeasuredSteps = shipped.systems[id].hasMeasuredSteps;
        }
    }
    std::vector<AlgorithmTuning>& tunings = design.parts.algorithms;
    for (const AlgorithmTuning& known : tunings.empty() ? std::vector<AlgorithmTuning>() : shipped.algorithms) {
        const auto own = std::ranges::find_if(tunings, [&](const AlgorithmTuning& tuning) {
            return tuning.algorithm == known.algorithm && tuning.protocol == known.protocol;
        });
        if (own == tunings.end()) {
            tunings.push_back(known);
            continue;
        }
        own->leastHopUs = known.leastHopUs;
        own->mostBusGbs = known.mostBusGbs;
    }
    // In format 1, a learned position table implied the rest of GPT's shape too.
    for (Job& job : design.jobs) {
        if (ModelShape& model = job.model; model.positions > 0) {
            model.hasTwoMatrices = true;
            model.vectorsPerLayer = std::min(10'000'000, 7 * model.hidden + model.ffn);
        }
    }
}

void adoptMissingParts(Design& design, const Catalog& shipped)
{
    if (design.parts.media.empty())
        design.parts.media = shipped.media;
    if (design.parts.cords.empty())
        design.parts.cords = shipped.cords;
    if (design.parts.algorithms.empty())
        design.parts.algorithms = shipped.algorithms;
    for (SystemPart& system : design.parts.systems)
        if (const SystemId known = shipped.findSystem(system.id); known.valid())
            takeInsideFrom(shipped.systems[known], system);
    for (const RackType& type : design.rackTypes)
        for (const Slot& slot : type.slots)
            if (shipped.findSystem(slot.part).valid() || shipped.findSwitch(slot.part).valid())
                design.parts.adopt(shipped, slot.part);
}

} // namespace

void visitFields(FieldVisitor& fields, Slot& slot)
{
    fields.text({"name"}, slot.name);
    fields.text({"part"}, slot.part);
    fields.integer({"u"}, slot.u, {1, 100});
    fields.choice({"role"}, slot.role);
    fields.choice({"network", Presence::IfSet}, slot.network);
    fields.flag({"own_name", Presence::IfSet}, slot.isOwnName);
    fields.integer({"plane", Presence::IfSet}, slot.plane, {0, limits::planes});
}

void visitFields(FieldVisitor& fields, RackType& type)
{
    using enum Presence;
    fields.text({"name", Required, "Name"}, type.name);
    fields.number({"width_m", Defaulted, "Width, m"}, type.widthM, {0.1, 10});
    fields.number({"depth_m", Defaulted, "Depth, m"}, type.depthM, {0.1, 10});
    fields.integer({"height_u", Defaulted, "Height, U"}, type.heightU, {1, 100});
    fields.number({"power_limit_w", Defaulted}, type.powerLimitW, {1, limits::rackPowerW});
    fields.number({"weight_limit_kg", Defaulted, "Weight limit, kg"}, type.weightLimitKg, {1, 1e5});
    fields.flag({"scale_up_switches", IfSet, "Holds scale-up switches"}, type.holdsScaleUpSwitches);
    fields.list({"slots", Defaulted}, type.slots, 100);
}

void visitFields(FieldVisitor& fields, Row& row)
{
    using enum Presence;
    fields.integer({"first_rack"}, row.firstRack, {1, limits::rackNumber});
    fields.integer({"racks"}, row.racks, {1, limits::racks});
    fields.text({"type"}, row.type);
    fields.number({"x_m"}, row.corner.xM, floorCoordinates);
    fields.number({"y_m"}, row.corner.yM, floorCoordinates);
    fields.choice({"direction", IfSet}, row.direction);
    fields.integer({"pod", IfSet}, row.groups.pod, groupNumbers);
    fields.integer({"block", IfSet}, row.groups.block, groupNumbers);
    fields.integer({"unit", IfSet}, row.groups.unit, groupNumbers);
    fields.integer({"plane", IfSet}, row.plane, {0, limits::planes});
    fields.choice({"facing", IfSet}, row.facing);
    fields.integer({"tray_runs", IfSet}, row.tray.runs, trayRuns);
    fields.number({"tray_width_m", IfSet}, row.tray.widthM, trayWidths);
    visitCountFromOne(fields, "build_phase", row.buildPhase, limits::buildPhases);
}

void visitFields(FieldVisitor& fields, Layer& layer)
{
    using enum Presence;
    fields.text({"name", Required, "Name"}, layer.name);
    fields.choice({"network", Defaulted, "Network"}, layer.network);
    fields.choice({"from", Required, "From"}, layer.from);
    fields.choice({"to", Required, "To"}, layer.to);
    fields.choice({"scope", Required, "Within each"}, layer.scope);
    fields.choice({"pattern", Required, "Pattern"}, layer.pattern);
    fields.integer({"gbps", Required, "Link speed, Gb/s"}, layer.gbps, linkSpeeds);
    fields.integer({"uplinks", IfSet, "Uplinks per switch"}, layer.uplinks, {0, 64000});
    fields.integer({"downlinks", IfSet, "Most downlinks per switch"}, layer.downlinks, {0, 64000});
    fields.integer({"planes", Defaulted, "Planes"}, layer.planes, {1, limits::planes});
    fields.flag({"rails_apart", IfSet, "Keep rails apart"}, layer.railsApart);
    fields.flag({"joins_planes", IfSet, "Join the planes (dual-homed)"}, layer.joinsPlanes);
    fields.integer({"patch_panels", IfSet, "Patch panels per link"}, layer.patchPanels, {0, limits::patchPanels});
    fields.choice({"media", Defaulted, "Media"}, layer.media);
    fields.flag({"linear_optics", IfSet, "Linear optics"}, layer.linearOptics);
    fields.flag({"two_pathways", IfSet, "Split over both pathways"}, layer.splitsPathways);
    fields.flag({"square_boards", IfSet}, layer.squareBoards);
}

void visitFields(FieldVisitor& fields, AddedLink& link)
{
    fields.text({"from"}, link.from);
    fields.text({"to"}, link.to);
    fields.integer({"gbps"}, link.gbps, linkSpeeds);
    fields.text({"medium", Presence::IfSet}, link.medium);
    fields.number({"length_m", Presence::IfSet}, link.lengthM, {0, 1e6});
    fields.text({"label", Presence::IfSet}, link.label);
    fields.text({"from_port", Presence::IfSet}, link.fromPort);
    fields.text({"to_port", Presence::IfSet}, link.toPort);
    fields.number({"delay_us", Presence::IfSet}, link.delayUs, {0, limits::linkDelayUs});
    fields.integer({"patch_panels", Presence::IfSet}, link.patchPanels, {0, limits::patchPanels});
    fields.flag({"speed_guessed", Presence::IfSet}, link.isSpeedGuessed);
}

void visitFields(FieldVisitor& fields, LinkChange& change)
{
    using enum Presence;
    fields.text({"link"}, change.link);
    fields.flag({"removed", IfSet}, change.removed);
    fields.text({"medium", IfSet}, change.medium);
    fields.number({"length_m", IfSet}, change.lengthM, {0, 1e6});
}

void visitFields(FieldVisitor& fields, PublishedFigure& figure)
{
    fields.choice({"measure"}, figure.measure);
    fields.text({"value"}, figure.value);
    fields.choice({"grade"}, figure.grade);
    fields.text({"source"}, figure.source);
}

void visitFields(FieldVisitor& fields, Assumptions& assumptions)
{
    using enum Presence;
    fields.number({"pue", Defaulted, "PUE (facility over IT power)"}, assumptions.pue, {1, 5});
    fields.number({"usd_per_kwh", Defaulted, "Electricity, $ per kWh"}, assumptions.usdPerKwh, {0, 100});
    fields.number({"years", Defaulted, "Years of ownership"}, assumptions.years, {0, 100});
    fields.number({"usd_per_gpu_hour", IfSet, "A GPU hour, $ (default: the cost of owning it)"},
                  assumptions.usdPerGpuHour, {0, 1e4});
    fields.number({"spare_modules", Defaulted, "Spare modules, as a share"}, assumptions.spareModules, {0, 1});
    fields.number({"spare_cables", Defaulted, "Spare cables, as a share"}, assumptions.spareCables, {0, 1});
    fields.number({"tray_rise_m", Defaulted, "Rise to the tray, m an end"}, assumptions.trayRiseM, {0, 100});
    fields.number({"tray_slack_m", Defaulted, "Slack on a tray run, m an end"}, assumptions.traySlackM, {0, 100});
    fields.number({"direct_slack_m", Defaulted, "Slack on a direct run, m"}, assumptions.directSlackM, {0, 100});
    fields.number({"air_cooling_limit_w", Defaulted, "Most that air cools, W per rack"}, assumptions.airCoolingLimitW,
                  {0, 1e7});
    fields.number({"building_usd_per_w", Defaulted, "Building, $ per watt of IT power"}, assumptions.buildingUsdPerW,
                  {0, 1000});
    fields.numbers({"stocked_lengths_m", Defaulted}, assumptions.stockedLengthsM, {0.1, 1e5});
}

Design readDesign(std::string_view json, const Catalog& shipped)
{
    if (json.size() > limits::fileBytes)
        refuse("the file is over the limit of {}", formatBytes(limits::fileBytes));
    if (!boost::icontains(json, "fabricscape", std::locale::classic())) {
        checkJsonShape(json);
        refuse("fabricscape_format: this key is missing, so the file is not a design");
    }
    Design design;
    int version = 0;
    readJsonFields(json, [&](FieldVisitor& fields) { version = visitDesign(fields, design); });
    const auto complete = [&](Design& each) {
        std::ranges::sort(each.assumptions.stockedLengthsM);
        if (version == 1) {
            upgradeSystemsFromFormat1(each, shipped);
            upgradeSwitchesFromFormat1(each, shipped);
            upgradeTrainingFromFormat1(each, shipped);
        }
        adoptMissingParts(each, shipped);
        numberKeepOuts(each);
    };
    complete(design);
    changeOtherDesigns(design, complete);
    validate(design);
    if (version == 1) {
        allowForAddedScaleUp(design);
        changeOtherDesigns(design, allowForAddedScaleUp);
    }
    return design;
}

std::string writeDesign(const Design& design)
{
    Design visited = design;
    return writeJsonFields([&](FieldVisitor& fields) { visitDesign(fields, visited); });
}

} // namespace fabricscape
