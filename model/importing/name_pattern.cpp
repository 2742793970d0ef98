#include "model/importing/name_pattern.h"

#include "model/base/error.h"
#include "model/base/progress.h"
#include "model/base/text.h"

#include <regex>

namespace fabricscape {

namespace {

std::string expressionOfGlob(std::string_view glob, const std::vector<std::string>& names)
{
    std::string expression;
    for (const char letter : glob) {
        if (letter == '*')
            expression += expression.ends_with(".*") ? "" : ".*";
        else if (letter == '?')
            expression += '.';
        else if (std::string_view(".{})").find(letter) != std::string_view::npos)
            expression += {'\\', letter};
        else
            expression += letter;
    }
    const bool isWhole = glob.find_first_of("*?[") != std::string_view::npos ||
                         std::ranges::any_of(names, std::bind_front(sameLetters, glob));
    return isWhole ? "^" + expression + "$" : expression;
}

} // namespace

std::vector<bool> namesPickedBy(std::string_view pattern, const std::vector<std::string>& names)
{
    constexpr std::size_t longest = 1000;
    if (trimmed(pattern).empty() || pattern.size() > longest)
        refuse("a pattern has from 1 to {} characters", longest);
    std::string expression(trimmed(pattern));
    if (pattern.find_first_of("^$+|(\\") == std::string_view::npos && pattern.find(".*") == std::string_view::npos) {
        expression.clear();
        for (const std::string_view glob : splitAt(pattern, ","))
            expression += (expression.empty() ? "" : "|") + expressionOfGlob(glob, names);
    }
    std::vector<bool> isPicked;
    try {
        const std::regex compiled(expression, std::regex::icase);
        for (const std::string& name : names) {
            checkCancelled();
            isPicked.push_back(std::regex_search(name, compiled));
        }
    } catch (const std::regex_error&) {
        refuse("{} is neither a pattern such as \"node*\" nor a regular expression", inQuotes(pattern));
    }
    return isPicked;
}

} // namespace fabricscape
