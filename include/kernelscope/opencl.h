// The Khronos C++ bindings, set to OpenCL 1.2 and to report failures as cl::Error.
#pragma once

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <string>

namespace ks {

// "CL_OUT_OF_RESOURCES (-5)"
std::string describeStatus(cl_int status);

// The message of any exception; for a cl::Error, the call and its code.
std::string describe(const std::exception& error);

}  // namespace ks
