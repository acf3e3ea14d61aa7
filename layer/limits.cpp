// Makes the device a lesser one. Each limit is both reported and enforced, as a real driver would.
#include <algorithm>
#include <array>
#include <cstring>
#include <functional>
#include <numeric>
#include <span>
#include <vector>

#include "layer/layer.h"
#include "layer/modes.h"

namespace ks::layer {
namespace limits {

cl_icd_dispatch below;

template <typename Number>
void lowerTo(std::optional<std::size_t> limit, void* out, std::size_t numbers = 1) {
  if (!limit) return;
  for (Number& number : std::span(static_cast<Number*>(out), numbers))
    number = std::min<Number>(number, *limit);
}

cl_int getDeviceInfo(cl_device_id device, cl_device_info what, std::size_t room, void* out,
                     std::size_t* used) {
  const auto asked = modes();
  if (what == CL_DEVICE_EXTENSIONS && asked->has("no-fp64")) {
    constexpr std::string_view kDoubles = "cl_khr_fp64";
    std::string extensions = deviceText(below, device, what);
    if (const std::size_t at = extensions.find(kDoubles); at != std::string::npos)
      extensions.erase(at, kDoubles.size());
    return answer(extensions, room, out, used);
  }
  if (what == CL_DEVICE_VENDOR && asked->has("vendor")) return answer(asked->text("vendor"), room, out, used);
  const cl_int status = below.clGetDeviceInfo(device, what, room, out, used);
  if (status != CL_SUCCESS || !out) return status;
  if (what == CL_DEVICE_TYPE && asked->has("gpu")) *static_cast<cl_device_type*>(out) = CL_DEVICE_TYPE_GPU;
  if (what == CL_DEVICE_IMAGE_SUPPORT && asked->has("no-images")) lowerTo<cl_bool>(CL_FALSE, out);
  if (what == CL_DEVICE_DOUBLE_FP_CONFIG && asked->has("no-fp64")) lowerTo<cl_device_fp_config>(0, out);
  if (what == CL_DEVICE_MAX_WORK_GROUP_SIZE) lowerTo<std::size_t>(asked->number("group"), out);
  if (what == CL_DEVICE_MAX_WORK_ITEM_SIZES) lowerTo<std::size_t>(asked->number("group"), out, 3);
  if (what == CL_DEVICE_LOCAL_MEM_SIZE) lowerTo<cl_ulong>(asked->number("local"), out);
  if (what == CL_DEVICE_MAX_MEM_ALLOC_SIZE) lowerTo<cl_ulong>(asked->number("cap"), out);
  return status;
}

// What a kernel allows, which may be less than the device does.
std::optional<std::size_t> kernelGroupLimit() {
  return modes()->number(modes()->has("kernel-group") ? "kernel-group" : "group");
}

cl_int getWorkGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info what,
                        std::size_t room, void* out, std::size_t* used) {
  const cl_int status = below.clGetKernelWorkGroupInfo(kernel, device, what, room, out, used);
  if (status == CL_SUCCESS && out && what == CL_KERNEL_WORK_GROUP_SIZE)
    lowerTo<std::size_t>(kernelGroupLimit(), out);
  return status;
}

// The driver's compiler still knows the types that the device lacks, so the preprocessor refuses them.
cl_program createProgram(cl_context context, cl_uint parts, const char** texts, const std::size_t* lengths,
                         cl_int* status) {
  std::string source;
  if (modes()->has("no-fp64"))
    source += "#undef cl_khr_fp64\n#pragma GCC poison double double2 double3 double4 double8 double16\n";
  if (modes()->has("no-images")) source += "#pragma GCC poison image2d_t\n";
  for (cl_uint i = 0; i < parts; ++i)
    source.append(texts[i], lengths && lengths[i] > 0 ? lengths[i] : std::strlen(texts[i]));
  const char* whole = source.c_str();
  return below.clCreateProgramWithSource(context, 1, &whole, nullptr, status);
}

cl_mem createBuffer(cl_context context, cl_mem_flags flags, std::size_t bytes, void* host, cl_int* status) {
  if (!modes()->has("lazy") && bytes > modes()->number("cap").value_or(bytes))
    return failWith<cl_mem>(CL_INVALID_BUFFER_SIZE, status);
  return below.clCreateBuffer(context, flags, bytes, host, status);
}

cl_mem createImage(cl_context context, cl_mem_flags flags, const cl_image_format* format,
                   const cl_image_desc* description, void* host, cl_int* status) {
  if (modes()->has("no-images")) return failWith<cl_mem>(CL_INVALID_OPERATION, status);
  return below.clCreateImage(context, flags, format, description, host, status);
}

cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const std::size_t* offset,
              const std::size_t* range, const std::size_t* group, cl_uint waits, const cl_event* waitList,
              cl_event* event) {
  const auto asked = modes();
  if (const auto most = kernelGroupLimit();
      most && group && std::accumulate(group, group + dimensions, std::size_t{1}, std::multiplies{}) > *most)
    return CL_INVALID_WORK_GROUP_SIZE;
  if (const auto most = asked->number("local")) {
    cl_device_id device = nullptr;
    below.clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &device, nullptr);
    cl_ulong needed = 0;
    below.clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_LOCAL_MEM_SIZE, sizeof needed, &needed, nullptr);
    if (needed > *most) return CL_OUT_OF_RESOURCES;
  }
  // Many drivers allocate nothing until a kernel needs it.
  if (const auto most = asked->number("cap"); most && largestAllocation() > *most)
    return CL_MEM_OBJECT_ALLOCATION_FAILURE;
  if (const auto most = asked->number("memory"); most && bytesInUse() > *most)
    return CL_MEM_OBJECT_ALLOCATION_FAILURE;
  return below.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, range, group, waits, waitList,
                                      event);
}

}  // namespace limits

void installLimits(cl_icd_dispatch& table) {
  limits::below = table;
  table.clGetDeviceInfo = limits::getDeviceInfo;
  table.clGetKernelWorkGroupInfo = limits::getWorkGroupInfo;
  table.clCreateProgramWithSource = limits::createProgram;
  table.clCreateBuffer = limits::createBuffer;
  table.clCreateImage = limits::createImage;
  table.clEnqueueNDRangeKernel = limits::launch;
}

}  // namespace ks::layer
