#include "model/exchange/zip_writer.h"

#include "model/base/error.h"

#include <memory>
#include <tuple>
#include <zip.h>

namespace fabricscape {

void writeZip(const std::string& path, const ZipEntries& entries)
{
    constexpr zip_uint16_t firstOfJanuary1980 = 1 << 5 | 1;
    std::unique_ptr<zip_t, void (*)(zip_t*)> archive(zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr),
                                                     zip_discard);
    if (!archive)
        refuse("cannot be written");
    for (const auto& [name, bytes] : entries) {
        zip_source_t* source = zip_source_buffer(archive.get(), bytes.data(), bytes.size(), 0);
        const zip_int64_t index = source ? zip_file_add(archive.get(), name.c_str(), source, 0) : -1;
        if (index < 0) {
            zip_source_free(source);
            refuse("cannot be written: {}", zip_strerror(archive.get()));
        }
        zip_file_set_dostime(archive.get(), static_cast<zip_uint64_t>(index), 0, firstOfJanuary1980, 0);
    }
    if (zip_close(archive.get()) != 0)
        refuse("cannot be written: {}", zip_strerror(archive.get()));
    // Closing the archive has already freed it.
    std::ignore = archive.release();
}

} // namespace fabricscape
