# Debian has few libraries for Windows, so they are built from its source packages, which scripts/windows.sh
# unpacks. The targets have the names that they have on Linux.
set(KS_LIBRARY_SOURCES ${PROJECT_BINARY_DIR}/sources CACHE PATH "Holds one folder for each source package")
set(KS_IMGUI_SOURCE ${KS_LIBRARY_SOURCES}/imgui CACHE PATH "")
include(ExternalProject)

# For these libraries and for our code. MinGW's GCC keeps values in the registers that its own copy of a template
# leaves alone, but the linker may take another file's copy, which does not.
add_compile_options(-fno-ipa-ra)

# Headers that suit any system get a folder of their own: the rest of /usr/include is for Linux.
set(headers ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${headers}/minizip)
foreach(name CL CLI glm nlohmann toml++ utf8cpp xxhash.h)
  file(CREATE_LINK /usr/include/${name} ${headers}/${name} SYMBOLIC)
endforeach()
foreach(name crypt.h ioapi.h unzip.h zip.h)
  file(CREATE_LINK ${KS_LIBRARY_SOURCES}/minizip/${name} ${headers}/minizip/${name} SYMBOLIC)
endforeach()
include_directories(SYSTEM ${headers})
foreach(name CLI11::CLI11 glm::glm nlohmann_json::nlohmann_json PkgConfig::XXHASH)
  add_library(${name} INTERFACE IMPORTED)
endforeach()
target_compile_definitions(PkgConfig::XXHASH INTERFACE XXH_INLINE_ALL)

