add_library(fabricscape_model STATIC)
fabricscape_sources(fabricscape_model
  HEADERS <algorithm> <cmath> <functional> <map> <memory> <optional> <span> <string> <vector> <fmt/format.h>)
target_include_directories(fabricscape_model PUBLIC ${PROJECT_SOURCE_DIR})

fabricscape_find_library(csv csv.h csv)
fabricscape_find_library(cgraph graphviz/cgraph.h cgraph)
fabricscape_find_library(xlsxwriter xlsxwriter.h xlsxwriter)
fabricscape_find_library(dxflib dxflib/dl_dxf.h dxflib)
fabricscape_find_library(zip zip.h zip)
find_package(EXPAT REQUIRED)
find_package(FastFloat REQUIRED)
find_package(yaml-cpp REQUIRED)
target_link_libraries(fabricscape_model PUBLIC fmt::fmt Threads::Threads Boost::headers
  PRIVATE nlohmann_json::nlohmann_json EXPAT::EXPAT FastFloat::fast_float
  found::csv found::cgraph found::xlsxwriter found::dxflib found::zip
  # yaml-cpp 0.8 renamed its target.
  $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
