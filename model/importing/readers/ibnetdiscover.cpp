#include "model/importing/readers/readers.h"

#include "model/importing/readers/stated_values.h"
#include "model/importing/readers/subnet.h"

#include <utility>

namespace fabricscape {

namespace {

class IbnetdiscoverReader {
public:
    void read(std::string_view line)
    {
        // Terminal logs lose their tabs, so the kind of a record may run into its number of ports.
        const std::size_t kindLength = std::min(line.size(), line.find_first_of("0123456789 \t="));
        const std::string kind = lowercase(line.substr(0, kindLength));
        const std::string_view rest = line.substr(kindLength);
        const std::string_view beforeId = trimmed(rest.substr(0, rest.find('"')));
        const bool isRecord = rest.find('"') != std::string_view::npos && !beforeId.empty() &&
                              beforeId.find_first_not_of("0123456789") == std::string_view::npos;
        if (line.front() == '[' && line.find('"') != std::string_view::npos && m_current.valid())
            readPort(line);
        else if (kind == "sysimgguid" && rest.starts_with('='))
            m_systemGuid = lowercase(splitAt(rest, " \t#").front());
        else if (isRecord && (kind == "switch" || kind == "ca" || kind == "hca" || kind == "rt"))
            readRecord(rest, beforeId, kind == "switch" || kind == "rt");
        else if ((kind == "sw" || kind == "ca" || kind == "rt") && lowercase(rest).find("0x") != std::string::npos &&
                 rest.find(':') > rest.find('x'))
            readPortsForm(line);
        else if (line.front() != '#' && !rest.starts_with('='))
            ++m_subnet.strayLines;
    }

    Wiring finish()
    {
        if (m_subnet.chips.empty())
            refuse("expected records that start with Switch, Ca or Hca, or the lines of `ibnetdiscover -p`");
        return wiringOf(std::move(m_subnet));
    }

private:
    void readRecord(std::string_view line, std::string_view ports, bool isSwitch)
    {
        const auto id = takeBetween(line, '"', '"');
        if (!id || id->empty())
            refuse("expected the node's id in quotation marks");
        const std::size_t open = line.find('"');
        m_current =
            m_subnet.chipFor(*id, open == line.rfind('"') ? "" : line.substr(open + 1, line.rfind('"') - open - 1));
        Subnet::Chip& chip = m_subnet.chips[m_current];
        chip.isSwitch = isSwitch;
        chip.ports = parseSubnetPort(ports);
        chip.systemGuid = std::exchange(m_systemGuid, {});
    }

    void readPort(std::string_view line)
    {
        const auto port = takeBetween(line, '[', ']');
        const auto peerId = takeBetween(line, '"', '"');
        const auto peerPort = takeBetween(line, '[', ']');
        if (!port || !peerId || peerId->empty() || !peerPort)
            refuse(R"(expected [PORT] "PEER"[PORT]; was the capture cut short?)");
        // The peer's own record may never come.
        const Subnet::ChipId peer = m_subnet.chipFor(*peerId, takeBetween(line, '"', '"').value_or(""));
        if (std::optional<bool>& isSwitch = m_subnet.chips[peer].isSwitch; !isSwitch)
            isSwitch = peerId->find_first_of("sSrR") == 0;
        double gbps = 0;
        for (const std::string_view word : splitAt(line.substr(line.rfind('"') + 1), " \t"))
            gbps = std::max(gbps, infiniBandGbpsOf(word));
        m_subnet.join({m_current, parseSubnetPort(*port)}, {peer, parseSubnetPort(*peerPort)}, gbps);
    }

    /// TYPE LID PORT GUID WIDTH RATE - TYPE LID PORT GUID ( 'NAME' - 'NAME' ), or only the first half for a port that
    /// is down.
    void readPortsForm(std::string_view line)
    {
        const std::vector<std::string_view> words = splitAt(line.substr(0, 400), " \t");
        if (words.size() < 5 || !lowercase(words[3]).starts_with("0x"))
            refuse("expected TYPE LID PORT GUID WIDTH RATE, as `ibnetdiscover -p` prints");
        const auto chipAt = [&](std::size_t word) {
            const Subnet::ChipId id =
                m_subnet.chipFor(lowercase(words[word + 3]), takeBetween(line, '\'', '\'').value_or(""));
            m_subnet.chips[id].isSwitch = !sameLetters(words[word], "ca");
            return Subnet::ChipPort{id, parseSubnetPort(words[word + 2])};
        };
        const Subnet::ChipPort own = chipAt(0);
        if (words.size() > 10 && words[6] != "-" && lowercase(words[10]).starts_with("0x"))
            refuse("expected a - between the link's two ends, not {}", inQuotes(words[6]));
        if (words.size() < 11 || words[6] != "-")
            m_subnet.noteDownPort(own);
        else
            m_subnet.join(own, chipAt(7), infiniBandGbpsOf(std::string(words[4]).append(words[5])));
    }

    Subnet m_subnet;
    Subnet::ChipId m_current;
    std::string m_systemGuid;
};

} // namespace

Wiring readIbnetdiscover(std::string_view text)
{
    IbnetdiscoverReader reader;
    forEachLine(text, [&](std::string_view line) { reader.read(line); });
    return reader.finish();
}

} // namespace fabricscape
