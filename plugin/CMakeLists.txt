# The Oclgrind plugin behind `explain`. It is built if the headers of Oclgrind, and of the LLVM that it uses, are here.
find_path(KS_OCLGRIND_HEADERS oclgrind/Plugin.h)
find_library(KS_OCLGRIND oclgrind)
if(KS_OCLGRIND_HEADERS AND KS_OCLGRIND)
  file(STRINGS ${KS_OCLGRIND} llvm LIMIT_COUNT 1 REGEX "^libLLVM")
  string(REGEX MATCH "[0-9]+" llvm "${llvm}")
  find_path(KS_LLVM_HEADERS llvm/IR/Instructions.h NO_DEFAULT_PATH PATHS /usr/lib/llvm-${llvm}/include
            /usr/lib64/llvm${llvm}/include /usr/lib/llvm${llvm}/include)
endif()
if(NOT KS_LLVM_HEADERS)
  message(STATUS "Without the headers of Oclgrind and its LLVM, `explain` is left out")
  return()
endif()

# It links to neither, so that a package need not depend on them: Oclgrind has loaded both.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(ks_plugin MODULE ${sources})
set_target_properties(ks_plugin PROPERTIES OUTPUT_NAME kernelscope-oclgrind PREFIX "" VISIBILITY_INLINES_HIDDEN ON
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} UNITY_BUILD ON)
target_include_directories(ks_plugin PRIVATE ${PROJECT_SOURCE_DIR}/engine)
target_include_directories(ks_plugin SYSTEM PRIVATE ${KS_OCLGRIND_HEADERS} ${KS_LLVM_HEADERS})
target_compile_definitions(ks_plugin PRIVATE NDEBUG)
target_compile_options(ks_plugin PRIVATE -fno-rtti)  # as Oclgrind is
target_link_options(ks_plugin PRIVATE LINKER:-soname,kernelscope-oclgrind.so)
ks_configure_target(ks_plugin)
add_dependencies(kernelscope ks_plugin)
