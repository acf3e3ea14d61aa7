// The test layer is four sets of hooks, stacked between the program and the driver: faults, sharing, limits
// and a census. Each `install` puts its hooks in the table, and calls on to whatever was there before.
#pragma once

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif
#include <CL/cl_layer.h>

#include <cstddef>
#include <string>
#include <tuple>
#include <type_traits>

#include "layer/counts.h"

// The calls of OpenCL 1.2, by what the hooks need to know about them.
// clang-format off
#define KS_CALLS_THAT_MAKE(X) \
  X(clCreateContext) X(clCreateContextFromType) X(clCreateCommandQueue) X(clCreateBuffer) X(clCreateSubBuffer) \
  X(clCreateImage) X(clCreateSampler) X(clCreateProgramWithSource) X(clCreateProgramWithBinary) X(clCreateKernel) \
  X(clCreateUserEvent)
#define KS_COMMANDS_ON_MEMORY(X) \
  X(clEnqueueReadBuffer) X(clEnqueueWriteBuffer) X(clEnqueueCopyBuffer) X(clEnqueueFillBuffer) \
  X(clEnqueueReadBufferRect) X(clEnqueueWriteBufferRect) X(clEnqueueCopyBufferRect) X(clEnqueueReadImage) \
  X(clEnqueueWriteImage) X(clEnqueueCopyImage) X(clEnqueueFillImage) X(clEnqueueCopyImageToBuffer) \
  X(clEnqueueCopyBufferToImage) X(clEnqueueMapBuffer) X(clEnqueueMapImage) X(clEnqueueUnmapMemObject)
#define KS_OTHER_COMMANDS(X) \
  X(clEnqueueNDRangeKernel) X(clEnqueueMarkerWithWaitList) X(clEnqueueBarrierWithWaitList)
// clang-format on

namespace ks::layer {

void installCensus(cl_icd_dispatch& table);
void installLimits(cl_icd_dispatch& table);
void installSharing(cl_icd_dispatch& table);
void installFaults(cl_icd_dispatch& table);

// Adds to one of the counts that tests read.
void count(long Counts::*counter, long amount = 1);
Counts countsSoFar();

// What the census knows.
bool isLastReference(const void* object);
std::size_t bytesInUse();
std::size_t largestAllocation();
// Marks every object that exists now. Those made later are sound.
void loseEveryObject();
bool isLost(const void* object);

// Answers a clGet...Info call.
cl_int answer(const void* bytes, std::size_t size, std::size_t room, void* out, std::size_t* used);
inline cl_int answer(const std::string& text, std::size_t room, void* out, std::size_t* used) {
  return answer(text.c_str(), text.size() + 1, room, out, used);
}
std::string deviceText(const cl_icd_dispatch& table, cl_device_id device, cl_device_info what);

// How a call fails: with the code as its result, or with a null result and the code in its last argument.
template <typename Result, typename... Arguments>
Result failWith(cl_int code, [[maybe_unused]] Arguments... arguments) {
  if constexpr (std::is_pointer_v<Result>) {
    if (cl_int* status = std::get<sizeof...(Arguments) - 1>(std::tuple(arguments...))) *status = code;
    return nullptr;
  } else {
    return code;
  }
}

}  // namespace ks::layer
