#pragma once

#include <QString>
#include <map>

namespace fabricscape {

/// Text as it may stand in XML or HTML, between tags or in an attribute. XML cannot hold most control characters,
/// which come with text that is pasted from slides, so they become spaces.
QString escaped(const QString& text);

/// A file of resources/sharing with each `{{name}}` in it replaced. What is put in is not searched again, and must be
/// escaped already.
QString filledTemplate(const QString& name, const std::map<QString, QString>& values = {});

} // namespace fabricscape
