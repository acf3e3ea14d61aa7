# An OpenCL layer that emulates sharing and injects faults. It is for tests only, and is never installed.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(ks_test_layer MODULE ${sources})
set_target_properties(ks_glad PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(ks_test_layer PRIVATE .. ${OpenCL_INCLUDE_DIRS})
target_link_libraries(ks_test_layer PRIVATE ks_glad fmt::fmt ${CMAKE_DL_LIBS})
# Its GL function pointers must not be merged with those of the program that loads it.
target_link_options(ks_test_layer PRIVATE LINKER:-Bsymbolic)
ks_configure_target(ks_test_layer)
