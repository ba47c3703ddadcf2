# In the worker's source package, the libraries are headers in vendor/.

foreach(library fmt::fmt hwy::hwy nlohmann_json::nlohmann_json tl::expected)
  add_library(${library} INTERFACE IMPORTED)
  target_include_directories(${library} INTERFACE ${PROJECT_SOURCE_DIR}/vendor)
endforeach()
set(TILESCOPE_UTFCPP_FOLDER ${PROJECT_SOURCE_DIR}/vendor)
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)

# Choosing an instruction set at run time needs Highway's library, so the server's own is built in.
target_compile_definitions(hwy::hwy INTERFACE HWY_COMPILE_ONLY_STATIC)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64 AND NOT CMAKE_CROSSCOMPILING)
  target_compile_options(hwy::hwy INTERFACE -march=native)
endif()
# A warning of a compiler that we have not met must not stop an installation.
target_compile_options(tilescope_warnings INTERFACE -Wno-error)
