#include "model/importing/readers/header_meaning.h"

#include "model/importing/readers/stated_values.h"

#include <boost/algorithm/string/replace.hpp>
#include <map>
#include <set>
#include <tuple>

namespace fabricscape {

namespace {

enum class Term : std::uint8_t {
    From,
    To,
    First,
    Second,
    End,
    Filler,
    Device,
    DeviceKind,
    Name,
    Port,
    Slot,
    Rack,
    Model,
    Type,
    Role,
    Cable,
    Link,
    Speed,
    Length,
    Route,
    Unit,
    UnitName,
    Medium,
    Delay,
    Network,
    Tier,
    Label,
    Id,
    Count,
    Status
};

const std::map<std::string_view, Term>& headerVocabulary()
{
    static const auto vocabulary = [] {
        using enum Term;
        std::map<std::string_view, Term> terms;
        for (const auto& [words, term] : std::initializer_list<std::pair<std::string_view, Term>>{
                 {"a from source src start local near origin originating left first von quelle quell 本端 源 起点 起始",
                  From},
                 {"b z to destination dest dst target remote peer far neighbor neighbour terminating right second nach "
                  "ziel 对端 目的 目标 终点",
                  To},
                 {"1", First},
                 {"2", Second},
                 {"end", End},
                 {"side of the no nr num number fields point connected physical 端", Filler},
                 {"device dev equipment system chassis hostname endpoint gerät 设备", Device},
                 {"host node server gpu dgx compute switch sw leaf spine tor core 交换机 服务器", DeviceKind},
                 {"name 名称", Name},
                 {"port interface intf int if iface termination nic hca adapter anschluss 端口 接口", Port},
                 {"slot tray card blade 槽位", Slot},
                 {"rack cabinet cab schrank 机柜", Rack},
                 {"model part sku hwsku 型号", Model},
                 {"type kind typ 类型", Type},
                 {"role function", Role},
                 {"cable kabel 线缆", Cable},
                 {"link connection", Link},
                 {"speed rate bandwidth bw geschwindigkeit 速率", Speed},
                 {"length len distance länge 长度", Length},
                 {"route", Route},
                 {"unit units uom", Unit},
                 {"m km cm ft feet meter meters metres gbps mbps kbps us ns ms", UnitName},
                 {"medium media optic optics transceiver", Medium},
                 {"delay latency", Delay},
                 {"network fabric purpose", Network},
                 {"tier", Tier},
                 {"label tag 标签", Label},
                 {"id", Id},
                 {"status state 状态", Status},
                 {"qty quantity count 数量", Count}})
            for (const std::string_view word : splitAt(words, " "))
                terms.emplace(word, term);
        return terms;
    }();
    return vocabulary;
}

/// Splits a run of letters into known words, trying the longest first: "srcport" is "src" and "port". Returns false if
/// it cannot.
bool splitIntoWords(std::string_view run, std::vector<std::string_view>& words)
{
    constexpr std::size_t mostWords = 8;
    if (run.empty())
        return true;
    for (std::size_t length = run.size(); length > 0 && words.size() < mostWords; --length) {
        const auto known = headerVocabulary().find(run.substr(0, length));
        if (known == headerVocabulary().end())
            continue;
        words.push_back(known->first);
        if (splitIntoWords(run.substr(length), words))
            return true;
        words.pop_back();
    }
    return false;
}

/// Empty if the header has a word that is not known.
std::vector<std::string_view> wordsOfHeader(std::string_view header)
{
    constexpr std::size_t longest = 60;
    const std::string lower = lowercase(header);
    std::vector<std::string_view> words;
    for (const std::string_view run : splitAt(lower, " \t\n\r_-./#:*,'"))
        if (header.size() > longest || !splitIntoWords(run, words))
            return {};
    return words;
}

class Terms {
public:
    explicit Terms(const std::vector<std::string_view>& words)
    {
        for (const std::string_view word : words)
            m_terms.insert(headerVocabulary().at(word));
    }

