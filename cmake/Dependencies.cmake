# Everything comes from the system, or for Windows from sources that are given. The build downloads nothing.
find_package(Threads REQUIRED)
if(WIN32)
  include(${CMAKE_CURRENT_LIST_DIR}/windows/Libraries.cmake)
else()
  find_package(PkgConfig REQUIRED)
  find_package(OpenCL REQUIRED)
  find_package(fmt REQUIRED)
  find_package(glm REQUIRED)
  find_package(CLI11 REQUIRED)
  find_package(nlohmann_json REQUIRED)
  find_package(tomlplusplus REQUIRED)
  find_package(pugixml REQUIRED)
  find_package(PNG REQUIRED)
  find_package(JPEG REQUIRED)
  pkg_check_modules(ISAL REQUIRED IMPORTED_TARGET libisal)
  pkg_check_modules(EXIF REQUIRED IMPORTED_TARGET libexif)
  pkg_check_modules(LCMS REQUIRED IMPORTED_TARGET lcms2)
  pkg_check_modules(MINIZIP REQUIRED IMPORTED_TARGET minizip)
  pkg_check_modules(UV REQUIRED IMPORTED_TARGET libuv>=1.41)
  find_path(KS_EGL EGL/egl.h REQUIRED)
  find_path(KS_UTF8CPP utf8cpp/utf8.h REQUIRED)
  pkg_check_modules(MPFR REQUIRED IMPORTED_TARGET mpfr)
  pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)
endif()

# It loads OpenGL only when it is asked to, so nothing links to that.
find_program(KS_GLAD glad REQUIRED)
set(glad ${PROJECT_BINARY_DIR}/glad)
add_custom_command(
  OUTPUT ${glad}/src/gl.c ${glad}/include/glad/gl.h
  COMMAND ${KS_GLAD} --quiet --reproducible --api gl:core=3.3 --extensions GL_ARB_draw_indirect --out-path ${glad} c
  VERBATIM)
add_library(ks_glad STATIC ${glad}/src/gl.c)
target_include_directories(ks_glad SYSTEM PUBLIC ${glad}/include)

if(NOT KS_VIEWER)
  return()
endif()

if(NOT WIN32)
  find_package(glfw3 3.3 REQUIRED)
endif()

set(KS_IMGUI_SOURCE "" CACHE PATH "A Dear ImGui source tree to use in place of the system's")
add_library(ks_imgui STATIC)
set_target_properties(ks_imgui PROPERTIES UNITY_BUILD OFF)
target_link_libraries(ks_imgui PUBLIC glfw ${CMAKE_DL_LIBS})
target_compile_definitions(ks_imgui PUBLIC GLFW_INCLUDE_NONE)
if(KS_SANITIZE)
  target_compile_options(ks_imgui PRIVATE -fno-sanitize=bounds)  # its GL loader indexes past a union's array
endif()
if(KS_IMGUI_SOURCE)
  file(GLOB core ${KS_IMGUI_SOURCE}/imgui*.cpp ${KS_IMGUI_SOURCE}/misc/cpp/imgui_stdlib.cpp)
  set(backends ${KS_IMGUI_SOURCE}/backends)
  target_sources(ks_imgui PRIVATE ${core})
  target_compile_options(ks_imgui PRIVATE -w)
  target_include_directories(ks_imgui SYSTEM PUBLIC ${KS_IMGUI_SOURCE} ${backends} ${KS_IMGUI_SOURCE}/misc/cpp)
else()
  pkg_check_modules(IMGUI REQUIRED IMPORTED_TARGET imgui)
  find_path(KS_IMGUI_BACKENDS imgui_impl_glfw.cpp REQUIRED
            PATHS ${IMGUI_PREFIX}/share/doc/libimgui-dev/examples/backends ${IMGUI_INCLUDEDIR}/backends)
  set(backends ${KS_IMGUI_BACKENDS})
  target_link_libraries(ks_imgui PUBLIC PkgConfig::IMGUI)
  target_include_directories(ks_imgui SYSTEM PUBLIC ${IMGUI_INCLUDEDIR}/backends)
endif()
target_sources(ks_imgui PRIVATE ${backends}/imgui_impl_glfw.cpp ${backends}/imgui_impl_opengl3.cpp)

find_file(KS_TEXT_FONT NAMES Inter-Regular.otf Inter-Regular.ttf REQUIRED
          PATHS /usr/share/fonts PATH_SUFFIXES opentype/inter truetype/inter inter rsms-inter-fonts)
find_file(KS_CODE_FONT JetBrainsMono-Regular.ttf REQUIRED
          PATHS /usr/share/fonts PATH_SUFFIXES truetype/jetbrains-mono jetbrains-mono-fonts TTF)
