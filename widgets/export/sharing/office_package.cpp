#include "widgets/export/sharing/office_package.h"

#include "widgets/export/sharing/markup.h"
#include "widgets/files/disk.h"

namespace fabricscape {
namespace {

std::string asXmlFile(const QString& xml)
{
    return R"(<?xml version="1.0" encoding="UTF-8" standalone="yes"?>)" + ("\n" + xml).toStdString();
}

QString folderOfPart(const QString& part)
{
    return part.left(part.lastIndexOf('/') + 1);
}

/// Returns the relative path from the folder of part `from` to part `to`.
QString pathBetween(const QString& from, const QString& to)
{
    QStringList start = folderOfPart(from).split('/', Qt::SkipEmptyParts);
    QStringList end = to.split('/');
    while (!start.empty() && start.front() == end.front()) {
        start.removeFirst();
        end.removeFirst();
    }
    return QString("../").repeated(start.size()) + end.join('/');
}

} // namespace

void OfficePackage::addXml(const QString& part, const QString& type, const QString& xml)
{
    m_entries.emplace_back(part.toStdString(), asXmlFile(xml));
    m_types += QString(R"(<Override PartName="/%1" ContentType="application/vnd.openxmlformats-officedocument.%2"/>)")
                   .arg(part, type);
}

void OfficePackage::addFile(const QString& part, const QByteArray& bytes)
{
    m_entries.emplace_back(part.toStdString(), bytes.toStdString());
}

QString OfficePackage::relate(const QString& from, const char* kind, const QString& to)
{
    QStringList& relations = m_relations[from];
    QString id = QString("rId%1").arg(relations.size() + 1);
    relations
        << QString(
               R"(<Relationship Id="%1" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/%2" Target="%3"/>)")
               .arg(id, kind, pathBetween(from, to));
    return id;
}

void OfficePackage::save(const QString& path) &&
{
    for (const auto& [part, relations] : m_relations)
        m_entries.emplace_back(
            (folderOfPart(part) + "_rels/" + part.section('/', -1) + ".rels").toStdString(),
            asXmlFile(R"(<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">)" +
                      relations.join("") + "</Relationships>"));
    m_entries.emplace(m_entries.begin(), "[Content_Types].xml",
                      asXmlFile(filledTemplate("content-types.xml", {{"parts", m_types}})));
    writeThroughTemporary(path, [&](const QString& file) { writeZip(file.toStdString(), m_entries); });
}

} // namespace fabricscape
