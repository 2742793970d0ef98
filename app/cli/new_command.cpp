#include "app/cli/command.h"
#include "app/cli/output.h"
#include "model/design/rack_load.h"
#include "model/recipe/recipe.h"
#include "widgets/document/files.h"

#include <fmt/format.h>

namespace fabricscape {
namespace {

class NewCommand : public Command {
public:
    void declare(Flags& flags) override
    {
        flags.count("--gpus", "Rounded up to whole servers", m_recipe.gpus, 1, limits::gpus, Flags::Required);
        flags.text("--system", "ID", "The servers (default: dgx-h100); see `parts`", m_recipe.system);
        flags.text("--switch", "ID", "The leaves, and any tier not named below (default: qm9700)", m_recipe.leafSwitch);
        flags.path("-o,--output", "The design to write", m_output, Flags::Required);
        flags.choice("--topology", "Default: rail", m_recipe.topology);
        flags.count("--tiers", "Default: the fewest that fit", m_recipe.tiers, 1, mostTiers);
        flags.count("--planes", "Each adapter splits into this many links, to separate fabrics", m_recipe.planes, 1,
                    limits::planes);
        flags.value("--oversubscription", "R", "Into the top tier: 7, 7:1 or 1:7",
                    [this](const std::string& typed) { m_recipe.oversubscription = parseRatio(typed); });
        flags.count("--pod-gpus", "GPUs under one set of spines; with four tiers, of cores", m_recipe.podGpus, 1,
                    limits::gpus);
        flags.count("--leaf-downlinks", "Default: half of a leaf's ports", m_recipe.leafDownlinks, 1, 64000);
        flags.text("--spine-switch", "ID", "Default: the leaves' switch", m_recipe.spineSwitch);
        flags.text("--core-switch", "ID", "Default: the leaves' switch", m_recipe.coreSwitch);
        flags.choice("--leaf-placement", "Top or middle of a rack, or end of a row", m_recipe.leafPlacement);
        flags.choice("--media", "Default: auto, the cheapest that reaches", m_recipe.media);
        flags.number("--rack-kw", "A server rack's power limit (default: the system's usual)", m_recipe.rackPowerW, 1e3,
                     0.1, 1e4);
        flags.number("--hall-mw", "A hall's power limit (default: 60)", m_recipe.hallPowerW, 1e6, 0.01, 1e5);
        flags.number("--hall-m2", "About how large a hall may be (default: 5,000)", m_recipe.hallAreaM2, 1, 10, 1e7);
        flags.text("--name", "TEXT", "The design's name", m_recipe.name);
        flags.text("--description", "TEXT", "What it is, and what was assumed", m_description);
        flags.json(m_json);
    }

    int run() override
    {
        Design design = buildDesign(m_recipe, shippedCatalog());
        design.description = m_description;
        saveDesign(design, m_output);
        if (m_json)
            printJson({{"file", m_output.toStdString()}, {"gpus", countGpus(design)}});
        else
            printLine(fmt::format("Wrote {}: {} in {}.", m_output.toStdString(), counted(countGpus(design), "GPU"),
                                  counted(design.halls.size(), "hall")));
        return exitAnswer;
    }

private:
    Recipe m_recipe;
    std::string m_description;
    QString m_output;
    bool m_json = false;
};

} // namespace

std::unique_ptr<Command> makeNewCommand()
{
    return std::make_unique<NewCommand>();
}

} // namespace fabricscape
