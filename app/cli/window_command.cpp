#include "app/cli/application.h"
#include "app/cli/command.h"
#include "app/window/main_window.h"
#include "app/window/start_screen.h"
#include "model/base/error.h"
#include "widgets/files/design_files.h"

#include <QSettings>

namespace fabricscape {
namespace {

class WindowCommand : public Command {
public:
    void declare(Flags& flags) override
    {
        flags.input("DESIGN", "A design, preset:NAME, lesson:NAME, or a file to import (default: preset:llama3-roce)",
                    m_source);
    }

    int run() override
    {
        const bool startsAfresh = m_source.isEmpty();
        m_source = startsAfresh ? "preset:llama3-roce" : m_source;
        // Another tool's file goes through its dialog, over an empty floor, so that the guesses can be corrected.
        const bool isImport = !isDesignSource(m_source);
        const FileVersion file = FileVersion::of(isImport ? QString() : pathOfSource(m_source));
        Design design =
            isImport ? Design{.name = "Untitled", .parts = shippedCatalog().withoutDevices()} : loadDesign(m_source);
#ifdef Q_OS_LINUX
        // Qt would abort here rather than report it.
        if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
            qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
            refuse("there is no display to open the window on; the subcommands work without one (see --help)");
#endif
        const auto application = makeApplication(false);
        setTheme(QSettings().value("lightTheme").toBool() ? ThemeKind::Light : ThemeKind::Dark);
        QGuiApplication::setDesktopFileName("fabricscape");
        MainWindow window;
        window.rememberLayout();
        window.playback().setPlaying(!QSettings().value("reducedMotion").toBool());
        window.document().open(std::move(design), file);
        window.show();
        window.activateWindow();
        QMetaObject::invokeMethod(
            &window,
            [&] {
                if (isImport)
                    window.files().open(m_source);
                else if (!Autosave::findRecoveries().empty())
                    window.files().offerRecovery();
                else if (startsAfresh && wantsStartScreen())
                    openStartScreen(window);
            },
            Qt::QueuedConnection);
        return QApplication::exec();
    }

private:
    QString m_source;
};

} // namespace

std::unique_ptr<Command> makeWindowCommand()
{
    return std::make_unique<WindowCommand>();
}

} // namespace fabricscape
