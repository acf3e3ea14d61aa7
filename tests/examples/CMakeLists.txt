# The C programs of examples/, which check their own results. They cannot use the precompiled C++ headers.
function(ks_add_example name)
  add_executable(example-${name} ${PROJECT_SOURCE_DIR}/examples/${name}/${name}.c)
  set_target_properties(example-${name} PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF UNITY_BUILD OFF
                        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_compile_options(example-${name} PRIVATE -Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${KS_WERROR}>:-Werror>)
  target_link_libraries(example-${name} PRIVATE OpenCL::OpenCL ${ARGN})
  add_dependencies(numerics example-${name})
endfunction()

# The command must end with the code, and print what matches the pattern.
function(ks_test_example name code pattern)
  add_test(NAME Examples.${name} COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/expect.sh ${code} "${pattern}" ${ARGN})
  set_tests_properties(Examples.${name} PROPERTIES LABELS numerics/examples TIMEOUT 120
                       ENVIRONMENT POCL_CACHE_DIR=${KS_TEST_CACHE}/examples)
endfunction()

file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/no-drivers)
set(no_drivers env OCL_ICD_VENDORS=${CMAKE_CURRENT_BINARY_DIR}/no-drivers)

ks_add_example(vector-sum)
ks_add_example(profiling)
set(sum $<TARGET_FILE:example-vector-sum>)
set(profiling $<TARGET_FILE:example-profiling>)
ks_test_example(VectorSumIsRight 0 "1000000 of 1000000 sums" ${sum})
ks_test_example(VectorSumSaysWhatToInstall 1 "no OpenCL device.*pocl" ${no_drivers} ${sum})
ks_test_example(ProfilingTimesEachStage 0 "Round 3.*upload.*kernel.*download.* 0 of" ${profiling})

if(NOT KS_VIEWER)
  return()
endif()

find_package(OpenGL REQUIRED)
ks_add_example(particles glfw OpenGL::GL ${CMAKE_DL_LIBS})
add_dependencies(example-particles ks_layer)
set(layer env OPENCL_LAYERS=$<TARGET_FILE:ks_layer>)
set(particles xvfb-run --auto-servernum $<TARGET_FILE:example-particles> --frames 5)

# Two of a run's counts are equal only if it released all that it made.
set(no_leak "objects_made=([0-9]+) objects_freed=\\1 ")
set(shared "acquires=5 releases=5 violations=0 .*${no_leak}")
set(copied "acquires=0 releases=0 violations=0 .*${no_leak}")
ks_test_example(VectorSumReleasesEverything 0 "${no_leak}" ${layer} KS_LAYER=report ${sum})
ks_test_example(VectorSumNamesACallThatFails 1 "clCreateBuffer failed with -4 .CL_MEM_OBJECT_ALLOCATION_FAILURE"
                ${layer} KS_LAYER=fail=clCreateBuffer@2:-4 ${sum})
ks_test_example(ProfilingReleasesEverything 0 "${no_leak}" ${layer} KS_LAYER=report ${profiling})
ks_test_example(ParticlesShareThroughGlx 0 "emulated sharing.*Sharing through GLX.*${shared}"
                ${layer} KS_LAYER=share,report ${particles})
ks_test_example(ParticlesShareThroughEgl 0 "emulated sharing.*Sharing through EGL.*${shared}"
                ${layer} KS_LAYER=share,report ${particles} --egl)
ks_test_example(ParticlesCopyWhenNoDeviceShares 0 "Copying, since" ${particles})
ks_test_example(ParticlesCopyWhenAsked 0 "Copying, as asked.*${copied}" ${layer} KS_LAYER=share,report ${particles} --copy)
ks_test_example(ParticlesCopyWhenSharingIsRefused 0 "Copying, since.*${copied}"
                ${layer} KS_LAYER=share,refuse=-59,report ${particles})
ks_test_example(ParticlesNoticeThatOpenGlGotZeros 1 "OpenGL holds 0 of" ${layer} KS_LAYER=share,zeros=buffers ${particles})
set_property(TEST Examples.ParticlesShareThroughGlx Examples.ParticlesShareThroughEgl
             Examples.ParticlesCopyWhenNoDeviceShares Examples.ParticlesCopyWhenAsked
             Examples.ParticlesCopyWhenSharingIsRefused Examples.ParticlesNoticeThatOpenGlGotZeros
             PROPERTY RESOURCE_LOCK xvfb-run)  # two that start at once may pick the same display
