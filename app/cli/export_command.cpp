#include "app/cli/application.h"
#include "app/cli/command.h"
#include "app/cli/output.h"
#include "widgets/document/files.h"
#include "widgets/slides/exports.h"
#include "widgets/style/theme.h"

namespace fabricscape {

namespace {

class ExportCommand : public Command {
public:
    void declare(Flags& flags) override
    {
        std::string meanings;
        for (const ExportFormat format : allOf<ExportFormat>())
            meanings += fmt::format("{}: {}\n", nameOf(format), kindOf(format).meaning);
        flags.design(m_source);
        flags.choice("--as", meanings, m_format, Flags::Required);
        flags.path("-o,--output", "The file to write, or for netbox the folder", m_output, Flags::Required);
        flags.path("--prices", "Your own prices: CSV with the columns part and unit_cost_usd", m_prices);
        flags.flag("--hide-prices", "Leave every price out", m_audience.hidesPrices);
        flags.flag("--plain-words", "Labels without jargon", m_audience.plainWords);
        flags.choice("--theme", "Of a deck (default: dark)", m_theme);
        flags.json(m_json);
    }

    int run() override
    {
        Design design = loadDesign(m_source);
        if (!m_prices.isEmpty())
            fmt::print(stderr, "fabricscape: {}\n", loadPriceList(design, m_prices));
        Cluster cluster = buildCluster(std::move(design));
        warnOfErrors(cluster);
        const Inputs inputs{
            .design = cluster.fabric.design, .workload = startingWorkload(cluster.design()), .audience = m_audience};
        if (m_audience.hidesPrices)
            hidePrices(cluster);
        const auto built = std::make_shared<const Cluster>(std::move(cluster));
        const bool draws = kindOf(m_format).draws;
        const auto application = draws ? makeApplication(true) : nullptr;
        if (draws)
            setTheme(m_theme);
        const auto write = prepareExport(
            m_format, draws ? analyze(inputs, built)
                            : std::make_shared<const Results>(Results{.inputs = inputs, .cluster = built}));
        withProgress("writing", [&] { write(m_output); });
        printWritten(m_output.toStdString(), m_json);
        return exitAnswer;
    }

private:
    QString m_source;
    ExportFormat m_format = ExportFormat::Links;
    QString m_output;
    QString m_prices;
    Audience m_audience;
    ThemeKind m_theme = ThemeKind::Dark;
    bool m_json = false;
};

} // namespace

std::unique_ptr<Command> makeExportCommand()
{
    return std::make_unique<ExportCommand>();
}

} // namespace fabricscape
