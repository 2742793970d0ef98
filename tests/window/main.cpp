#include "app/cli/application.h"
#include "widgets/controls/theme.h"

#include <gmock/gmock.h>

#include <QTemporaryDir>

int main(int argc, char** argv)
{
    testing::InitGoogleMock(&argc, argv);
    // Settings and recovery files stay out of the user's own. A test's child process shares its parent's.
    const QTemporaryDir home;
    if (qEnvironmentVariableIsEmpty("FABRICSCAPE_TEST_CHILD"))
        for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
            qputenv(variable, home.path().toUtf8());
    QCoreApplication::setOrganizationName("Fabricscape tests");
    const auto application = fabricscape::makeApplication(true);
    fabricscape::setTheme(fabricscape::ThemeKind::Dark);
    return RUN_ALL_TESTS();
}
