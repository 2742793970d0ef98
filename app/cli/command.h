#pragma once

#include "model/base/quantity.h"
#include "model/base/text.h"

#include <QString>

#include <functional>
#include <memory>
#include <optional>

namespace CLI { // NOLINT(readability-identifier-naming): CLI11's name.
class App;
}

namespace fabricscape {

constexpr int exitAnswer = 0;
constexpr int exitProblems = 1;
constexpr int exitBadInput = 2;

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
    void path(const std::string& name, const std::string& help, QString& target, Need need = Optional);
    void count(const std::string& name, const std::string& help, int& target, int lowest, int highest,
               Need need = Optional);
    /// `target` is `unit` times what is typed.
    void number(const std::string& name, const std::string& help, double& target, double unit, double lowest,
                double highest);
    void design(QString& source);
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

private:
    template <class Enum>
    static std::string choicesOf()
    {
        std::string kind;
        for (const std::string_view each : enumNames(Enum{}))
            kind += (kind.empty() ? "" : "|") + std::string(each);
        return kind;
    }

    CLI::App& m_app;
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
std::unique_ptr<Command> makeImportCommand();
std::unique_ptr<Command> makeExportCommand();
std::unique_ptr<Command> makeRenderCommand();
/// What runs when no subcommand is named.
std::unique_ptr<Command> makeWindowCommand();

} // namespace fabricscape
