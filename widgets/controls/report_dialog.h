#pragma once

#include <QDialog>
#include <QLabel>

namespace fabricscape {

/// Opens a dialog with a heading, a Close button and a note, to which the caller adds. It deletes itself when closed.
QDialog* openReport(QWidget* parent, const QString& title, QLabel* note, QSize size);
/// Says what went wrong, as plain text, and returns at once.
void complain(QWidget* parent, const QString& title, const QString& message);

/// A filter reads "PNG (*.png)". The name gets the chosen filter's suffix unless it has one of them. Empty if
/// cancelled.
/// Without filters, the name is that of a new folder. The dialog offers `usualPath` if there is one, and otherwise
/// makes a file's name of `name`.
QString askWhereToSave(QWidget* parent, const QString& title, const std::string& name, const QStringList& filters,
                       const QString& usualPath = {});
/// Gives "png" for "PNG (*.png)".
QStringList endingsOfFilters(const QStringList& filters);
QString askWhatToOpen(QWidget* parent, const QString& title, const QString& filter);

} // namespace fabricscape
