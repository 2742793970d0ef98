#pragma once

#include <QString>
#include <map>

namespace fabricscape {

/// Escapes text for XML or HTML, between tags or in an attribute. Control characters that XML cannot hold, which come
/// with text pasted from slides, become spaces.
QString escaped(const QString& text);

/// Reads a file from resources/sharing and replaces each `{{name}}` with its value. Values must be escaped already, and
/// are not searched for further placeholders.
QString filledTemplate(const QString& name, const std::map<QString, QString>& values = {});

} // namespace fabricscape
