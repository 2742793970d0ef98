#include "widgets/workload/workload_feature.h"

#include "model/base/quantity.h"
#include "model/report/verdict.h"
#include "model/training/suggestions.h"
#include "widgets/controls/background.h"
#include "widgets/controls/charts/charts.h"
#include "widgets/controls/report_dialog.h"
#include "widgets/document/edit_dialog.h"
#include "widgets/files/design_files.h"

namespace fabricscape {
namespace {

/// The defaults for a new job, which runs on the selected racks, or else on the free GPUs.
Job startingJob(const Editor& editor)
{
    const Cluster& cluster = *editor.snapshot().cluster;
    const std::vector<Job>& others = editor.design().jobs;
    Job job{.racks = formatRackRanges(editor.selection().racks())};
    for (int number = 2; findByName(others, job.name); ++number)
        job.name = fmt::format("Job {}", number);
    if (gpusInRacks(cluster.fabric, job.racks).empty())
        job.racks.clear();
    job.placement = job.racks.empty() ? Placement::Packed : Placement::Racks;
    auto gpus = std::ssize(gpusInRacks(cluster.fabric, job.racks));
    for (const Job& other : job.racks.empty() ? others : std::vector<Job>())
        gpus -= other.gpus > 0 ? other.gpus : gpus;
    job.gpus = static_cast<int>(std::max<std::ptrdiff_t>(1, gpus));
    const bool isLarge = job.gpus >= 256;
    job.model = loadModel(isLarge ? "llama3-70b" : "llama3-8b");
    job.tensor = isLarge ? 8 : 4;
    job.pipeline = isLarge ? 4 : 1;
    job.virtualStages = isLarge ? 5 : 1;
    job.batch = isLarge ? job.gpus / 2 : 2 * job.gpus;
    return nearestLayout(job, job.gpus);
}

const Job& shownJob(const Editor& editor)
{
    if (!editor.snapshot().run->job)
        refuse("choose a training job first");
    return *editor.snapshot().run->job;
}

/// Opens a form that edits the design's job named `start.name`, or with `isNew` adds `start` as a new job.
void openJob(Editor& editor, const Job& start, bool isNew)
{
    const auto job = std::make_shared<Job>(start);
    const auto models = std::make_shared<std::vector<ModelShape>>(shippedModels());
    const auto visit = [=](FieldVisitor& fields) {
        if (std::ranges::count(*models, job->model) == 0)
            models->push_back(job->model);
        std::vector<std::string> names;
        for (const ModelShape& model : *models)
            names.push_back("Model: " + model.name);
        std::size_t chosen = std::ranges::find(*models, job->model) - models->begin();
        visitChoiceOf(fields, {"model", Presence::Required, "Trains"}, chosen, names);
        job->model = (*models)[chosen];
        visitFields(fields, *job);
    };
    const auto withJob = [=](std::vector<Job> jobs) {
        (isNew ? jobs.emplace_back() : requireByName(jobs, start.name)) = *job;
        return jobs;
    };
    // Checks all the jobs, since each takes GPUs from those after it.
    const auto check = [=, others = editor.design().jobs, cluster = editor.snapshot().cluster] {
        const std::vector<Job> jobs = withJob(others);
        const std::vector<PlacedJob> placed = placeJobs(cluster->fabric, jobs, 0);
        for (std::size_t each = 0; each < jobs.size(); ++each)
            within(jobs[each].name, [&] { requireLayout(jobs[each], static_cast<int>(placed[each].gpus.size())); });
        const std::size_t index = isNew ? others.size() : findByName(others, start.name) - others.data();
        const auto gpus = static_cast<int>(placed[index].gpus.size());
        const StepWork work = workOf(*job, gpus, cluster->fabric.systemOf(placed[index].gpus.front()));
        return qText(fmt::format("{}; {} per GPU, which {}.", describeLayout(*job, gpus), formatBytes(work.memoryBytes),
                                 work.fits ? "fits" : "does not fit"));
    };
    auto* dialog =
        new FormDialog(editor.window(), isNew ? "Add a training job" : "Edit the training job", visit, [=, &editor] {
            check();
            editor.editOrRefuse("Change a training job", [&](Design& design) { design.jobs = withJob(design.jobs); });
            editor.analysis().set(&ShowSettings::job, job->name);
        });
    dialog->showFirst({"model", "batch", "precision"});
    const auto showNote = [=] { dialog->attempt([&] { dialog->setNote(check()); }); };
    // Another model needs another layout.
    const Fabric& fabric = editor.snapshot().cluster->fabric;
    const auto layOut = [=, gpus = start.gpus > 0 ? start.gpus : static_cast<int>(fabric.gpus.size()),
                         cluster = editor.snapshot().cluster] {
        if (!cluster->fabric.gpus.empty() &&
            dialog->attempt([&] { *job = usualLayout(*job, gpus, cluster->fabric.systemOf(GpuId(0))); }))
            dialog->form().reload();
    };
    QObject::connect(&dialog->form(), &Form::edited, dialog, [=](const QString& key) {
        if (key == "model")
            layOut();
        showNote();
    });
    showNote();
    dialog->addButton(button("Load a config.json…", [=] {
        if (const QString path = askWhatToOpen(dialog, "A Hugging Face config.json", "JSON (*.json)");
            !path.isEmpty() && dialog->attempt([&] { job->model = loadModel(path); })) {
            dialog->form().reload();
            layOut();
            showNote();
        }
    }));
    if (!isNew)
        dialog->addChoice("Remove", [&editor, name = start.name] {
            editor.editOrRefuse("Remove a training job", [&](Design& design) { eraseByName(design.jobs, name); });
        });
    dialog->open();
}

} // namespace

void addJob(Editor& editor)
{
    // If the design's jobs leave no room for another, edit the last of them instead.
    const Fabric& fabric = editor.snapshot().cluster->fabric;
    const std::vector<Job>& jobs = editor.design().jobs;
    std::size_t taken = 0;
    for (const PlacedJob& placed : placeJobs(fabric, jobs, 0))
        taken += placed.gpus.size() + placed.spares.size();
    const bool isFull =
        !jobs.empty() && fabric.gpus.size() - taken < std::max<std::size_t>(1, fabric.gpus.size() / 100);
    openJob(editor, isFull ? jobs.back() : startingJob(editor), !isFull);
}

void editJob(Editor& editor)
{
    openJob(editor, shownJob(editor), false);
}

void suggestLayout(Editor& editor)
{
    const Job job = shownJob(editor);
    QLabel* note = wrappedLabel("Trying layouts…");
    QDialog* dialog = openReport(editor.window(), "The fastest layouts that fit", note, {660, 300});
    const auto snapshot = editor.analysis().sharedSnapshot();
    // If there are other jobs, the suggestions use only the GPUs that this job has now.
    Job offered = job;
    offered.gpus = editor.design().jobs.size() > 1 ? snapshot->run->gpus : job.gpus;
    const auto work = [=] { return suggestLayouts(*snapshot->cluster, offered, optionsOf(snapshot->workload()), 5); };
    const auto refused = [=](const QString& message) { note->setText(message); };
    inBackground(
        dialog, work,
        [=, &editor](const std::vector<Suggestion>& found) {
            note->setText("Click one to use it.");
            for (const Suggestion& each : found) {
                const std::string title =
                    fmt::format("{} on {}{}: {}, MFU {}", describeLayout(each.job, each.gpus),
                                counted(each.gpus, "GPU"), each.job.recompute != Recompute::None ? ", recomputing" : "",
                                formatSeconds(each.stepS), formatPercent(each.mfu));
                dialog->layout()->addWidget(button(qText(title), [=, &editor] {
                    const auto use = [&](Design& design) { requireByName(design.jobs, job.name) = each.job; };
                    editor.attempt([&] { editor.editOrRefuse("Use a suggested layout", use, snapshot.get()); });
                    dialog->accept();
                }));
            }
        },
        refused);
}

void askLeastNetwork(Editor& editor)
{
    const Job job = shownJob(editor);
    const auto percent = std::make_shared<double>(25);
    auto* asking = new FormDialog(
        editor.window(), "How much network does it need?",
        [=](FieldVisitor& fields) {
            fields.number({"percent", Presence::Required, "Most exposed communication, % of the step"}, *percent,
                          {0.01, 100});
        },
        [] {}, "Find it");
    const auto find = [=, &editor, snapshot = editor.analysis().sharedSnapshot()] {
        QLabel* note = wrappedLabel("Trying slower and thinner networks…");
        note->setMinimumHeight(56);
        const auto work = [=, options = optionsOf(snapshot->workload()), share = *percent / 100] {
            return describeNeed(leastNetwork(*snapshot->cluster, snapshot->run->outcome->gpus, job, options, share),
                                share);
        };
        inBackground(
            openReport(editor.window(), "The least network", note, {560, 190}), work,
            [=](const std::string& answer) { note->setText(qText(answer)); },
            [=](const QString& why) { note->setText(why); });
    };
    QObject::connect(asking, &QDialog::accepted, editor.window(), find);
    asking->open();
}

void editCollective(Editor& editor)
{
    const auto workload = std::make_shared<CollectiveWorkload>(editor.analysis().settings().collective);
    if (!editor.selection().racks().empty())
        workload->racks = formatRackRanges(editor.selection().racks());
    const auto visit = [=](FieldVisitor& fields) {
        using enum Presence;
        auto seed = static_cast<int>(workload->routing.seed);
        fields.choice({"collective", Required, "Collective"}, workload->collective);
        fields.choice({"algorithm", Required, "Algorithm"}, workload->algorithm);
        fields.flag({"switch_reduction", Required, "Auto may reduce in the switches"}, workload->switchReduction);
        fields.text({"racks", IfSet, "Only on racks (such as 1-32)"}, workload->racks);
        fields.integer({"gpus", IfSet, "Only the first GPUs"}, workload->gpus, {0, limits::gpus});
        fields.integer({"group_size", IfSet, "In groups of"}, workload->groupSize, {0, limits::gpus});
        fields.integer({"queue_pairs", Required, "Queue pairs, when hashed"}, workload->routing.queuePairs, {1, 1024});
        fields.integer({"seed", Required, "Seed"}, seed, {0, 2e9});
        fields.flag({"ideal", Required, "Ideal: no latency or losses"}, workload->ideal);
        workload->routing.seed = seed;
    };
    auto* dialog = new FormDialog(editor.window(), "The collective", visit, [=, &editor] {
        checkWorkload(editor.snapshot().cluster->fabric, *workload);
        editor.analysis().set(&ShowSettings::job, {});
        editor.analysis().set(&ShowSettings::collective, *workload);
    });
    dialog->showFirst({"collective", "algorithm", "racks"});
    dialog->open();
}

void showBandwidthChart(Editor& editor)
{
    QLabel* note = wrappedLabel("Routing each algorithm…", "muted");
    QDialog* dialog = openReport(editor.window(), "Bus bandwidth against message size", note, {680, 490});
    const auto work = [snapshot = editor.analysis().sharedSnapshot()] {
        CollectiveWorkload workload = snapshot->settings.collective;
        workload.algorithm = Algorithm::Auto;
        workload.switchReduction = true;
        workload.ideal = false;
        const std::array colors{colorOf(Role::Leaf), colorOf(Role::Spine), colorOf(Role::SuperCore),
                                colorOf(Role::Server)};
        std::vector<Curve> curves;
        for (const Traffic& run : simulateEach(*snapshot->cluster, workload, *snapshot->damage)) {
            Curve curve{qText(capitalized(nameOf(run.algorithm))), colors[curves.size() % colors.size()]};
            for (int step = 12; step <= 48 && run.timeS.value_or(0) > 0; ++step) {
                const double bytes = std::pow(10, step / 4.0);
                curve.points << QPointF(
                    step / 4.0, busFactor(workload.collective, run.groupSize) * bytes / 1e9 /
                                    timeAtSize(snapshot->cluster->design().parts, run, bytes / workload.bytes).timeS);
            }
            if (!curve.points.empty())
                curves.push_back(curve);
        }
        return curves;
    };
    const std::string meaning =
        fmt::format("GB/s of {} on this design, for each GPU's buffer. Small messages wait on latency.",
                    nameOf(editor.snapshot().settings.collective.collective));
    inBackground(
        dialog, work,
        [=](const std::vector<Curve>& curves) {
            note->setText(curves.empty() ? "Nothing moves on this design." : qText(meaning));
            double highest = 0;
            for (const Curve& curve : curves)
                highest = std::max(highest, std::ranges::max(curve.points, {}, &QPointF::y).y());
            auto* chart = new PlotChart(dialog->windowTitle(), 380);
            chart->setAxes({{3, "1 kB"}, {6, "1 MB"}, {9, "1 GB"}, {12, "1 TB"}},
                           roundTicks(0, std::max(1.0, highest), formatShort));
            chart->setCurves(curves);
            dialog->layout()->addWidget(chart);
        },
        [=](const QString& why) { note->setText(why); });
}

} // namespace fabricscape
