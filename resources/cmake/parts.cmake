add_library(tilescope_warnings INTERFACE)
# Designated initialisers that leave members at their defaults are the house style.
target_compile_options(tilescope_warnings INTERFACE
  -Wall -Wextra -Wshadow -Werror -Wno-missing-field-initializers)
# The new warnings of a compiler that CI does not have must not stop a user's build.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT CMAKE_CXX_COMPILER_VERSION MATCHES "^12\\.")
  target_compile_options(tilescope_warnings INTERFACE -Wno-error)
endif()
# GCC 12 sees uninitialised reads in std::map and std::optional where there are none.
target_compile_options(tilescope_warnings INTERFACE
  $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized -Wno-restrict>)

# By default GCC stops to collect its garbage many times in each of these large units.
target_compile_options(tilescope_warnings INTERFACE
  "$<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=1000000;--param=ggc-min-expand=50>")

# Lets `target` and its users include the current folder as "<folder>/…", and nothing beside it,
# so that an include against the dependency order fails to build.
function(tilescope_expose_folder target scope)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  set(root ${PROJECT_BINARY_DIR}/include/${target})
  file(MAKE_DIRECTORY ${root})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/${folder} SYMBOLIC)
  target_include_directories(${target} ${scope} ${root})
endfunction()

# Most of a file's compile time goes to headers and their templates, which a unity build reads once.
# The files of one target must therefore not give two helpers the same name.
function(tilescope_compile_together target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${TILESCOPE_UNITY} UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# The static library tilescope_<name>, made from the current folder.
function(tilescope_part name)
  cmake_parse_arguments(PARSE_ARGV 1 part "" "" "SOURCES;PUBLIC;PRIVATE")
  add_library(tilescope_${name} STATIC ${part_SOURCES})
  tilescope_compile_together(tilescope_${name})
  tilescope_expose_folder(tilescope_${name} PUBLIC)
  target_link_libraries(tilescope_${name}
    PUBLIC ${part_PUBLIC} PRIVATE ${part_PRIVATE} tilescope_warnings)
endfunction()

# Lets `target` write #include "<file>.inc" to get <file> as a string literal. It lies in resources/,
# or in the folder that a third argument names.
function(tilescope_embed target file)
  set(source ${PROJECT_SOURCE_DIR}/resources/${file})
  if(ARGN)
    set(source ${PROJECT_SOURCE_DIR}/${ARGN}/${file})
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  file(READ ${source} text)
  file(CONFIGURE OUTPUT embedded/${file}.inc CONTENT "R\"embedded(@text@)embedded\"\n" @ONLY)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()

# Puts a folder of headers at lib/tilescope/<place>, in the build and in an installation, for the
# kernels that a worker compiles.
function(tilescope_ship folder place)
  cmake_path(ABSOLUTE_PATH folder)
  cmake_path(GET place PARENT_PATH parent)
  file(MAKE_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/${parent})
  file(CREATE_LINK ${folder} ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/${place} SYMBOLIC)
  install(DIRECTORY ${folder}/ DESTINATION lib/tilescope/${place} COMPONENT worker)
endfunction()

# For code that only passes results on. GCC compiles it in half the time of -O2, and -O0 is slower
# than either, because it must assemble every small function of the templates.
function(tilescope_optimise_lightly target)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-Og>)
endfunction()
