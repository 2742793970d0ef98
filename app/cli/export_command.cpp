#include "app/cli/application.h"
#include "app/cli/command.h"
#include "app/cli/output.h"
#include "widgets/controls/report_dialog.h"
#include "widgets/controls/theme.h"
#include "widgets/export/exports.h"
#include "widgets/files/design_files.h"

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
        flags.output("-o,--output", "The file to write, or for netbox the folder", {}, m_output, Flags::Required);
        flags.input("--prices", "Your own prices: CSV or .xlsx with the columns part and unit_cost_usd", m_prices);
        flags.flag("--hide-prices", "Leave every price out", m_audience.hidesPrices);
        flags.flag("--plain-words", "Labels without jargon", m_audience.plainWords);
        flags.choice("--theme", "Of a deck (default: dark)", m_theme);
        flags.json(m_json);
    }

    int run() override
    {
        const char* filter = kindOf(m_format).filter;
        requireFittingEnding(m_output, filter ? endingsOfFilters({filter}) : QStringList());
        for (const QString& file : filesOfExport(m_format, m_output))
            if (isSameFile(file, m_source) || isSameFile(file, m_prices))
                refuse("--output: {} is also an input, which it would replace; choose another name",
                       file.toStdString());
        Design design = loadDesign(m_source);
        if (!m_prices.isEmpty())
            fmt::print(stderr, "fabricscape: {}\n", loadPriceList(design, m_prices));
        const bool weighsOptions = m_format == ExportFormat::Xlsx && !design.options.empty();
        if (kindOf(m_format).draws || weighsOptions) {
            const auto application = makeApplication(true);
            setTheme(m_theme);
            const auto shown = show(std::make_shared<const Design>(design),
                                    {.collective = startingWorkload(design),
                                     .job = weighsOptions && !design.jobs.empty() ? design.jobs.front().name : "",
                                     .audience = m_audience});
            warnOfErrors(*shown->cluster);
            withProgress("writing", [this, write = prepareExport(m_format, shown)] { write(m_output); });
        } else {
            const Snapshot snapshot = analyze(std::move(design), m_audience.hidesPrices);
            warnOfErrors(*snapshot.cluster);
            withProgress("writing", [&] { writeExport(m_format, *snapshot.cluster, m_output); });
            for (const std::string& remark : remarksOnExport(m_format, *snapshot.cluster))
                fmt::print(stderr, "fabricscape: {}\n", remark);
        }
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
