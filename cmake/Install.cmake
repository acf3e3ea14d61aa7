# `cmake --install` gives the program, and ks::Matrix as one header and one static library.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

add_library(ks_matrix STATIC $<TARGET_OBJECTS:ks_compute> $<TARGET_OBJECTS:ks_scene> $<TARGET_OBJECTS:ks_base>)
set_target_properties(ks_matrix PROPERTIES OUTPUT_NAME kernelscope EXPORT_NAME Matrix LINKER_LANGUAGE CXX)
target_compile_features(ks_matrix INTERFACE cxx_std_20)
target_include_directories(ks_matrix INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(ks_matrix INTERFACE $<LINK_ONLY:OpenCL::OpenCL> $<LINK_ONLY:fmt::fmt> Threads::Threads
                                          ${MPFR_LINK_LIBRARIES} ${XXHASH_LINK_LIBRARIES})

install(TARGETS kernelscope)
install(TARGETS ks_matrix EXPORT KernelscopeTargets)
install(FILES ${PROJECT_SOURCE_DIR}/engine/compute/matrix.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/kernelscope)

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/Kernelscope)
install(EXPORT KernelscopeTargets NAMESPACE Kernelscope:: DESTINATION ${package})
write_basic_package_version_file(KernelscopeConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/KernelscopeConfig.cmake
              ${PROJECT_BINARY_DIR}/KernelscopeConfigVersion.cmake DESTINATION ${package})

# Relative to the file itself, so that `--prefix` works at install time.
file(RELATIVE_PATH headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(CONFIGURE OUTPUT kernelscope.pc @ONLY CONTENT [[
Name: kernelscope
Description: Dense matrices on OpenCL devices (C++20)
Version: @PROJECT_VERSION@
Requires: OpenCL fmt mpfr libxxhash
Cflags: -I${pcfiledir}/@headers@
Libs: -L${pcfiledir}/.. -lkernelscope -pthread
]])
install(FILES ${PROJECT_BINARY_DIR}/kernelscope.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(KS_TESTS)
  add_test(NAME Install.AnotherProjectLinksTheMatrixLibrary
           COMMAND ${CMAKE_COMMAND} -DBUILD=${PROJECT_BINARY_DIR} -DCOMPILER=${CMAKE_CXX_COMPILER}
                   "-DFLAGS=${CMAKE_CXX_FLAGS}" -P ${PROJECT_SOURCE_DIR}/tests/install/check.cmake)
endif()
