#include "widgets/export/sharing/power_point.h"

#include "model/exchange/sheet_writer.h"
#include "model/report/bill_pages.h"
#include "model/report/option_words.h"
#include "widgets/controls/theme.h"
#include "widgets/export/sharing/markup.h"
#include "widgets/export/sharing/office_package.h"
#include "widgets/export/sharing/slide_shapes.h"
#include "widgets/export/sharing/traffic_loop.h"
#include "widgets/export/slide_files.h"
#include "widgets/paint/story/story_pictures.h"

#include <QTemporaryDir>

namespace fabricscape {
namespace {

constexpr auto presentationPart = "ppt/presentation.xml";
constexpr auto masterPart = "ppt/slideMasters/slideMaster1.xml";
constexpr auto notesMasterPart = "ppt/notesMasters/notesMaster1.xml";
constexpr auto titlePlaceholder = R"(type="title")";
constexpr auto bodyPlaceholder = R"(type="body" idx="1")";

enum class SlideLayout : std::uint8_t { Title, Picture, Text };

constexpr auto enumNames(SlideLayout)
{
    return namesInOrder("title", "picture", "text");
}

QString partOfLayout(SlideLayout layout)
{
    return QString("ppt/slideLayouts/slideLayout%1.xml").arg(indexOf(layout) + 1);
}

QString hexOf(const QColor& color)
{
    return color.name().mid(1).toUpper();
}

QString presentationXml(const QString& name, std::map<QString, QString> values = {})
{
    values["namespaces"] = filledTemplate("namespaces.txt").simplified();
    values["group"] = R"(<p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>)";
    return filledTemplate(name, values);
}

/// The workbook behind a chart, which PowerPoint opens for Edit Data.
QByteArray chartWorkbook(const std::vector<MoneyPart>& parts, const std::string& unit)
{
    const QTemporaryDir folder;
    QFile file(folder.filePath("chart.xlsx"));
    if (!folder.isValid())
        refuse("cannot be written: there is no room for a temporary file");
    WorkbookWriter book(file.fileName().toStdString());
    SheetWriter sheet(book, "Data", {{"Part", 30}, {unit, 20, "General"}});
    for (const MoneyPart& part : parts)
        sheet.add({part.name, part.amount / 1e6});
    book.close();
    if (!file.open(QIODevice::ReadOnly))
        refuse("cannot be written: a temporary file is gone");
    return file.readAll();
}

class PowerPointWriter {
public:
    PowerPointWriter()
    {
        m_package.relate({}, "officeDocument", presentationPart);
        QString layouts;
        for (const SlideLayout layout : allOf<SlideLayout>()) {
            m_package.addXml(partOfLayout(layout), "presentationml.slideLayout+xml",
                             presentationXml("layout-" + qText(nameOf(layout)) + ".xml"));
            m_package.relate(partOfLayout(layout), "slideMaster", masterPart);
            layouts += QString(R"(<p:sldLayoutId id="%1" r:id="%2"/>)")
                           .arg(QString::number(firstMasterId + 1 + indexOf(layout)),
                                m_package.relate(masterPart, "slideLayout", partOfLayout(layout)));
        }
        const bool isDark = theme().kind == ThemeKind::Dark;
        m_package.addXml(
            masterPart, "presentationml.slideMaster+xml",
            presentationXml("master.xml",
                            {{"layouts", layouts}, {"back", isDark ? "dk" : "lt"}, {"front", isDark ? "lt" : "dk"}}));
        m_package.addXml(notesMasterPart, "presentationml.notesMaster+xml", presentationXml("notes-master.xml"));
        addTheme(masterPart, "ppt/theme/theme1.xml");
        addTheme(notesMasterPart, "ppt/theme/theme2.xml");
    }

    void add(Slide slide)
    {
        const SlideWords& words = slide.words();
        const ViewKind view = slide.shot().scene.view;
        const SlideLayout layout = view == ViewKind::Title  ? SlideLayout::Title
                                   : view == ViewKind::Text ? SlideLayout::Text
                                                            : SlideLayout::Picture;
        m_part = QString("ppt/slides/slide%1.xml").arg(++m_count);
        m_shapes = {};
        m_package.relate(m_part, "slideLayout", partOfLayout(layout));
        if (layout == SlideLayout::Title) {
            m_shapes.addPlaceholder(R"(type="ctrTitle")", "Title", words.title, {},
                                    fittingFontPx(words.title, {520, 270}, 52, 14, QFont::Bold));
            m_shapes.addPlaceholder(R"(type="subTitle" idx="1")", "Subtitle", words.caption, {},
                                    fittingFontPx(words.caption, {520, 260}, 28, 10));
            addPicture(slide, {600, 60, 660, 600});
        } else if (layout == SlideLayout::Text) {
            addTitle(words);
            m_shapes.addPlaceholder(bodyPlaceholder, "Text", words.caption, {},
                                    fittingFontPx(QString(words.caption).replace("\n", "\n\n"), {1170, 540}, 32, 10));
        } else {
            addContent(slide, addWords(slide));
        }
        m_shapes.addText("What the totals leave out", words.footnote, {32, 680, 1150, 34},
                         words.footnote.size() > 400 ? 9 : 12, "tx2");
        if (layout != SlideLayout::Title)
            m_shapes.addNumber(m_count);
        m_package.addXml(m_part, "presentationml.slide+xml",
                         presentationXml("slide.xml", {{"shapes", m_shapes.xml()}}));
        addNotes((words.notes + "\n" + fillCaption(slide.shot().scene.task.question, slide.shot().snapshot->right()))
                     .trimmed());
        m_slides +=
            QString(R"(<p:sldId id="%1" r:id="%2"/>)")
                .arg(QString::number(firstSlideId + m_count), m_package.relate(presentationPart, "slide", m_part));
    }

