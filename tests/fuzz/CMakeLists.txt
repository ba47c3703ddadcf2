foreach(fuzzer graph source text)
  add_executable(${fuzzer}-fuzzer ${fuzzer}_fuzzer.cpp)
  target_link_libraries(${fuzzer}-fuzzer
    PRIVATE tilescope_export tilescope_kernels tilescope_source tilescope_warnings)
  # They look for crashes, and have no use for results.
  target_compile_options(${fuzzer}-fuzzer PRIVATE -Wno-unused-result)
  # Without libFuzzer they are still compiled, so that they cannot rot.
  if(TILESCOPE_FUZZERS)
    target_link_options(${fuzzer}-fuzzer PRIVATE -fsanitize=fuzzer)
  else()
    target_sources(${fuzzer}-fuzzer PRIVATE replay_main.cpp)
  endif()
endforeach()