    bool has(Term term) const { return m_terms.contains(term); }

private:
    std::set<Term> m_terms;
};

/// The role of a column that describes the whole cable, and its rank.
std::pair<ColumnRole, int> roleForCable(const Terms& terms, bool namesAnEnd, std::string_view unit)
{
    using enum Term;
    if (terms.has(Status))
        return {ColumnRole::Status, terms.has(Link) ? 1 : 0};
    if (terms.has(Unit))
        return {namesAnEnd || terms.has(Rack) || terms.has(Speed) ? ColumnRole::None : ColumnRole::LengthUnit,
                terms.has(Length)};
    if (terms.has(Delay))
        return {ColumnRole::Delay, 0};
    if (terms.has(Length) || terms.has(Route) || (metersOfUnit(unit) && !terms.has(Speed)))
        return {ColumnRole::Length, terms.has(Route) && !unit.empty() ? 2 : terms.has(Route) ? -1 : 1};
    if (terms.has(Speed) || gbpsOfUnit(unit))
        return {ColumnRole::Speed, 0};
    if (terms.has(Medium))
        return {ColumnRole::Medium, namesAnEnd ? 0 : 2};
    if (namesAnEnd || terms.has(Port) || terms.has(Rack) || terms.has(Device))
        return {ColumnRole::None, 0};
    if (terms.has(Network) || (terms.has(Link) && terms.has(Type)))
        return {ColumnRole::Network, terms.has(Network)};
    if (terms.has(Type))
        return {ColumnRole::Medium, terms.has(Cable) ? 3 : 1};
    if (terms.has(Tier) || terms.has(Count))
        return {terms.has(Tier) ? ColumnRole::Tier : ColumnRole::Count, 0};
    if (terms.has(Label) || terms.has(Id) || (terms.has(Cable) && !terms.has(Model)))
        return {ColumnRole::Label, (terms.has(Label) ? 2 : 0) + (terms.has(Cable) ? 1 : 0)};
    return {ColumnRole::None, 0};
}

/// The role of a column that describes one end, and its rank.
std::pair<ColumnRole, int> roleForEnd(const Terms& terms, bool hasSide)
{
    using enum Term;
    const bool namesDevice = terms.has(Device) || terms.has(DeviceKind);
    if (terms.has(Count) || terms.has(Unit) || terms.has(Network) || terms.has(Tier) || terms.has(Cable))
        return {ColumnRole::None, 0};
    if (terms.has(Model) || (terms.has(Type) && namesDevice && !terms.has(Port)))
        return {ColumnRole::FromModel, 0};
    if (terms.has(Type) || terms.has(Role))
        return {ColumnRole::FromType, 0};
    if (terms.has(Rack))
        return {ColumnRole::FromRack, 0};
    if (terms.has(Slot))
        return {terms.has(Port) ? ColumnRole::FromPort : ColumnRole::FromSlot, 0};
    if (terms.has(Port) && !terms.has(Device))
        return {ColumnRole::FromPort, terms.has(Label) || terms.has(Id) ? 0 : 1};
    if (terms.has(Label) && !namesDevice)
        return {ColumnRole::None, 0};
    if (namesDevice || hasSide || terms.has(Name))
        return {ColumnRole::From,
                (namesDevice ? 4 : 0) + (terms.has(Name) ? 1 : 0) - (terms.has(Id) || terms.has(Label) ? 2 : 0)};
    return {ColumnRole::None, 0};
}

/// Chinese and Japanese keyboards type punctuation of full width.
std::string withNarrowPunctuation(std::string_view header)
{
    std::string text(header);
    for (const auto& [wide, narrow] :
         {std::pair("（", "("), {"）", ")"}, {"【", "["}, {"】", "]"}, {"：", ":"}, {"\u3000", " "}})
        boost::replace_all(text, wide, narrow);
    return text;
}

} // namespace

HeaderMeaning meaningOfHeader(std::string_view typed)
{
    using enum Term;
    const std::string plain = withNarrowPunctuation(typed);
    const std::string_view header = plain;
    HeaderMeaning meaning;
    // What stands in brackets is a unit, an end, or a remark.
    const std::size_t open = std::min(header.size(), header.find_first_of("(["));
    const std::string_view inBrackets =
        trimmed(header.substr(open, header.find_first_of(")]", open) - open).substr(open < header.size() ? 1 : 0));
    std::vector<std::string_view> words = wordsOfHeader(header.substr(0, open));
    if (const auto bracketed = wordsOfHeader(inBrackets);
        !words.empty() && bracketed.size() == 1 && headerVocabulary().at(bracketed[0]) <= To)
        words.push_back(bracketed[0]);
    if (metersOfUnit(inBrackets) || gbpsOfUnit(inBrackets) || microsecondsOfUnit(inBrackets))
        meaning.unit = inBrackets;
    const Terms terms(words);
    for (const std::string_view word : words) {
        if (const Term term = headerVocabulary().at(word); term == UnitName)
            meaning.unit = word;
        else if (term == DeviceKind && meaning.owner.empty())
            meaning.owner = word;
    }
    if (words.empty() || (terms.has(From) && terms.has(To)))
        return {};
    meaning.isSideANumber = !terms.has(From) && !terms.has(To) && (terms.has(First) || terms.has(Second));
    if (terms.has(From) || (meaning.isSideANumber && terms.has(First)))
        meaning.side = 0;
    else if (terms.has(To) || meaning.isSideANumber || terms.has(End))
        meaning.side = 1;
    auto [role, rank] = roleForCable(terms, meaning.side || !meaning.owner.empty(), meaning.unit);
    if (role == ColumnRole::None)
        std::tie(role, rank) = roleForEnd(terms, meaning.side.has_value());
    // "Source device port" is a port, but in "termination_a_device" the last word says otherwise.
    if (role == ColumnRole::From && terms.has(Port) && headerVocabulary().at(words.back()) != Device)
        role = ColumnRole::FromPort;
    meaning.role = role;
    meaning.namesOnlyAnAdapter =
        role == ColumnRole::FromPort && (words.back() == "nic" || words.back() == "hca" || words.back() == "adapter");
    meaning.rank = rank;
    return meaning;
}

} // namespace fabricscape
