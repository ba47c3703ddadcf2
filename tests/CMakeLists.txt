find_package(GTest REQUIRED)
include(GoogleTest)
if(TILESCOPE_GUI)
  find_package(Qt6 REQUIRED COMPONENTS Widgets Svg Test)
endif()

add_subdirectory(support)
add_subdirectory(benchmarks)
add_subdirectory(fake_cann)
add_subdirectory(fake_cuda)
add_subdirectory(fuzz)

# Ascend C kernels for the emulator's tests, as test-kernels/<name>.so.
function(test_kernels name folder)
  file(GLOB sources CONFIGURE_DEPENDS plugins/${folder}/*.cpp)
  add_library(${name} MODULE ${sources})
  set_target_properties(${name} PROPERTIES
    PREFIX "" CXX_STANDARD 17 LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-kernels)
  target_link_libraries(${name} PRIVATE ascend_emu_headers tilescope_warnings)
  target_compile_definitions(${name} PRIVATE __NPU_ARCH__=2201 ${ARGN})
  target_compile_options(${name} PRIVATE -fno-builtin -fno-strict-aliasing)
  tilescope_optimise_lightly(${name})
endfunction()
test_kernels(broken broken_kernels TS_AUTO_SYNC=0)
test_kernels(calls call_kernels)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp)
list(FILTER sources EXCLUDE REGEX "/tests/window/")
add_executable(tilescope-tests ${sources})
tilescope_compile_together(tilescope-tests)
# In several pieces, to bound the compiler's memory.
set_target_properties(tilescope-tests PROPERTIES UNITY_BUILD_BATCH_SIZE 15)
target_link_libraries(tilescope-tests PRIVATE
  tilescope_support tilescope_worker tilescope_emulator tilescope_nvrtc tilescope_warnings hwy::hwy GTest::gmock_main ${CMAKE_DL_LIBS})
tilescope_optimise_lightly(tilescope-tests)
target_compile_definitions(tilescope-tests PRIVATE $<$<CONFIG:Sanitized>:TILESCOPE_SANITIZED>)
add_dependencies(tilescope-tests tilescope fake_cann fake_cuda broken calls)
gtest_discover_tests(tilescope-tests DISCOVERY_MODE PRE_TEST)

# These are in Python, whose packages of ONNX and ONNX Runtime can judge what `fix` writes.
file(GLOB scripts CONFIGURE_DEPENDS models/test_*.py)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  add_test(NAME Models/${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/models/with-python ${PROJECT_BINARY_DIR} ${script})
  set_tests_properties(Models/${name} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

if(TILESCOPE_GUI)
  file(GLOB sources CONFIGURE_DEPENDS window/*.cpp)
  add_executable(tilescope-window-tests ${sources})
  tilescope_compile_together(tilescope-window-tests)
  target_link_libraries(tilescope-window-tests PRIVATE
    tilescope_support tilescope_gui tilescope_warnings Qt6::Test GTest::gmock)
  tilescope_optimise_lightly(tilescope-window-tests)
  add_dependencies(tilescope-window-tests tilescope-worker tilescope-pdf)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/screenshots)
  # Each test gets a display of its own.
  set_target_properties(tilescope-window-tests PROPERTIES
    CROSSCOMPILING_EMULATOR ${CMAKE_CURRENT_SOURCE_DIR}/window/with-display)
  gtest_discover_tests(tilescope-window-tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    NO_PRETTY_VALUES TEST_PREFIX Window/ WORKING_DIRECTORY ${PROJECT_BINARY_DIR}/screenshots)
endif()
