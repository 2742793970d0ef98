#pragma once

#include "model/design/design.h"
#include "model/exchange/csv_writer.h"
#include "model/importing/import.h"

#include "model/importing/dxf_site.h"
#include "model/options/settings.h"
#include "widgets/files/disk.h"
#include <QStringList>

/// Designs, price lists and models, from the disk or from those that ship. Every function refuses with a message that
/// starts with the file's name.
namespace fabricscape {

constexpr auto presetPrefix = "preset:";
constexpr auto lessonPrefix = "lesson:";
constexpr auto lessonsFolder = ":/resources/lessons/";
constexpr auto designSuffix = ".fabric.json";
constexpr auto designFilter = "Fabricscape designs (*.json)";

const Catalog& shippedCatalog();
/// From the fewest GPUs to the most.
QStringList presetNames();
/// In the order in which they are taught.
QStringList lessonNames();
std::string lessonTitle(const QString& name);
/// `source` is a file, "preset:NAME" or "lesson:NAME". A file with a recipe and no drawing is drawn from it.
Design loadDesign(const QString& source);
/// Another tool's file, under the name of the file. A floor plan's layers and scale are guessed.
Design importFile(const QString& path, const ImportChoices& choices, ImportSurvey& survey);
Design importFile(const QString& path, const ImportChoices& choices = {});
/// Whether a file is a CAD drawing, by its ending or its start.
bool isFloorPlanSource(const QString& path);
DxfDrawing loadDxf(const QString& path);
/// Whether a source is a design of ours, by its start, rather than a file to import. One that cannot be read counts.
bool isDesignSource(const QString& source);
/// Whichever it is.
Design loadOrImport(const QString& source, const ImportChoices& choices = {});
/// The absolute path of a source; empty for a preset.
QString pathOfSource(const QString& source);
void saveDesign(const Design& design, const QString& path);

/// Gives a sentence on how many prices were taken, and which parts the design does not have.
std::string loadPriceList(Design& design, const QString& path);

const std::vector<ModelShape>& shippedModels();
Shipped allShipped();
/// A built-in model by name, or else a config.json.
ModelShape loadModel(const QString& source);

} // namespace fabricscape
