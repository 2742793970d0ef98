#include "app/cli/output.h"
#include "app/cli/traffic_flags.h"
#include "model/base/mapped.h"
#include "model/options/combinations.h"
#include "model/options/network_search.h"
#include "model/options/option_edits.h"
#include "model/report/option_words.h"
#include "widgets/controls/theme.h"
#include "widgets/export/exports.h"
#include "widgets/files/design_files.h"

#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>

namespace fabricscape {
namespace {

Json jsonOfRow(std::span<const OptionRow> rows, const Ranking& ranking, std::size_t index, const QString& file)
{
    const OptionRow& row = rows[index];
    Json json{{"name", row.option.name},
              {"settings", row.option.settings},
              {"status", row.isPossible() ? "ok" : "impossible"},
              {"reason", row.isPossible() ? Json() : Json(row.whyImpossible)},
              {"file", file.isEmpty() ? Json() : Json(file.toStdString())}};
    constexpr auto keys = namesInOrder("gpus", "transceivers", "network_cost_usd", "network_power_w", "time_s",
                                       "goodput", "run_cost_usd");
    for (std::size_t place = 0; place < keys.size(); ++place) {
        const std::optional<double> value =
            row.isPossible() ? row.figures->valueOf(tabledFigures[place]) : std::nullopt;
        json[std::string(keys[place])] = value ? jsonNumber(*value) : Json();
    }
    json["exposed_s"] = row.isPossible() ? Json(row.figures->exposedS) : Json();
    json["on_frontier"] = static_cast<bool>(ranking.isOnFrontier[index]);
    json["merits"] = Json::array();
    for (const Merit merit : allOf<Merit>())
        if (ranking.winnerOf(merit) == index)
            json["merits"].push_back(nameOf(merit));
    return json;
}

class ExploreCommand : public Command {
public:
    void declare(Flags& flags) override
    {
        flags.design(m_source);
        flags.value(
            "--vary", "SETTING=A,B",
            "Try these values of a flag of `new`, of the job or of the routing; repeatable, for every combination "
            "(default: the design's own options)",
            [this](const std::string& typed) { addVariation(typed); }, Flags::Repeatable);
        flags.flag("--search", "Find a better network, and list the few that are worth a look", m_searches);
        flags.value("--within", "SHARE", "The best is the cheapest within this share of the fastest (default: 0.02)",
                    [this](const std::string& typed) {
                        const std::string_view text = trimmed(typed);
                        m_within = text.ends_with('%') ? parseBetween(text.substr(0, text.size() - 1), 0, 1e4) / 100
                                                       : parseBetween(text, 0, 100);
                    });
        flags.output("--save-dir", "Write each possible option there, as a design of its own", {}, m_folder);
        flags.output("--save", "Write the design with these options added to its own", "json", m_saveTo);
        flags.allowReplacing(m_source, m_saveTo);
        flags.output("--workbook", "Write the design's workbook, with these options as a sheet", "xlsx", m_workbook);
        m_flags.declare(flags);
        flags.json(m_json);
    }

    int run() override
    {
        const Design loaded = m_flags.traffic.load(m_source);
        Question question = m_flags.questionOn(loaded);
        const Catalog parts = loaded.parts.withDevicesOf(shippedCatalog());
        std::vector<Option> varied = variedOptions(question, parts);
        const Snapshot built = analyze({question.design});
        warnOfErrors(*built.cluster);
        question = withBasis(question, *built.cluster);
        if (m_searches)
            withProgress("searching", [&] {
                varied =
                    mapped(worthALook(searchNetworks(question, m_within, allShipped()), m_within), &OptionRow::option);
            });
        const std::vector<Option> options = toList(question, varied);
        const std::vector<QString> files = filesFor(options);
        const auto save = [&](std::size_t index, const OptionRow& row, const Snapshot* snapshot) {
            if (row.isPossible() && !files[index].isEmpty())
                saveDesign(snapshot->design(), files[index]);
        };
        std::vector<OptionRow> rows;
        withProgress("weighing", [&] { rows = weighOptions(question, options, allShipped(), save); });
        if (!m_saveTo.isEmpty()) {
            Design design = loaded;
            keepOptions(design, varied);
            validate(design);
            saveDesign(design, m_saveTo);
        }
        if (!m_workbook.isEmpty())
            saveWorkbook(*built.cluster, rows, m_within, m_workbook);
        print(rows, files, parts);
        return exitAnswer;
    }

private:
    void addVariation(const std::string& typed)
    {
        const std::size_t equals = typed.find('=');
        if (equals == std::string::npos)
            refuse("expected SETTING=VALUES, such as planes=1,2,4, not {}", inQuotes(typed));
        const std::string_view values = std::string_view(typed).substr(equals + 1);
        if (!sameWord(typed.substr(0, equals), "site"))
            return m_variations.push_back(readVariation(typed.substr(0, equals), values));
        for (const std::string_view file : splitAt(values, ","))
            m_sites << qText(file);
    }

