# The three programs on the bare OpenCL API. embed/ is a project of its own.
cmake_minimum_required(VERSION 3.21)
project(OpenClExamples LANGUAGES C)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)

find_package(OpenCL REQUIRED)
foreach(name vector-sum profiling)
  add_executable(${name} ${name}/${name}.c)
  target_link_libraries(${name} PRIVATE OpenCL::OpenCL)
endforeach()

find_package(glfw3 3.3 QUIET)
find_package(OpenGL QUIET)
if(glfw3_FOUND AND OPENGL_FOUND)
  add_executable(particles particles/particles.c)
  target_link_libraries(particles PRIVATE OpenCL::OpenCL glfw OpenGL::GL ${CMAKE_DL_LIBS})
else()
  message(STATUS "particles is left out: it needs GLFW 3.3 and OpenGL (libglfw3-dev on Debian and Ubuntu)")
endif()
