#include "widgets/files/design_files.h"

#include "model/base/error.h"
#include "model/base/quantity.h"
#include "model/design/design_file.h"
#include "model/exchange/price_list.h"
#include "model/importing/file_formats.h"
#include "model/importing/wiring.h"
#include "model/options/redrawing.h"
#include "model/options/settings.h"
#include "model/reliability/failures.h"
#include "model/story/staging.h"
#include "model/traffic/simulation.h"
#include "model/training/model_config.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QTextStream>

namespace fabricscape {

namespace {

/// Prepares a design that was just read: checks the collectives and settings that it keeps as text, and generates its
/// drawing if it holds only a recipe.
Design readyToShow(Design design)
{
    within("collective", [&] { return workloadOf(design.collective, Routing::Spray); });
    for (const Scene& scene : design.scenes)
        within("the collective of scene " + inQuotes(scene.name),
               [&] { return workloadOf(scene.collective, Routing::Spray); });
    for (Scene& scene : design.scenes) {
        within("scene " + inQuotes(scene.name), [&] {
            scene.settings = spelledPlainly(scene.settings);
            scene.task.settings = spelledPlainly(scene.task.settings);
            controlsOf(scene);
        });
    }
    changeOtherDesigns(design, [](Design& other) { other = readyToShow(other); });
    for (Option& option : design.options)
        option.settings = within("option " + inQuotes(option.name), [&] { return spelledPlainly(option.settings); });
    const bool isOnlyARecipe = design.recipe.gpus > 0 && design.rackTypes.empty() && design.halls.empty() &&
                               design.layers.empty() && design.trays.empty() && design.addedLinks.empty() &&
                               design.linkChanges.empty();
    if (isOnlyARecipe)
        design = within("recipe", [&] { return redrawn(design, design.recipe, shippedCatalog()); });
    return withStableNames(std::move(design));
}

bool isSheetName(const QString& path)
{
    return QStringList{"csv", "tsv", "ndt", "xlsx"}.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive);
}

} // namespace

const Catalog& shippedCatalog()
{
    static const Catalog catalog = readCatalog(readTextFile(":/resources/parts.json"));
    return catalog;
}

QStringList presetNames()
{
    return QString::fromStdString(readTextFile(":/resources/presets.txt")).split('\n', Qt::SkipEmptyParts);
}

QStringList lessonNames()
{
    QStringList names = QDir(lessonsFolder).entryList(QDir::Files).replaceInStrings(designSuffix, "");
    std::ranges::sort(names, naturallyBefore, &QString::toStdString);
    return names;
}

std::string lessonTitle(const QString& name)
{
    // Only the name is wanted here, so the lesson is not drawn.
    return readDesign(readTextFile(lessonsFolder + name + designSuffix), shippedCatalog()).name;
}

Design loadDesign(const QString& source)
{
    QString path = source;
    for (const auto& [prefix, folder, names] : {std::tuple(presetPrefix, ":/presets/", &presetNames),
                                                std::tuple(lessonPrefix, lessonsFolder, &lessonNames)}) {
        if (!source.startsWith(prefix, Qt::CaseInsensitive))
            continue;
        const QString name = source.section(':', 1).trimmed().toLower();
        if (!names().contains(name))
            refuse("there is no {} {}; choose from {}", QString(prefix).chopped(1).toStdString(),
                   inQuotes(name.toStdString()), names().join(", ").toStdString());
        path = folder + name + designSuffix;
    }
    const std::string json = readTextFile(path);
    if (const ImportFormat format = trimmed(json).starts_with('{') ? ImportFormat::Auto : detectFormat(json);
        format != ImportFormat::Auto && (format != ImportFormat::Links || isSheetName(path)))
        refuse("{}: this is no design, but seems to be {}; make one of it with `import`", source.toStdString(),
               titleOf(format));
    return within(source.toStdString(), [&] { return readyToShow(readDesign(json, shippedCatalog())); });
}