    /// Makes an option of every combination of the `--vary` values, repeated for each site if any sites are named.
    std::vector<Option> variedOptions(const Question& question, const Catalog& parts) const
    {
        if (m_searches && (!m_variations.empty() || !m_sites.empty()))
            refuse("give either --search or --vary, not both");
        std::vector<Option> combinations = everyCombination(m_variations, parts);
        if (question.job.empty() && !combinations.empty() &&
            changesAny(combinations.front().settings, SettingGroup::Job))
            refuse("--vary: a setting of the job needs a training job; give one with --model");
        if (m_sites.empty())
            return combinations;
        combinations.resize(std::max<std::size_t>(1, combinations.size()));
        if (combinations.size() * m_sites.size() > limits::combinations)
            refuse("{} combinations are over the limit of {}", formatCount(combinations.size() * m_sites.size()),
                   formatCount(limits::combinations));
        Design named;
        for (const QString& path : m_sites) {
            const auto site = siteWithNumbersOf(*question.design, path);
            for (Option option : combinations) {
                option.name = freeOptionName(named, QFileInfo(path).baseName().toStdString() +
                                                        (option.name.empty() ? "" : ": " + option.name));
                option.settings["redraw"] = "yes";
                option.design = site;
                named.options.push_back(std::move(option));
            }
        }
        return named.options;
    }

    static std::shared_ptr<const Design> siteWithNumbersOf(const Design& design, const QString& path)
    {
        Design site = loadOrImport(path);
        if (!site.rows.empty())
            refuse("--vary site: {} has racks already; give a design with halls and no racks", path.toStdString());
        site.recipe = recipeOf(buildCluster(design));
        site.recipe.siting = Siting::GivenHalls;
        site.parts = design.parts;
        site.assumptions = design.assumptions;
        site.reliability = design.reliability;
        site.scenes.clear();
        site.options.clear();
        return std::make_shared<const Design>(std::move(site));
    }

    /// Returns the rows to compare. The design itself is listed first after a search, or if it differs from what its
    /// recipe would generate. In the latter case a plain redrawing of it comes second.
    std::vector<Option> toList(const Question& question, const std::vector<Option>& varied) const
    {
        if (varied.empty() && !m_searches)
            return listedOptions(question);
        std::vector<Option> options = varied;
        if (m_searches || !question.basis.isPlain)
            options.insert(options.begin(), designAsAnOption());
        if (!question.basis.isPlain)
            options.insert(options.begin() + 1, plainRedrawing());
        return options;
    }

    /// Returns the file to save each option in. Every name is empty unless `--save-dir` was given.
    std::vector<QString> filesFor(const std::vector<Option>& options) const
    {
        constexpr int longestName = 80;
        std::vector<QString> files(options.size());
        if (m_folder.isEmpty())
            return files;
        if (!QDir().mkpath(m_folder))
            refuse("--save-dir: {} cannot be made", m_folder.toStdString());
        for (std::size_t index = 0; index < options.size(); ++index) {
            const QString words = qText(letterOfRow(index) + " " + options[index].name)
                                      .toLower()
                                      .replace(QRegularExpression("[^a-z0-9]+"), "-");
            files[index] = QDir(m_folder).filePath(words.left(longestName) + designSuffix);
            if (isSameFile(files[index], m_source))
                refuse("--save-dir: {} is also the input, which it would replace; choose another folder",
                       files[index].toStdString());
        }
        return files;
    }

    void print(std::span<const OptionRow> rows, const std::vector<QString>& files, const Catalog& parts) const
    {
        const Ranking ranking = rankOptions(rows, m_within);
        const std::vector<std::string> cautions = cautionsOnOptions(rows, ranking, parts);
        if (!m_json) {
            printLine(describeBest(rows, ranking));
            if (!ranking.winnerOf(Merit::Best) && !m_flags.training.model.isEmpty())
                printLine("`train --suggest` finds a layout that fits; give it here with --tp and --pp.");
            for (const std::string& caution : cautions)
                printLine(caution);
            return printReport(optionsTable(rows, ranking));
        }
        const std::optional<std::size_t> best = ranking.winnerOf(Merit::Best);
        Json json{{"options", Json::array()},
                  {"best", best ? Json(rows[*best].option.name) : Json()},
                  {"within", m_within},
                  {"notes", cautions}};
        for (std::size_t index = 0; index < rows.size(); ++index)
            json["options"].push_back(
                jsonOfRow(rows, ranking, index, rows[index].isPossible() ? files[index] : QString()));
        printJson(json);
    }

    QString m_source;
    std::vector<Variation> m_variations;
    QStringList m_sites;
    bool m_searches = false;
    double m_within = usualShareWithin;
    QString m_folder;
    QString m_saveTo;
    QString m_workbook;
    WorkloadFlags m_flags;
    bool m_json = false;
};

} // namespace

std::unique_ptr<Command> makeExploreCommand()
{
    return std::make_unique<ExploreCommand>();
}

} // namespace fabricscape
