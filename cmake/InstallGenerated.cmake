# Run by `cmake --install`: writes and installs the files that derive from the program or its headers.
function(ks_install_text text folder name)
  cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}/")
  file(WRITE "${stage}/${name}" "${text}")
  file(INSTALL "${stage}/${name}" DESTINATION "${folder}")
  set(CMAKE_INSTALL_MANIFEST_FILES "${CMAKE_INSTALL_MANIFEST_FILES}" PARENT_SCOPE)
endfunction()

# A new folder each time, since several installations may run at once.
string(RANDOM suffix)
set(stage "${GENERATED}/install-${suffix}")

set(formats man bash zsh fish)
set(folders ${MAN}/man1 ${DATA}/bash-completion/completions ${DATA}/zsh/vendor-completions
            ${DATA}/fish/vendor_completions.d)
set(names kernelscope.1 kernelscope _kernelscope kernelscope.fish)
foreach(format folder name IN ZIP_LISTS formats folders names)
  execute_process(COMMAND "${PROGRAM}" describe ${format} OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
  ks_install_text("${text}" "${folder}" ${name})
endforeach()

file(READ "${SOURCE}/engine/compute/matrix.h" text)
ks_install_text("${text}" "${INCLUDE}/kernelscope" matrix.h)

# engine.h and all that it includes. Their includes get our prefix, so that a user's own "base/text.h" is safe.
set(waiting "")
set(done "")
set(file "${SOURCE}/packaging/kernelscope/engine.h")
set(header engine.h)
while(header)
  file(READ "${file}" text)
  string(REPLACE "#include \"compute/matrix.h\"" "#include <kernelscope/matrix.h>" text "${text}")
  string(REGEX MATCHALL "\n#include \"[^\"]+" included "${text}")
  list(TRANSFORM included REPLACE "\n#include \"" "")
  string(REGEX REPLACE "\n#include \"([^\"]+)\"" "\n#include <kernelscope/\\1>" text "${text}")
  cmake_path(GET header PARENT_PATH folder)
  cmake_path(GET header FILENAME name)
  ks_install_text("${text}" "${INCLUDE}/kernelscope/${folder}" ${name})

  list(APPEND done ${header})
  list(APPEND waiting ${included})
  list(REMOVE_ITEM waiting ${done})
  list(POP_FRONT waiting header)
  set(file "${SOURCE}/engine/${header}")
  if(NOT EXISTS "${file}")
    set(file "${GENERATED}/${header}")
  endif()
endwhile()
file(REMOVE_RECURSE "${stage}")
