#include "app/cli/application.h"

#include <QHash>
#include <QLoggingCategory>

namespace fabricscape {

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
    return std::make_unique<QApplication>(count, arguments.data());
}

} // namespace fabricscape
