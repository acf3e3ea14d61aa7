// Makes chosen calls fail, do nothing, crash or hang.
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <string_view>

#include "layer/gl_access.h"
#include "layer/layer.h"
#include "layer/modes.h"

namespace ks::layer {
namespace faults {

cl_icd_dispatch below;
decltype(cl_icd_dispatch::clGetGLContextInfoKHR) faultyContextQuery = nullptr;

// The kinds of call that a fault may name in place of one call.
bool isOfKind(std::string_view call, const std::string& kind) {
  if (kind == "allocation")
    return call.starts_with("clCreate") || call.starts_with("clEnqueue") || call == "clBuildProgram";
  if (kind == "query") return call.starts_with("clGet");
  if (kind == "sharing") return call.find("GL") != std::string_view::npos;
  return kind == "any";
}

std::string kernelName(cl_kernel kernel) {
  std::array<char, 256> name{};
  below.clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, name.size(), name.data(), nullptr);
  return name.data();
}

[[noreturn]] void crash() {
  const rlimit noCoreFile{0, 0};
  setrlimit(RLIMIT_CORE, &noCoreFile);
  std::signal(SIGSEGV, SIG_DFL);  // a sanitizer's handler would turn it into an exit code
  std::raise(SIGSEGV);
  _exit(1);
}

// The status with which the call must end without reaching the driver, if any.
std::optional<cl_int> strike(const char* call, const void* subject, cl_kernel launched) {
  const auto asked = modes();
  if (isOfKind(call, "sharing")) count(&Counts::sharingCalls);
  if (launched && asked->has("crash-with-gl") && isGlLoaded()) crash();
  if (isLost(subject)) return CL_OUT_OF_RESOURCES;
  for (const Fault& fault : asked->faults()) {
    const bool isHere = fault.where == call || isOfKind(call, fault.where) ||
                        (launched && fault.where == kernelName(launched));
    if (!isHere || !fault.isDue()) continue;
    count(&Counts::faults);
    if (fault.action == Fault::Action::Crash) crash();
    while (fault.action == Fault::Action::Hang) pause();
    if (fault.action == Fault::Action::Lose) loseEveryObject();
    return fault.action == Fault::Action::Swallow ? CL_SUCCESS : fault.code;
  }
  return std::nullopt;
}

template <auto Call>
struct Faulty;

template <typename Result, typename... Arguments, Result (*cl_icd_dispatch::*Call)(Arguments...)>
struct Faulty<Call> {
  static inline const char* name = "";

  static Result hook(Arguments... arguments) {
    const std::tuple given(arguments...);
    const void* subject = nullptr;
    if constexpr (std::is_pointer_v<std::tuple_element_t<0, decltype(given)>>) subject = std::get<0>(given);
    cl_kernel launched = nullptr;
    if constexpr (std::is_same_v<Result (*)(Arguments...), decltype(cl_icd_dispatch::clEnqueueNDRangeKernel)>)
      launched = std::get<1>(given);

    const std::optional<cl_int> status = strike(name, subject, launched);
    if (!status) return (below.*Call)(arguments...);
    // A wait that fails has still ended: nothing runs on a lost device.
    if (name == std::string_view("clFinish") || name == std::string_view("clWaitForEvents"))
      (below.*Call)(arguments...);
    return failWith<Result>(*status, arguments...);
  }
};

void* findExtension(cl_platform_id platform, const char* name) {
  count(&Counts::sharingCalls, isOfKind(name, "sharing"));
  if (name == std::string_view("clGetGLContextInfoKHR")) return reinterpret_cast<void*>(faultyContextQuery);
  return below.clGetExtensionFunctionAddressForPlatform(platform, name);
}

}  // namespace faults

void installFaults(cl_icd_dispatch& table) {
  faults::below = table;
#define KS_HOOK(call)                                    \
  faults::Faulty<& cl_icd_dispatch::call>::name = #call; \
  table.call = faults::Faulty<&cl_icd_dispatch::call>::hook;
  // clang-format off
  KS_CALLS_THAT_MAKE(KS_HOOK) KS_COMMANDS_ON_MEMORY(KS_HOOK) KS_OTHER_COMMANDS(KS_HOOK)
  KS_HOOK(clBuildProgram) KS_HOOK(clCreateKernelsInProgram) KS_HOOK(clSetKernelArg)
  KS_HOOK(clFlush) KS_HOOK(clFinish) KS_HOOK(clWaitForEvents)
  KS_HOOK(clGetPlatformIDs) KS_HOOK(clGetPlatformInfo) KS_HOOK(clGetDeviceIDs) KS_HOOK(clGetDeviceInfo)
  KS_HOOK(clGetContextInfo) KS_HOOK(clGetCommandQueueInfo) KS_HOOK(clGetMemObjectInfo) KS_HOOK(clGetImageInfo)
  KS_HOOK(clGetSupportedImageFormats) KS_HOOK(clGetProgramInfo) KS_HOOK(clGetProgramBuildInfo)
  KS_HOOK(clGetKernelInfo) KS_HOOK(clGetKernelArgInfo) KS_HOOK(clGetKernelWorkGroupInfo)
  KS_HOOK(clGetEventInfo) KS_HOOK(clGetEventProfilingInfo)
  KS_HOOK(clGetGLContextInfoKHR) KS_HOOK(clCreateFromGLBuffer) KS_HOOK(clCreateFromGLTexture)
  KS_HOOK(clEnqueueAcquireGLObjects) KS_HOOK(clEnqueueReleaseGLObjects)
#undef KS_HOOK
  faults::faultyContextQuery = table.clGetGLContextInfoKHR;
  // clang-format on
  table.clGetExtensionFunctionAddressForPlatform = faults::findExtension;
}

}  // namespace ks::layer
