# From the bottom up. tests/layers.cmake holds every #include to these dependencies.
ks_add_layer(base PUBLIC fmt::fmt Threads::Threads PRIVATE PkgConfig::XXHASH $<BUILD_INTERFACE:glm::glm>)
ks_embed_folder(ks_base kernels)
ks_embed_folder(ks_base shaders)
ks_embed_folder(ks_base assets)

if(WIN32)
  ks_add_layer(platform PUBLIC ks_base ks_windows PRIVATE PkgConfig::UV EXCEPT posix)
else()
  ks_add_layer(platform PUBLIC ks_base PRIVATE PkgConfig::UV ${CMAKE_DL_LIBS} EXCEPT windows)
endif()
ks_add_layer(code PUBLIC ks_platform)
ks_add_layer(opencl PUBLIC ks_code OpenCL::OpenCL)
ks_add_layer(algorithms PUBLIC ks_opencl)

ks_add_layer(scene PUBLIC ks_code PkgConfig::MPFR glm::glm)
ks_add_layer(formats PUBLIC ks_scene PRIVATE PNG::PNG JPEG::JPEG PkgConfig::EXIF PkgConfig::LCMS PkgConfig::MINIZIP
             PkgConfig::ISAL tomlplusplus::tomlplusplus)
ks_add_layer(deep_zoom PUBLIC ks_formats PRIVATE tomlplusplus::tomlplusplus)
ks_add_layer(sources PUBLIC ks_deep_zoom)
ks_list_entries(sources sources EXCEPT source)

ks_add_layer(render PUBLIC ks_opencl ks_scene)
ks_add_layer(gl PUBLIC ks_render ks_glad)
ks_add_layer(runtime PUBLIC ks_algorithms ks_gl ks_sources)
ks_list_entries(std_passes runtime/std_passes)
ks_add_layer(batch PUBLIC ks_runtime PRIVATE nlohmann_json::nlohmann_json)
ks_add_layer(worker PUBLIC ks_batch)
ks_add_layer(check PUBLIC ks_worker PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml)
ks_add_layer(interop PUBLIC ks_check EXCEPT gl)

ks_add_layer(course PUBLIC ks_interop PRIVATE tomlplusplus::tomlplusplus)
# The lesson on sharing quotes these.
ks_embed(ks_course host_code engine/gl/shared_objects.cpp=${CMAKE_CURRENT_SOURCE_DIR}/gl/shared_objects.cpp
         engine/opencl/compute_context.cpp=${CMAKE_CURRENT_SOURCE_DIR}/opencl/compute_context.cpp)

if(KS_VIEWER)
  ks_add_layer(interop/gl PUBLIC ks_interop)
endif()
