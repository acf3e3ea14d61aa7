#include <fmt/format.h>
#include <kernelscope/opencl.h>

#include <map>

#include "opencl/driver_error.h"
#include "opencl/quirks.h"

namespace ks {
namespace {

const char* likelyCause(const cl::Error& error) {
  if (meansDeviceMemoryIsShort(error)) return "; the device is out of memory";
  switch (error.err()) {
    case CL_OUT_OF_HOST_MEMORY:
      return "; the host is out of memory";
    case CL_OUT_OF_RESOURCES:
    case CL_DEVICE_NOT_AVAILABLE:
    case CL_INVALID_COMMAND_QUEUE:
    case CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST:
    case quirks::kNvidiaIllegalAccess:
      return "; the device may have been lost, as after a kernel that runs too long or writes outside its "
             "buffers";
    default:
      return "";
  }
}

}  // namespace

std::string describeStatus(cl_int status) {
#define KS_NAMED(code) \
  { code, #code }
  static const std::map<cl_int, const char*> kNames{KS_NAMED(CL_DEVICE_NOT_FOUND),
                                                    KS_NAMED(CL_DEVICE_NOT_AVAILABLE),
                                                    KS_NAMED(CL_COMPILER_NOT_AVAILABLE),
                                                    KS_NAMED(CL_MEM_OBJECT_ALLOCATION_FAILURE),
                                                    KS_NAMED(CL_OUT_OF_RESOURCES),
                                                    KS_NAMED(CL_OUT_OF_HOST_MEMORY),
                                                    KS_NAMED(CL_IMAGE_FORMAT_NOT_SUPPORTED),
                                                    KS_NAMED(CL_BUILD_PROGRAM_FAILURE),
                                                    KS_NAMED(CL_MAP_FAILURE),
                                                    KS_NAMED(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST),
                                                    KS_NAMED(CL_KERNEL_ARG_INFO_NOT_AVAILABLE),
                                                    KS_NAMED(CL_INVALID_VALUE),
                                                    KS_NAMED(CL_INVALID_PLATFORM),
                                                    KS_NAMED(CL_INVALID_DEVICE),
                                                    KS_NAMED(CL_INVALID_CONTEXT),
                                                    KS_NAMED(CL_INVALID_COMMAND_QUEUE),
                                                    KS_NAMED(CL_INVALID_MEM_OBJECT),
                                                    KS_NAMED(CL_INVALID_IMAGE_SIZE),
                                                    KS_NAMED(CL_INVALID_BINARY),
                                                    KS_NAMED(CL_INVALID_BUILD_OPTIONS),
                                                    KS_NAMED(CL_INVALID_PROGRAM),
                                                    KS_NAMED(CL_INVALID_PROGRAM_EXECUTABLE),
                                                    KS_NAMED(CL_INVALID_KERNEL),
                                                    KS_NAMED(CL_INVALID_EVENT),
                                                    KS_NAMED(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR),
                                                    KS_NAMED(CL_INVALID_MIP_LEVEL),
                                                    KS_NAMED(CL_INVALID_KERNEL_NAME),
                                                    KS_NAMED(CL_INVALID_ARG_VALUE),
                                                    KS_NAMED(CL_INVALID_ARG_SIZE),
                                                    KS_NAMED(CL_INVALID_KERNEL_ARGS),
                                                    KS_NAMED(CL_INVALID_WORK_GROUP_SIZE),
                                                    KS_NAMED(CL_INVALID_WORK_ITEM_SIZE),
                                                    KS_NAMED(CL_INVALID_OPERATION),
                                                    KS_NAMED(CL_INVALID_GL_OBJECT),
                                                    KS_NAMED(CL_INVALID_BUFFER_SIZE),
                                                    KS_NAMED(CL_INVALID_GLOBAL_WORK_SIZE),
                                                    KS_NAMED(CL_INVALID_PROPERTY),
                                                    KS_NAMED(CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR)};
#undef KS_NAMED
  const auto found = kNames.find(status);
  return fmt::format("{} ({})", found == kNames.end() ? "a driver's own error" : found->second, status);
}

std::string describeCall(const cl::Error& error) {
  return fmt::format("{} failed with {}", error.what(), describeStatus(error.err()));
}

bool meansDeviceMemoryIsShort(const cl::Error& error) {
  return error.err() == CL_MEM_OBJECT_ALLOCATION_FAILURE || error.err() == CL_INVALID_BUFFER_SIZE;
}

bool meansKernelCrashed(const cl::Error& error) {
  const std::string_view call = error.what();
  const bool waits = call == "clFinish" || call == "clWaitForEvents" || call == "clEnqueueReadBuffer";
  return error.err() == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST ||
         error.err() == quirks::kNvidiaIllegalAccess ||
         (waits && (error.err() == CL_OUT_OF_RESOURCES || error.err() == CL_INVALID_COMMAND_QUEUE));
}

std::string describe(const std::exception& error) {
  if (const auto* failed = dynamic_cast<const cl::Error*>(&error))
    return describeCall(*failed) + likelyCause(*failed);
  return dynamic_cast<const std::bad_alloc*>(&error) ? "the host is out of memory" : error.what();
}

}  // namespace ks
