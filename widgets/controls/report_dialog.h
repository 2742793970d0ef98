#pragma once

#include <QDialog>
#include <QLabel>

namespace fabricscape {

/// Opens a dialog with a heading, a Close button and a note, to which the caller adds. It deletes itself when closed.
QDialog* openReport(QWidget* parent, const QString& title, QLabel* note, QSize size);
/// Says what went wrong, as plain text, and returns at once.
void complain(QWidget* parent, const QString& title, const QString& message);

/// Asks for a path to save to, and returns an empty one if the user cancels. A filter reads "PNG (*.png)", and a name
/// without an extension gets the chosen filter's. Without filters, the path names a new folder. The dialog suggests
/// `usualPath` if it is given, and otherwise a file name made from `name`.
QString askWhereToSave(QWidget* parent, const QString& title, const std::string& name, const QStringList& filters,
                       const QString& usualPath = {});
/// Returns the extension of each filter, such as "png" for "PNG (*.png)".
QStringList endingsOfFilters(const QStringList& filters);
QString askWhatToOpen(QWidget* parent, const QString& title, const QString& filter);

} // namespace fabricscape
