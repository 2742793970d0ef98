#include "app/cli/command.h"
#include "app/cli/output.h"
#include "model/design/rack_load.h"
#include "widgets/files/design_files.h"

namespace fabricscape {
namespace {

class PresetsCommand : public Command {
public:
    void declare(Flags& flags) override { flags.json(m_json); }

    int run() override
    {
        Json presets = Json::array();
        Table table{{"Preset", "GPUs", "Title"}};
        for (const QString& name : presetNames()) {
            const Design design = loadDesign(presetPrefix + name);
            presets.push_back({{"name", name.toStdString()},
                               {"gpus", countGpus(design)},
                               {"title", design.name},
                               {"description", design.description}});
            table.push_back({name.toStdString(), formatCount(countGpus(design)), design.name});
        }
        m_json ? printJson({{"presets", presets}}) : printTable(table, "lrl");
        return exitAnswer;
    }

private:
    bool m_json = false;
};

} // namespace

std::unique_ptr<Command> makePresetsCommand()
{
    return std::make_unique<PresetsCommand>();
}

} // namespace fabricscape
