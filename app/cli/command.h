#pragma once

#include "model/base/quantity.h"
#include "model/base/text.h"

#include <QString>

#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace CLI { // NOLINT(readability-identifier-naming): CLI11's name.
class App;
}

namespace fabricscape {

constexpr int exitAnswer = 0;
constexpr int exitProblems = 1;
constexpr int exitBadInput = 2;

struct Design;

/// A build phase as it was typed, by its number or its name.
struct PhaseFlag {
    std::string flag = "--phase";
    std::string typed;

    /// 0 if it was not given. Refuses a phase that the design does not have.
    int of(const Design& design) const;
};

/// One subcommand's flags. This keeps CLI11, which is slow to compile, in one file, and reads values as people type
/// them.
class Flags {
public:
    enum Need : std::uint8_t { Optional, Required, Repeatable };

    explicit Flags(CLI::App& app) : m_app(app) {}

    /// A refusal from `take` gains the flag's name. A name without dashes is a positional argument.
    void value(const std::string& name, const std::string& kind, const std::string& help,
               const std::function<void(const std::string&)>& take, Need need = Optional);
    void flag(const std::string& name, const std::string& help, bool& target);
    void text(const std::string& name, const std::string& kind, const std::string& help, std::string& target,
              Need need = Optional);
    /// A file that the command reads.
    void input(const std::string& name, const std::string& help, QString& target, Need need = Optional);
    /// A file that the command writes, in the format whose names usually have that ending, such as "csv". A command
    /// that writes several formats gives no ending, and checks the name itself.
    void output(const std::string& name, const std::string& help, const QString& ending, QString& target,
                Need need = Optional);

    /// Lets an output replace one input, which must hold nothing that the output does not.
    void allowReplacing(const QString& input, const QString& output) { m_mayReplace = {&input, &output}; }

    void count(const std::string& name, const std::string& help, int& target, int lowest, int highest,
               Need need = Optional);
    /// `target` is `unit` times what is typed.
    void number(const std::string& name, const std::string& help, double& target, double unit, double lowest,
                double highest);
    void design(QString& source);
    void phase(PhaseFlag& target);
    void json(bool& target);

    template <class Enum>
    void choice(const std::string& name, const std::string& help, Enum& target, Need need = Optional)
    {
        value(
            name, choicesOf<Enum>(), help, [&target](const std::string& typed) { target = parseEnum<Enum>(typed); },
            need);
    }

    /// `target` stays empty unless the flag is given.
    template <class Enum>
    void choice(const std::string& name, const std::string& help, std::optional<Enum>& target)
    {
        value(name, choicesOf<Enum>(), help, [&target](const std::string& typed) { target = parseEnum<Enum>(typed); });
    }

    /// Refuses, once the flags are read, to write over an input or to write two outputs to one file.
    void requireSeparateFiles() const;

private:
    struct FileFlag {
        std::string name;
        const QString* path = nullptr;
        bool isOutput = false;
    };

    template <class Enum>
    static std::string choicesOf()
    {
        std::string kind;
        for (const std::string_view each : enumNames(Enum{}))
            kind += (kind.empty() ? "" : "|") + std::string(each);
        return kind;
    }

    CLI::App& m_app;
    std::vector<FileFlag> m_files;
    std::pair<const QString*, const QString*> m_mayReplace;
};

class Command {
public:
    virtual ~Command() = default;
    virtual void declare(Flags& flags) = 0;
    /// Gives the exit status, or throws InputError.
    virtual int run() = 0;
};

std::unique_ptr<Command> makePresetsCommand();
std::unique_ptr<Command> makePartsCommand();
std::unique_ptr<Command> makeNewCommand();
std::unique_ptr<Command> makeReportCommand();
std::unique_ptr<Command> makeCheckCommand();
std::unique_ptr<Command> makeSimulateCommand();
std::unique_ptr<Command> makeTrainCommand();
std::unique_ptr<Command> makeRisksCommand();
std::unique_ptr<Command> makeReliabilityCommand();
std::unique_ptr<Command> makeCompareCommand();
std::unique_ptr<Command> makeExploreCommand();
std::unique_ptr<Command> makeImportCommand();
std::unique_ptr<Command> makeExportCommand();
std::unique_ptr<Command> makeRenderCommand();
/// What runs when no subcommand is named.
std::unique_ptr<Command> makeWindowCommand();

} // namespace fabricscape
