#include "app/cli/command.h"
#include "app/cli/output.h"
#include "model/design/rack_load.h"
#include "model/site/planner.h"
#include "widgets/files/design_files.h"

#include "model/report/site_words.h"
#include <QRegularExpression>
#include <fmt/format.h>

namespace fabricscape {
namespace {

class NewCommand : public Command {
public:
    void declare(Flags& flags) override
    {
        flags.value(
            "--gpus", "N|max", "Rounded up to whole servers; with --site, max for as many as fit",
            [this](const std::string& typed) {
                const bool isMax = sameWord(typed, "max");
                m_recipe.gpus = isMax ? limits::gpus : static_cast<int>(parseCount(typed, 1, limits::gpus));
                m_recipe.siting = isMax ? Siting::AsManyAsFit : Siting::Invented;
            },
            Flags::Required);
        flags.input("--site", "A design with halls and no racks, to fill (default: halls are invented)", m_site);
        flags.text("--system", "ID", "The servers (default: dgx-h100); see `parts`", m_recipe.system);
        flags.text("--switch", "ID", "The leaves, and any tier not named below (default: the protocol's usual one)",
                   m_recipe.leafSwitch);
        flags.output("-o,--output", "The design to write", "json", m_output, Flags::Required);
        flags.choice("--topology", "Default: rail", m_recipe.topology);
        flags.count("--tiers", "Default: the fewest that fit", m_recipe.tiers, 1, mostTiers);
        flags.count("--planes", "Each adapter splits into this many links, to separate fabrics", m_recipe.planes, 1,
                    limits::planes);
        flags.value("--oversubscription", "R", "Into the top tier: 7, 7:1 or 1:7",
                    [this](const std::string& typed) { m_recipe.oversubscription = parseRatio(typed); });
        flags.count("--pod-gpus", "The most GPUs under one set of spines; with four tiers, of cores", m_recipe.podGpus,
                    1, limits::gpus);
        flags.count("--leaf-downlinks", "Default: half of a leaf's ports", m_recipe.leafDownlinks, 1, 64000);
        flags.text("--spine-switch", "ID", "Default: the leaves' switch", m_recipe.spineSwitch);
        flags.text("--core-switch", "ID", "Default: the leaves' switch", m_recipe.coreSwitch);
        flags.choice("--leaf-placement", "Top or middle of a rack, or end of a row", m_recipe.leafPlacement);
        flags.choice("--media", "Default: auto, the cheapest that reaches", m_recipe.media);
        flags.choice("--optics", "Retimed (default), linear, or co-packaged at the switch end", m_recipe.optics);
        flags.choice("--protocol", "Sets the default switch and routing (default: the switch's usual one)",
                     m_recipe.protocol);
        flags.flag("--dense-racks", "Rebuild the servers as liquid-cooled trays, so that a domain takes fewer racks",
                   m_recipe.denseRacks);
        flags.count("--scale-up", "GPUs a scale-up domain (default: the system's own)", m_recipe.scaleUpGpus, 1,
                    mostDomainGpus);
        flags.value(
            "--networks", "LIST", "Of compute, front-end, storage and management (default: compute)",
            [this](const std::string& typed) {
                for (const QString& name :
                     QString::fromStdString(typed).split(QRegularExpression("[,;]"), Qt::SkipEmptyParts))
                    m_recipe.otherNetworks.insert(parseEnum<Network>(name.toStdString()));
            },
            Flags::Repeatable);
        flags.flag("--dual-homed", "Split each adapter between two leaves of one fabric", m_recipe.dualHomed);
        flags.flag("--rail-spines", "Give each rail of a pod its own spines, as in the GB200 SuperPOD",
                   m_recipe.railSpines);
        flags.count("--patch-panels", "On each link between switches (default: 2 between halls, else none)",
                    m_recipe.patchPanels, 0, 8);
        flags.count("--halls", "Exactly so many, sharing the top tier", m_recipe.halls, 1, limits::halls);
        flags.value(
            "--published", "MEASURE|VALUE|GRADE|SOURCE", "A figure to show beside ours; repeatable",
            [this](const std::string& typed) {
                const auto field = [&](int index) {
                    return QString::fromStdString(typed).section('|', index, index).toStdString();
                };
                m_published.push_back({parseEnum<Measure>(field(0)), field(1), parseEnum<Grade>(field(2)), field(3)});
            },
            Flags::Repeatable);
        flags.number("--rack-kw", "A server rack's power limit (default: the system's usual)", m_recipe.rackPowerW, 1e3,
                     0.1, 1e4);
        flags.number("--hall-mw", "A hall's power limit (default: 60, or with --halls what they need)",
                     m_recipe.hallPowerW, 1e6, 0.01, 1e5);
        flags.number("--hall-m2", "About how large a hall may be (default: 5,000)", m_recipe.hallAreaM2, 1, 10, 1e7);
        flags.choice("--power-redundancy", "Default: n+1, four feeds for a load that three can carry",
                     m_recipe.powerRedundancy);
        flags.choice("--cooling-redundancy", "Default: n+1, a spare to every four coolant units",
                     m_recipe.coolingRedundancy);
        flags.value("--recovery", "restart|peer|replica", "How its jobs recover from a failure (default: restart)",
                    [this](const std::string& typed) { m_recovery = parseEnum<Recovery>(typed); });
        flags.text("--name", "TEXT", "The design's name", m_recipe.name);
        flags.text("--description", "TEXT", "What it is, and what was assumed", m_description);
        flags.choice("--open-view", "What the window shows first (default: floor)", m_opening.view);
        flags.choice("--open-color-by", "Default: load", m_opening.coloring);
        flags.choice("--open-camera", "Default: plan", m_opening.camera);
        flags.json(m_json);
    }

