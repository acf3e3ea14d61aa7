// cl_khr_gl_sharing for a driver that lacks it, and stricter than any that has it. Each GL object is backed
// by a plain OpenCL one. Data moves to it at acquire, and back at release; whatever the specification leaves
// undefined is a violation, which is counted, printed and refused.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <set>
#include <span>

#include "layer/gl_access.h"
#include "layer/layer.h"
#include "layer/modes.h"

namespace ks::layer {
namespace sharing {

using Bytes = std::vector<std::uint8_t>;

struct Shared {
  GlObject gl;
  std::optional<Bytes> lent;  // while it is acquired: what GL held, and must still hold at the release
  std::optional<Bytes> owed;  // after a release: what GL gets once the program has waited
};

cl_icd_dispatch below;
std::mutex mutex;  // guards the next three
auto& contexts = *new std::set<cl_context>;
auto& objects = *new std::map<cl_mem, std::shared_ptr<Shared>>;
auto& kernelArguments = *new std::map<cl_kernel, std::map<cl_uint, std::weak_ptr<Shared>>>;

cl_int violation(const std::string& what) {
  count(&Counts::violations);
  fmt::print(stderr, "test layer: violation: {}\n", what);
  return CL_INVALID_OPERATION;
}

cl_int requireUnchanged(const Shared& shared) {
  if (!currentGl()) return violation("a shared object outlived its GL context");
  const std::optional<GlObject> now = findGlObject(shared.gl.isTexture, shared.gl.name);
  if (!now) return violation("a GL object was deleted while shared");
  return *now == shared.gl ? CL_SUCCESS : violation("a GL object was resized while shared");
}

void deliver(Shared& shared) {
  const std::optional<Bytes> bytes = std::exchange(shared.owed, std::nullopt);
  if (bytes && requireUnchanged(shared) == CL_SUCCESS) upload(shared.gl, *bytes);
}

// ---- Contexts

cl_context_properties propertyOf(const cl_context_properties* properties, cl_context_properties key) {
  for (; properties && *properties != 0; properties += 2) {
    if (*properties == key) return properties[1];
  }
  return 0;
}

cl_int checkProperties(const cl_context_properties* properties) {
  demandGlobalGlSymbols();
  const auto names = [&](cl_context_properties key, void* handle) {
    return propertyOf(properties, key) == reinterpret_cast<cl_context_properties>(handle);
  };
  const std::optional<CurrentGl> gl = currentGl();
  if (!gl || !names(CL_GL_CONTEXT_KHR, gl->context) ||
      !names(gl->isEgl ? CL_EGL_DISPLAY_KHR : CL_GLX_DISPLAY_KHR, gl->display)) {
    violation("the properties do not describe the current GL context");
    return CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR;
  }
  const std::string only = modes()->text("share");
  const bool canShare = modes()->has("share") && (only.empty() || only == (gl->isEgl ? "egl" : "glx"));
  return canShare ? CL_SUCCESS : CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR;
}

cl_int getGlContextInfo(const cl_context_properties* properties, cl_gl_context_info /*what*/,
                        std::size_t room, void* out, std::size_t* used) {
  if (const cl_int status = checkProperties(properties); status != CL_SUCCESS) return status;
  auto* platform = reinterpret_cast<cl_platform_id>(propertyOf(properties, CL_CONTEXT_PLATFORM));
  cl_device_id first = nullptr;
  below.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &first, nullptr);
  return answer(&first, sizeof(cl_device_id), room, out, used);
}

cl_context createContext(const cl_context_properties* properties, cl_uint deviceCount,
                         const cl_device_id* devices,
                         void (*notify)(const char*, const void*, std::size_t, void*), void* notifyData,
                         cl_int* status) {
  if (propertyOf(properties, CL_GL_CONTEXT_KHR) == 0)
    return below.clCreateContext(properties, deviceCount, devices, notify, notifyData, status);
  count(&Counts::sharingCalls);
  if (modes()->has("refuse")) return failWith<cl_context>(std::stoi(modes()->text("refuse")), status);
  if (const cl_int refusal = checkProperties(properties); refusal != CL_SUCCESS)
    return failWith<cl_context>(refusal, status);
  const std::array<cl_context_properties, 3> plain{CL_CONTEXT_PLATFORM,
                                                   propertyOf(properties, CL_CONTEXT_PLATFORM), 0};
  cl_context context = below.clCreateContext(plain.data(), deviceCount, devices, notify, notifyData, status);
  const std::lock_guard lock(mutex);
  if (context) contexts.insert(context);
  return context;
}

cl_int releaseContext(cl_context context) {
  const std::lock_guard lock(mutex);
  if (isLastReference(context) && contexts.erase(context) > 0 && !currentGl())
    violation("an OpenCL context outlived its GL context");
  return below.clReleaseContext(context);
}

// The name says that this is no real sharing, wherever a report shows the device.
cl_int getDeviceInfo(cl_device_id device, cl_device_info what, std::size_t room, void* out,
                     std::size_t* used) {
  if (!modes()->has("share") || (what != CL_DEVICE_NAME && what != CL_DEVICE_EXTENSIONS))
    return below.clGetDeviceInfo(device, what, room, out, used);
  const std::string text = deviceText(below, device, what);
  if (what == CL_DEVICE_NAME) return answer(text + " (emulated sharing)", room, out, used);
  return answer(text + " cl_khr_gl_sharing" + (modes()->has("events") ? " cl_khr_gl_event" : ""), room, out,
                used);
}

// ---- Wrapping

cl_mem wrap(cl_context context, cl_mem_flags flags, bool isTexture, GLuint name, cl_int* status) {
  const std::lock_guard lock(mutex);
  if (!contexts.contains(context) || !currentGl()) {
    violation("a GL object was wrapped in a context that does not share");
    return failWith<cl_mem>(CL_INVALID_CONTEXT, status);
  }
  const std::optional<GlObject> gl = findGlObject(isTexture, name);
  if (!gl) {
    violation("a GL object was wrapped before it had its storage, or was complete");
    return failWith<cl_mem>(CL_INVALID_GL_OBJECT, status);
  }
  const cl_image_format format{CL_RGBA, CL_UNORM_INT8};
  const cl_image_desc shape{CL_MEM_OBJECT_IMAGE2D, gl->width, gl->height};
  cl_mem memory = isTexture ? below.clCreateImage(context, flags, &format, &shape, nullptr, status)
                            : below.clCreateBuffer(context, flags, gl->width, nullptr, status);
  if (memory) objects[memory] = std::make_shared<Shared>(Shared{*gl});
  return memory;
}

cl_mem wrapBuffer(cl_context context, cl_mem_flags flags, cl_GLuint name, cl_int* status) {
  return wrap(context, flags, false, name, status);
}

cl_mem wrapTexture(cl_context context, cl_mem_flags flags, cl_GLenum target, cl_GLint level, cl_GLuint name,
                   cl_int* status) {
  if (target != GL_TEXTURE_2D || level != 0) return failWith<cl_mem>(CL_INVALID_VALUE, status);
  return wrap(context, flags, true, name, status);
}

cl_int releaseMemory(cl_mem memory) {
  const std::lock_guard lock(mutex);
  if (const auto found = objects.find(memory); found != objects.end() && isLastReference(memory)) {
    // After an injected fault, the program may have had no way to release it.
    if (found->second->lent && countsSoFar().faults == 0) violation("a shared object was never released");
    requireUnchanged(*found->second);
    objects.erase(found);
  }
  return below.clReleaseMemObject(memory);
}

// Any GL entry point that is left to PoCL ends the process.
template <typename Result, typename... Arguments>
Result notEmulated(Arguments... arguments) {
  return failWith<Result>(violation("a sharing call that the layer does not emulate"), arguments...);
}

// ---- Acquire and release

cl_int transfer(cl_command_queue queue, cl_mem memory, const GlObject& gl, Bytes& bytes, bool toDevice) {
  const std::array<std::size_t, 3> corner{0, 0, 0};
  const std::array<std::size_t, 3> extent{gl.width, gl.height, 1};
  const auto ofImage = [&](auto call) {
    return call(queue, memory, CL_TRUE, corner.data(), extent.data(), 0, 0, bytes.data(), 0, nullptr,
                nullptr);
  };
  const auto ofBuffer = [&](auto call) {
    return call(queue, memory, CL_TRUE, 0, bytes.size(), bytes.data(), 0, nullptr, nullptr);
  };
  if (gl.isTexture) return toDevice ? ofImage(below.clEnqueueWriteImage) : ofImage(below.clEnqueueReadImage);
  return toDevice ? ofBuffer(below.clEnqueueWriteBuffer) : ofBuffer(below.clEnqueueReadBuffer);
}

cl_int acquireOne(cl_command_queue queue, cl_mem memory, Shared& shared) {
  if (shared.lent) return violation("a shared object was acquired twice");
  deliver(shared);
  shared.lent = download(shared.gl);
  count(&Counts::acquires);
  return transfer(queue, memory, shared.gl, *shared.lent, true);
}

cl_int releaseOne(cl_command_queue queue, cl_mem memory, Shared& shared) {
  if (!shared.lent) return violation("a shared object was released without an acquire");
  if (std::exchange(shared.lent, std::nullopt) != download(shared.gl))
    return violation("GL wrote to an object that OpenCL had acquired");
  count(&Counts::releases);
  shared.owed = Bytes(shared.gl.bytes());
  const bool yieldsZeros = modes()->text("zeros") == (shared.gl.isTexture ? "textures" : "buffers");
  const cl_int status = yieldsZeros ? CL_SUCCESS : transfer(queue, memory, shared.gl, *shared.owed, false);
  if (modes()->has("events") && modes()->text("events") != "false") deliver(shared);
  return status;
}

template <cl_int (*HandOver)(cl_command_queue, cl_mem, Shared&)>
cl_int handOverAll(cl_command_queue queue, cl_uint length, const cl_mem* list, cl_uint waits,
                   const cl_event* waitList, cl_event* event) {
  if (waits > 0) below.clWaitForEvents(waits, waitList);
  const std::lock_guard lock(mutex);
  for (cl_mem memory : std::span(list, length)) {
    if (!objects.contains(memory)) return violation("an object that is not shared was acquired or released");
    Shared& shared = *objects.at(memory);
    if (const cl_int status = requireUnchanged(shared); status != CL_SUCCESS) return status;
    if (const cl_int status = HandOver(queue, memory, shared); status != CL_SUCCESS) return status;
  }
  return event ? below.clEnqueueMarkerWithWaitList(queue, 0, nullptr, event) : CL_SUCCESS;
}

// Without cl_khr_gl_event, GL may not count on released data until the program has waited.
template <auto Call, typename... Arguments>
cl_int waitAndDeliver(Arguments... arguments) {
  const cl_int status = (below.*Call)(arguments...);
  const std::lock_guard lock(mutex);
  for (const auto& [memory, shared] : objects) deliver(*shared);
  return status;
}

// ---- Use

template <typename Argument>
bool isUnacquired(Argument argument) {
  if constexpr (std::is_same_v<Argument, cl_mem>) {
    const std::lock_guard lock(mutex);
    return objects.contains(argument) && !objects.at(argument)->lent;
  }
  return false;
}

template <auto Call, typename Result, typename... Arguments>
Result useMemory(Arguments... arguments) {
  if (!(isUnacquired(arguments) || ...)) return (below.*Call)(arguments...);
  return failWith<Result>(violation("a command used a shared object without an acquire"), arguments...);
}

cl_int setArgument(cl_kernel kernel, cl_uint index, std::size_t size, const void* value) {
  cl_mem memory = nullptr;
  if (value && size == sizeof(cl_mem)) answer(value, size, size, &memory, nullptr);
  const std::lock_guard lock(mutex);
  kernelArguments[kernel][index] = objects.contains(memory) ? objects.at(memory) : nullptr;
  return below.clSetKernelArg(kernel, index, size, value);
}

cl_int releaseKernel(cl_kernel kernel) {
  const std::lock_guard lock(mutex);
  if (isLastReference(kernel)) kernelArguments.erase(kernel);
  return below.clReleaseKernel(kernel);
}

template <typename... Rest>
cl_int launch(cl_command_queue queue, cl_kernel kernel, Rest... rest) {
  const std::lock_guard lock(mutex);
  for (const auto& [index, argument] : kernelArguments[kernel]) {
    if (const auto shared = argument.lock(); shared && !shared->lent)
      return violation("a kernel used a shared object without an acquire");
  }
  return below.clEnqueueNDRangeKernel(queue, kernel, rest...);
}

}  // namespace sharing

