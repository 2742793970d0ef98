#include "model/importing/readers/readers.h"

#include "model/base/quantity.h"
#include "model/importing/readers/stated_values.h"
#include "model/importing/readers/subnet.h"

namespace fabricscape {

namespace {

/// A block for each device: a line "NAME", VENDOR, GUID, LID n; a header; and a row for each port, with colons between
/// its cells.
class NetDumpReader {
public:
    void read(std::string_view line)
    {
        if (line.front() == '"')
            return readDevice(line);
        const std::vector<std::string_view> cells = cellsOf(line);
        if (cells.size() > 1 && cells.front() == "#")
            readHeader(cells);
        else if (line.front() == '#')
            return;
        else if (m_current.valid() && cells.size() > m_columns[State])
            readPort(cells, line);
        else
            ++m_subnet.strayLines;
    }

    Wiring finish()
    {
        if (m_subnet.chips.empty())
            refuse("expected blocks that start like `\"NAME\", Mellanox, 0xGUID, LID 1`");
        for (const Row& row : m_rows) {
            // A peer switch's port is given by its label, which is defined in that switch's own block.
            const auto labeled = m_portsByLabel.find({row.peer, row.peerPort});
            const bool isNumber =
                row.peerPort.find_first_not_of("0123456789") == std::string::npos && !row.peerPort.empty();
            int port = labeled != m_portsByLabel.end() ? labeled->second : isNumber ? parseSubnetPort(row.peerPort) : 0;
            if (port == 0)
                port =
                    addLabel(row.peer, static_cast<int>(m_subnet.chips[row.peer].portLabels.size()) + 1, row.peerPort);
            m_subnet.join(row.own, {row.peer, port}, row.gbps);
        }
        return wiringOf(std::move(m_subnet));
    }

private:
    enum Column : std::uint8_t { Number, State, Width, Rate, PeerGuid, PeerPort, ColumnCount };

    struct Row {
        Subnet::ChipPort own;
        Subnet::ChipId peer;
        std::string peerPort;
        double gbps = 0;
    };

    /// Splits the line into cells, stopping at the peer's description, which may itself contain colons.
    static std::vector<std::string_view> cellsOf(std::string_view line)
    {
        constexpr std::size_t mostCells = 64;
        line = line.substr(0, line.find('"'));
        std::vector<std::string_view> cells;
        for (std::size_t start = 0; start <= line.size() && cells.size() < mostCells;) {
            const std::size_t end = std::min(line.size(), line.find(':', start));
            cells.push_back(trimmed(line.substr(start, end - start)));
            start = end + 1;
        }
        return cells;
    }

    /// Some tools pad a GUID with zeros, and others do not.
    static std::string plainGuid(std::string_view guid)
    {
        return "0x" + lowercase(guid.substr(std::min(guid.size(), guid.find_first_not_of("0xX"))));
    }

    void readDevice(std::string_view line)
    {
        const std::size_t close = line.rfind('"');
        const std::vector<std::string_view> words = splitAt(line.substr(close + 1), ",");
        const auto guid =
            std::ranges::find_if(words, [](std::string_view word) { return sameLetters(word.substr(0, 2), "0x"); });
        if (close == 0 || guid == words.end())
            refuse("expected `\"NAME\", VENDOR, 0xGUID, LID n`");
        m_current = m_subnet.chipFor(plainGuid(*guid), line.substr(1, close - 1));
    }

    void readHeader(const std::vector<std::string_view>& cells)
    {
        constexpr auto titles = namesInOrder("IB#", "Sta", "LWA", "LSA", "Neighbor Guid", "N#");
        for (std::size_t column = 0; column < ColumnCount; ++column) {
            const auto found = std::ranges::find_if(cells, std::bind_front(sameLetters, titles[column]));
            if (found == cells.end())
                refuse("the header has no column {}", titles[column]);
            m_columns[column] = found - cells.begin();
        }
    }

    int addLabel(Subnet::ChipId chip, int port, std::string_view label)
    {
        m_subnet.chips[chip].portLabels[port] = label;
        m_portsByLabel[{chip, std::string(label)}] = port;
        return port;
    }

    void readPort(const std::vector<std::string_view>& cells, std::string_view line)
    {
        const auto cell = [&](Column column) {
            return m_columns[column] < cells.size() ? cells[m_columns[column]] : std::string_view();
        };
        if (cell(Number).empty() || cell(Number).find_first_not_of("0123456789") != std::string_view::npos) {
            ++m_subnet.strayLines;
            return;
        }
        const Subnet::ChipPort own{m_current,
                                   addLabel(m_current, parseSubnetPort(cell(Number)), firstBytes(cells.front(), 40))};
        if (sameLetters(cell(State), "down"))
            return m_subnet.noteDownPort(own);
        if (cells.size() <= m_columns[PeerPort] + 1)
            refuse("the row has fewer cells than the header; was the capture cut short?");
        if (cell(PeerGuid).empty())
            return m_subnet.noteDownPort(own);
        const std::size_t open = line.find('"');
        const std::string_view description =
            open < line.rfind('"') ? line.substr(open + 1, line.rfind('"') - open - 1) : "";
        m_rows.push_back({own, m_subnet.chipFor(plainGuid(cell(PeerGuid)), description),
                          std::string(firstBytes(cell(PeerPort), 40)), gbpsOf(cell(Width), cell(Rate))});
    }

    /// From "4x" and a lane's rate, such as "100" or "FDR10".
    static double gbpsOf(std::string_view width, std::string_view rate)
    {
        if (statesNothing(width) || statesNothing(rate))
            return 0;
        const double laneGbps = laneGbpsOfRate(rate) > 0
                                    ? laneGbpsOfRate(rate)
                                    : laneGbpsOfSignal(within("LSA", [&] { return parseNumber(rate); }));
        return laneGbps * static_cast<double>(within(
                              "LWA", [&] { return parseCount(width.substr(0, width.find_first_of("xX")), 1, 12); }));
    }

    Subnet m_subnet;
    Subnet::ChipId m_current;
    std::array<std::size_t, ColumnCount> m_columns{1, 2, 5, 6, 9, 10};
    std::vector<Row> m_rows;
    std::map<std::pair<Subnet::ChipId, std::string>, int> m_portsByLabel;
};

} // namespace

Wiring readNetDump(std::string_view text)
{
    NetDumpReader reader;
    forEachLine(text, [&](std::string_view line) { reader.read(line); });
    return reader.finish();
}

} // namespace fabricscape
