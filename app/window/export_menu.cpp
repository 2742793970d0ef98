#include "app/window/menu_builder.h"

#include "widgets/charts/chart_export.h"
#include "widgets/dialogs/report_dialog.h"
#include "widgets/document/picture_files.h"
#include "widgets/slides/exports.h"
#include "widgets/slides/slide_files.h"
#include "widgets/style/theme.h"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>

namespace fabricscape {

namespace {

constexpr QSize fullHd(1920, 1080);

void writeInBackground(Workspace& workspace, const QString& path, const std::function<void(const QString&)>& write,
                       QWidget* window)
{
    workspace.runTask(
        "Writing " + QFileInfo(path).fileName() + "…",
        [=, look = theme().kind] {
            const ThemeScope asItWas(look);
            write(path);
            return true;
        },
        [&workspace, path](bool) { Q_EMIT workspace.noticed("Wrote " + path + "."); },
        [window](const QString& message) { complain(window, "It was not exported.", message); });
}

void exportVideo(MainWindow& window, bool ofScenes)
{
    Workspace& workspace = window.workspace();
    const Shot now = window.director().shot();
    const auto shots = ofScenes ? shotsOfScenes(now.results)
                                : std::pair<std::size_t, ShotSource>(1, [now](std::size_t) { return Shot(now); });
    const QString path = askWhereToSave(&window, "Export a video", window.editor().document().design().name,
                                        {"MP4 (*.mp4)", "GIF (*.gif)"});
    if (!path.isEmpty())
        writeInBackground(
            workspace, path,
            [shots](const QString& file) {
                saveVideo(shots.first, shots.second,
                          file.endsWith(".gif", Qt::CaseInsensitive) ? QSize(960, 540) : fullHd, usualSecondsEach,
                          file);
            },
            &window);
}

} // namespace

void addExportMenu(MenuBuilder& menus, QMenu* menu)
{
    MainWindow& window = menus.window;
    menus.add(menu, "This view as a &picture…", {{"Ctrl+E"}}, "16:9, with five headline figures, as PNG, SVG or PDF",
              [&window] {
                  const Shot shot = window.director().shot();
                  if (const QString path = askWhereToSave(&window, "Export a picture",
                                                          window.editor().document().design().name, pictureFilters());
                      !path.isEmpty())
                      writeInBackground(
                          window.workspace(), path, [shot](const QString& file) { saveSlide(shot, fullHd, file); },
                          &window);
              });
    menus.add(menu, "This view to the clip&board", {{"Ctrl+Shift+C"}}, "The same picture, to paste into a slide",
              [&window] {
                  window.workspace().runTask(
                      "Drawing…",
                      [shot = window.director().shot()] {
                          return pictureOf(slidePage, fullHd,
                                           [&](QPainter& painter) { Slide(shot, slidePage).paint(painter); });
                      },
                      [&window](const QImage& image) {
                          QGuiApplication::clipboard()->setImage(image);
                          Q_EMIT window.workspace().noticed("The picture is on the clipboard.");
                      });
              });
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
    for (const bool draws : {true, false}) {
        for (const ExportFormat format : allOf<ExportFormat>()) {
            const ExportKind& kind = kindOf(format);
            if (kind.draws != draws)
                continue;
            menus.add(menu, kind.title, {}, kind.meaning, [&window, &kind, format] {
                const QString path =
                    kind.filter
                        ? askWhereToSave(&window, kind.meaning,
                                         window.editor().document().design().name + " " +
                                             std::string(format == ExportFormat::Pdf ? "report" : nameOf(format)),
                                         {kind.filter})
                        : QFileDialog::getExistingDirectory(&window, kind.meaning);
                if (!path.isEmpty())
                    writeInBackground(window.workspace(), path,
                                      prepareExport(format, window.workspace().analysis().sharedResults()), &window);
            });
        }
        if (draws)
            menu->addSeparator();
    }
}

} // namespace fabricscape
