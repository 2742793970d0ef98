#include "app/cli/import_flags.h"
#include "app/cli/output.h"
#include "app/cli/traffic_flags.h"
#include "model/fabric/wiring_comparison.h"
#include "model/options/comparison.h"
#include "model/report/differences.h"
#include "model/report/verdict.h"
#include "widgets/files/design_files.h"

namespace fabricscape {

namespace {

class CompareCommand : public Command {
public:
    void declare(Flags& flags) override
    {
        flags.input("A", "The first design: the one to weigh against, or the plan", m_sources[0], Flags::Required);
        flags.input("B", "The second", m_sources[1], Flags::Required);
        flags.flag("--wiring",
                   "List the cables that are missing, extra or moved in B. Either may be a file that `import` reads",
                   m_wiring);
        declareReadingFlags(flags, m_reading);
        m_flags.declare(flags);
        flags.json(m_json);
    }

    int run() override
    {
        if (m_wiring)
            return compareCables();
        const std::array designs{m_flags.traffic.load(m_sources[0]), m_flags.traffic.load(m_sources[1])};
        const Design& asked = whoseWorkload(designs[0], designs[1]);
        std::array<Snapshot, 2> both;
        withProgress("comparing", [&] {
            for (const std::size_t side : {0, 1})
                both[side] = within(m_sources[side].toStdString(), [&] {
                    return analyze({.design = std::make_shared<const Design>(designs[side]),
                                    .workload = m_flags.workloadFor(asked, &designs[side]),
                                    .withUptime = true,
                                    .buildPhase = m_flags.traffic.phase.of(designs[side])});
                });
        });
        const std::vector<Difference> figures = differencesOf(both[0], both[1]);
        const std::vector<Difference> parts = partDifferencesOf(both[0], both[1]);
        const std::optional<Tradeoff> trade = weigh(figuresOf(both[0]), figuresOf(both[1]));
        const std::string summary = describeTradeoff(both[0], both[1]);
        if (!m_json) {
            printLine(fmt::format("First: {}. Second: {}.", designs[0].name, designs[1].name));
            printLine(summary);
            printReport(differencesTable("Figures", figures));
            if (!parts.empty())
                printReport(differencesTable("Parts", parts));
            return exitAnswer;
        }
        Json json{{"a", {{"name", designs[0].name}}},
                  {"b", {{"name", designs[1].name}}},
                  {"workload", titleOf(both[1].workload())},
                  {"summary", summary},
                  {"saved_usd", trade ? orNull(trade->savedUsd) : Json()},
                  {"lost_share", trade ? Json(trade->lostShare) : Json()},
                  {"lost_usd", trade ? orNull(trade->lostUsd) : Json()},
                  {"parts", Json::array()}};
        for (const Difference& each : figures) {
            json["a"][each.key] = jsonNumber(each.a);
            json["b"][each.key] = jsonNumber(each.b);
            json["change"][each.key] = jsonNumber(each.b - each.a);
        }
        for (const Difference& part : parts)
            json["parts"].push_back({{"part", part.key}, {"a", jsonNumber(part.a)}, {"b", jsonNumber(part.b)}});
        printJson(json);
        return exitAnswer;
    }

private:
    int compareCables() const
    {
        ImportChoices choices = m_reading;
        choices.keepsStrayCables = true;
        const auto fabricOf = [&](const QString& source) {
            return compile(std::make_shared<const Design>(loadOrImport(source, choices)));
        };
        const bool isWhole = m_flags.traffic.phase.typed.empty();
        const Fabric plan = isWhole ? fabricOf(m_sources[0]) : m_flags.traffic.build(m_sources[0]).cluster->fabric;
        const std::vector<Finding> findings = compareWiring(plan, fabricOf(m_sources[1]));
        Json json{{"summary", describeFindings(findings)}};
        for (const FindingKind kind :
             {FindingKind::Missing, FindingKind::Extra, FindingKind::Moved, FindingKind::Slower}) {
            std::vector<Finding> ofKind;
            std::ranges::copy_if(findings, std::back_inserter(ofKind),
                                 [&](const Finding& each) { return each.kind == kind; });
            json[std::string(nameOf(kind))] = jsonOf(ofKind);
        }
        m_json ? printJson(json) : printFindings(findings);
        return exitAnswer;
    }

    std::array<QString, 2> m_sources;
    bool m_wiring = false;
    ImportChoices m_reading;
    WorkloadFlags m_flags;
    bool m_json = false;
};

} // namespace

std::unique_ptr<Command> makeCompareCommand()
{
    return std::make_unique<CompareCommand>();
}

} // namespace fabricscape