# One that needs no configuring. FILES and HEADERS are patterns and folders, from those of the source packages.
function(ks_compile_library name)
  cmake_parse_arguments(LIBRARY "" "" "FILES;HEADERS;DEFINES;LINKS" ${ARGN})
  string(MAKE_C_IDENTIFIER ${name} target)
  list(TRANSFORM LIBRARY_FILES PREPEND ${KS_LIBRARY_SOURCES}/)
  list(TRANSFORM LIBRARY_HEADERS PREPEND ${KS_LIBRARY_SOURCES}/)
  file(GLOB files ${LIBRARY_FILES})
  add_library(${target} STATIC EXCLUDE_FROM_ALL ${files})
  add_library(${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
  target_include_directories(${target} SYSTEM PUBLIC ${LIBRARY_HEADERS})
  target_compile_definitions(${target} PUBLIC ${LIBRARY_DEFINES})
  target_compile_options(${target} PRIVATE -w)
  target_link_libraries(${target} PUBLIC ${LIBRARY_LINKS})
endfunction()

file(COPY_FILE ${KS_LIBRARY_SOURCES}/libpng1.6/scripts/pnglibconf.h.prebuilt ${headers}/pnglibconf.h ONLY_IF_DIFFERENT)
file(CONFIGURE OUTPUT ${KS_LIBRARY_SOURCES}/libexif/config.h CONTENT "#define GETTEXT_PACKAGE \"libexif\"\n")
file(CONFIGURE OUTPUT ${KS_LIBRARY_SOURCES}/libexif/libexif/_stdint.h CONTENT "#include <stdint.h>\n")
file(CONFIGURE OUTPUT ${KS_LIBRARY_SOURCES}/toml.cpp CONTENT "#define TOML_IMPLEMENTATION\n#include <toml++/toml.h>\n")
ks_compile_library(fmt::fmt FILES fmtlib/src/format.cc HEADERS fmtlib/include)
ks_compile_library(tomlplusplus::tomlplusplus FILES toml.cpp DEFINES TOML_HEADER_ONLY=0)
ks_compile_library(pugixml::pugixml FILES pugixml/src/*.cpp HEADERS pugixml/src)
ks_compile_library(PNG::PNG FILES libpng1.6/png.c libpng1.6/png[egmprsw]*.c libpng1.6/pngtrans.c HEADERS libpng1.6 LINKS z)
ks_compile_library(PkgConfig::EXIF FILES libexif/libexif/*.c libexif/libexif/*/*.c HEADERS libexif)
ks_compile_library(PkgConfig::LCMS FILES lcms2/src/*.c HEADERS lcms2/include)
ks_compile_library(PkgConfig::MINIZIP FILES minizip/ioapi.c minizip/unzip.c minizip/zip.c LINKS z)
ks_compile_library(PkgConfig::UV FILES libuv1/src/*.c libuv1/src/win/*.c HEADERS libuv1/include libuv1/src
                   DEFINES WIN32_LEAN_AND_MEAN LINKS psapi iphlpapi userenv ws2_32)
ks_compile_library(GTest::gmock FILES googletest/googletest/src/gtest-all.cc googletest/googlemock/src/gmock-all.cc
                   HEADERS googletest/googletest googletest/googletest/include googletest/googlemock
                           googletest/googlemock/include)
target_compile_options(GTest__gmock PRIVATE -O0)

# On a laptop with two GPUs, OpenGL then runs on the one that our kernels prefer, so that they can share.
set(GLFW_USE_HYBRID_HPG ON CACHE BOOL "")
set(GLFW_INSTALL OFF CACHE BOOL "")
set(GLFW_BUILD_DOCS OFF CACHE BOOL "")
add_subdirectory(${KS_LIBRARY_SOURCES}/glfw3 glfw EXCLUDE_FROM_ALL)
set_target_properties(glfw PROPERTIES UNITY_BUILD OFF)

# Those with builds of their own, which install into `prefix`.
set(prefix ${PROJECT_BINARY_DIR}/prefix)
file(MAKE_DIRECTORY ${prefix}/include)
function(ks_configure_library name source)
  ExternalProject_Add(${name} SOURCE_DIR ${KS_LIBRARY_SOURCES}/${source} PREFIX ${prefix}
    CONFIGURE_COMMAND <SOURCE_DIR>/configure --quiet --host=${KS_HOST} --prefix=${prefix} --disable-shared
                      --disable-dependency-tracking CC=${CMAKE_C_COMPILER} CFLAGS=-O2 ${ARGN}
    BUILD_COMMAND make --silent --jobs=2 install
    INSTALL_COMMAND ""
    BUILD_BYPRODUCTS ${prefix}/lib/lib${name}.a LOG_CONFIGURE ON LOG_BUILD ON LOG_OUTPUT_ON_FAILURE ON)
endfunction()
ks_configure_library(gmp gmp --enable-fat CC_FOR_BUILD=cc)
ks_configure_library(mpfr mpfr4 --with-gmp=${prefix} --enable-thread-safe)
add_dependencies(mpfr gmp)
ExternalProject_Add(jpeg SOURCE_DIR ${KS_LIBRARY_SOURCES}/libjpeg-turbo PREFIX ${prefix}
  CMAKE_ARGS -DCMAKE_TOOLCHAIN_FILE=${CMAKE_TOOLCHAIN_FILE} -DCMAKE_C_FLAGS_RELEASE=-O2 -DENABLE_SHARED=OFF
             -DWITH_SIMD=OFF -DWITH_TURBOJPEG=OFF -DCMAKE_INSTALL_PREFIX=${prefix}
  BUILD_COMMAND ${CMAKE_COMMAND} --build . --target jpeg-static
  INSTALL_COMMAND ${CMAKE_COMMAND} -E copy jconfig.h <SOURCE_DIR>/jpeglib.h <SOURCE_DIR>/jmorecfg.h
                  <SOURCE_DIR>/jerror.h ${prefix}/include
  BUILD_BYPRODUCTS <BINARY_DIR>/libjpeg.a LOG_CONFIGURE ON LOG_BUILD ON LOG_OUTPUT_ON_FAILURE ON)
ExternalProject_Add(isal SOURCE_DIR ${KS_LIBRARY_SOURCES}/libisal PREFIX ${prefix} BUILD_IN_SOURCE ON
  CONFIGURE_COMMAND ""
  BUILD_COMMAND make --silent --file=Makefile.unx arch=mingw host_cpu=x86_64 CC=${CMAKE_C_COMPILER} AS=nasm
                "units=crc igzip" DEBUG= DEBUG_nasm= lib_name=${prefix}/libisal.a lib
  INSTALL_COMMAND ${CMAKE_COMMAND} -E copy_directory include ${prefix}/include/isa-l
  BUILD_BYPRODUCTS ${prefix}/libisal.a LOG_BUILD ON LOG_OUTPUT_ON_FAILURE ON)

function(ks_import_library name builder)
  add_library(${name} INTERFACE IMPORTED)
  target_include_directories(${name} INTERFACE ${prefix}/include)
  target_link_libraries(${name} INTERFACE ${ARGN})
  add_dependencies(${name} ${builder})
endfunction()
ks_import_library(PkgConfig::MPFR mpfr ${prefix}/lib/libmpfr.a ${prefix}/lib/libgmp.a)
ks_import_library(JPEG::JPEG jpeg ${prefix}/src/jpeg-build/libjpeg.a)
ks_import_library(PkgConfig::ISAL isal ${prefix}/libisal.a)

# An import library that binds each function of OpenCL.dll at its first call.
file(READ /usr/include/CL/cl.h core)
file(READ /usr/include/CL/cl_gl.h sharing)
string(REGEX MATCHALL "\ncl[A-Z][A-Za-z0-9]+" functions "${core}${sharing}")
list(REMOVE_DUPLICATES functions)
string(JOIN "" functions ${functions})
file(CONFIGURE OUTPUT OpenCL.def CONTENT "LIBRARY OpenCL.dll\nEXPORTS${functions}\n")
execute_process(COMMAND ${KS_HOST}-dlltool --input-def OpenCL.def --output-delaylib libOpenCL.a
                WORKING_DIRECTORY ${PROJECT_BINARY_DIR} COMMAND_ERROR_IS_FATAL ANY)
add_library(OpenCL::OpenCL STATIC IMPORTED)
set_target_properties(OpenCL::OpenCL PROPERTIES IMPORTED_LOCATION ${PROJECT_BINARY_DIR}/libOpenCL.a)