    int run() override
    {
        if (m_site.isEmpty() && m_recipe.siting == Siting::AsManyAsFit)
            refuse("--gpus max needs --site, with the halls to fill");
        FilledSite filled = m_site.isEmpty() ? FilledSite{buildDesign(m_recipe, shippedCatalog())}
                                             : fillSite(loadSite(), m_recipe, shippedCatalog());
        Design& design = filled.design;
        const Snapshot snapshot = analyze(design);
        requireSound(*snapshot.cluster);
        if (!m_description.empty())
            design.description = m_description;
        design.opening = m_opening;
        design.reliability.recovery = m_recovery.value_or(design.reliability.recovery);
        design.published.insert(design.published.end(), m_published.begin(), m_published.end());
        saveDesign(design, m_output);

        Json answer{{"file", m_output.toStdString()}, {"gpus", countGpus(design)}};
        std::set<HallId> usedHalls;
        for (const Rack& rack : snapshot.cluster->fabric.racks)
            usedHalls.insert(rack.hall);
        std::string words = fmt::format("Wrote {}: {} in {}.", m_output.toStdString(),
                                        counted(countGpus(design), "GPU"), counted(usedHalls.size(), "hall"));
        if (!m_site.isEmpty()) {
            answer.update({{"limited_by", nameOf(filled.limitedBy)}, {"most_gpus", filled.mostGpus}});
            words += " " + describeFilling(filled, *snapshot.cluster);
        }
        m_json ? printJson(answer) : printLine(words);
        return exitAnswer;
    }

private:
    Design loadSite() const
    {
        if (m_recipe.halls > 0 || m_recipe.hallPowerW > 0 || m_recipe.hallAreaM2 != Recipe().hallAreaM2)
            refuse("--halls, --hall-mw and --hall-m2 are for invented halls; with --site, the halls are the file's");
        Design site = loadOrImport(m_site);
        if (!site.rows.empty())
            refuse("--site: {} has racks already; give a design with halls and no racks", m_site.toStdString());
        return site;
    }

    Recipe m_recipe;
    QString m_site;
    Opening m_opening;
    std::optional<Recovery> m_recovery;
    std::string m_description;
    std::vector<PublishedFigure> m_published;
    QString m_output;
    bool m_json = false;
};

} // namespace

std::unique_ptr<Command> makeNewCommand()
{
    return std::make_unique<NewCommand>();
}

} // namespace fabricscape
