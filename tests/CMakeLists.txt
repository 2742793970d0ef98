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

if(FABRICSCAPE_BENCHMARKS)
  find_package(benchmark REQUIRED)
  add_executable(benchmarks)
  fabricscape_sources(benchmarks FOLDERS bench HEADERS <QtWidgets> <fmt/format.h>)
  target_link_libraries(benchmarks PRIVATE fabricscape_app benchmark::benchmark Qt6::Test)
  add_dependencies(benchmarks fabricscape)
  set(simgrid_program "")
  find_library(SIMGRID_LIBRARY simgrid)
  if(SIMGRID_LIBRARY)
    add_executable(simgrid_flows)
    fabricscape_sources(simgrid_flows FOLDERS simgrid)
    set_target_properties(simgrid_flows PROPERTIES CXX_STANDARD 17)
    target_link_libraries(simgrid_flows PRIVATE ${SIMGRID_LIBRARY})
    add_dependencies(benchmarks simgrid_flows)
    set(simgrid_program "$<TARGET_FILE:simgrid_flows>")
  endif()
  target_compile_definitions(benchmarks PRIVATE FABRICSCAPE_PROGRAM="$<TARGET_FILE:fabricscape>"
    FABRICSCAPE_SIMGRID="${simgrid_program}")
endif()