Design importFile(const QString& path, const ImportChoices& choices, ImportSurvey& survey)
{
    const ImportSource source =
        readInputFile(path, choices.encoding, choices.keepsStrayCables ? limits::checkedFileBytes : limits::fileBytes);
    Design design = within(path.toStdString(), [&] {
        if (choices.format != ImportFormat::Auto || !isFloorPlanSource(path))
            return importDesign(source, choices, shippedCatalog(), survey);
        const DxfDrawing drawing = readDxf(source.content);
        return siteFromDxf(drawing, {guessLayerUses(drawing)}, shippedCatalog());
    });
    design.name = QFileInfo(path).completeBaseName().toStdString();
    return design;
}

Design importFile(const QString& path, const ImportChoices& choices)
{
    ImportSurvey survey;
    return importFile(path, choices, survey);
}

bool isFloorPlanSource(const QString& path)
{
    QFile file(path);
    return path.endsWith(".dxf", Qt::CaseInsensitive) || (QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) &&
                                                          looksLikeDxf(QTextStream(&file).read(4096).toStdString()));
}

DxfDrawing loadDxf(const QString& path)
{
    const std::string text = readInputFile(path).content;
    return within(path.toStdString(), [&] { return readDxf(text); });
}

bool isDesignSource(const QString& source)
{
    QFile file(source);
    if (source.endsWith(".json", Qt::CaseInsensitive) || !QFileInfo(source).isFile() || !file.open(QIODevice::ReadOnly))
        return true;
    return QTextStream(&file).read(4096).trimmed().startsWith('{');
}

Design loadOrImport(const QString& source, const ImportChoices& choices)
{
    return isDesignSource(source) ? loadDesign(source) : importFile(source, choices);
}

QString pathOfSource(const QString& source)
{
    return source.startsWith(presetPrefix, Qt::CaseInsensitive) || source.startsWith(lessonPrefix, Qt::CaseInsensitive)
               ? QString()
               : QFileInfo(source).absoluteFilePath();
}

void saveDesign(const Design& design, const QString& path)
{
    const std::string json = writeDesign(design);
    if (json.size() > limits::fileBytes)
        refuse("{}: the design would be over the limit of {}, and could not be opened again", path.toStdString(),
               formatBytes(limits::fileBytes));
    writeFile(path, [&](const Sink& sink) { sink(json); });
}

std::string loadPriceList(Design& design, const QString& path)
{
    constexpr std::size_t mostNamed = 5;
    const std::string csv = readInputFile(path).content;
    PriceListResult result = within(path.toStdString(), [&] { return applyPriceList(design.parts, csv); });
    std::string outcome =
        fmt::format("Took {}{}.", counted(result.applied, "price"),
                    result.partNumbers > 0 ? " and " + counted(result.partNumbers, "part number") : "");
    if (result.pricesOfLengths > 0)
        outcome += fmt::format(" Passed over {} for one length: give a cable's price without a length, and its price "
                               "per meter as PART-meters.",
                               counted(result.pricesOfLengths, "price"));
    if (const std::size_t unknown = result.unknownParts.size(); unknown > 0) {
        result.unknownParts.resize(std::min(unknown, mostNamed));
        std::ranges::transform(result.unknownParts, result.unknownParts.begin(), inQuotes);
        outcome += fmt::format(" Passed over {} that this design does not have{} {}.", counted(unknown, "part"),
                               unknown > mostNamed ? ", such as" : ":", listed(result.unknownParts, "and"));
    }
    return outcome;
}

const std::vector<ModelShape>& shippedModels()
{
    static const std::vector<ModelShape> models = readModelList(readTextFile(":/resources/models.json"));
    return models;
}

ModelShape loadModel(const QString& source)
{
    std::vector<std::string> names;
    for (const ModelShape& model : shippedModels())
        if (sameWord(names.emplace_back(model.name), source.toStdString()))
            return model;
    if (!QFile::exists(source))
        refuse("{} is neither a file nor a built-in model: {}", inQuotes(source.toStdString()), listed(names, "or"));
    const std::string json = readTextFile(source);
    const QFileInfo file(source);
    return within(source.toStdString(), [&] {
        return readModelConfig(
            json, (file.completeBaseName() == "config" ? file.absoluteDir().dirName() : file.completeBaseName())
                      .toStdString());
    });
}

Shipped allShipped()
{
    return {shippedCatalog(), shippedModels()};
}

} // namespace fabricscape
