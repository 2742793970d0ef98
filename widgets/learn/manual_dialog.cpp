#include "widgets/learn/learn_feature.h"

#include "widgets/controls/controls.h"

#include <QAbstractTextDocumentLayout>
#include <QDialog>
#include <QListWidget>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBrowser>
#include <QTextTable>

namespace fabricscape {

namespace {

class ManualPage : public QTextBrowser {
public:
    ManualPage()
    {
        setAccessibleName("Page of the manual");
        setOpenLinks(false);
        setFont(uiFont(14));
        document()->setDocumentMargin(18);
    }

    /// Shows a page. Qt gives Markdown headings no anchors, so the URL's fragment is matched against their text.
    void showPage(const QUrl& url)
    {
        setSource(url.adjusted(QUrl::RemoveFragment), QTextDocument::MarkdownResource);
        reload();
        std::optional<QTextBlock> wanted;
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
            QTextBlockFormat format = block.blockFormat();
            if (format.headingLevel() > 0 && block.text().toLower().replace(' ', '-') == url.fragment())
                wanted = block;
            QTextCursor cursor(block);
            if (format.nonBreakableLines() || format.hasProperty(QTextFormat::BlockCodeFence)) {
                format.setNonBreakableLines(false);
                format.setLeftMargin(24);
                format.setTextIndent(-24);
                cursor.setBlockFormat(format);
            } else if (!cursor.currentTable()) {
                format.setTopMargin(format.headingLevel() > 1 ? 24 : block.textList() ? 4 : 10);
                format.setBottomMargin(block.textList() ? 4 : 10);
                cursor.setBlockFormat(format);
            }
        }
        for (QTextFrame* part : document()->rootFrame()->childFrames()) {
            if (auto* table = qobject_cast<QTextTable*>(part)) {
                QTextTableFormat format = table->format();
                format.setBorderCollapse(true);
                format.setBorderBrush(theme().border);
                format.setCellPadding(5);
                format.setCellSpacing(0);
                table->setFormat(format);
            }
        }
        verticalScrollBar()->setValue(wanted ? qRound(document()->documentLayout()->blockBoundingRect(*wanted).top())
                                             : 0);
    }

    void backward() override
    {
        QTextBrowser::backward();
        showPage(source());
    }

    void forward() override
    {
        QTextBrowser::forward();
        showPage(source());
    }

    QVariant loadResource(int type, const QUrl& name) override
    {
        constexpr double widthPx = 760;
        if (type != QTextDocument::ImageResource)
            return QTextBrowser::loadResource(type, name);
        QImage picture = QImage(":" + source().resolved(name).path())
                             .scaledToWidth(qRound(widthPx * devicePixelRatioF()), Qt::SmoothTransformation);
        picture.setDevicePixelRatio(devicePixelRatioF());
        return picture;
    }
};

} // namespace

void showManual(QWidget* parent)
{
    auto* dialog = new QDialog(parent);
    dialog->setWindowTitle("Manual");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    auto* page = new ManualPage;
    auto* contents = new QListWidget;
    contents->setAccessibleName("Pages");
    contents->setFixedWidth(220);
    contents->setSpacing(4);
    contents->setWordWrap(true);
    contents->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    QList<QUrl> urls;
    const QRegularExpression listed(R"(\| \[(.+)\]\((docs/.+\.md)\) \|)");
    for (const QRegularExpressionMatch& match : listed.globalMatch(qText(readTextFile(":/README.md")))) {
        contents->addItem(match.captured(1));
        urls << "qrc:/" + match.captured(2);
    }
    QObject::connect(contents, &QListWidget::currentRowChanged, page, [=](int row) { page->showPage(urls[row]); });
    QObject::connect(page, &QTextBrowser::sourceChanged, contents, [=](const QUrl& url) {
        const QSignalBlocker quiet(contents);
        contents->setCurrentRow(static_cast<int>(urls.indexOf(url)));
        contents->viewport()->update();
    });
    QObject::connect(page, &QTextBrowser::anchorClicked, page, [=](const QUrl& link) {
        if (const QUrl url = page->source().resolved(link); urls.contains(url.adjusted(QUrl::RemoveFragment)))
            page->showPage(url);
    });
    dialog->setLayout(rowOf({contents, page}, 10));
    dialog->resize(QSize(1080, 820).boundedTo(parent->size() - QSize(0, 30)));
    dialog->show();
    contents->setCurrentRow(0);
}

} // namespace fabricscape
