#pragma once

#include "model/exchange/zip_writer.h"

#include <QString>
#include <QStringList>
#include <map>

namespace fabricscape {

/// The parts of an Office file, with their content types and the relations between them. Parts go by their paths in the
/// archive, such as "ppt/slides/slide1.xml".
class OfficePackage {
public:
    /// `type` is the end of the content type, such as "presentationml.slide+xml".
    void addXml(const QString& part, const QString& type, const QString& xml);
    /// Adds a binary part: a .png, .gif or .xlsx file.
    void addFile(const QString& part, const QByteArray& bytes);
    /// Adds a relation, and returns the id by which `from` refers to `to`. An empty `from` is the package itself.
    QString relate(const QString& from, const char* kind, const QString& to);

    /// Refuses, and leaves any old file whole, if the file cannot be written.
    void save(const QString& path) &&;

private:
    ZipEntries m_entries;
    QString m_types;
    std::map<QString, QStringList> m_relations;
};

} // namespace fabricscape
