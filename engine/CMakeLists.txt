ks_add_layer(base PUBLIC fmt::fmt Threads::Threads)
ks_embed_folder(ks_base kernels)
ks_embed_folder(ks_base shaders)
ks_embed_folder(ks_base assets)

ks_add_layer(scene PUBLIC ks_base PkgConfig::MPFR glm::glm)

ks_add_layer(inputs PUBLIC ks_scene PRIVATE PNG::PNG JPEG::JPEG PkgConfig::EXIF tomlplusplus::tomlplusplus)
ks_list_entries(sources inputs/sources)

ks_add_layer(compute PUBLIC ks_scene OpenCL::OpenCL PRIVATE PkgConfig::XXHASH PRECOMPILE <compute/opencl.h>)

ks_add_layer(runtime PUBLIC ks_compute ks_inputs PRIVATE nlohmann_json::nlohmann_json PRECOMPILE <compute/opencl.h>)
ks_list_entries(std_passes runtime/std_passes)

ks_add_layer(check PUBLIC ks_runtime PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml PRECOMPILE <compute/opencl.h>)

ks_add_layer(course PUBLIC ks_check PRIVATE tomlplusplus::tomlplusplus PRECOMPILE <compute/opencl.h>)
# The lesson on sharing quotes these.
ks_embed(ks_course host_code engine/gl/shared_objects.cpp=${CMAKE_CURRENT_SOURCE_DIR}/gl/shared_objects.cpp
         engine/compute/compute_context.cpp=${CMAKE_CURRENT_SOURCE_DIR}/compute/compute_context.cpp)

if(KS_VIEWER)
  ks_add_layer(gl PUBLIC ks_runtime ks_glad PRECOMPILE <compute/opencl.h>)
endif()
