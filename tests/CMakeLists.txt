find_package(GTest REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Test)

add_executable(model_tests)
fabricscape_sources(model_tests FOLDERS model HEADERS <gmock/gmock.h> <fmt/format.h>)
target_link_libraries(model_tests PRIVATE fabricscape_model GTest::gmock_main)
target_compile_definitions(model_tests PRIVATE FABRICSCAPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# Tests spend their time in the libraries; optimizing the tests themselves would only slow the build.
if(NOT MSVC)
  target_compile_options(model_tests PRIVATE -O0)
endif()

include(GoogleTest)
gtest_discover_tests(model_tests DISCOVERY_MODE PRE_TEST)
