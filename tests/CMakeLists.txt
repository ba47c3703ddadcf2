find_package(GTest REQUIRED)
include(GoogleTest)

add_subdirectory(support)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp)
list(FILTER sources EXCLUDE REGEX "/window_test.cpp$")
add_executable(tilescope-tests ${sources})
target_link_libraries(tilescope-tests PRIVATE
  tilescope_support tilescope_worker tilescope_warnings hwy::hwy GTest::gmock_main ${CMAKE_DL_LIBS})
# Optimising the tests themselves would take longer than it saves.
target_compile_options(tilescope-tests PRIVATE -O0)
add_dependencies(tilescope-tests tilescope)
gtest_discover_tests(tilescope-tests DISCOVERY_MODE PRE_TEST)
