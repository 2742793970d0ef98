#pragma once

#include <functional>
#include <memory>
#include <string>

struct zip; // NOLINT(readability-identifier-naming): libzip's name.

namespace fabricscape {

/// The start of an XML element. Names come without the prefix of their namespace.
struct XmlElement {
    std::string_view name;
    const char** attributes = nullptr; ///< Names and values in turn, up to a null.

    /// Returns an empty string if the element lacks the attribute.
    std::string_view attribute(std::string_view wanted) const;
};

struct XmlHandlers {
    std::function<void(const XmlElement&)> opened = [](const XmlElement&) {};
    /// Gets an element's name, and the text since the last element opened.
    std::function<void(std::string_view, std::string_view)> closed = [](std::string_view, std::string_view) {};
};

/// A zip archive of XML parts, as Office saves its files. Parts are parsed as they unpack, and are never kept whole.
class XmlArchive {
public:
    /// The bytes must outlive it. It refuses to unpack more than `mostBytes` in all.
    XmlArchive(std::string_view bytes, std::size_t mostBytes);

    bool has(const std::string& part) const;
    /// Refuses a part that is missing or damaged.
    void parse(const std::string& part, const XmlHandlers& handlers);
    /// Refuses an archive in which any part is damaged.
    void requireWholeParts();

private:
    void requireRoomFor(std::size_t bytes) const;

    std::shared_ptr<zip> m_archive;
    std::size_t m_mostBytes;
    std::size_t m_unpackedBytes = 0;
};

} // namespace fabricscape
