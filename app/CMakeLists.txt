ks_add_layer(cli PUBLIC ks_course nlohmann_json::nlohmann_json PRIVATE CLI11::CLI11)

add_executable(kernelscope main.cpp)
target_link_libraries(kernelscope PRIVATE ks_cli)
ks_configure_target(kernelscope)

if(KS_VIEWER)
  ks_add_layer(viewer/session PUBLIC ks_course PRIVATE tomlplusplus::tomlplusplus)
  ks_add_layer(viewer PUBLIC ks_viewer_session ks_interop_gl ks_imgui EXCEPT session)
  ks_embed(ks_viewer fonts text=${KS_TEXT_FONT} code=${KS_CODE_FONT})
  target_link_libraries(kernelscope PRIVATE ks_viewer)
  target_compile_definitions(kernelscope PRIVATE KS_VIEWER)
endif()

# No frame's time is spent here, and it compiles much sooner so.
foreach(target ks_cli ks_course ks_interop ks_interop_gl ks_viewer_session ks_viewer)
  if(TARGET ${target})
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
endforeach()
