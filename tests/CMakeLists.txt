if(WIN32)
  set(drive Z:)  # as Wine sees this machine
  string(JOIN ":" only_on_linux
    # They need Oclgrind or ffmpeg.
    Sanitize.* CheckCommand.AFilterChain* Unattended.ASettingThatCrashes*
    # They set the driver's variables, which do not pass through Wine.
    Lockstep.DevicesAre* CheckCommand.BadInput* CheckCommand.ASkip* CheckCommand.DevicesAre*
    # Windows has no such file names, and no arguments so long.
    CheckCommand.ACrashIsOne* Limits.EachIsRefused*)
  set(filter TEST_FILTER -${only_on_linux})
else()
  find_package(GTest REQUIRED)
endif()
include(GoogleTest)
set(KS_TEST_CACHE ${PROJECT_BINARY_DIR}/test-cache CACHE PATH "Where the tests keep compiled kernels")

if(KS_PRECOMPILE)
  ks_precompile(ks_test_headers <gmock/gmock.h> <nlohmann/json.hpp>)
  target_link_libraries(ks_test_headers PRIVATE GTest::gmock)
endif()

add_library(ks_test_support STATIC support/support.cpp)
target_include_directories(ks_test_support PUBLIC .)
target_link_libraries(ks_test_support PUBLIC ks_runtime GTest::gmock nlohmann_json::nlohmann_json)
target_compile_definitions(ks_test_support PRIVATE KS_PROGRAM="${drive}$<TARGET_FILE:kernelscope>"
                           KS_SOURCE_DIR="${drive}${PROJECT_SOURCE_DIR}" KS_TEST_CACHE="${KS_TEST_CACHE}")
ks_configure_target(ks_test_support)

# scripts/test runs each test once: those of the host's logic under the sanitizers, the numerics in release.
add_custom_target(host)
add_custom_target(numerics)

# One program, NAME_tests, for each folder. They are one unity file, and not optimised:
# their time goes into kernels and compiling.
function(ks_add_tests kind folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX "/posix/[^/]*$")
  endif()
  string(REPLACE "/" "_" name ${folder})
  set(CMAKE_UNITY_BUILD ON)
  add_executable(${name}_tests ${sources})
  ks_keep_local_names_apart(${sources})
  target_link_libraries(${name}_tests PRIVATE ks_test_support ${ARGN})
  target_compile_options(${name}_tests PRIVATE -O0)
  set_target_properties(${name}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_dependencies(${name}_tests kernelscope)
  add_dependencies(${kind} ${name}_tests)
  ks_configure_target(${name}_tests)
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 ${filter}
                       PROPERTIES TIMEOUT 600 LABELS ${kind}/${name})
endfunction()

foreach(folder base scene formats opencl runtime)
  ks_add_tests(host ${folder} ks_batch PNG::PNG JPEG::JPEG)
endforeach()
ks_add_tests(host check ks_check)
ks_add_tests(host course ks_course PkgConfig::MINIZIP)
ks_add_tests(host cli ks_cli pugixml::pugixml PkgConfig::MINIZIP)
if(KS_VIEWER)
  ks_add_tests(host session ks_viewer_session)
endif()
if(WIN32)
  ks_add_tests(host windows ks_viewer PkgConfig::UV)
  include(${PROJECT_SOURCE_DIR}/cmake/Lint.cmake)
  return()
endif()

add_subdirectory(fuzz)
add_dependencies(host ks_fuzz_driver)
ks_add_tests(host fuzz/test ks_parsers)

ks_add_tests(numerics algorithms)
ks_add_tests(numerics scenes PNG::PNG JPEG::JPEG)
ks_add_tests(numerics lessons ks_course tomlplusplus::tomlplusplus)
ks_add_tests(numerics manual)
add_subdirectory(shipped)
add_subdirectory(examples)
add_subdirectory(install)
add_dependencies(numerics ks_matrix ks_engine)

get_property(layers GLOBAL PROPERTY KS_LAYERS)
string(REPLACE ";" "," layers "${layers}")
add_test(NAME Layers.IncludesPointOneWay COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DLAYERS=${layers}
         -P ${CMAKE_CURRENT_SOURCE_DIR}/layers.cmake)
add_test(NAME Unity.FileLocalNamesMayRepeat COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/unity.cmake)
set_tests_properties(Layers.IncludesPointOneWay Unity.FileLocalNamesMayRepeat PROPERTIES LABELS host/layers)

if(KS_VIEWER)
  ks_add_tests(host viewer ks_viewer)

  add_executable(soak soak/soak.cpp)
  target_link_libraries(soak PRIVATE ks_viewer)
  target_compile_definitions(soak PRIVATE KS_PROGRAM="$<TARGET_FILE:kernelscope>")
  set_target_properties(soak PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  ks_configure_target(soak)
  ks_add_tests(host drivers ks_viewer)
  target_compile_definitions(drivers_tests PRIVATE KS_TEST_LAYER="$<TARGET_FILE:ks_layer>"
                                                   KS_SOAK="$<TARGET_FILE:soak>")
  target_include_directories(drivers_tests PRIVATE ${PROJECT_SOURCE_DIR})
  add_dependencies(drivers_tests soak)
endif()

include(${PROJECT_SOURCE_DIR}/cmake/Lint.cmake)
