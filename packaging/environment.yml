# The compiler and libraries of scripts/with-conda. libcsv, libxlsxwriter and dxflib come from the system.
name: fabricscape
channels: [conda-forge, nodefaults]
dependencies:
  - cxx-compiler
  - cmake
  - ninja
  - qt6-main
  - qt6-charts
  - sel(linux): libgl-devel
  - libboost-devel
  - nlohmann_json
  - cli11
  - fmt
  - fast_float
  - yaml-cpp
  - graphviz
  - libzip
  - giflib
  - expat
  - gtest
  - gmock
