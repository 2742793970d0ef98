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
/// The names of the shipped presets, from the fewest GPUs to the most.
QStringList presetNames();
/// The names of the shipped lessons, in teaching order.
QStringList lessonNames();
std::string lessonTitle(const QString& name);
/// `source` is a file, "preset:NAME" or "lesson:NAME". If it holds only a recipe, the design is generated from that.
Design loadDesign(const QString& source);
/// Imports another tool's file as a design named after the file. A floor plan's layers and scale are guessed.
Design importFile(const QString& path, const ImportChoices& choices, ImportSurvey& survey);
Design importFile(const QString& path, const ImportChoices& choices = {});
/// Whether a file is a DXF drawing, judged by its extension or its first bytes.
bool isFloorPlanSource(const QString& path);
DxfDrawing loadDxf(const QString& path);
/// Whether a source is a Fabricscape design rather than a file to import, judged by its extension or its first bytes. A
/// source that cannot be read counts as a design.
bool isDesignSource(const QString& source);
/// Loads the source if it is a design, and imports it otherwise.
Design loadOrImport(const QString& source, const ImportChoices& choices = {});
/// The absolute path of a source; empty for a preset or a lesson.
QString pathOfSource(const QString& source);
void saveDesign(const Design& design, const QString& path);

/// Applies a price list to the design. Returns a message that says how many prices were taken and which were skipped.
std::string loadPriceList(Design& design, const QString& path);

const std::vector<ModelShape>& shippedModels();
Shipped allShipped();
/// Returns the built-in model of that name, or else reads `source` as a Hugging Face config.json.
ModelShape loadModel(const QString& source);

} // namespace fabricscape
