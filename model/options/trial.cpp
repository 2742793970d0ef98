#include "model/options/trial.h"

#include "model/base/mapped.h"
#include "model/design/rack_load.h"
#include "model/training/suggestions.h"

namespace fabricscape {
namespace {

void leaveNetworkToPlanner(Recipe& recipe)
{
    recipe.leafSwitch = recipe.spineSwitch = recipe.coreSwitch = "";
    recipe.podGpus = recipe.leafDownlinks = 0;
}

Recipe withSettings(const Recipe& recipe, const Settings& settings)
{
    Settable all{recipe};
    applySettings(settings, all);
    return all.recipe;
}

/// Keeps the design's own tiers, pods and downlinks if they still work. They were chosen for other numbers, so if they
/// do not, the planner chooses new ones.
Design drawnWith(const Design& design, const Recipe& recipe, const Settings& settings, const Catalog& shipped,
                 Draft* draft)
{
    const Recipe asked = recipeWith(recipe, settings, design.parts.withDevicesOf(shipped));
    const bool choosesHalls =
        asked.halls != recipe.halls || asked.hallPowerW != recipe.hallPowerW || asked.hallAreaM2 != recipe.hallAreaM2;
    if (recipe.siting != Siting::Invented && choosesHalls)
        refuse("the buildings are the site's own, so their number, area and power are no settings");
    if (recipe.siting == Siting::Invented && asked.siting == Siting::AsManyAsFit)
        refuse("as many GPUs as fit needs a site, and this design's halls are invented");
    try {
        return redrawn(design, asked, shipped, draft);
    } catch (const InputError&) {
        Recipe freer = asked;
        freer.tiers = freer.podGpus = freer.leafDownlinks = 0;
        freer = withSettings(freer, settings);
        if (freer == asked)
            throw;
        return redrawn(design, freer, shipped, draft);
    }
}

void changeJob(Design& design, const Question& question, const Settings& settings, const Shipped& shipped)
{
    if (design.jobs.empty())
        refuse("there is no training job to change");
    Job* named = findByName(design.jobs, question.job);
    Job& job = named ? *named : design.jobs.front();
    Settable all{.job = job};
    applySettings(settings, all);
    if (!all.other.model.empty() && !sameLetters(all.other.model, job.model.name)) {
        const std::vector<ModelShape> models(shipped.models.begin(), shipped.models.end());
        all.job.model = within("model", [&] { return findNamed(models, all.other.model); });
        if (!question.keepsJobs && !design.parts.systems.empty())
            all.job = usualLayout(all.job, job.gpus > 0 ? job.gpus : static_cast<int>(countGpus(design)),
                                  design.parts.systems.front());
        applySettings(settings, all);
    }
    job = all.job;
}

/// Keeps the collective and the followed job off some racks. The job shrinks to the GPUs that are left.
void leaveOutRacks(Trial& trial, const std::string& jobName, const std::string& racks)
{
    const RackRanges leftOut = parseRackRanges(racks);
    Design rest{.rackTypes = trial.design.rackTypes, .parts = trial.design.parts};
    std::vector<int> kept;
    for (const Row& row : trial.design.rows) {
        for (int number = row.firstRack; number < row.firstRack + row.racks; ++number) {
            if (std::ranges::none_of(
                    leftOut, [&](const auto& range) { return range.first <= number && number <= range.second; })) {
                rest.rows.push_back({.firstRack = number, .type = row.type});
                kept.push_back(number);
            }
        }
    }
    if (countGpus(rest) == 0)
        refuse("without racks {}, no GPU is left", racks);
    trial.collective.racks = formatRackRanges(rangesOf(std::move(kept)));
    if (const Job* job = findByName(trial.design.jobs, jobName)) {
        trial.design.jobs = fittedJobs({job, 1}, rest);
        trial.design.jobs.front().placement = Placement::Racks;
        trial.design.jobs.front().racks = trial.collective.racks;
    }
}

/// The trial runs the question's collective. Its design keeps its own, changed as far as the option changes it.
void settleTraffic(Trial& trial, const Question& question, const Option& option)
{
    Design& design = trial.design;
    Settable all{.reliability = design.reliability, .collective = question.collective};
    if (!question.keepsRouting && option.design)
        all.collective.routing.routing = startingWorkload(design).routing.routing;
    else if (!question.keepsRouting && protocolOf(design) != protocolOf(*question.design))
        all.collective.routing.routing = usualRoutingOf(design);
    Settable saved{.collective = startingWorkload(design)};
    saved.collective.routing.routing = all.collective.routing.routing;
    applySettings(option.settings, all);
    applySettings(option.settings, saved);
    design.reliability = all.reliability;
    trial.collective = all.collective;
    if (!all.other.withoutRacks.empty()) {
        leaveOutRacks(trial, question.job, all.other.withoutRacks);
        saved.collective.racks = trial.collective.racks;
    }
    if (saved.collective != startingWorkload(design)) {
        design.collective = savedFormOf(saved.collective);
        if (saved.collective.routing.routing == usualRoutingOf(design))
            design.collective.routing.clear();
    }
}

} // namespace

bool askTheSame(const Question& a, const Question& b)
{
    const auto restOf = [](const Question& each) {
        return std::tie(each.collective, each.job, each.hidesPrices, each.buildPhase, each.design->jobs,
                        each.design->reliability, each.design->recipe);
    };
    return restOf(a) == restOf(b) && (a.design == b.design || sameDrawing(*a.design, *b.design));
}

Recipe recipeWith(const Recipe& recipe, const Settings& settings, const Catalog& parts)
{
    const Recipe asked = withSettings(recipe, settings);
    const auto isInfiniBand = [&](const std::string& id) {
        return parts.switchPart(id).protocol == Protocol::InfiniBand;
    };
    Recipe own = recipe;
    if (asked.system != recipe.system) {
        const SystemPart& system = parts.system(asked.system);
        leaveNetworkToPlanner(own);
        own.scaleUpGpus = system.domainGpus;
        own.tiers = 0;
        own.rackPowerW = 0;
        own.denseRacks = own.railSpines = false;
        if (system.isTorusPod() || own.topology == Topology::Torus)
            own.topology = Topology::Rail; // For a torus pod, the planner turns this into a torus.
    }
    if (asked.topology != recipe.topology)
        own.railSpines = false;
    if (asked.leafSwitch != recipe.leafSwitch && !asked.leafSwitch.empty()) {
        own.protocol = FabricProtocol::Auto;
        for (std::string* upper : {&own.spineSwitch, &own.coreSwitch})
            if (!upper->empty() && isInfiniBand(*upper) != isInfiniBand(asked.leafSwitch))
                upper->clear();
    } else if (!own.leafSwitch.empty() && asked.protocol != FabricProtocol::Auto &&
               isInfiniBand(own.leafSwitch) != (asked.protocol == FabricProtocol::InfiniBand)) {
        leaveNetworkToPlanner(own);
    }
    return withSettings(own, settings);
}

Trial trialOf(const Question& question, const Option& option, const Shipped& shipped, Draft* draft)
{
    const Design& base = *question.design;
    Trial trial{option.design ? *option.design : base};
    Design& design = trial.design;
    design.scenes.clear();
    design.options.clear();
    if (changesAny(option.settings, SettingGroup::Drawing)) {
        const Recipe recipe = option.design ? design.recipe : question.basis.recipe;
        if (recipe.gpus == 0)
            refuse("there are no servers to draw a network for");
        trial.isRedrawn = option.design || !question.basis.isPlain || withSettings(recipe, option.settings) != recipe;
        if (trial.isRedrawn)
            design = drawnWith(design, recipe, option.settings, shipped.parts, draft);
    }
    const auto serversOf = [](const Design& each) {
        return std::pair(countGpus(each), mapped(each.parts.systems, [](const SystemPart& part) {
                             return std::pair(part.id, part.domainGpus);
                         }));
    };
    if (!base.jobs.empty())
        design.jobs = question.keepsJobs || (!option.design && serversOf(design) == serversOf(base))
                          ? base.jobs
                          : fittedJobs(base.jobs, design);
    if (changesAny(option.settings, SettingGroup::Job))
        changeJob(design, question, option.settings, shipped);
    settleTraffic(trial, question, option);
    return trial;
}

Snapshot analyzeOption(const Question& question, const Option& option, const Shipped& shipped, Snapshot previous)
{
    Draft draft{previous.finished ? &previous.finished->fabric : nullptr};
    Trial trial = trialOf(question, option, shipped, &draft);
    AnalysisRequest request{.design = std::make_shared<const Design>(std::move(trial.design)),
                            .hidesPrices = question.hidesPrices,
                            .buildPhase = question.buildPhase};
    adoptCluster(previous, finishCluster(request.design, std::move(draft)));
    if (trial.isRedrawn)
        requireSound(*previous.finished);
    request.workload = chooseWorkload(
        trial.collective, jobsByPhase(*request.design, question.keepsJobs ? 0 : question.buildPhase), question.job);
    request.withUptime = true;
    return analyze(request, previous);
}

Settable settingsOfDesign(const Question& question)
{
    const Job* job = findByName(question.design->jobs, question.job);
    return {question.basis.recipe,
            question.design->reliability,
            job ? *job : Job(),
            question.collective,
            {.model = job ? job->model.name : ""}};
}

std::vector<Option> listedOptions(const Question& question)
{
    std::vector<Option> options{designAsAnOption()};
    if (!question.basis.isPlain && question.basis.recipe.gpus > 0)
        options.push_back(plainRedrawing());
    options.insert(options.end(), question.design->options.begin(), question.design->options.end());
    return options;
}

} // namespace fabricscape
