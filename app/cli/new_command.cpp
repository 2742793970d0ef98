#include "app/cli/command.h"
#include "app/cli/output.h"
#include "model/design/rack_load.h"
#include "model/site/planner.h"
#include "widgets/files/design_files.h"

#include "model/options/settings.h"
#include "model/report/site_words.h"
#include <fmt/format.h>

namespace fabricscape {
namespace {

class NewCommand : public Command {
public:
    void declare(Flags& flags) override
    {
        for (const Setting& setting : allSettings())
            if (!setting.help.empty())
                declareSetting(flags, setting);
        flags.input("--site", "A design with halls and no racks, to fill (default: halls are invented)", m_site);
        flags.output("-o,--output", "The design to write", "json", m_output, Flags::Required);
        flags.value(
            "--published", "MEASURE|VALUE|GRADE|SOURCE", "A figure to show beside ours; repeatable",
            [this](const std::string& typed) {
                const auto field = [&](int index) {
                    return QString::fromStdString(typed).section('|', index, index).toStdString();
                };
                m_published.push_back({parseEnum<Measure>(field(0)), field(1), parseEnum<Grade>(field(2)), field(3)});
            },
            Flags::Repeatable);
        flags.text("--name", "TEXT", "The design's name", m_settings.recipe.name);
        flags.text("--description", "TEXT", "What it is, and what was assumed", m_description);
        flags.choice("--open-view", "What the window shows first (default: floor)", m_opening.view);
        flags.choice("--open-color-by", "Default: load", m_opening.coloring);
        flags.choice("--open-camera", "Default: plan", m_opening.camera);
        flags.json(m_json);
    }

    int run() override
    {
        for (const auto& [name, isGiven] : m_switches)
            if (isGiven)
                settingNamed(name).set(m_settings, "yes");
        if (m_site.isEmpty() && m_settings.recipe.siting == Siting::AsManyAsFit)
            refuse("--gpus max needs --site, with the halls to fill");
        FilledSite filled = m_site.isEmpty() ? FilledSite{buildDesign(m_settings.recipe, shippedCatalog())}
                                             : fillSite(loadSite(), m_settings.recipe, shippedCatalog());
        Design& design = filled.design;
        const Snapshot snapshot = analyze(design);
        requireSound(*snapshot.cluster);
        if (!m_description.empty())
            design.description = m_description;
        design.opening = m_opening;
        if (m_given.contains("recovery"))
            design.reliability.recovery = m_settings.reliability.recovery;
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
    void declareSetting(Flags& flags, const Setting& setting)
    {
        const std::string flag = fmt::format("--{}", setting.name);
        if (setting.kind.empty())
            return flags.flag(flag, std::string(setting.help), m_switches[setting.name]);
        const auto take = [this, &setting](const std::string& typed) {
            const std::set<Network> earlier = m_settings.recipe.otherNetworks;
            setting.set(m_settings, typed);
            m_settings.recipe.otherNetworks.insert(earlier.begin(), earlier.end());
            m_given.insert(setting.name);
        };
        flags.value(flag, setting.kind, std::string(setting.help), take,
                    setting.name == "gpus"       ? Flags::Required
                    : setting.name == "networks" ? Flags::Repeatable
                                                 : Flags::Optional);
    }

    Design loadSite() const
    {
        if (m_settings.recipe.halls > 0 || m_settings.recipe.hallPowerW > 0 ||
            m_settings.recipe.hallAreaM2 != Recipe().hallAreaM2)
            refuse("--halls, --hall-mw and --hall-m2 are for invented halls; with --site, the halls are the file's");
        Design site = loadOrImport(m_site);
        if (!site.rows.empty())
            refuse("--site: {} has racks already; give a design with halls and no racks", m_site.toStdString());
        return site;
    }

    Settable m_settings;
    std::map<std::string_view, bool> m_switches; ///< The flags that take no value.
    std::set<std::string_view> m_given;
    QString m_site;
    Opening m_opening;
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