    void save(const QString& path) &&
    {
        m_package.relate(presentationPart, "theme", "ppt/theme/theme1.xml");
        const QString master = m_package.relate(presentationPart, "slideMaster", masterPart);
        const QString notesMaster = m_package.relate(presentationPart, "notesMaster", notesMasterPart);
        m_package.addXml(presentationPart, "presentationml.presentation.main+xml",
                         presentationXml("presentation.xml",
                                         {{"master", master}, {"notesMaster", notesMaster}, {"slides", m_slides}}));
        std::move(m_package).save(path);
    }

private:
    /// The file format prescribes these minimum ids for masters and slides.
    static constexpr std::uint64_t firstMasterId = 2'147'483'648;
    static constexpr int firstSlideId = 256;

    void addTheme(const QString& owner, const QString& part)
    {
        const Theme& look = theme();
        const bool isDark = look.kind == ThemeKind::Dark;
        m_package.addXml(part, "theme+xml",
                         filledTemplate("theme.xml", {{"dark", hexOf(isDark ? look.canvas : look.text)},
                                                      {"light", hexOf(isDark ? look.text : look.canvas)},
                                                      {"dark2", hexOf(isDark ? look.panel : look.muted)},
                                                      {"light2", hexOf(isDark ? look.muted : look.raised)},
                                                      {"scaleOut", hexOf(scaleOutInk())},
                                                      {"scaleUp", hexOf(scaleUpInk())},
                                                      {"gpu", hexOf(gpuColor())},
                                                      {"violet", hexOf(stageColor(0))},
                                                      {"green", hexOf(stageColor(1))},
                                                      {"trouble", hexOf(look.error)}}));
        m_package.relate(owner, "theme", part);
    }

    void addTitle(const SlideWords& words)
    {
        constexpr double answerPx = 270;
        const QRectF area(32, 14, 1216 - (words.answer.isEmpty() ? 0 : answerPx), 52);
        m_shapes.addPlaceholder(titlePlaceholder, "Title", words.title, area,
                                fittingFontPx(words.title, area.size(), 34, 12, QFont::Bold));
        m_shapes.addText("Answer", words.answer, {area.right(), area.y(), answerPx, area.height()}, 34,
                         words.isTrouble ? "accent6" : "tx1", true);
    }

    /// Adds the title, the caption and the figures. Returns the area left for the slide's content.
    QRectF addWords(const Slide& slide)
    {
        const SlideWords& words = slide.words();
        const int fontPx = fittingFontPx(words.caption, {1216, 84}, 21, 12);
        const QRectF caption(32, 68, 1216,
                             std::clamp(wrappedHeightOf(words.caption, uiFont(fontPx), 1216), 28.0, 300.0));
        addTitle(words);
        if (!words.caption.isEmpty())
            m_shapes.addPlaceholder(bodyPlaceholder, "Caption", words.caption, caption, fontPx);
        QRectF room(QPointF(32, caption.bottom() + 12), QPointF(1248, 676));
        const double count = words.figures.size();
        if (count == 0)
            return room;
        const bool isRow = isSideBySide(slide.shot());
        const QSizeF pitch =
            isRow ? QSizeF((room.width() + 8) / count, 0) : QSizeF(0, std::min(100.0, (room.height() + 8) / count));
        QRectF card(room.topLeft(), isRow ? QSizeF(pitch.width() - 8, 80) : QSizeF(204, pitch.height() - 8));
        for (const Figure& figure : words.figures) {
            m_shapes.addFigure(figure, card);
            card.translate(pitch.width(), pitch.height());
        }
        return isRow ? room.adjusted(0, card.height() + 8, 0, 0) : room.adjusted(card.width() + 10, 0, 0, 0);
    }

