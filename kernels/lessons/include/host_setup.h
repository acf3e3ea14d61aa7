// What lessons 33 and 34 taught, ready made for those that follow. Include host_program.h first.
#pragma once

static inline void check(cl_int status, const char* call) {
  if (status == CL_SUCCESS) return;
  fprintf(stderr, "%s failed: %s (%d)\n", call, error_name(status), status);
  exit(1);
}

// The first device of the first platform that has any.
static inline cl_device_id find_device(void) {
  cl_platform_id platforms[16];
  cl_uint count = 0;
  check(clGetPlatformIDs(16, platforms, &count), "clGetPlatformIDs");
  for (cl_uint i = 0; i < count && i < 16; ++i) {
    cl_device_id device;
    if (clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 1, &device, NULL) == CL_SUCCESS) return device;
  }
  fputs("there is no OpenCL device\n", stderr);
  exit(1);
}

// The kernel keeps its program alive, so the caller has only the kernel to release.
static inline cl_kernel build_kernel(cl_context context, cl_device_id device, const char* source, const char* name) {
  cl_int status;
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
  check(status, "clCreateProgramWithSource");
  status = clBuildProgram(program, 1, &device, "", NULL, NULL);
  if (status == CL_BUILD_PROGRAM_FAILURE) {
    size_t size = 0;
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char* text = allocate(size + 1, 1);
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, text, NULL);
    fprintf(stderr, "%s\n", text);
    free(text);
  }
  check(status, "clBuildProgram");
  cl_kernel kernel = clCreateKernel(program, name, &status);
  check(status, "clCreateKernel");
  clReleaseProgram(program);
  return kernel;
}
