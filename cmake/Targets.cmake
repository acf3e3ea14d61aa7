include(${CMAKE_CURRENT_LIST_DIR}/Unity.cmake)

function(ks_configure_target target)
  set_property(GLOBAL APPEND PROPERTY KS_TARGETS ${target})  # for Lint.cmake
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                                           $<$<BOOL:${KS_WERROR}>:-Werror>)
  # GCC 12's vectoriser drops the rounding in double -> float -> double, which splitting into float pairs needs.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
  get_target_property(type ${target} TYPE)
  if(KS_SANITIZE AND type STREQUAL EXECUTABLE)
    target_link_libraries(${target} PRIVATE ks_keep_drivers_loaded)
  endif()
  if(WIN32 AND type STREQUAL EXECUTABLE)
    target_link_libraries(${target} PRIVATE ks_resources)
  endif()
  if(KS_PRECOMPILE AND target MATCHES "_tests$")
    target_precompile_headers(${target} REUSE_FROM ks_test_headers)
  elseif(KS_PRECOMPILE AND NOT target MATCHES "^ks_(layer|plugin)$")
    target_precompile_headers(${target} REUSE_FROM ks_headers)
  endif()
endfunction()

# Third-party headers, parsed once for all.
function(ks_precompile target)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/empty.cpp CONTENT "")
  add_library(${target} OBJECT ${PROJECT_BINARY_DIR}/generated/empty.cpp)
  target_link_libraries(${target} PRIVATE fmt::fmt)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include)
  target_precompile_headers(${target} PRIVATE <algorithm> <chrono> <deque> <filesystem> <functional> <future> <map>
                            <memory> <optional> <random> <set> <span> <string> <thread> <vector> <fmt/format.h>
                            <glm/glm.hpp> <kernelscope/opencl.h> ${ARGN})
endfunction()

add_custom_target(alone)

# One folder is one library, less the subfolder that EXCEPT names.
function(ks_add_layer folder)
  cmake_parse_arguments(LAYER "" "EXCEPT" "PUBLIC;PRIVATE" ${ARGN})
  string(REPLACE "/" "_" target ks_${folder})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/${folder}/${LAYER_EXCEPT}/[^.]*\\.cpp$")
  add_library(${target} STATIC ${sources})
  ks_keep_local_names_apart(${sources})
  target_include_directories(${target} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include
                                              ${PROJECT_BINARY_DIR}/generated)
  target_link_libraries(${target} PUBLIC ${LAYER_PUBLIC} PRIVATE ${LAYER_PRIVATE})
  ks_configure_target(${target})
  set_property(GLOBAL APPEND PROPERTY KS_LAYERS "${folder}:${LAYER_PUBLIC}|")

  # A unity file hides a missing include, so the target `alone` parses each file by itself.
  if(NOT KS_SANITIZE)
    return()
  endif()
  add_library(${target}_alone OBJECT EXCLUDE_FROM_ALL ${sources})
  set_target_properties(${target}_alone PROPERTIES UNITY_BUILD OFF)
  target_link_libraries(${target}_alone PRIVATE ${target} ${LAYER_PRIVATE})
  ks_configure_target(${target}_alone)
  target_compile_options(${target}_alone PRIVATE -fsyntax-only)
  add_dependencies(alone ${target}_alone)
endfunction()

# Writes generated/NAME.inc with a line KS_ENTRY(stem) for each .cpp file in a folder,
# so that adding a source or a std pass is adding one file.
function(ks_list_entries name folder)
  cmake_parse_arguments(LIST "" "EXCEPT" "" ${ARGN})
  file(GLOB files CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER files EXCLUDE REGEX "/${LIST_EXCEPT}\\.cpp$")
  set(lines "")
  foreach(file ${files})
    get_filename_component(stem ${file} NAME_WE)
    string(APPEND lines "KS_ENTRY(${stem})\n")
  endforeach()
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/${name}.inc CONTENT "${lines}")
endfunction()

# Compiles files into `std::span<const EmbeddedFile> ks::embedded::GROUP()`. Each is given as NAME=PATH.
function(ks_embed target group)
  set(output ${PROJECT_BINARY_DIR}/generated/embedded_${group}.cpp)
  file(CONFIGURE OUTPUT ${output}.list CONTENT "${ARGN}")
  list(TRANSFORM ARGN REPLACE "^[^=]*=(.*)$" "\\1" OUTPUT_VARIABLE paths)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DGROUP=${group} -DOUTPUT=${output} -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
    DEPENDS ${paths} ${output}.list ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
  set_source_files_properties(${output} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                                                   COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()

function(ks_embed_folder target folder)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/${folder}/*)
  list(FILTER files EXCLUDE REGEX "/[.]")
  list(TRANSFORM files REPLACE "^(.+)$" "\\1=${PROJECT_SOURCE_DIR}/\\1")
  ks_embed(${target} ${folder} ${files})
endfunction()
