#include "app/window/menu_builder.h"

#include "model/design/build_phases.h"
#include "widgets/controls/charts/charts.h"
#include "widgets/controls/controls.h"
#include "widgets/controls/report_dialog.h"
#include "widgets/export/exports.h"
#include "widgets/export/hand_over_dialog.h"
#include "widgets/export/slide_files.h"
#include "widgets/files/picture_files.h"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <fmt/ranges.h>

namespace fabricscape {

namespace {

constexpr QSize fullHd(1920, 1080);

using Writer = std::function<void(const QString& path)>;

/// Waits until the window is up to date, asks for a path, and runs the writer from `prepare` in the background.
void exportShown(MainWindow& window, const std::function<QString(const std::string& designName)>& askWhere,
                 const std::function<Writer()>& prepare, std::optional<ExportFormat> format = std::nullopt)
{
    window.editor().runWhenSettled([=, &window](Editor& editor) {
        const Writer write = prepare();
        const QString path = askWhere(std::string(editor.design().name));
        if (path.isEmpty())
            return;
        if (isSameFile(path, window.document().path()))
            return complain(&window, "It was not exported.", path + " is the open design, which it would replace.");
        window.tasks().run(
            "Writing " + QFileInfo(path).fileName() + "…",
            [=, look = theme().kind, cluster = editor.snapshot().cluster] {
                const ThemeScope asItWas(look);
                write(path);
                return format ? remarksOnExport(*format, *cluster) : std::vector<std::string>();
            },
            [&editor, path](const std::vector<std::string>& remarks) {
                editor.notice("Wrote " + path + ".");
                if (!remarks.empty())
                    openReport(editor.window(), "About " + QFileInfo(path).fileName(),
                               wrappedLabel(qText(fmt::format("{}", fmt::join(remarks, "\n\n")))), {560, 280});
            },
            [&window](const QString& message) { complain(&window, "It was not exported.", message); });
    });
}

void exportPicture(MainWindow& window)
{
    exportShown(
        window,
        [&](const std::string& name) { return askWhereToSave(&window, "Export a picture", name, pictureFilters()); },
        [&] { return [shot = window.scenePlayer().shot()](const QString& file) { saveSlide(shot, fullHd, file); }; });
}

void copyPicture(MainWindow& window)
{
    window.editor().runWhenSettled([&window](Editor& editor) {
        window.tasks().run(
            "Drawing…",
            [shot = window.scenePlayer().shot()] {
                return pictureOf(slidePage, fullHd, [&](QPainter& painter) { Slide(shot, slidePage).paint(painter); });
            },
            [&editor](const QImage& image) {
                QGuiApplication::clipboard()->setImage(image);
                editor.notice("The picture is on the clipboard.");
            },
            std::bind_front(&Editor::notice, &editor));
    });
}

void exportVideo(MainWindow& window, bool ofScenes)
{
    const auto prepare = [&window, ofScenes]() -> Writer {
        const Shot now = window.scenePlayer().shot();
        return [now, ofScenes](const QString& file) {
            saveVideo(ofScenes ? shotsOfScenes(now.snapshot) : Shots::only(now),
                      file.endsWith(".gif", Qt::CaseInsensitive) ? QSize(960, 540) : fullHd, usualSecondsEach, file);
        };
    };
    const auto askWhere = [&window](const std::string& name) {
        return askWhereToSave(&window, "Export a video", name, {"MP4 (*.mp4)", "GIF (*.gif)"});
    };
    exportShown(window, askWhere, prepare);
}

void exportAs(MainWindow& window, ExportFormat format)
{
    const auto askWhere = [&window, format](const std::string& name) {
        const ExportKind& kind = kindOf(format);
        const bool endingSaysAll = format == ExportFormat::Pptx || format == ExportFormat::Html;
        const std::string what = endingSaysAll                 ? ""
                                 : format == ExportFormat::Pdf ? " report"
                                                               : " " + std::string(nameOf(format));
        return kind.filters.empty() ? QFileDialog::getExistingDirectory(&window, kind.meaning)
                                    : askWhereToSave(&window, kind.meaning, name + what, kind.filters);
    };
    exportShown(
        window, askWhere,
        [&window, format] {
            return prepareExport(format, window.editor().analysis().sharedSnapshot(),
                                 {window.editor().navigation().choice().within});
        },
        format);
}

void handOverFromWindow(MainWindow& window, const HandOverChoices& choices)
{
    const auto askWhere = [&window, choices](const std::string& name) {
        const std::string phase =
            choices.onlyPhase > 0 ? " " + buildPhaseName(window.editor().design(), choices.onlyPhase) : "";
        return askWhereToSave(&window, "A name for the new folder", name + phase + " hand-over", {});
    };
    exportShown(window, askWhere, [&window, choices] {
        return [choices, cluster = window.editor().snapshot().finished](const QString& folder) {
            handOver(*cluster, choices, folder);
        };
    });
}

} // namespace

void addHandOver(MenuBuilder& menus, QMenu* menu)
{
    const ExportKind& kind = kindOf(ExportFormat::HandOver);
    menus.add(menu, kind.title, {}, kind.meaning, menus.editor.handler([&window = menus.window](Editor& editor) {
        askWhatToHandOver(editor, std::bind_front(handOverFromWindow, std::ref(window)));
    }));
}

void addExportMenu(MenuBuilder& menus, QMenu* menu)
{
    QObject::connect(&menus.window.stage().options(), &OptionsView::workbookRequested, &menus.window,
                     [&owner = menus.window] { exportAs(owner, ExportFormat::Xlsx); });
    MainWindow& window = menus.window;
    menus.add(menu, "This view as a &picture…", {{"Ctrl+E"}}, "16:9, with five headline figures, as PNG, SVG or PDF",
              [&window] { exportPicture(window); });
    menus.add(menu, "This view to the clip&board", {{"Ctrl+Shift+C"}}, "The same picture, to paste into a slide",
              [&window] { copyPicture(window); });
    QMenu* charts = menu->addMenu("A c&hart");
    QObject::connect(menu, &QMenu::aboutToShow, charts, [charts, &window] {
        charts->clear();
        for (QWidget* chart : chartsIn(&window))
            charts->addAction(plainCaption(chart->accessibleName()) + "…",
                              [&window, picture = pictureOfChart(chart)] { exportChart(&window, picture); });
        charts->setEnabled(!charts->isEmpty());
    });
    menus.add(menu, "This view as a &video…", {}, "A few seconds of its traffic, as MP4 or GIF",
              [&window] { exportVideo(window, false); });
    menus.add(menu, "The scenes as a v&ideo…", {}, "Each in turn, as MP4 or GIF; a tour if there are none",
              [&window] { exportVideo(window, true); });
    const auto addFormats = [&](QMenu* list, ExportGroup group) {
        for (const ExportFormat format : allOf<ExportFormat>())
            if (const ExportKind& kind = kindOf(format); kind.group == group && format != ExportFormat::HandOver)
                menus.add(list, kind.title, {}, kind.meaning, [&window, format] { exportAs(window, format); });
    };
    addFormats(menu, ExportGroup::Audience);
    menu->addSeparator();
    addFormats(menu, ExportGroup::Tables);
    addFormats(menu->addMenu("For b&uilders"), ExportGroup::Builders);
    addFormats(menu->addMenu("For other &tools"), ExportGroup::OtherTools);
}

} // namespace fabricscape
