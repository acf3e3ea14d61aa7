# What every program of ours needs on Windows.
add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0A00)
add_compile_options(-Wa,-mbig-obj)

# See engine/platform/windows/utf8_paths.cpp. The stack is as large as on Linux: a CPU driver's threads get the same.
set(codecvt_in _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
add_library(ks_windows INTERFACE)
target_compile_definitions(ks_windows INTERFACE KS_CODECVT_IN="${codecvt_in}")
target_link_options(ks_windows INTERFACE LINKER:--wrap=${codecvt_in},--undefined=__wrap_${codecvt_in},--stack,8388608)

find_program(KS_RSVG rsvg-convert REQUIRED)
find_program(KS_ICOTOOL icotool REQUIRED)
set(packaging ${PROJECT_SOURCE_DIR}/packaging)
set(icon ${PROJECT_BINARY_DIR}/kernelscope.ico)
foreach(side 16 24 32 48 64 256)
  list(APPEND draw_icons COMMAND ${KS_RSVG} -w ${side} -o icon-${side}.png ${packaging}/kernelscope.svg)
  list(APPEND icons icon-${side}.png)
endforeach()
list(TRANSFORM icons REPLACE "^icon-256" "--raw=icon-256")
add_custom_command(OUTPUT ${icon} ${draw_icons} COMMAND ${KS_ICOTOOL} --create -o ${icon} ${icons}
                   DEPENDS ${packaging}/kernelscope.svg VERBATIM)

configure_file(${packaging}/windows/kernelscope.rc.in kernelscope.rc @ONLY)
add_library(ks_resources OBJECT ${PROJECT_BINARY_DIR}/kernelscope.rc)
set_target_properties(ks_resources PROPERTIES COMPILE_OPTIONS "")
set_source_files_properties(${PROJECT_BINARY_DIR}/kernelscope.rc PROPERTIES
                            OBJECT_DEPENDS "${icon};${packaging}/windows/kernelscope.manifest")
