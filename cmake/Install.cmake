# `cmake --install` gives the program with its desktop files and manual, and two static libraries:
# Kernelscope::Matrix, and Kernelscope::Engine, which builds on it.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(packaging ${PROJECT_SOURCE_DIR}/packaging)
set(documents ${CMAKE_INSTALL_DATAROOTDIR}/doc/kernelscope)
install(TARGETS kernelscope)
install(TARGETS ks_layer DESTINATION lib/kernelscope)
if(TARGET ks_plugin)
  install(TARGETS ks_plugin DESTINATION lib/kernelscope)
endif()
install(FILES ${packaging}/kernelscope.desktop DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/applications)
install(FILES ${packaging}/kernelscope.svg DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/icons/hicolor/scalable/apps)
install(FILES README.md CHANGELOG.md CONTRIBUTING.md SECURITY.md LICENSE ${packaging}/copyright DESTINATION ${documents})
install(DIRECTORY include/kernelscope TYPE INCLUDE)
install(DIRECTORY docs examples DESTINATION ${documents} USE_SOURCE_PERMISSIONS)

install(CODE "
  set(PROGRAM [[$<TARGET_FILE:kernelscope>]])
  set(GENERATED [[${PROJECT_BINARY_DIR}/generated]])
  set(DATA [[${CMAKE_INSTALL_DATAROOTDIR}]])
  set(MAN [[${CMAKE_INSTALL_MANDIR}]])
  include([[${CMAKE_CURRENT_LIST_DIR}/InstallGenerated.cmake]])")

function(ks_install_library name file)
  string(TOLOWER ks_${name} target)
  list(TRANSFORM ARGN REPLACE "^.+$" "$<TARGET_OBJECTS:ks_\\0>")
  add_library(${target} STATIC ${ARGN})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${file} EXPORT_NAME ${name} LINKER_LANGUAGE CXX)
  target_compile_features(${target} INTERFACE cxx_std_20)
  target_include_directories(${target} INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  install(TARGETS ${target} EXPORT Kernelscope${name})
  install(EXPORT Kernelscope${name} NAMESPACE Kernelscope:: DESTINATION ${package})
endfunction()

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/Kernelscope)
ks_install_library(Matrix kernelscope algorithms opencl code platform base)
target_link_libraries(ks_matrix INTERFACE $<LINK_ONLY:OpenCL::OpenCL> $<LINK_ONLY:fmt::fmt> Threads::Threads
                                          ${UV_LINK_LIBRARIES} ${XXHASH_LINK_LIBRARIES})
ks_install_library(Engine kernelscope-engine check worker batch runtime gl glad render sources deep_zoom formats scene)
target_link_libraries(ks_engine INTERFACE ks_matrix OpenCL::OpenCL fmt::fmt glm::glm
                      $<LINK_ONLY:PNG::PNG> $<LINK_ONLY:JPEG::JPEG> $<LINK_ONLY:tomlplusplus::tomlplusplus>
                      $<LINK_ONLY:pugixml::pugixml> ${EXIF_LINK_LIBRARIES} ${LCMS_LINK_LIBRARIES} ${MPFR_LINK_LIBRARIES}
                      ${MINIZIP_LINK_LIBRARIES} ${ISAL_LINK_LIBRARIES})

write_basic_package_version_file(KernelscopeConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/KernelscopeConfig.cmake
              ${PROJECT_BINARY_DIR}/KernelscopeConfigVersion.cmake DESTINATION ${package})

# Relative to the file itself, so that `--prefix` works at install time.
file(RELATIVE_PATH headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(CONFIGURE OUTPUT kernelscope.pc @ONLY CONTENT [[
Name: kernelscope
Description: Dense matrices on OpenCL devices (C++20)
Version: @PROJECT_VERSION@
Requires: OpenCL fmt libuv libxxhash
Cflags: -I${pcfiledir}/@headers@
Libs: -L${pcfiledir}/.. -lkernelscope -pthread
]])
install(FILES ${PROJECT_BINARY_DIR}/kernelscope.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

include(${CMAKE_CURRENT_LIST_DIR}/Package.cmake)
