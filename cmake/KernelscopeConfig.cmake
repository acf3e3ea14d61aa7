# find_package(Kernelscope) gives the target Kernelscope::Matrix.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(OpenCL)
find_dependency(fmt)
include(${CMAKE_CURRENT_LIST_DIR}/KernelscopeTargets.cmake)
