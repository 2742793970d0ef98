add_library(fabricscape_model STATIC)
fabricscape_sources(fabricscape_model
  HEADERS <algorithm> <cmath> <functional> <map> <memory> <optional> <span> <string> <vector> <fmt/format.h>)
target_include_directories(fabricscape_model PUBLIC ${PROJECT_SOURCE_DIR})
find_library(CSV_LIBRARY csv REQUIRED)
find_library(CGRAPH_LIBRARY cgraph REQUIRED)
find_library(XLSX_LIBRARY xlsxwriter REQUIRED)
find_library(DXF_LIBRARY dxflib REQUIRED)
find_package(yaml-cpp REQUIRED)
target_link_libraries(fabricscape_model PUBLIC fmt::fmt Threads::Threads
  PRIVATE Boost::headers nlohmann_json::nlohmann_json yaml-cpp ${CSV_LIBRARY} ${CGRAPH_LIBRARY} ${XLSX_LIBRARY}
  ${DXF_LIBRARY})
