#include "tests/window/command_line_fixture.h"

#include <QJsonObject>
#include <QXmlStreamReader>

namespace fabricscape {

using testing::HasSubstr;

TEST_F(CommandLine, ASheetInAWindowsCodePageIsNeverGarbled)
{
    write("excel.csv", "from;to\r\nK\xF6ln-node1;leaf1\r\n");
    EXPECT_THAT(refusal("import excel.csv -o a.json"), HasSubstr("--encoding windows-1252"));
    EXPECT_EQ(run("import excel.csv --encoding windows-1252 -o a.json"), 0) << errors;
    EXPECT_TRUE(bytesOf("a.json").contains("Köln-node1"));
    write("plan.pdf", "%PDF-1.7\n");
    EXPECT_THAT(refusal("import plan.pdf -o a.json"), HasSubstr("seems to be a PDF"));
    write("plain.csv", "from,to\nnode1,leaf1\n");
    EXPECT_THAT(refusal("report plain.csv"), HasSubstr("with `import`"));
}

TEST_F(CommandLine, FlagsCorrectAnImport)
{
    write("sheet.csv", "Here,There\nkx1,qb1\nkx2,qb1\nzv1,qb1\n");
    const QJsonDocument read =
        json("import sheet.csv --column from=Here --column to=There --switch-names qb* --host-names kx "
             "--no-gpus ^zv -o a.json");
    EXPECT_EQ(read["servers"].toInt(), 3);
    EXPECT_EQ(read["gpus"].toInt(), 2);
}

TEST_F(CommandLine, AControlCharacterLeavesAnSvgValid)
{
    write("pasted.json", R"({"fabricscape_format": 2, "name": "Hall\u000b2 \u0001", "recipe": {"gpus": 16}})");
    ASSERT_EQ(run("render pasted.json -o a.svg"), 0) << errors;
    QXmlStreamReader reader(bytesOf("a.svg"));
    while (!reader.atEnd())
        reader.readNext();
    EXPECT_FALSE(reader.hasError()) << reader.errorString().toStdString();
    EXPECT_TRUE(bytesOf("a.svg").contains("Hall 2"));
}

} // namespace fabricscape
