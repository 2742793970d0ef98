find_package(GTest REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Test)

add_executable(model_tests)
fabricscape_sources(model_tests FOLDERS model HEADERS <gmock/gmock.h> <fmt/format.h>)
target_link_libraries(model_tests PRIVATE fabricscape_model GTest::gmock_main)
target_compile_definitions(model_tests PRIVATE FABRICSCAPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_executable(window_tests)
fabricscape_sources(window_tests FOLDERS window HEADERS <gmock/gmock.h> <QtWidgets> <QTest> <fmt/format.h>)
target_link_libraries(window_tests PRIVATE fabricscape_app GTest::gmock Qt6::Test)
target_compile_definitions(window_tests PRIVATE FABRICSCAPE_PROGRAM="$<TARGET_FILE:fabricscape>"
  FABRICSCAPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_dependencies(window_tests fabricscape)

# Tests spend their time in the libraries; optimizing the tests themselves would only slow the build.
if(NOT MSVC)
  target_compile_options(model_tests PRIVATE -O0)
  target_compile_options(window_tests PRIVATE -O0)
endif()

include(GoogleTest)
gtest_discover_tests(model_tests DISCOVERY_MODE PRE_TEST)
gtest_discover_tests(window_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
