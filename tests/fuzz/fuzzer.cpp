#include "tests/model/any_input.h"

#include <nlohmann/json.hpp>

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
    // The model takes UTF-8, so other bytes are replaced, as they are when the program reads a file.
    using Json = nlohmann::json;
    const std::string quoted = Json(std::string(data, size)).dump(-1, ' ', false, Json::error_handler_t::replace);
    fabricscape::readEveryWay(Json::parse(quoted).get<std::string>(), shipped);
    return 0;
}
