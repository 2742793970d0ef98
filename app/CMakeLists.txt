# All but main(), so that the tests can drive the window and the command line.
add_library(fabricscape_app STATIC)
fabricscape_sources(fabricscape_app FOLDERS cli window)
set_target_properties(fabricscape_app PROPERTIES AUTOMOC ON)
if(NOT FABRICSCAPE_LINT)
  target_precompile_headers(fabricscape_app PRIVATE <QtWidgets> <fmt/format.h> <nlohmann/json.hpp>)
endif()
target_link_libraries(fabricscape_app PUBLIC fabricscape_widgets PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(fabricscape_app PRIVATE FABRICSCAPE_VERSION="${PROJECT_VERSION}")

add_executable(fabricscape main.cpp)
target_link_libraries(fabricscape PRIVATE fabricscape_app)
