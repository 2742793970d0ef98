cmake_minimum_required(VERSION 3.22)
project(Fabricscape VERSION 0.1.0 DESCRIPTION "An explorer for AI training clusters" LANGUAGES CXX)

option(FABRICSCAPE_TESTS "Build the tests" OFF)
option(FABRICSCAPE_BENCHMARKS "With the tests, build the benchmarks" OFF)
option(FABRICSCAPE_FUZZ "With the tests and Clang, build the fuzzer" OFF)
option(FABRICSCAPE_UNITY "Compile each folder as one translation unit" ON)
option(FABRICSCAPE_LINT "Arrange the build for clang-tidy: no precompiled headers" OFF)

set(FABRICSCAPE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT MSVC)
  string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
  # Designated initializers leave fields at their defaults on purpose.
  add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
  # Fused multiply-add would make the last digit of a result depend on the processor.
  add_compile_options(-ffp-contract=off)
  # Otherwise position-independent code inlines no function that a header declares.
  add_compile_options($<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
else()
  # The sources are UTF-8, a folder's translation unit has many sections, and <windows.h> must not define min and max.
  add_compile_options(/utf-8 /bigobj /permissive- /Zc:__cplusplus)
  add_compile_definitions(NOMINMAX _USE_MATH_DEFINES)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 warns falsely inside std::string's operator+ (GCC bug 105329).
  add_compile_options(-Wno-restrict)
endif()

if(FABRICSCAPE_SANITIZE)
  set(CMAKE_CXX_FLAGS_RELEASE "-Og -g1 -D_GLIBCXX_ASSERTIONS")
  add_compile_options(-fsanitize=${FABRICSCAPE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  # The address sanitizer finds most of what these checks of pointers would, and they slow the build by half.
  add_compile_options(-fno-sanitize=null,alignment,vptr,pointer-overflow,object-size)
  add_link_options(-fsanitize=${FABRICSCAPE_SANITIZE})
  # With sanitizers, GCC warns falsely inside <regex> (GCC bug 105562).
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
endif()
if(FABRICSCAPE_FUZZ)
  # Tracing comparisons costs far more speed than it gains on formats whose keywords are in the samples.
  add_compile_options(-fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp,stack-depth)
endif()

find_package(Boost 1.74 REQUIRED CONFIG)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Concurrent Charts Svg)

# Makes the target found::NAME of a library that has no CMake package, under any prefix in CMAKE_PREFIX_PATH.
function(fabricscape_find_library name header library)
  find_path(${name}_INCLUDE_DIR ${header} REQUIRED)
  find_library(${name}_LIBRARY ${library} REQUIRED)
  add_library(found::${name} INTERFACE IMPORTED GLOBAL)
  target_include_directories(found::${name} INTERFACE ${${name}_INCLUDE_DIR})
  target_link_libraries(found::${name} INTERFACE ${${name}_LIBRARY})
endfunction()

# Gives TARGET every source under the current folder, or under the FOLDERS named, and precompiles HEADERS for it.
# Each folder is one translation unit, which halves a cold build and lets its small functions be inlined.
function(fabricscape_sources target)
  cmake_parse_arguments(ARG "" "" "FOLDERS;HEADERS" ${ARGN})
  if(NOT ARG_FOLDERS)
    set(ARG_FOLDERS ".")
  endif()
  foreach(folder IN LISTS ARG_FOLDERS)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    target_sources(${target} PRIVATE ${sources})
    foreach(source IN LISTS sources)
      cmake_path(GET source PARENT_PATH parent)
      cmake_path(RELATIVE_PATH parent OUTPUT_VARIABLE group)
      string(MAKE_C_IDENTIFIER "${group}" group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${FABRICSCAPE_UNITY} UNITY_BUILD_MODE GROUP)
  if(ARG_HEADERS AND NOT FABRICSCAPE_LINT)
    target_precompile_headers(${target} PRIVATE ${ARG_HEADERS})
  endif()
endfunction()

add_custom_target(check_layers COMMAND ${CMAKE_COMMAND} -P ${PROJECT_SOURCE_DIR}/cmake/check_layers.cmake)

add_subdirectory(model)
add_dependencies(fabricscape_model check_layers)
add_subdirectory(widgets)
add_subdirectory(app)
add_subdirectory(packaging)

if(FABRICSCAPE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
