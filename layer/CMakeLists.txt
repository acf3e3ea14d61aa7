# An OpenCL layer that emulates sharing, for the lesson on it, and injects faults, for the tests.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(ks_layer MODULE ${sources})
set_target_properties(ks_layer PROPERTIES OUTPUT_NAME kernelscope-layer PREFIX ""
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set_target_properties(ks_glad PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(ks_layer PRIVATE .. ${OpenCL_INCLUDE_DIRS})
target_link_libraries(ks_layer PRIVATE ks_glad fmt::fmt ${CMAKE_DL_LIBS})
# Its GL function pointers must not be merged with those of the program that loads it.
target_link_options(ks_layer PRIVATE LINKER:-Bsymbolic)
ks_configure_target(ks_layer)
add_dependencies(kernelscope ks_layer)
