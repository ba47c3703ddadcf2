# The target `worker-source` packs the worker's source with the header-only libraries that it needs,
# as found here, so that a server needs only a compiler and CMake.

set(name tilescope-worker-${PROJECT_VERSION})
set(root ${PROJECT_BINARY_DIR}/${name})
set(commands COMMAND ${CMAKE_COMMAND} -E rm -rf ${root})

foreach(folder app/worker core/base core/expr core/op core/run core/soc core/timeline kernels
               plugins resources/cmake tests/benchmarks/gpu)
  list(APPEND commands
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/${folder} ${root}/${folder})
endforeach()
foreach(file CMakeLists.txt app/CMakeLists.txt core/CMakeLists.txt resources/socs.json LICENSE
             resources/pipe_model.json resources/reference_runner.py
             docs/third-party.md tests/benchmarks/gpu_benchmark.py tests/benchmarks/kernel_cases.py)
  list(APPEND commands COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_SOURCE_DIR}/${file} ${root}/${file})
endforeach()
list(APPEND commands
  COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_SOURCE_DIR}/resources/scripts/install-worker ${root}/install)

foreach(header fmt/format.h hwy/highway.h nlohmann/json.hpp tl/expected.hpp xxhash.h)
  string(REGEX REPLACE "/.*" "" top ${header})
  find_path(TILESCOPE_FOLDER_OF_${top} ${header} REQUIRED)
  set(from ${TILESCOPE_FOLDER_OF_${top}}/${top})
  if(IS_DIRECTORY ${from})
    list(APPEND commands COMMAND ${CMAKE_COMMAND} -E copy_directory ${from} ${root}/vendor/${top})
  else()
    list(APPEND commands COMMAND ${CMAKE_COMMAND} -E copy ${from} ${root}/vendor/${top})
  endif()
endforeach()

list(APPEND commands
  COMMAND ${CMAKE_COMMAND} -E copy ${TILESCOPE_UTFCPP_FOLDER}/utf8.h ${root}/vendor
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${TILESCOPE_UTFCPP_FOLDER}/utf8 ${root}/vendor/utf8)

add_custom_target(worker-source ${commands}
  COMMAND ${CMAKE_COMMAND} -E tar czf ${name}.tar.gz ${name}
  WORKING_DIRECTORY ${PROJECT_BINARY_DIR} VERBATIM)
