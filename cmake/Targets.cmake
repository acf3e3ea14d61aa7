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
  if(KS_PRECOMPILE)
    target_precompile_headers(${target} PRIVATE <algorithm> <chrono> <filesystem> <functional> <map> <memory>
                              <optional> <set> <span> <string> <vector> <fmt/format.h> ${ARGN})
  endif()
endfunction()

# One folder is one library, so the linker enforces the direction of includes.
function(ks_add_layer folder)
  cmake_parse_arguments(LAYER "" "" "PUBLIC;PRIVATE;PRECOMPILE" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(ks_${folder} STATIC ${sources})
  target_include_directories(ks_${folder} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/generated)
  target_link_libraries(ks_${folder} PUBLIC ${LAYER_PUBLIC} PRIVATE ${LAYER_PRIVATE})
  ks_configure_target(ks_${folder} ${LAYER_PRECOMPILE})
endfunction()

# Writes generated/NAME.inc with a line KS_ENTRY(stem) for each .cpp file in a folder,
# so that adding a source or a std pass is adding one file.
function(ks_list_entries name folder)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/*.cpp)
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
  list(TRANSFORM files REPLACE "^(.+)$" "\\1=${PROJECT_SOURCE_DIR}/\\1")
  ks_embed(${target} ${folder} ${files})
endfunction()
