# A user's project, which knows only what `cmake --install` gave it.
cmake_minimum_required(VERSION 3.21)
project(MatrixUser LANGUAGES CXX)

find_package(Kernelscope 0.1 REQUIRED)
add_executable(matrix_user main.cpp)
target_link_libraries(matrix_user PRIVATE Kernelscope::Matrix)
