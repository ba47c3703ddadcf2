# A stand-in for CUDA's driver and NVRTC, in fake_cuda/. It is for tests, and is never installed.
add_library(fake_cuda SHARED driver.cpp nvrtc.cpp threads.cpp)
set_target_properties(fake_cuda PROPERTIES
  OUTPUT_NAME cuda SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fake_cuda/lib64)
tilescope_expose_folder(fake_cuda PRIVATE)
target_link_libraries(fake_cuda PRIVATE tilescope_plugin_common tilescope_warnings)
target_compile_definitions(fake_cuda PRIVATE FAKE_CUDA_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/fake_cuda/lib64)
file(CREATE_LINK libcuda.so.1 ${PROJECT_BINARY_DIR}/fake_cuda/lib64/libnvrtc.so SYMBOLIC)
