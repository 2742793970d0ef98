#include "app/cli/command_line.h"

#include "app/cli/command.h"
#include "model/base/error.h"

#include "model/design/build_phases.h"
#include "widgets/files/disk.h"
#include <CLI/CLI.hpp>
#include <QCoreApplication>
#include <QFile>

namespace fabricscape {

void Flags::value(const std::string& name, const std::string& kind, const std::string& help,
                  const std::function<void(const std::string&)>& take, Need need)
{
    const auto takeAll = [=](const CLI::results_t& values) {
        for (const std::string& typed : values)
            within(name.substr(name.rfind(',') + 1), [&] { take(typed); });
        return true;
    };
    CLI::Option* option = m_app.add_option(name, takeAll, help)->type_name(kind)->required(need == Required);
    option->multi_option_policy(need == Repeatable ? CLI::MultiOptionPolicy::TakeAll
                                                   : CLI::MultiOptionPolicy::TakeLast);
}

void Flags::flag(const std::string& name, const std::string& help, bool& target)
{
    m_app.add_flag(name, target, help);
}

void Flags::text(const std::string& name, const std::string& kind, const std::string& help, std::string& target,
                 Need need)
{
    value(
        name, kind, help, [&target](const std::string& typed) { target = typed; }, need);
}

void Flags::input(const std::string& name, const std::string& help, QString& target, Need need)
{
    const auto take = [&target](const std::string& typed) { target = QString::fromStdString(typed); };
    value(name, name.starts_with('-') ? "FILE" : "", help, take, need);
    m_files.push_back({name, &target});
}

void Flags::output(const std::string& name, const std::string& help, const QString& ending, QString& target, Need need)
{
    const auto take = [&target, ending](const std::string& typed) {
        target = QString::fromStdString(typed);
        if (!ending.isEmpty())
            requireFittingEnding(target, {ending});
    };
    value(name, "FILE", help, take, need);
    m_files.push_back({name.substr(name.rfind(',') + 1), &target, true});
}

void Flags::requireSeparateFiles() const
{
    for (const FileFlag& output : m_files) {
        for (const FileFlag& other : m_files) {
            const bool mayClash = output.isOutput && &other != &output && !output.path->isEmpty() &&
                                  (other.isOutput || QFile::exists(*other.path)) &&
                                  m_mayReplace != std::pair(other.path, output.path);
            if (mayClash && isSameFile(*output.path, *other.path))
                refuse("{}: {} is the same file as {}, which it would replace; choose another name", output.name,
                       output.path->toStdString(), other.name);
        }
    }
}

void Flags::count(const std::string& name, const std::string& help, int& target, int lowest, int highest, Need need)
{
    value(
        name, "N", help,
        [=, &target](const std::string& typed) { target = static_cast<int>(parseCount(typed, lowest, highest)); },
        need);
}

void Flags::number(const std::string& name, const std::string& help, double& target, double unit, double lowest,
                   double highest)
{
    value(name, "X", help,
          [=, &target](const std::string& typed) { target = unit * parseBetween(typed, lowest, highest); });
}

void Flags::design(QString& source)
{
    input("DESIGN", "A design file, preset:NAME or lesson:NAME", source, Required);
}

void Flags::phase(PhaseFlag& target)
{
    text(target.flag, "N", "Take the design as it stands at the end of this build phase", target.typed);
}

int PhaseFlag::of(const Design& design) const
{
    return typed.empty() ? 0 : within(flag, [&] { return requireBuildPhase(design, typed); });
}

void Flags::json(bool& target)
{
    flag("--json", "Print one JSON object and nothing else", target);
}

int runCommandLine(int argc, char** argv)
{
    QCoreApplication::setOrganizationName("Fabricscape");
    QCoreApplication::setApplicationName("Fabricscape");
    QCoreApplication::setApplicationVersion(FABRICSCAPE_VERSION);

    CLI::App app("An explorer for AI training clusters. With no subcommand, it opens the window.", "fabricscape");
    app.set_version_flag("--version", "fabricscape " FABRICSCAPE_VERSION);
    app.require_subcommand(0, 1);

    struct Subcommand {
        CLI::App* parser;
        std::unique_ptr<Command> command;
        Flags flags;
    };

    std::vector<Subcommand> commands;
    const auto add = [&](CLI::App* parser, std::unique_ptr<Command> command) {
        commands.push_back({parser, std::move(command), Flags(*parser)});
        commands.back().command->declare(commands.back().flags);
    };
    add(app.add_subcommand("presets", "List the designs that ship"), makePresetsCommand());
    add(app.add_subcommand("parts", "List the parts that ship, with their grades"), makePartsCommand());
    add(app.add_subcommand("new", "Write a design from numbers"), makeNewCommand());
    add(app.add_subcommand("report", "Counts, power and cost"), makeReportCommand());
    add(app.add_subcommand("check", "List a design's problems; exit 1 if any is an error"), makeCheckCommand());
    add(app.add_subcommand("simulate", "Time a collective, with or without failures"), makeSimulateCommand());
    add(app.add_subcommand("train", "Time a training step"), makeTrainCommand());
    add(app.add_subcommand("risks", "Rank single failures by what they cost a workload"), makeRisksCommand());
    add(app.add_subcommand("reliability", "How often things fail, and what that leaves of a job's time"),
        makeReliabilityCommand());
    add(app.add_subcommand("compare", "Differences between two designs"), makeCompareCommand());
    add(app.add_subcommand("explore", "Weigh many options of a design at once"), makeExploreCommand());
    add(app.add_subcommand("import", "Make a design from another tool's file"), makeImportCommand());
    add(app.add_subcommand("export", "Write a design in another format"), makeExportCommand());
    add(app.add_subcommand("render", "Draw a view to a file"), makeRenderCommand());
    add(&app, makeWindowCommand());
    try {
        app.parse(argc, argv);
        const auto chosen = std::ranges::find_if(commands, [](const auto& entry) { return entry.parser->parsed(); });
        if (chosen->parser != &app && app.count("DESIGN") > 0)
            refuse("the design goes after the subcommand: fabricscape {} DESIGN", chosen->parser->get_name());
        chosen->flags.requireSeparateFiles();
        const int status = chosen->command->run();
        if (std::fflush(stdout) != 0)
            refuse("standard output cannot be written");
        return status;
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? exitAnswer : exitBadInput;
    } catch (const std::bad_alloc&) {
        fmt::print(stderr, "fabricscape: {}\n", outOfMemory);
        return exitBadInput;
    } catch (const std::exception& error) {
        fmt::print(stderr, "fabricscape: {}\n", error.what());
        return exitBadInput;
    }
}

} // namespace fabricscape
