// Knows every OpenCL object that the program holds, and how many references to it.
#include <algorithm>
#include <map>
#include <mutex>
#include <span>

#include "layer/layer.h"

namespace ks::layer {
namespace census {

struct Entry {
  long references = 1;
  std::size_t bytes = 0;
  bool isLost = false;
};

cl_icd_dispatch below;
std::mutex mutex;
auto& objects = *new std::map<const void*, Entry>;

void enrol(const void* object, std::size_t bytes = 0) {
  count(&Counts::objectsMade);
  const std::lock_guard lock(mutex);
  objects[object] = {.bytes = bytes};
}

void enrolResult(cl_mem memory) {
  std::size_t bytes = 0;
  below.clGetMemObjectInfo(memory, CL_MEM_SIZE, sizeof bytes, &bytes, nullptr);
  enrol(memory, bytes);
}

template <typename Result>
void enrolResult(Result result) {
  // A plain void* is mapped memory, not an object.
  if constexpr (std::is_pointer_v<Result> && !std::is_same_v<Result, void*>) enrol(result);
}

template <typename Argument>
void enrolIfEvent(Argument argument) {
  if constexpr (std::is_same_v<Argument, cl_event*>) {
    if (argument) enrol(*argument);
  }
}

template <auto Call>
struct Making;

template <typename Result, typename... Arguments, Result (*cl_icd_dispatch::*Call)(Arguments...)>
struct Making<Call> {
  static Result hook(Arguments... arguments) {
    const Result result = (below.*Call)(arguments...);
    if (std::is_pointer_v<Result> == (result == Result{})) return result;  // null, or not CL_SUCCESS
    enrolResult(result);
    (enrolIfEvent(arguments), ...);
    return result;
  }
};

template <auto Call, int Change, typename Object>
cl_int changeReferences(Object object) {
  {
    const std::lock_guard lock(mutex);
    if (const auto found = objects.find(object);
        found != objects.end() && (found->second.references += Change) == 0) {
      objects.erase(found);
      count(&Counts::objectsFreed);
    }
  }
  return (below.*Call)(object);
}

cl_int createKernels(cl_program program, cl_uint room, cl_kernel* kernels, cl_uint* used) {
  cl_uint made = 0;
  const cl_int status = below.clCreateKernelsInProgram(program, room, kernels, &made);
  if (used) *used = made;
  if (status != CL_SUCCESS || !kernels) return status;
  for (cl_kernel kernel : std::span(kernels, made)) enrol(kernel);
  return status;
}

}  // namespace census

void installCensus(cl_icd_dispatch& table) {
  census::below = table;
#define KS_HOOK(call) table.call = census::Making<&cl_icd_dispatch::call>::hook;
  KS_CALLS_THAT_MAKE(KS_HOOK) KS_COMMANDS_ON_MEMORY(KS_HOOK) KS_OTHER_COMMANDS(KS_HOOK);
#undef KS_HOOK
#define KS_HOOK(kind)                                                                   \
  table.clRetain##kind = census::changeReferences<&cl_icd_dispatch::clRetain##kind, 1>; \
  table.clRelease##kind = census::changeReferences<&cl_icd_dispatch::clRelease##kind, -1>
  KS_HOOK(Context);
  KS_HOOK(CommandQueue);
  KS_HOOK(MemObject);
  KS_HOOK(Sampler);
  KS_HOOK(Program);
  KS_HOOK(Kernel);
  KS_HOOK(Event);
#undef KS_HOOK
  table.clCreateKernelsInProgram = census::createKernels;
}

bool isLastReference(const void* object) {
  const std::lock_guard lock(census::mutex);
  const auto found = census::objects.find(object);
  return found != census::objects.end() && found->second.references == 1;
}

std::size_t bytesInUse() {
  const std::lock_guard lock(census::mutex);
  std::size_t total = 0;
  for (const auto& [object, entry] : census::objects) total += entry.bytes;
  return total;
}

std::size_t largestAllocation() {
  const std::lock_guard lock(census::mutex);
  std::size_t largest = 0;
  for (const auto& [object, entry] : census::objects) largest = std::max(largest, entry.bytes);
  return largest;
}

void loseEveryObject() {
  const std::lock_guard lock(census::mutex);
  for (auto& [object, entry] : census::objects) entry.isLost = true;
}

bool isLost(const void* object) {
  const std::lock_guard lock(census::mutex);
  const auto found = census::objects.find(object);
  return found != census::objects.end() && found->second.isLost;
}

}  // namespace ks::layer