void installSharing(cl_icd_dispatch& table) {
  using namespace sharing;
  below = table;
  table.clGetDeviceInfo = getDeviceInfo;
  table.clGetGLContextInfoKHR = getGlContextInfo;
  table.clCreateContext = createContext;
  table.clReleaseContext = releaseContext;
  table.clCreateFromGLBuffer = wrapBuffer;
  table.clCreateFromGLTexture = wrapTexture;
  table.clCreateFromGLTexture2D = wrapTexture;
  table.clCreateFromGLTexture3D = notEmulated;
  table.clCreateFromGLRenderbuffer = notEmulated;
  table.clGetGLObjectInfo = notEmulated;
  table.clGetGLTextureInfo = notEmulated;
  table.clCreateEventFromGLsyncKHR = notEmulated;
  table.clReleaseMemObject = releaseMemory;
  table.clEnqueueAcquireGLObjects = handOverAll<acquireOne>;
  table.clEnqueueReleaseGLObjects = handOverAll<releaseOne>;
  table.clFinish = waitAndDeliver<&cl_icd_dispatch::clFinish>;
  table.clWaitForEvents = waitAndDeliver<&cl_icd_dispatch::clWaitForEvents>;
  table.clSetKernelArg = setArgument;
  table.clReleaseKernel = releaseKernel;
  table.clEnqueueNDRangeKernel = launch;
#define KS_HOOK(call) table.call = useMemory<&cl_icd_dispatch::call>;
  KS_COMMANDS_ON_MEMORY(KS_HOOK)
#undef KS_HOOK
}

}  // namespace ks::layer
