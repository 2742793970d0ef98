#include "model/importing/readers/readers.h"

#include "model/base/quantity.h"
#include "model/importing/readers/stated_values.h"
#include "model/importing/readers/subnet.h"

namespace fabricscape {

namespace {

/// One end of a line: [GUID] ["NAME"] LID PORT[ ] ["NAME"].
struct LinkInfoEnd {
    std::string_view guid;
    std::string_view lid;
    std::string_view port;
    std::optional<std::string_view> description;

    explicit LinkInfoEnd(std::string_view text)
    {
        std::string_view before = text;
        std::string_view after;
        if (const std::size_t open = text.find('"'), close = text.rfind('"');
            open < close && close != std::string_view::npos) {
            description = trimmed(text.substr(open + 1, close - open - 1));
            before = text.substr(0, open);
            after = text.substr(close + 1);
        }
        const std::string_view numbers = before.find('[') != std::string_view::npos ? before : after;
        const std::vector<std::string_view> words = splitAt(numbers.substr(0, numbers.find('[')), " \t");
        if (const std::string_view first = trimmed(before); sameLetters(first.substr(0, 2), "0x"))
            guid = first.substr(0, first.find_first_of(" \t"));
        if (words.size() >= 2) {
            lid = words[words.size() - 2];
            port = words.back();
        }
    }
};

/// Reads a state such as "4X 106.25 Gbps Active/ LinkUp". Returns 0 if it gives no width and rate.
double gbpsOfLinkState(std::string_view state)
{
    const std::vector<std::string_view> words = splitAt(state, " \t");
    if (words.size() < 3 || !sameLetters(words[2], "gbps") || words[0].find_first_of("xX") != words[0].size() - 1)
        return 0;
    return static_cast<double>(parseCount(words[0].substr(0, words[0].size() - 1), 1, 12)) *
           laneGbpsOfSignal(parseNumber(words[1]));
}

class IblinkinfoReader {
public:
    void read(std::string_view line)
    {
        const std::size_t stateStart = line.find("==(");
        if (stateStart != std::string_view::npos)
            readLink(line, stateStart);
        else if (const std::size_t colon = line.find_first_of(": ");
                 colon != std::string_view::npos && isKind(line.substr(0, colon)))
            readHeading(trimmed(line.substr(colon + 1)), !sameLetters(line.substr(0, colon), "ca"));
        else if (line.front() != '#')
            ++m_subnet.strayLines;
    }

    Wiring finish()
    {
        if (m_subnet.chips.empty())
            refuse("expected lines such as `1 1[ ] ==( 4X 106.25 Gbps Active/ LinkUp)==> 2 1[ ] \"node1 mlx5_0\"`");
        return wiringOf(std::move(m_subnet));
    }

private:
    struct Heading {
        std::string guid;
        std::string description;
        bool isSwitch = false;
    };

    static bool isKind(std::string_view word)
    {
        return sameLetters(word, "ca") || sameLetters(word, "switch") || sameLetters(word, "router");
    }

    /// "[GUID] NAME:"
    void readHeading(std::string_view text, bool isSwitch)
    {
        text.remove_suffix(text.ends_with(':') ? 1 : 0);
        const std::size_t guidLength = sameLetters(text.substr(0, 2), "0x") ? std::min(text.size(), text.find(' ')) : 0;
        m_heading = {std::string(text.substr(0, guidLength)), std::string(trimmed(text.substr(guidLength))), isSwitch};
    }

    /// A peer comes without its GUID unless -l was given, so a chip goes by its LID and name. Before a subnet manager
    /// has run, the LIDs are 0 or 65535.
    Subnet::ChipId chipOf(std::string_view lid, std::string_view description, std::string_view guid,
                          bool peersHaveGuids)
    {
        const bool hasLid = lid != "0" && lid != "65535";
        const Subnet::ChipId id = m_subnet.chipFor(!hasLid && peersHaveGuids && !guid.empty()
                                                       ? std::string(guid)
                                                       : fmt::format("lid-{} {}", lid, firstBytes(description, 100)),
                                                   description);
        if (std::string& known = m_subnet.chips[id].guid; known.empty() || known.starts_with("lid-"))
            known = guid.empty() ? fmt::format("lid-{}", lid) : lowercase(firstBytes(guid, 40));
        return id;
    }

    void readLink(std::string_view line, std::size_t stateStart)
    {
        const std::size_t stateEnd = line.find(")==>", stateStart);
        const LinkInfoEnd own(line.substr(0, stateStart));
        if (stateEnd == std::string_view::npos || own.port.empty() || (!own.description && !m_heading))
            refuse("expected LID PORT[ ] ==( WIDTH RATE STATE)==> LID PORT[ ] \"NAME\", under a Switch: or CA: line; "
                   "was the "
                   "capture cut short?");
        const bool isLineForm = own.description.has_value();
        const std::string_view guid = own.guid.empty() && !isLineForm ? m_heading->guid : own.guid;
        const Subnet::ChipPort nearEnd{
            chipOf(own.lid, isLineForm ? *own.description : m_heading->description, guid, isLineForm),
            parseSubnetPort(own.port)};
        if (!isLineForm)
            m_subnet.chips[nearEnd.chip].isSwitch = m_heading->isSwitch;
        if (const auto [first, isNew] = m_guidAtPort.try_emplace(nearEnd, lowercase(guid));
            first->second != lowercase(guid))
            refuse("two devices have the LID {} and the same name, so their links cannot be told apart; capture with "
                   "`iblinkinfo -l` or ibnetdiscover",
                   own.lid.substr(0, 10));
        const LinkInfoEnd farEnd(line.substr(stateEnd + std::string_view(")==>").size()));
        const std::string_view state =
            line.substr(stateStart, stateEnd - stateStart).substr(std::string_view("==(").size());
        if (lowercase(state).find("linkup") == std::string::npos)
            return m_subnet.noteDownPort(nearEnd);
        if (farEnd.port.empty() || !farEnd.description)
            refuse("expected the far end's LID PORT[ ] \"NAME\"; was the capture cut short?");
        m_subnet.join(nearEnd,
                      {chipOf(farEnd.lid, *farEnd.description, farEnd.guid, isLineForm), parseSubnetPort(farEnd.port)},
                      gbpsOfLinkState(state));
    }

    Subnet m_subnet;
    std::optional<Heading> m_heading;
    std::map<Subnet::ChipPort, std::string> m_guidAtPort;
};

} // namespace

Wiring readIblinkinfo(std::string_view text)
{
    IblinkinfoReader reader;
    forEachLine(text, [&](std::string_view line) { reader.read(line); });
    return reader.finish();
}

} // namespace fabricscape
