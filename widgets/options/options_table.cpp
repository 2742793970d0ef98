#include "widgets/options/options_table.h"

#include "model/report/option_words.h"
#include "widgets/controls/controls.h"

#include <QHeaderView>

namespace fabricscape {
namespace {

constexpr int nameColumn = 1;
constexpr int firstFigureColumn = 2;
constexpr int whyColumn = firstFigureColumn + static_cast<int>(tabledFigures.size());

bool holdsAFigure(int column)
{
    return column >= firstFigureColumn && column < whyColumn;
}

} // namespace

OptionsTable::OptionsTable(const WeighedOptions& options, std::function<void(const std::vector<std::size_t>&)> chosen)
    : m_options(options), m_model(0, whyColumn + 1)
{
    setAccessibleName("Options");
    setModel(&m_model);
    setEditTriggers(NoEditTriggers);
    setSelectionBehavior(SelectRows);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(24);
    QHeaderView* header = horizontalHeader();
    header->setHighlightSections(false);
    header->setSectionResizeMode(QHeaderView::Fixed);
    header->setMinimumSectionSize(20);
    header->setStretchLastSection(true);
    header->setSectionsClickable(true);
    header->setSortIndicator(whyColumn, Qt::AscendingOrder);
    connect(header, &QHeaderView::sortIndicatorChanged, this, [this] {
        refresh();
        scrollToTop();
    });
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, [this, chosen = std::move(chosen)] {
        if (m_isRefreshing)
            return;
        std::vector<std::size_t> rows;
        for (const QModelIndex& line : selectionModel()->selectedRows())
            rows.push_back(m_order.at(line.row()));
        chosen(rows);
    });
}

void OptionsTable::sortRows()
{
    const std::vector<OptionRow>& rows = m_options.rows;
    const int column = horizontalHeader()->sortIndicatorSection();
    m_order = rowsByInterest(rows, m_options.ranking);
    if (column == 0)
        std::ranges::sort(m_order);
    else if (column == nameColumn)
        std::ranges::stable_sort(m_order, naturallyBefore,
                                 [&](std::size_t row) -> std::string_view { return rows[row].option.name; });
    else if (holdsAFigure(column))
        std::ranges::stable_sort(m_order, {}, [&](std::size_t row) {
            return rows[row].figures ? rows[row].figures->valueOf(tabledFigures[column - firstFigureColumn])
                                     : std::nullopt;
        });
    if (horizontalHeader()->sortIndicatorOrder() == Qt::DescendingOrder)
        std::ranges::reverse(m_order);
    if (holdsAFigure(column))
        std::ranges::stable_partition(m_order, [&](std::size_t row) { return rows[row].isPossible(); });
}

void OptionsTable::refresh()
{
    m_isRefreshing = true;
    sortRows();
    const ReportTable table = optionsTable(m_options.rows, m_options.ranking);
    m_model.setRowCount(static_cast<int>(m_order.size()));
    {
        const QSignalBlocker quiet(m_model); // A signal for each cell would take far longer than one repaint.
        for (int column = 0; column <= whyColumn; ++column) {
            const Qt::Alignment alignment = Qt::AlignVCenter | (holdsAFigure(column) ? Qt::AlignRight : Qt::AlignLeft);
            const QString indent = column == whyColumn ? "   " : "";
            const bool sorts = column == horizontalHeader()->sortIndicatorSection() && column != whyColumn;
            const char* arrow = !sorts                                                           ? ""
                                : horizontalHeader()->sortIndicatorOrder() == Qt::AscendingOrder ? " ↑"
                                                                                                 : " ↓";
            m_model.setHeaderData(column, Qt::Horizontal, indent + qText(table.rows.front()[column]) + arrow);
            m_model.setHeaderData(column, Qt::Horizontal, alignment.toInt(), Qt::TextAlignmentRole);
            for (int line = 0; line < m_model.rowCount(); ++line) {
                const std::size_t row = m_order[line];
                const QString text = qText(table.rows[row + 1][column]);
                const bool isBest = m_options.ranking.winnerOf(Merit::Best) == row && m_order.size() > 1;
                auto* cell = new QStandardItem(indent + text);
                cell->setTextAlignment(alignment);
                cell->setFont(uiFont(12, isBest ? QFont::DemiBold : QFont::Normal));
                cell->setForeground(isBest && column == whyColumn                             ? theme().good
                                    : m_options.rows[row].isPossible() && column != whyColumn ? theme().text
                                                                                              : theme().muted);
                cell->setToolTip(holdsAFigure(column) || text.isEmpty() ? QString() : plainTip(text));
                m_model.setItem(line, column, cell);
            }
        }
    }
    fitColumns();
    selectChosen();
    horizontalHeader()->viewport()->update();
    viewport()->update();
    m_isRefreshing = false;
}

void OptionsTable::selectChosen()
{
    QItemSelection selection;
    for (int line = 0; line < m_model.rowCount(); ++line)
        if (const std::string& name = m_options.rows[m_order[line]].option.name;
            name == m_options.place.option || name == m_options.place.against)
            selection.select(m_model.index(line, 0), m_model.index(line, whyColumn));
    selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
}

/// The figures get the room that they need, and the names and remarks share the rest.
void OptionsTable::fitColumns()
{
    constexpr int padPx = 18;
    constexpr int mostMeasured = 200;
    constexpr double mostShareForNames = 0.6;
    const QFontMetrics metrics(uiFont(12, QFont::DemiBold));
    const auto neededPx = [&](int column) {
        int widthPx = QFontMetrics(uiFont(13)).horizontalAdvance(m_model.headerData(column, Qt::Horizontal).toString());
        for (int line = 0; line < std::min(mostMeasured, m_model.rowCount()); ++line)
            widthPx = std::max(widthPx, metrics.horizontalAdvance(m_model.index(line, column).data().toString()));
        return widthPx + padPx;
    };
    int restPx = viewport()->width();
    for (int column = 0; column < whyColumn; ++column) {
        if (column != nameColumn) {
            if (holdsAFigure(column)) {
                const OptionFigure figure = tabledFigures[column - firstFigureColumn];
                setColumnHidden(column, m_options.ranking.shownFor(figure) != figure);
            }
            setColumnWidth(column, neededPx(column));
            restPx -= columnWidth(column);
        }
    }
    setColumnWidth(nameColumn,
                   std::min(neededPx(nameColumn), std::max(120, static_cast<int>(restPx * mostShareForNames))));
}

void OptionsTable::scrollToRow(std::size_t row)
{
    scrollTo(m_model.index(static_cast<int>(std::ranges::find(m_order, row) - m_order.begin()), 0));
}

void OptionsTable::resizeEvent(QResizeEvent* event)
{
    QTableView::resizeEvent(event);
    fitColumns();
}

} // namespace fabricscape
