#pragma once

#include "widgets/files/disk.h"

#include <gmock/gmock.h>

#include <QJsonDocument>
#include <QProcess>
#include <QTemporaryDir>

namespace fabricscape {

/// Runs the real program, with no display, in a folder of its own.
class CommandLine : public testing::Test {
protected:
    int run(const QString& arguments)
    {
        QProcess program;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const char* variable : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
            environment.remove(variable);
        environment.insert("PATH", path);
        program.setProcessEnvironment(environment);
        program.setWorkingDirectory(folder.path());
        const QStringList shell{"-c", shellPrefix + R"(exec "$0" "$@")", FABRICSCAPE_PROGRAM};
        program.start("/bin/bash", shell + QProcess::splitCommand(arguments));
        program.waitForFinished(-1);
        output = program.readAllStandardOutput();
        errors = program.readAllStandardError().toStdString();
        return program.exitStatus() == QProcess::NormalExit ? program.exitCode() : -1;
    }

    QJsonDocument json(const QString& arguments)
    {
        EXPECT_EQ(run(arguments + " --json"), 0) << errors;
        return QJsonDocument::fromJson(output);
    }

    std::string refusal(const QString& arguments)
    {
        EXPECT_EQ(run(arguments), 2) << arguments.toStdString();
        EXPECT_TRUE(output.isEmpty());
        return errors;
    }

    void write(const QString& name, std::string_view bytes) const
    {
        writeFile(folder.filePath(name), [&](const Sink& sink) { sink(bytes); });
    }

    QByteArray bytesOf(const QString& name) const
    {
        QFile file(folder.filePath(name));
        return file.open(QIODevice::ReadOnly) ? file.readAll() : "no such file";
    }

    QString path = qEnvironmentVariable("PATH");
    QString shellPrefix; ///< Commands that set up the program's limits.
    QTemporaryDir folder;
    QByteArray output;
    std::string errors;
};

} // namespace fabricscape
