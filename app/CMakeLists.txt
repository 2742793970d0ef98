# All but main(), so that the tests can drive the window and the command line.
add_library(fabricscape_app STATIC)
fabricscape_sources(fabricscape_app FOLDERS cli window)
set_target_properties(fabricscape_app PROPERTIES AUTOMOC ON)
if(NOT FABRICSCAPE_LINT)
  target_precompile_headers(fabricscape_app PRIVATE <QtWidgets> <fmt/format.h> <nlohmann/json.hpp>)
endif()
target_link_libraries(fabricscape_app PUBLIC fabricscape_widgets PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(fabricscape_app PRIVATE FABRICSCAPE_VERSION="${PROJECT_VERSION}")

# On macOS it is a bundle, and on Windows a program without a console window.
add_executable(fabricscape WIN32 MACOSX_BUNDLE main.cpp)
target_link_libraries(fabricscape PRIVATE fabricscape_app)
set_target_properties(fabricscape PROPERTIES
  MACOSX_BUNDLE_BUNDLE_NAME Fabricscape
  MACOSX_BUNDLE_GUI_IDENTIFIER org.fabricscape.Fabricscape
  MACOSX_BUNDLE_BUNDLE_VERSION ${PROJECT_VERSION}
  MACOSX_BUNDLE_SHORT_VERSION_STRING ${PROJECT_VERSION})
if(WIN32)
  # A program without a console cannot print, so the subcommands have one of their own.
  add_executable(fabricscape-cli main.cpp)
  target_link_libraries(fabricscape-cli PRIVATE fabricscape_app)
  install(TARGETS fabricscape-cli)
endif()
