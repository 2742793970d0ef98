#include "model/exchange/workbook_reader.h"

#include "model/base/error.h"
#include "model/base/grouped.h"
#include "model/base/quantity.h"
#include "model/base/text.h"
#include "model/exchange/xml_archive.h"

#include <charconv>
#include <map>

namespace fabricscape {
namespace {

constexpr std::size_t mostSheets = 1000;
/// Longer text is truncated, since one shared string may be copied into any number of cells.
constexpr std::size_t mostCellBytes = 1000;

/// 0 for anything but a whole number.
std::size_t wholeNumberIn(std::string_view text)
{
    std::uint32_t number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

struct CellPlace {
    std::size_t row = 0;    ///< From 1.
    std::size_t column = 0; ///< From 0.

    auto operator<=>(const CellPlace&) const = default;
};

/// Parses a cell's name, such as "AB12".
CellPlace cellPlaceOf(std::string_view name)
{
    constexpr std::size_t letters = 26;
    std::size_t column = 0;
    for (; !name.empty() && name.front() >= 'A' && name.front() <= 'Z'; name.remove_prefix(1))
        column = std::min(limits::sheetColumns + 1, column * letters + (name.front() - 'A' + 1));
    return {wholeNumberIn(name), std::max<std::size_t>(1, column) - 1};
}

/// Joins the runs of a text, without the phonetic guides that Japanese Excel adds to it.
struct RunJoiner {
    std::string text;
    bool isInGuide = false;

    void open(std::string_view element) { isInGuide = isInGuide || element == "rPh"; }

    void close(std::string_view element, std::string_view run)
    {
        isInGuide = isInGuide && element != "rPh";
        if (element == "t" && !isInGuide)
            text += firstBytes(run, mostCellBytes - text.size());
    }
};

Grouped<char> readSharedTexts(XmlArchive& archive, const std::string& part)
{
    Grouped<char> texts;
    RunJoiner runs;
    archive.parse(part, {[&](const XmlElement& element) { runs.open(element.name); },
                         [&](std::string_view element, std::string_view text) {
                             runs.close(element, text);
                             if (element != "si")
                                 return;
                             for (const char letter : runs.text)
                                 texts.append(letter);
                             texts.closeGroup();
                             runs.text.clear();
                         }});
    return texts;
}

/// Returns, for each cell style, the unit of length in its number format, as in `0 "ft"`. Most styles have none.
std::vector<std::string> readUnitsOfStyles(XmlArchive& archive, const std::string& part)
{
    constexpr std::size_t mostStyles = 65'536;
    constexpr auto units = namesInOrder("ft", "feet", "in", "cm", "mm", "km", "m");
    std::map<std::size_t, std::string> byFormat;
    std::vector<std::string> byStyle;
    bool isAtCellStyles = false;
    archive.parse(part, {[&](const XmlElement& element) {
                      const std::size_t format = wholeNumberIn(element.attribute("numFmtId"));
                      isAtCellStyles = isAtCellStyles || element.name == "cellXfs";
                      if (element.name == "xf" && isAtCellStyles && byStyle.size() < mostStyles)
                          byStyle.push_back(byFormat.contains(format) ? byFormat[format] : "");
                      std::string code(firstBytes(element.attribute("formatCode"), 100));
                      const bool showsText = code.find_first_of("\"\\") != std::string::npos;
                      std::erase_if(code, [](char letter) {
                          return std::string_view("\"\\ 0#.,").find(letter) != std::string_view::npos;
                      });
                      if (showsText && !isAtCellStyles && byFormat.size() < mostStyles &&
                          std::ranges::count(units, code) > 0)
                          byFormat[format] = " " + code;
                  }});
    return byStyle;
}

/// What the sheets of a workbook share.
struct SharedParts {
    Grouped<char> texts;
    std::vector<std::string> unitsOfStyles;
};

class WorksheetReader {
public:
    WorksheetReader(const SharedParts& shared, std::size_t mostRows) : m_shared(shared), m_mostRows(mostRows) {}

    Sheet read(XmlArchive& archive, const std::string& part)
    {
        archive.parse(part, {[this](const XmlElement& element) { open(element); },
                             [this](std::string_view element, std::string_view text) { close(element, text); }});
        return m_lastRowsOfMerges.empty() ? std::move(m_sheet) : withMergesFilled();
    }

private:
    void open(const XmlElement& element)
    {
        m_runs.open(element.name);
        if (element.name == "row") {
            m_place = {std::max(m_place.row + 1, wholeNumberIn(element.attribute("r"))), 0};
        } else if (element.name == "c") {
            if (const std::string_view name = element.attribute("r"); !name.empty())
                m_place.column = cellPlaceOf(name).column;
            m_type = element.attribute("t");
            m_style = wholeNumberIn(element.attribute("s"));
            m_runs.text.clear();
        } else if (element.name == "mergeCell") {
            const std::string_view range = element.attribute("ref");
            const CellPlace first = cellPlaceOf(range);
            if (const CellPlace last = cellPlaceOf(range.substr(range.find(':') + 1)); last.row > first.row)
                m_lastRowsOfMerges[first] = last.row;
        }
    }

    void close(std::string_view element, std::string_view text)
    {
        m_runs.close(element, text);
        if (element == "f") {
            m_runs.text = "#VALUE!";
        } else if (element == "v" && (!text.empty() || m_type == "str")) {
            m_runs.text = m_type == "s" ? sharedText(wholeNumberIn(trimmed(text))) : firstBytes(text, mostCellBytes);
            if ((m_type.empty() || m_type == "n") && m_style < m_shared.unitsOfStyles.size())
                m_runs.text += m_shared.unitsOfStyles[m_style];
        } else if (element == "c") {
            if (m_place.column < limits::sheetColumns && !m_runs.text.empty()) {
                m_cells.resize(std::max(m_cells.size(), m_place.column + 1));
                m_cells[m_place.column] = m_runs.text;
            }
            ++m_place.column;
        } else if (element == "row") {
            m_sheet.addRow(m_place.row, m_cells);
            m_cells.clear();
            if (m_sheet.rowCount() > m_mostRows + 1)
                refuse("there are more than the limit of {} rows", formatCount(m_mostRows));
        }
    }

    std::string_view sharedText(std::size_t index) const
    {
        if (index >= m_shared.texts.groupCount())
            refuse("the workbook is damaged: a cell of row {} names a text that is not there", m_place.row);
        return {m_shared.texts[index].data(), m_shared.texts[index].size()};
    }

    Sheet withMergesFilled() const
    {
        struct Merge {
            std::string_view text;
            std::size_t lastRow = 0;
        };

        std::map<std::size_t, Merge> byColumn;
        Sheet filled;
        std::vector<std::string> cells;
        for (std::size_t row = 0; row < m_sheet.rowCount(); ++row) {
            const std::size_t number = m_sheet.numberOfRow(row);
            std::erase_if(byColumn, [&](const auto& entry) { return entry.second.lastRow < number; });
            cells.clear();
            for (std::size_t column = 0; column < m_sheet.widthOfRow(row); ++column) {
                cells.emplace_back(m_sheet.cell(row, column));
                if (const auto merge = m_lastRowsOfMerges.find({number, column}); merge != m_lastRowsOfMerges.end())
                    byColumn[column] = {m_sheet.cell(row, column), merge->second};
            }
            for (const auto& [column, merge] : byColumn) {
                cells.resize(std::max(cells.size(), column + 1));
                cells[column] = merge.text;
            }
            filled.addRow(number, cells);
        }
        return filled;
    }

    const SharedParts& m_shared;
    std::size_t m_mostRows;
    Sheet m_sheet;
    std::vector<std::string> m_cells;
    CellPlace m_place;
    std::string m_type;
    std::size_t m_style = 0;
    RunJoiner m_runs;
    std::map<CellPlace, std::size_t> m_lastRowsOfMerges; ///< Keyed by each merge's first cell.
};

/// The parts that a workbook refers to.
struct WorkbookParts {
    std::map<std::string, std::string, std::less<>> worksheets; ///< By the id of the reference.
    std::string sharedTexts;
    std::string styles;
};

WorkbookParts readWorkbookParts(XmlArchive& archive)
{
    WorkbookParts parts;
    archive.parse("xl/_rels/workbook.xml.rels", {[&](const XmlElement& element) {
                      const std::string_view target = element.attribute("Target");
                      std::string part =
                          target.starts_with('/') ? std::string(target.substr(1)) : "xl/" + std::string(target);
                      if (element.attribute("Type").ends_with("/worksheet"))
                          parts.worksheets.emplace(element.attribute("Id"), std::move(part));
                      else if (element.attribute("Type").ends_with("/sharedStrings"))
                          parts.sharedTexts = std::move(part);
                      else if (element.attribute("Type").ends_with("/styles"))
                          parts.styles = std::move(part);
                      if (parts.worksheets.size() > mostSheets)
                          refuse("the workbook has more than the limit of {} sheets", formatCount(mostSheets));
                  }});
    return parts;
}

std::string_view describeOtherArchive(const XmlArchive& archive)
{
    if (archive.has("xl/workbook.bin"))
        return "a binary Excel workbook (.xlsb); save it as .xlsx or CSV";
    if (archive.has("content.xml"))
        return "an OpenDocument file; save the sheet as .xlsx or CSV";
    if (archive.has("[Content_Types].xml"))
        return "a Word, PowerPoint or Visio file; copy its table into a sheet, and save that as .xlsx or CSV";
    return "a zip archive; unpack it, and give one of its files";
}

} // namespace

std::vector<Sheet> readWorkbook(std::string_view bytes, std::size_t mostRows)
{
    XmlArchive archive(bytes, limits::unpackedWorkbookBytes);
    if (!archive.has("xl/workbook.xml"))
        refuse("this seems to be {}", describeOtherArchive(archive));
    WorkbookParts parts = readWorkbookParts(archive);
    std::vector<std::pair<std::string, std::string>> namesAndParts;
    archive.parse("xl/workbook.xml", {[&](const XmlElement& element) {
                      const std::string_view state = element.attribute("state");
                      if (const auto part = parts.worksheets.find(element.attribute("id"));
                          element.name == "sheet" && part != parts.worksheets.end() &&
                          (state.empty() || state == "visible"))
                          namesAndParts.emplace_back(element.attribute("name"),
                                                     std::move(parts.worksheets.extract(part).mapped()));
                  }});
    SharedParts shared;
    if (archive.has(parts.sharedTexts))
        shared.texts = readSharedTexts(archive, parts.sharedTexts);
    if (archive.has(parts.styles))
        shared.unitsOfStyles = readUnitsOfStyles(archive, parts.styles);
    std::vector<Sheet> sheets;
    std::size_t rows = 0;
    std::size_t bytesKept = 0;
    for (const auto& [name, part] : namesAndParts) {
        Sheet& sheet = sheets.emplace_back(WorksheetReader(shared, mostRows).read(archive, part));
        sheet.name = name;
        rows += sheet.rowCount();
        bytesKept += sheet.bytesKept();
        if (rows > mostRows + sheets.size() || bytesKept > limits::unpackedWorkbookBytes)
            refuse("its sheets together are over the limit of {} rows, or of {}", formatCount(mostRows),
                   formatBytes(limits::unpackedWorkbookBytes));
    }
    if (rows == 0)
        refuse("the workbook is empty");
    return sheets;
}

} // namespace fabricscape
