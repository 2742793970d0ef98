#include "app/cli/application.h"

#include <QHash>
#include <QLoggingCategory>
#include <QThreadPool>

namespace fabricscape {

namespace {

class Application : public QApplication {
public:
    using QApplication::QApplication;

    /// Work in the background may still be painting text, and Qt frees its fonts before it waits for that work.
    ~Application() override { QThreadPool::globalInstance()->waitForDone(); }
};

} // namespace

std::unique_ptr<QApplication> makeApplication(bool offscreen)
{
    // Qt keeps these for the life of the application. The real arguments have been read already.
    static std::string name = "fabricscape";
    static std::array<char*, 2> arguments{name.data(), nullptr};
    static int count = 1;
    if (offscreen) {
        QHashSeed::setDeterministicGlobalSeed(); // The hash seed decides the order of the fonts in a PDF.
        qputenv("QT_QPA_PLATFORM", "offscreen");
        // Qt would otherwise warn about the missing desktop.
        QLoggingCategory::setFilterRules("default.warning=false");
    }
    return std::make_unique<Application>(count, arguments.data());
}

} // namespace fabricscape
