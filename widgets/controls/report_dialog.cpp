#include "widgets/controls/report_dialog.h"

#include "widgets/controls/controls.h"

#include "model/base/error.h"
#include "widgets/files/disk.h"
#include <QFileDialog>
#include <QMessageBox>
#include <QRegularExpression>
#include <QSettings>

namespace fabricscape {

QDialog* openReport(QWidget* parent, const QString& title, QLabel* note, QSize size)
{
    auto* dialog = new QDialog(parent);
    dialog->setWindowTitle(title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->resize(size.boundedTo(parent->window()->size()));
    QVBoxLayout* layout = column(dialog, 18, 8);
    layout->addLayout(rowOf({plainLabel(title, "heading"), nullptr, button("Close", [dialog] { dialog->reject(); })}));
    layout->addWidget(note);
    layout->setAlignment(Qt::AlignTop);
    dialog->open();
    return dialog;
}

QStringList endingsOfFilters(const QStringList& filters)
{
    QStringList endings;
    for (const QString& filter : filters)
        endings << filter.section('.', -1).chopped(1);
    return endings;
}

QString askWhereToSave(QWidget* parent, const QString& title, const std::string& name, const QStringList& filters,
                       const QString& usualPath)
{
    static const QRegularExpression notInNames("[^\\w]+", QRegularExpression::UseUnicodePropertiesOption);
    const auto suffixOf = [](const QString& filter) { return filter.section('*', 1, 1).section(')', 0, 0).trimmed(); };
    QFileDialog dialog(parent, title, QSettings().value("folder").toString());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    dialog.setDefaultSuffix(suffixOf(filters.value(0)));
    const QString stem = QString::fromStdString(name).toLower().remove(',').replace(notInNames, "-").left(80);
    dialog.selectFile(usualPath.isEmpty() ? stem + suffixOf(filters.value(0)) : usualPath);
    QObject::connect(&dialog, &QFileDialog::filterSelected,
                     [&](const QString& filter) { dialog.setDefaultSuffix(suffixOf(filter)); });
    if (dialog.exec() != QDialog::Accepted)
        return {};
    QString path = dialog.selectedFiles().value(0);
    QSettings().setValue("folder", QFileInfo(path).path());
    try {
        requireFittingEnding(path, endingsOfFilters(filters));
    } catch (const InputError& error) {
        complain(parent, "Nothing was written.", error.what());
        return {};
    }
    return path;
}

QString askWhatToOpen(QWidget* parent, const QString& title, const QString& filter)
{
    QString path = QFileDialog::getOpenFileName(parent, title, QSettings().value("folder").toString(),
                                                (filter.isEmpty() ? "" : filter + ";;") + "All files (*)");
    if (!path.isEmpty())
        QSettings().setValue("folder", QFileInfo(path).path());
    return path;
}

void complain(QWidget* parent, const QString& title, const QString& message)
{
    auto* box = new QMessageBox(QMessageBox::Warning, title, title + "\n\n" + message, QMessageBox::Ok, parent);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

} // namespace fabricscape
