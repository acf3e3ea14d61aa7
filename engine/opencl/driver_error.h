// What a failed OpenCL call means.
#pragma once

#include <kernelscope/opencl.h>

namespace ks {

// "clFinish failed with CL_OUT_OF_RESOURCES (-5)". describe() adds the likely cause.
std::string describeCall(const cl::Error& error);

bool meansDeviceMemoryIsShort(const cl::Error& error);
// What a GPU's driver says when a kernel has touched memory that is not there.
bool meansKernelCrashed(const cl::Error& error);

// The answer to a query that we can do without, or `otherwise` if the driver gives none.
template <typename Query, typename Answer>
Answer answerOr(Query query, Answer otherwise) {
  try {
    return query();
  } catch (const cl::Error&) {
    return otherwise;
  }
}

}  // namespace ks
