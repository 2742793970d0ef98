#include "app/cli/command.h"
#include "app/cli/import_flags.h"
#include "app/cli/output.h"
#include "model/report/bill_words.h"
#include "model/report/site_words.h"
#include "widgets/files/design_files.h"
#include <QFileInfo>

namespace fabricscape {

namespace {

class ImportCommand : public Command {
public:
    void declare(Flags& flags) override
    {
        flags.input("FILE", "Another tool's file", m_source, Flags::Required);
        flags.output("-o,--output", "The design to write", "json", m_output, Flags::Required);
        flags.choice("--from", "Default: by content. ibnetdiscover also reads ibsim", m_choices.format);
        declareReadingFlags(flags, m_choices);
        flags.text("--system", "ID", "What the hosts are (default: by their adapters' speed)", m_choices.system);
        flags.flag("--whole-servers", "Keep all of a system's GPUs, also where it has fewer cables",
                   m_choices.wholeServers);
        flags.text("--switch", "ID", "What the switches are, where that fits (default: by protocol and speed)",
                   m_choices.switchPart);
        flags.count("--gbps", "The speed of links that state none (default: the system's, or 400)", m_choices.gbps, 1,
                    6400);
        flags.number("--scale", "Meters per unit of a DXF plan (default: by the size of its walls)",
                     m_plan.metersPerUnit, 1, 1e-9, 1e6);
        for (const LayerUse use : {LayerUse::Walls, LayerUse::Columns, LayerUse::KeepOuts, LayerUse::Doors})
            flags.value(
                fmt::format("--{}", nameOf(use)), "LAYER",
                fmt::format("A layer of the plan's {}; repeatable (default: by the layers' names)", nameOf(use)),
                [this, use](const std::string& typed) { m_namedLayers.emplace_back(typed, use); }, Flags::Repeatable);
        flags.number("--hall-mw", "The power limit of each of the plan's halls (default: 60)", m_plan.hallPowerW, 1e6,
                     0.01, 1e5);
        flags.json(m_json);
    }

    int run() override
    {
        if (m_choices.format == ImportFormat::Auto && isFloorPlanSource(m_source))
            return importFloorPlan();
        if (m_plan.metersPerUnit > 0 || !m_namedLayers.empty())
            refuse("--scale and the layers are for a DXF floor plan, and {} is none", m_source.toStdString());
        const Snapshot snapshot = analyze(importFile(m_source, m_choices));
        const Cluster& cluster = *snapshot.cluster;
        const Bill& bill = cluster.bill;
        saveDesign(cluster.design(), m_output);
        const std::vector<Finding>& findings = *snapshot.findings;
        if (m_json) {
            printJson({{"file", m_output.toStdString()},
                       {"gpus", bill.gpus},
                       {"servers", bill.servers},
                       {"switches", bill.sum(&NetworkBill::switches)},
                       {"links", bill.sum(&NetworkBill::links)},
                       {"guesses", cluster.design().guesses},
                       {"findings", jsonOf(findings)}});
            return exitAnswer;
        }
        printLine(fmt::format("Wrote {}: {} {}", m_output.toStdString(), describeImport(cluster),
                              cluster.design().description));
        for (const std::string& guess : cluster.design().guesses)
            printLine("- " + guess);
        printFindings(findings);
        return exitAnswer;
    }

private:
    /// Naming a layer for one use replaces the guesses for that use.
    std::vector<LayerUse> usesOfLayers(const DxfDrawing& drawing) const
    {
        std::vector<LayerUse> uses = guessLayerUses(drawing);
        for (const auto& named : m_namedLayers)
            std::ranges::replace(uses, named.second, LayerUse::Backdrop);
        for (const auto& [name, use] : m_namedLayers) {
            const auto layer = std::ranges::find_if(drawing.layers, std::bind_front(sameLetters, trimmed(name)));
            if (layer == drawing.layers.end())
                refuse("--{}: the drawing has nothing on a layer {}; it has {}", nameOf(use), inQuotes(name),
                       listed(drawing.layers, "and"));
            uses[layer - drawing.layers.begin()] = use;
        }
        return uses;
    }

    int importFloorPlan()
    {
        const DxfDrawing drawing = loadDxf(m_source);
        m_plan.uses = usesOfLayers(drawing);
        Design site = within(m_source.toStdString(), [&] { return siteFromDxf(drawing, m_plan, shippedCatalog()); });
        site.name = QFileInfo(m_source).completeBaseName().toStdString();
        saveDesign(site, m_output);
        const std::vector<std::string> guesses = describeChoices(drawing, m_plan);
        if (m_json) {
            printJson({{"file", m_output.toStdString()},
                       {"gpus", 0},
                       {"servers", 0},
                       {"switches", 0},
                       {"links", 0},
                       {"halls", site.halls.size()},
                       {"guesses", guesses},
                       {"findings", Json::array()}});
            return exitAnswer;
        }
        printLine(fmt::format("Wrote {}: {}.", m_output.toStdString(), describeHalls(site)));
        for (const std::string& guess : guesses)
            printLine("- " + guess);
        return exitAnswer;
    }

    DxfChoices m_plan;
    std::vector<std::pair<std::string, LayerUse>> m_namedLayers;
    QString m_source;
    QString m_output;
    ImportChoices m_choices;
    bool m_json = false;
};

} // namespace

std::unique_ptr<Command> makeImportCommand()
{
    return std::make_unique<ImportCommand>();
}

} // namespace fabricscape
