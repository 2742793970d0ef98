#include "app/cli/command.h"
#include "app/cli/output.h"
#include "model/exchange/link_tables.h"
#include "widgets/document/files.h"

namespace fabricscape {
namespace {

enum class ExportFormat : std::uint8_t { Links };

constexpr auto enumNames(ExportFormat)
{
    return namesInOrder("links");
}

class ExportCommand : public Command {
public:
    void declare(Flags& flags) override
    {
        flags.design(m_source);
        flags.choice("--as", "links: every scale-out link, from and to, as CSV", m_format, Flags::Required);
        flags.path("-o,--output", "The file to write", m_output, Flags::Required);
        flags.json(m_json);
    }

    int run() override
    {
        const Cluster cluster = buildCluster(loadDesign(m_source));
        writeFile(m_output, [&](const Sink& sink) { writeLinks(cluster, sink); });
        printWritten(m_output.toStdString(), m_json);
        return exitAnswer;
    }

private:
    QString m_source;
    ExportFormat m_format = ExportFormat::Links;
    QString m_output;
    bool m_json = false;
};

} // namespace

std::unique_ptr<Command> makeExportCommand()
{
    return std::make_unique<ExportCommand>();
}

} // namespace fabricscape
