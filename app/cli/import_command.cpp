#include "app/cli/command.h"
#include "app/cli/output.h"
#include "model/report/bill_words.h"
#include "widgets/files/design_files.h"

namespace fabricscape {

namespace {

class ImportCommand : public Command {
public:
    void declare(Flags& flags) override
    {
        flags.input("FILE", "Another tool's file", m_source, Flags::Required);
        flags.output("-o,--output", "The design to write", "json", m_output, Flags::Required);
        flags.choice("--from", "Default: by content. ibnetdiscover also reads ibsim", m_format);
        flags.text("--system", "ID", "What the hosts are (default: by their adapters' speed)", m_choices.system);
        flags.flag("--whole-servers", "Keep all of a system's GPUs, even those without a cable",
                   m_choices.wholeServers);
        flags.text("--switch", "ID", "What the switches are, where that fits (default: by protocol and speed)",
                   m_choices.switchPart);
        flags.count("--gbps", "Of links whose speed is not given (default: 400)", m_choices.gbps, 1, 6400);
        flags.json(m_json);
    }

    int run() override
    {
        const Snapshot snapshot = analyze(importFile(m_source, m_format, m_choices));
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
    QString m_source;
    QString m_output;
    ImportFormat m_format = ImportFormat::Auto;
    ImportChoices m_choices;
    bool m_json = false;
};

} // namespace

std::unique_ptr<Command> makeImportCommand()
{
    return std::make_unique<ImportCommand>();
}

} // namespace fabricscape
