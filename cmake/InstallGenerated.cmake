# Run by `cmake --install`: writes and installs the files that derive from the program.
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

file(REMOVE_RECURSE "${stage}")
