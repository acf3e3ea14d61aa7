cmake_minimum_required(VERSION 3.21)
project(Embed LANGUAGES CXX)

find_package(Kernelscope 0.1 REQUIRED COMPONENTS Engine)
add_executable(embed embed.cpp)
target_link_libraries(embed PRIVATE Kernelscope::Engine)
