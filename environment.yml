# For other distributions, and for users without root. docs/installing.md has the commands.
name: tilescope
channels: [conda-forge]
dependencies:
  - cxx-compiler
  - c-compiler
  - cmake
  - ninja
  - make
  - pkg-config
  - cli11
  - cpp-expected
  - fmt
  - libhwy
  - nlohmann_json
  - tomlplusplus
  - utfcpp
  - xxhash
  - libonnx
  - libprotobuf
  - libsqlite
  - zlib
  - graphviz
  - qt6-main
  - libgl-devel
  - gtest
  - gmock