    void addContent(Slide& slide, const QRectF& room)
    {
        const Scene& scene = slide.shot().scene;
        const ShownSnapshot& snapshot = slide.shot().snapshot->right();
        if (const MoneyStory story = tellMoney(*snapshot.cluster);
            scene.view == ViewKind::Money && !story.parts.empty()) {
            m_shapes.addText("Total", qText(story.format(story.total) + " " + story.totalIs),
                             {room.topLeft(), QSizeF(room.width(), 64)}, 40, "tx1");
            const QRectF half(room.x(), room.y() + 72, room.width() / (story.network.empty() ? 1 : 2) - 8,
                              room.height() - 72);
            addChart("The whole", story, story.parts, half);
            if (!story.network.empty())
                addChart("Inside the network", story, story.network, half.translated(half.width() + 16, 0));
        } else if (scene.view == ViewKind::Bill) {
            m_shapes.addTable(tableOf(findBillPage(scene.page).value_or(BillPage::Parts), snapshot, nullptr), room);
        } else if (scene.view == ViewKind::Options && scene.choice.option.empty()) {
            m_shapes.addTable(optionsTable(slide.options().rows, slide.options().ranking), room);
        } else {
            addPicture(slide, room);
        }
    }

    void addPicture(Slide& slide, const QRectF& area)
    {
        const TrafficLoop loop = recordLoop(slide, area.size());
        const auto add = [&](const char* ending, const QByteArray& bytes, const QString& description) {
            const QString part = QString("ppt/media/image%1.%2").arg(m_count).arg(ending);
            m_package.addFile(part, bytes);
            m_shapes.addPicture(m_package.relate(m_part, "image", part), description, area);
        };
        add("png", encoded(loop.picture, "PNG"), slide.words().title);
        if (!loop.ways.empty())
            add("gif", dotsAsGif(loop), "Traffic moving over the picture");
    }

    void addChart(const QString& title, const MoneyStory& story, const std::vector<MoneyPart>& parts,
                  const QRectF& area)
    {
        const QString unit = story.isPower ? "Megawatts" : "Millions of dollars";
        const QString part = QString("ppt/charts/chart%1.xml").arg(++m_charts);
        const QString workbook = QString("ppt/embeddings/chart%1.xlsx").arg(m_charts);
        std::map<QString, QString> values{
            {"title", title},
            {"unit", unit},
            {"count", QString::number(parts.size())},
            {"lastRow", QString::number(parts.size() + 1)},
            {"format", escaped(story.isPower ? R"([>=1]0.0" MW";0.000" MW")"
                                             : R"([>=1000]"$"0.00,"B";[>=100]"$"0"M";"$"0.0#"M")")},
            {"workbook", m_package.relate(part, "package", workbook)}};
        for (std::size_t index = 0; index < parts.size(); ++index) {
            const QString place = QString::number(index);
            const QString point = R"(<c:pt idx="%1"><c:v>%2</c:v></c:pt>)";
            values["names"] += point.arg(place, escaped(qText(parts[index].name)));
            values["amounts"] += point.arg(place, QString::number(parts[index].amount / 1e6, 'g', 12));
            values["colors"] +=
                QString(
                    R"(<c:dPt><c:idx val="%1"/><c:invertIfNegative val="0"/><c:spPr><a:solidFill><a:srgbClr val="%2"/></a:solidFill></c:spPr></c:dPt>)")
                    .arg(place, hexOf(colorOf(parts[index].kind)));
        }
        m_package.addFile(workbook, chartWorkbook(parts, unit.toStdString()));
        m_package.addXml(part, "drawingml.chart+xml", presentationXml("chart.xml", values));
        m_shapes.addChart(m_package.relate(m_part, "chart", part), title, area);
    }

    void addNotes(const QString& notes)
    {
        if (notes.isEmpty())
            return;
        const QString part = QString("ppt/notesSlides/notesSlide%1.xml").arg(m_count);
        SlideShapes shapes;
        shapes.addPlaceholder(bodyPlaceholder, "Notes", notes);
        m_package.addXml(part, "presentationml.notesSlide+xml",
                         presentationXml("notes.xml", {{"shapes", shapes.xml()}}));
        m_package.relate(part, "notesMaster", notesMasterPart);
        m_package.relate(part, "slide", m_part);
        m_package.relate(m_part, "notesSlide", part);
    }

    OfficePackage m_package;
    QString m_slides;
    int m_count = 0;
    int m_charts = 0;
    QString m_part; ///< The part name of the slide being written. `m_shapes` holds that slide's shapes.
    SlideShapes m_shapes;
};

} // namespace

void savePowerPoint(const std::shared_ptr<const ShownSnapshot>& snapshot, const QString& path)
{
    const std::shared_ptr<const ShownSnapshot> told = withScenes(snapshot);
    const Shots shots = shotsOfScenes(told);
    PowerPointWriter writer;
    if (told->original->scenes.front().view != ViewKind::Title)
        writer.add({shotOf({.caption = "{gpus} in {racks}", .view = ViewKind::Title}, *told), slidePage,
                    Framing::PictureOnly});
    for (std::size_t index = 0; index < shots.count; ++index) {
        reportProgress(index, shots.count);
        writer.add(slideOf(shots, index, slidePage, Framing::PictureOnly));
    }
    std::move(writer).save(path);
}

} // namespace fabricscape
