add_library(fabricscape_widgets STATIC)
fabricscape_sources(fabricscape_widgets HEADERS <QtWidgets> <fmt/format.h>)
set_target_properties(fabricscape_widgets PROPERTIES AUTOMOC ON)
fabricscape_find_library(gif gif_lib.h gif)
target_link_libraries(fabricscape_widgets PUBLIC fabricscape_model Qt6::Widgets Qt6::Concurrent
  PRIVATE Qt6::Charts Qt6::Svg found::gif)
# The model has members named `slots`.
target_compile_definitions(fabricscape_widgets PUBLIC QT_NO_KEYWORDS)

set(patterns resources/* presets/*.fabric.json docs/*.md docs/*.png)
list(TRANSFORM patterns PREPEND ${PROJECT_SOURCE_DIR}/)
file(GLOB_RECURSE data CONFIGURE_DEPENDS ${patterns})
qt_add_resources(fabricscape_widgets data PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${data} ${PROJECT_SOURCE_DIR}/README.md)
