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
        flags.output("-o,--output", "The file to write, or for netbox and hand-over the folder", {}, m_output,
                     Flags::Required);
        flags.input("--prices", "Your own prices: CSV or .xlsx with the columns part and unit_cost_usd", m_prices);
        flags.flag("--hide-prices", "Leave every price out", m_audience.hidesPrices);
        flags.flag("--plain-words", "Labels without jargon", m_audience.plainWords);
        flags.choice("--theme", "The colors of deck, pptx and html (default: dark)", m_theme);
        flags.phase(m_phase);
        flags.text(m_onlyPhase.flag, "N", "For builders: only what this phase adds", m_onlyPhase.typed);
        flags.choice("--split",
                     "The schedule, into sheets or a folder of files (default: none, or building in a hand-over)",
                     m_handOver.split);
        flags.flag("--workbook", "Write the schedule of a hand-over as a workbook", m_handOver.asWorkbook);
        flags.text("--rack-names", "PATTERN",
                   "For builders, such as B{hall-number}-{row:2}-{position:2} (default: the design's)", m_naming.racks);
        flags.text("--labels", "PATTERN",
                   "How cables are labeled, such as {from-rack}.{from-u}.{from-port} (default: the design's)",
                   m_naming.labels);
        flags.json(m_json);
    }

    int run() override
    {
        const ExportKind& kind = kindOf(m_format);
        requireFittingFlags();
        const bool isSplitIntoFiles = m_handOver.split.value_or(ScheduleSplit::None) != ScheduleSplit::None &&
                                      !m_output.endsWith(".xlsx", Qt::CaseInsensitive);
        requireFittingEnding(m_output, isSplitIntoFiles ? QStringList() : endingsOfFilters(kind.filters));
        for (const QString& file : filesOfExport(m_format, m_output))
            if (isSameFile(file, m_source) || isSameFile(file, m_prices))
                refuse("--output: {} is also an input, which it would replace; choose another name",
                       file.toStdString());
        Design design = loadDesign(m_source);
        if (!m_prices.isEmpty())
            fmt::print(stderr, "fabricscape: {}\n", loadPriceList(design, m_prices));
        design.naming = {m_naming.racks.empty() ? design.naming.racks : m_naming.racks,
                         m_naming.labels.empty() ? design.naming.labels : m_naming.labels};
        m_handOver.onlyPhase = m_onlyPhase.of(design);
        const int buildPhase = m_phase.of(design);
        const bool weighsOptions = m_format == ExportFormat::Xlsx && !design.options.empty();
        if (kind.group == ExportGroup::Audience || weighsOptions) {
            const auto application = makeApplication(true);
            setTheme(m_theme);
            const auto shown = show(std::make_shared<const Design>(design),
                                    {.collective = startingWorkload(design),
                                     .job = weighsOptions && !design.jobs.empty() ? design.jobs.front().name : "",
                                     .buildPhase = buildPhase,
                                     .audience = m_audience});
            warnOfErrors(*shown->cluster);
            withProgress("writing", [this, write = prepareExport(m_format, shown)] { write(m_output); });
        } else {
            const bool needsFonts = m_format == ExportFormat::Drawings || m_format == ExportFormat::HandOver;
            const auto application = needsFonts ? makeApplication(true) : nullptr;
            const Snapshot snapshot = analyze(std::move(design), m_audience.hidesPrices, buildPhase);
            warnOfErrors(*snapshot.cluster);
            withProgress("writing", [&] { writeExport(m_format, *snapshot.cluster, m_output, m_handOver); });
            for (const std::string& remark : remarksOnExport(m_format, *snapshot.cluster))
                fmt::print(stderr, "fabricscape: {}\n", remark);
        }
        printWritten(m_output.toStdString(), m_json);
        return exitAnswer;
    }

private:
    void requireFittingFlags() const
    {
        if (!m_onlyPhase.typed.empty() && (kindOf(m_format).group != ExportGroup::Builders || !m_phase.typed.empty()))
            refuse("--only-phase is for order, schedule, dxf, drawings and hand-over, in place of --phase");
        if (m_naming != Naming() && kindOf(m_format).group != ExportGroup::Builders)
            refuse("--rack-names and --labels are for schedule, dxf, drawings and hand-over");
        if (m_handOver.split && m_format != ExportFormat::Schedule && m_format != ExportFormat::HandOver)
            refuse("--split is for schedule and hand-over");
        if (m_handOver.asWorkbook && m_format != ExportFormat::HandOver)
            refuse("--workbook is for hand-over; a schedule alone is a workbook if its name ends in .xlsx");
    }

    QString m_source;
    PhaseFlag m_phase;
    PhaseFlag m_onlyPhase{"--only-phase"};
    HandOverChoices m_handOver;
    Naming m_naming;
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
