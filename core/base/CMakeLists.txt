tilescope_part(base
  SOURCES array.cpp data_type.cpp errc.cpp file_lock.cpp files.cpp guardian.cpp half.cpp hash.cpp
          json.cpp library_call.cpp message.cpp python.cpp scratch_folder.cpp subprocess.cpp
          text.cpp unicode.cpp
  PUBLIC nlohmann_json::nlohmann_json tl::expected Threads::Threads fmt::fmt)
target_include_directories(tilescope_base SYSTEM PRIVATE ${TILESCOPE_UTFCPP_FOLDER})
configure_file(version.h.in generated/base/version.h)
target_include_directories(tilescope_base PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/generated)

# The one public header: for plug-ins, and for the C++ kernels that a worker compiles.
configure_file(backend_abi.h ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/include/tilescope/backend_abi.h COPYONLY)
install(FILES backend_abi.h DESTINATION lib/tilescope/include/tilescope COMPONENT worker)
install(FILES backend_abi.h DESTINATION include/tilescope COMPONENT worker)
add_library(plugin INTERFACE)
target_include_directories(plugin INTERFACE $<INSTALL_INTERFACE:include>)
install(TARGETS plugin EXPORT Tilescope COMPONENT worker)
install(EXPORT Tilescope NAMESPACE Tilescope:: FILE TilescopeConfig.cmake
  DESTINATION lib/cmake/Tilescope COMPONENT worker)
