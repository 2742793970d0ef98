#include "tests/model/any_input.h"

#include <fstream>
#include <sstream>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size)
{
    static const fabricscape::Catalog shipped = [] {
        std::ostringstream text;
        text << std::ifstream(FABRICSCAPE_SOURCE_DIR "/resources/parts.json").rdbuf();
        return fabricscape::readCatalog(text.str());
    }();
    fabricscape::readEveryWay({data, size}, shipped);
    return 0;
}
