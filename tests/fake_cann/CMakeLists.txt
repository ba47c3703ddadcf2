# A stand-in for an installation of CANN, in fake_cann/. It is for tests, and is never installed.
set(home ${PROJECT_BINARY_DIR}/fake_cann)
set(emulator_home ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/ascend_emu)

function(fake_library name source)
  add_library(${name} SHARED ${source})
  set_target_properties(${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${home}/lib64)
  tilescope_expose_folder(${name} PRIVATE)
  target_link_libraries(${name} PRIVATE tilescope_emulator tilescope_warnings ${ARGN})
  target_compile_definitions(${name} PRIVATE EMULATOR_HOME="${emulator_home}")
  add_dependencies(fake_cann ${name})
endfunction()

add_custom_target(fake_cann)
fake_library(ascendcl runtime.cpp)
target_sources(ascendcl PRIVATE models.cpp)
# What the fake compilers made for an earlier emulator would be taken from the tests' cache.
add_custom_command(TARGET ascendcl POST_BUILD
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${PROJECT_BINARY_DIR}/test-cache/tilescope/kernels)
fake_library(msprofiler profiler.cpp ascendcl)
fake_library(acl_rtc rtc.cpp ascendcl)
fake_library(nnopbase objects.cpp ascendcl)
fake_library(opapi_math operators.cpp ascendcl tilescope_op)

configure_file(atc ${home}/bin/atc COPYONLY)
configure_file(msprof ${home}/bin/msprof COPYONLY)
configure_file(bisheng.in ${home}/tools/bisheng_compiler/bin/bisheng @ONLY)
file(CONFIGURE OUTPUT asrtc.c CONTENT "int asrtc;\n")
add_library(asrtc SHARED ${CMAKE_CURRENT_BINARY_DIR}/asrtc.c)
set_target_properties(asrtc PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${home}/${CMAKE_SYSTEM_PROCESSOR}-linux/ccec_compiler/lib)
add_dependencies(fake_cann asrtc)
