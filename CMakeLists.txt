cmake_minimum_required(VERSION 3.21)
project(Kernelscope VERSION 0.1.0 LANGUAGES C CXX)

option(KS_VIEWER "Build the window (GLFW, OpenGL, Dear ImGui)" ON)
option(KS_TESTS "Build the tests" ON)
option(KS_WERROR "Treat warnings as errors" OFF)
option(KS_PRECOMPILE "Precompile third-party headers" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

add_subdirectory(engine)
add_subdirectory(app)
include(cmake/Install.cmake OPTIONAL)
if(KS_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
