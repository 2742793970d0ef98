#include "model/exchange/xml_archive.h"

#include "model/base/error.h"
#include "model/base/progress.h"
#include "model/base/quantity.h"

#include <expat.h>
#include <zip.h>

namespace fabricscape {
namespace {

std::string_view withoutPrefix(std::string_view name)
{
    return name.substr(name.find(':') + 1);
}

/// Hands Expat's events on, and keeps an exception from passing through its C code.
class XmlParser {
public:
    explicit XmlParser(const XmlHandlers& handlers) : m_handlers(handlers)
    {
        XML_SetUserData(m_parser.get(), this);
        XML_SetStartElementHandler(m_parser.get(), [](void* self, const char* name, const char** attributes) {
            guarded(self, [&](XmlParser& parser) { parser.open({withoutPrefix(name), attributes}); });
        });
        XML_SetEndElementHandler(m_parser.get(), [](void* self, const char* name) {
            guarded(self, [&](XmlParser& parser) {
                --parser.m_depth;
                parser.m_handlers.closed(withoutPrefix(name), parser.m_text);
            });
        });
        XML_SetCharacterDataHandler(m_parser.get(), [](void* self, const char* text, int size) {
            guarded(self, [&](XmlParser& parser) { parser.m_text.append(text, size); });
        });
        XML_SetStartDoctypeDeclHandler(m_parser.get(), [](void* self, const char*, const char*, const char*, int) {
            guarded(self, [](XmlParser&) { refuse("it declares a document type, as no workbook does"); });
        });
    }

    /// An empty piece ends the text.
    void feed(std::string_view piece)
    {
        const XML_Status status =
            XML_Parse(m_parser.get(), piece.data(), static_cast<int>(piece.size()), piece.empty());
        if (m_failure)
            std::rethrow_exception(m_failure);
        if (status != XML_STATUS_OK)
            refuse("the workbook is damaged: {}", XML_ErrorString(XML_GetErrorCode(m_parser.get())));
    }

private:
    template <class Work>
    static void guarded(void* self, Work work)
    {
        XmlParser& parser = *static_cast<XmlParser*>(self);
        try {
            if (!parser.m_failure)
                work(parser);
        } catch (...) {
            parser.m_failure = std::current_exception();
            XML_StopParser(parser.m_parser.get(), XML_FALSE);
        }
    }

    void open(const XmlElement& element)
    {
        constexpr int deepest = 64;
        if (++m_depth > deepest)
            refuse("nested deeper than the limit of {} levels", deepest);
        m_text.clear();
        m_handlers.opened(element);
    }

    const XmlHandlers& m_handlers;
    std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> m_parser{XML_ParserCreate(nullptr), XML_ParserFree};
    std::string m_text;
    int m_depth = 0;
    std::exception_ptr m_failure;
};

} // namespace

std::string_view XmlElement::attribute(std::string_view wanted) const
{
    for (const char** each = attributes; *each != nullptr; each += 2)
        if (withoutPrefix(each[0]) == wanted)
            return each[1];
    return {};
}

XmlArchive::XmlArchive(std::string_view bytes, std::size_t mostBytes) : m_mostBytes(mostBytes)
{
    zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
    zip_t* archive = source ? zip_open_from_source(source, ZIP_RDONLY, nullptr) : nullptr;
    if (!archive) {
        zip_source_free(source);
        refuse("it starts like a workbook, but is damaged or cut short");
    }
    m_archive = {archive, zip_discard};
}

bool XmlArchive::has(const std::string& part) const
{
    return zip_name_locate(m_archive.get(), part.c_str(), ZIP_FL_NOCASE) >= 0;
}

void XmlArchive::requireRoomFor(std::size_t bytes) const
{
    if (bytes > m_mostBytes - m_unpackedBytes)
        refuse("the workbook unpacks to more than the limit of {}; save the sheet as CSV", formatBytes(m_mostBytes));
}

void XmlArchive::parse(const std::string& part, const XmlHandlers& handlers)
{
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
        zip_fopen(m_archive.get(), part.c_str(), ZIP_FL_NOCASE), zip_fclose);
    zip_stat_t entry;
    if (!file || zip_stat(m_archive.get(), part.c_str(), ZIP_FL_NOCASE, &entry) != 0)
        refuse("the workbook is damaged: {}: {}", part, zip_strerror(m_archive.get()));
    // The stated size gives a quick refusal. It may be false, so what comes out is counted too.
    requireRoomFor(entry.size);
    XmlParser parser(handlers);
    std::string piece(1 << 20, '\0');
    for (zip_int64_t size = 1; size > 0;) {
        checkCancelled();
        size = zip_fread(file.get(), piece.data(), piece.size());
        if (size < 0)
            refuse("the workbook is damaged: {}: {}", part, zip_file_strerror(file.get()));
        requireRoomFor(size);
        m_unpackedBytes += size;
        parser.feed(std::string_view(piece).substr(0, size));
    }
}

void XmlArchive::requireWholeParts()
{
    for (zip_int64_t index = 0; index < zip_get_num_entries(m_archive.get(), 0); ++index)
        parse(zip_get_name(m_archive.get(), index, 0), {});
}

} // namespace fabricscape
