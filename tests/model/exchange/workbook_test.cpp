#include "model/exchange/flow_tables.h"
#include "model/exchange/price_list.h"
#include "model/exchange/xml_archive.h"
#include "tests/model/importing/import_fixtures.h"

#include <xlsxwriter.h>

#include <filesystem>

namespace fabricscape {
namespace {

/// The bytes of a workbook that libxlsxwriter saves.
std::string workbookWith(const std::function<void(lxw_workbook*)>& fill)
{
    const std::string path =
        testing::TempDir() + testing::UnitTest::GetInstance()->current_test_info()->name() + ".xlsx";
    lxw_workbook* book = workbook_new(path.c_str());
    fill(book);
    EXPECT_EQ(workbook_close(book), LXW_NO_ERROR);
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    std::filesystem::remove(path);
    return bytes.str();
}

lxw_worksheet* addSheet(lxw_workbook* book, const char* name, const std::vector<std::vector<const char*>>& rows)
{
    lxw_worksheet* sheet = workbook_add_worksheet(book, name);
    for (lxw_row_t row = 0; row < rows.size(); ++row)
        for (std::size_t column = 0; column < rows[row].size(); ++column)
            worksheet_write_string(sheet, row, static_cast<lxw_col_t>(column), rows[row][column], nullptr);
    return sheet;
}

} // namespace

TEST(Workbook, CablesComeFromEveryVisibleSheetThatHasThem)
{
    const std::string bytes = workbookWith([](lxw_workbook* book) {
        addSheet(book, "Read me", {{"Cabling of hall 2"}});
        lxw_worksheet* hosts = addSheet(book, "Hosts",
                                        {{"Hall 2"},
                                         {},
                                         {"Server", "NIC", "Switch", "Switch port", "Length (ft)"},
                                         {"Köln1", "ib0", "", "1"},
                                         {"Köln2", "ib0", "", "2"}});
        worksheet_merge_range(hosts, 3, 2, 4, 2, "leaf1", nullptr);
        worksheet_write_number(hosts, 3, 4, 12.5, nullptr);
        worksheet_write_formula_num(hosts, 4, 4, "=2*E4", nullptr, 25);
        addSheet(book, "Uplinks", {{"from", "to"}, {"leaf1:33", "spine1:1"}});
        worksheet_hide(addSheet(book, "Old", {{"from", "to"}, {"leaf1:34", "spine1:2"}}));
    });
    const Cluster cluster = importedFrom(bytes);
    EXPECT_EQ(countsOf(cluster), (ImportCounts{2, 2, 2, 3}));
    EXPECT_DOUBLE_EQ(cluster.cabling.routeM(linkNamed(cluster, "Köln2:ib0")), 7.62);
    EXPECT_THAT(guessesOf(cluster), HasSubstr("not used: \"Read me\""));
    EXPECT_EQ(countsOf(importedFrom(bytes, {.sheet = "hosts"})), (ImportCounts{2, 2, 1, 2}));
    EXPECT_THAT(refusalOfImport(bytes.substr(0, bytes.size() / 2)), HasSubstr("damaged or cut short"));
}

TEST(Workbook, FlowsAndPricesAreReadFromOneToo)
{
    const std::string bytes = workbookWith([](lxw_workbook* book) {
        addSheet(book, "Flows", {{"Source", "Destination", "Bytes"}, {"0", "8", "2 GB"}});
        addSheet(book, "Prices", {{"Part", "Price"}, {"dgx-h100", "$250,000"}});
    });
    const Cluster cluster = clusterOf({.gpus = 16});
    EXPECT_EQ(flowsOn(cluster.fabric, readFlowTable(bytes)).at(0).bytes, 2e9);
    Catalog parts = cluster.design().parts;
    applyPriceList(parts, bytes);
    EXPECT_EQ(parts.system("dgx-h100").costUsd, 250'000);
}

TEST(Workbook, WhatUnpacksPastTheLimitIsRefused)
{
    const std::string bytes =
        workbookWith([](lxw_workbook* book) { addSheet(book, "Big", std::vector(2000, std::vector{"x"})); });
    EXPECT_THAT(refusalOf([&] { XmlArchive(bytes, 50'000).requireWholeParts(); }), HasSubstr("limit of 50 kB"));
}

TEST(Workbook, ACoverHasNoCablesAndANumbersFormatMayGiveItsUnit)
{
    const Cluster cluster = importedFrom(workbookWith([](lxw_workbook* book) {
        addSheet(book, "Cover", {{"Rev", "From", "To"}, {"A", "2024-01-01", "2024-02-01"}});
        lxw_format* feet = workbook_add_format(book);
        format_set_num_format(feet, "0.0 \"ft\"");
        worksheet_write_number(addSheet(book, "Hosts", {{"From", "To", "Length"}, {"node1", "leaf1"}}), 1, 2, 10, feet);
        addSheet(book, "Storage", {{"From", "To"}, {"node1", "sw9"}});
    }));
    EXPECT_EQ(countsOf(cluster), (ImportCounts{1, 1, 2, 2}));
    EXPECT_DOUBLE_EQ(cluster.cabling.routeM(linkNamed(cluster, "leaf1:1")), 3.048);
    EXPECT_EQ(cluster.fabric.devices[findDevice(cluster.fabric, "sw9")].network, Network::Storage);
}

} // namespace fabricscape
