#include "model/story/captions.h"

#include "model/report/plain_words.h"

#include <numeric>

namespace fabricscape {
namespace {

constexpr std::size_t longestFigureName = 40;

struct BracedWord {
    std::size_t start = 0; ///< The offset of its opening brace.
    std::size_t end = 0;   ///< Past its closing brace.
    std::string_view name;
};

std::vector<BracedWord> bracedWordsIn(std::string_view text)
{
    const auto isOfAName = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '-' || letter == '_' || letter == ' ';
    };
    std::vector<BracedWord> words;
    for (std::size_t open = text.find('{'); open != std::string_view::npos; open = text.find('{', open + 1)) {
        const std::string_view rest = text.substr(open + 1, longestFigureName);
        const std::size_t close = rest.find('}');
        if (close != std::string_view::npos && !trimmed(rest.substr(0, close)).empty() &&
            std::ranges::all_of(rest.substr(0, close), isOfAName))
            words.push_back({open, open + close + 2, rest.substr(0, close)});
    }
    return words;
}

const LiveFigure* figureNamed(const std::vector<LiveFigure>& figures, std::string_view name)
{
    const auto found =
        std::ranges::find_if(figures, [&](const LiveFigure& figure) { return sameWord(figure.name, name); });
    return found == figures.end() ? nullptr : &*found;
}

/// The length of the first sentence, with the spaces after it. A newline also ends a sentence, but is not counted in
/// it.
std::size_t firstSentenceLength(std::string_view text)
{
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '\n')
            return std::max<std::size_t>(at, 1);
        if (text[at] == ' ' && at > 0 && std::string_view(".!?").find(text[at - 1]) != std::string_view::npos)
            return std::min(text.size(), text.find_first_not_of(' ', at));
    }
    return text.size();
}

/// Levenshtein's distance.
std::size_t editsBetween(std::string_view a, std::string_view b)
{
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t column = 1; column < row.size(); ++column)
            diagonal = std::exchange(row[column], std::min({row[column] + 1, row[column - 1] + 1,
                                                            diagonal + (letter == b[column - 1] ? 0 : 1)}));
    }
    return row.back();
}

} // namespace

CaptionFiller::CaptionFiller(const Snapshot& snapshot, bool inPlainWords)
    : m_figures(liveFigures(snapshot, inPlainWords)), m_hidesPrices(snapshot.cluster->bill.pricesAreHidden)
{
}

std::optional<std::string> CaptionFiller::fillSentence(std::string_view sentence) const
{
    if (m_hidesPrices && quotesAPrice(sentence))
        return std::nullopt;
    std::string filled;
    std::size_t done = 0;
    for (const BracedWord& word : bracedWordsIn(sentence)) {
        const LiveFigure* figure = figureNamed(m_figures, word.name);
        if (!figure)
            continue;
        if (figure->text.empty())
            return std::nullopt;
        filled.append(sentence.substr(done, word.start - done));
        filled += word.start == 0 && figure->name != "name" ? capitalized(figure->text) : figure->text;
        done = word.end;
    }
    return filled.append(sentence.substr(done));
}

std::string CaptionFiller::fill(std::string_view caption) const
{
    std::string filled;
    while (!caption.empty()) {
        const std::size_t length = firstSentenceLength(caption);
        filled += fillSentence(caption.substr(0, length)).value_or("");
        caption.remove_prefix(length);
    }
    return std::string(trimmed(filled));
}

std::vector<MistypedFigure> findMistypedFigures(std::string_view caption, std::span<const std::string_view> alsoKnown)
{
    constexpr std::size_t mostReported = 20;
    std::vector<MistypedFigure> mistyped;
    for (const BracedWord& word : bracedWordsIn(caption)) {
        if (figureNamed(knownFigures(), word.name) || std::ranges::count(alsoKnown, word.name) > 0 ||
            mistyped.size() == mostReported)
            continue;
        const auto editsTo = [typed = lowercase(word.name)](const LiveFigure& figure) {
            return editsBetween(typed, figure.name);
        };
        const LiveFigure& nearest = *std::ranges::min_element(knownFigures(), {}, editsTo);
        mistyped.push_back({std::string(word.name), 2 * editsTo(nearest) <= word.name.size() ? nearest.name : ""});
    }
    return mistyped;
}

std::string describeMistyped(const MistypedFigure& mistyped)
{
    return fmt::format("{{{}}} is no live figure.{}", mistyped.typed,
                       mistyped.nearest.empty() ? "" : " Did you mean {" + mistyped.nearest + "}?");
}

} // namespace fabricscape
