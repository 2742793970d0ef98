#include "app/cli/command.h"
#include "app/cli/output.h"
#include "widgets/files/design_files.h"

namespace fabricscape {
namespace {

class PartsCommand : public Command {
public:
    void declare(Flags& flags) override { flags.json(m_json); }

    int run() override
    {
        Catalog catalog = shippedCatalog();
        if (m_json) {
            printJson(Json::parse(writeJsonFields([&](FieldVisitor& fields) { visitFields(fields, catalog); })));
            return exitAnswer;
        }
        for (const SystemPart& part : catalog.systems)
            add(part,
                fmt::format("{} per server, {} per domain, {}", counted(part.gpusPerServer, "GPU"),
                            formatCount(part.domainGpus),
                            part.adapterGbps > 0 ? formatSpeed(part.adapterGbpsPerGpu()) + " per GPU" : "no adapters"),
                "gpus_per_server");
        for (const SwitchPart& part : catalog.switches)
            add(part,
                fmt::format("{} × {} {} in {} cages", part.portsAt(part.fastestPortGbps),
                            formatSpeed(part.fastestPortGbps), titleOf(part.protocol), part.cages),
                "cages");
        for (const MediumPart& part : catalog.media)
            add(part, fmt::format("{}, up to {}", titleOf(part.kind), formatLength(part.reachM)), "reach_m");
        for (const CordPart& part : catalog.cords)
            add(part,
                fmt::format("{} strands, plus {} per meter", part.strands, formatExactMoney(part.costPerMeterUsd)),
                "strands");
        printTable(m_table, "lllrr");
        printLine();
        printLine("Grades: P, read in the publisher's text; S, read second-hand; E, an estimate.");
        return exitAnswer;
    }

private:
    void add(const Part& part, const std::string& what, const std::string& whatKey)
    {
        const auto graded = [&](const std::string& text, const std::string& key) {
            return fmt::format("{} ({})", text, nameOf(part.gradeOf(key)));
        };
        m_table.push_back({part.id, part.name, graded(what, whatKey),
                           part.powerW > 0 ? graded(formatPower(part.powerW), "power_w") : "",
                           part.costUsd ? graded(formatExactMoney(*part.costUsd), "cost_usd") : "no public price"});
    }

    bool m_json = false;
    Table m_table{{"Id", "Name", "What it is", "Power", "Price"}};
};

} // namespace

std::unique_ptr<Command> makePartsCommand()
{
    return std::make_unique<PartsCommand>();
}

} // namespace fabricscape
