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

    /// Returns the phase's number, or 0 if the flag was not given. Refuses a phase that the design does not have.
    int of(const Design& design) const;
};

/// One subcommand's flags. This keeps CLI11, which is slow to compile, in one file, and reads values as people type
/// them.
class Flags {
public:
    enum Need : std::uint8_t { Optional, Required, Repeatable };

    explicit Flags(CLI::App& app) : m_app(app) {}

    /// Declares a flag whose text is passed to `take`. If `take` refuses it, the flag's name is added to the message. A
    /// name without dashes is a positional argument.
    void value(const std::string& name, const std::string& kind, const std::string& help,
               const std::function<void(const std::string&)>& take, Need need = Optional);
    void flag(const std::string& name, const std::string& help, bool& target);
    void text(const std::string& name, const std::string& kind, const std::string& help, std::string& target,
              Need need = Optional);
    /// A file that the command reads.
    void input(const std::string& name, const std::string& help, QString& target, Need need = Optional);
    /// Declares a file that the command writes. `ending` is the usual extension of its format, such as "csv". A command
    /// that writes several formats passes no ending, and checks the name itself.
    void output(const std::string& name, const std::string& help, const QString& ending, QString& target,
                Need need = Optional);

    /// Allows `output` to overwrite `input`. Use it only where the output keeps everything that the input holds.
    void allowReplacing(const QString& input, const QString& output) { m_mayReplace = {&input, &output}; }

    void count(const std::string& name, const std::string& help, int& target, int lowest, int highest,
               Need need = Optional);
    /// Declares a number flag. `target` receives the typed value multiplied by `unit`.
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

    /// Refuses if an output would overwrite an input or another output. Call it after the flags are parsed.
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
    /// Returns the exit status, or throws InputError.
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
/// Makes the command that opens the window, which runs when no subcommand is named.
std::unique_ptr<Command> makeWindowCommand();

} // namespace fabricscape
