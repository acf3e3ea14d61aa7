# Installs BUILD into a scratch prefix, then builds and runs this folder's project against it.
set(work "${BUILD}/install test")
file(REMOVE_RECURSE ${work})
set(ENV{XDG_CACHE_HOME} ${BUILD}/test-cache)

macro(must)
  execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
endmacro()

must(${CMAKE_COMMAND} --install ${BUILD} --prefix ${work}/prefix)
must(${work}/prefix/bin/kernelscope --version)
must(${CMAKE_COMMAND} -S ${CMAKE_CURRENT_LIST_DIR} -B ${work}/user -G Ninja -DCMAKE_PREFIX_PATH=${work}/prefix
     -DCMAKE_CXX_COMPILER=${COMPILER} -DCMAKE_CXX_FLAGS=${FLAGS})
must(${CMAKE_COMMAND} --build ${work}/user)
must(${work}/user/matrix_user)
if(NOT output MATCHES "^15 33 33 78 cannot multiply 2 x 3 by 2 x 3")
  message(FATAL_ERROR "unexpected output: ${output}")
endif()
file(REMOVE_RECURSE ${work})
