// Adds two vectors on an OpenCL device, and checks the sums. These are the steps of every host program.
//
//   cc -std=c11 vector-sum.c -o vector-sum -lOpenCL
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

enum { COUNT = 1000000 };

// One work-item makes one sum. The launch is rounded up, so the last few have nothing to do.
static const char* source =
    "kernel void add(global const float* a, global const float* b, global float* sum, uint count) {\n"
    "  const size_t i = get_global_id(0);\n"
    "  if (i < count) sum[i] = a[i] + b[i];\n"
    "}\n";

// The errors that you are likely to meet as you change this program.
static const char* error_name(cl_int status) {
  // clang-format off
#define NAME(code) case code: return #code;
  switch (status) {
    NAME(CL_DEVICE_NOT_AVAILABLE) NAME(CL_COMPILER_NOT_AVAILABLE) NAME(CL_MEM_OBJECT_ALLOCATION_FAILURE)
    NAME(CL_OUT_OF_RESOURCES) NAME(CL_OUT_OF_HOST_MEMORY) NAME(CL_BUILD_PROGRAM_FAILURE)
    NAME(CL_INVALID_VALUE) NAME(CL_INVALID_DEVICE) NAME(CL_INVALID_CONTEXT) NAME(CL_INVALID_COMMAND_QUEUE)
    NAME(CL_INVALID_HOST_PTR) NAME(CL_INVALID_MEM_OBJECT) NAME(CL_INVALID_BUFFER_SIZE)
    NAME(CL_INVALID_BUILD_OPTIONS) NAME(CL_INVALID_KERNEL_NAME) NAME(CL_INVALID_KERNEL_ARGS)
    NAME(CL_INVALID_ARG_INDEX) NAME(CL_INVALID_ARG_SIZE) NAME(CL_INVALID_WORK_GROUP_SIZE)
    NAME(CL_INVALID_OPERATION)
    default: return "see CL/cl.h";
  }
  // clang-format on
}

// Every call gives a status: as its result, or through its last argument if it makes an object.
static void check(cl_int status, const char* call) {
  if (status == CL_SUCCESS) return;
  fprintf(stderr, "%s failed with %d (%s)\n", call, status, error_name(status));
  exit(EXIT_FAILURE);
}
#define CHECK(call) check(call, #call)

// A platform is one vendor's driver. Takes the first GPU of any, or else the first device of any kind.
static cl_device_id find_device(void) {
  cl_platform_id platforms[16];
  cl_uint count = 0;
  if (clGetPlatformIDs(16, platforms, &count) != CL_SUCCESS) count = 0;  // having no driver is an error
  const cl_device_type types[] = {CL_DEVICE_TYPE_GPU, CL_DEVICE_TYPE_ALL};
  for (int t = 0; t < 2; ++t) {
    for (cl_uint p = 0; p < count && p < 16; ++p) {
      cl_device_id device = NULL;
      if (clGetDeviceIDs(platforms[p], types[t], 1, &device, NULL) == CL_SUCCESS && device) return device;
    }
  }
  fputs(
      "There is no OpenCL device. Install your GPU's driver, or one for the CPU:\n"
      "pocl-opencl-icd on Debian and Ubuntu, Intel's CPU runtime on Windows.\n",
      stderr);
  exit(EXIT_FAILURE);
}

// The driver compiles the source now, for this device. If it cannot, its log says why.
static cl_program build_program(cl_context context, cl_device_id device) {
  cl_int status;
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
  check(status, "clCreateProgramWithSource");
  status = clBuildProgram(program, 1, &device, "", NULL, NULL);
  if (status == CL_BUILD_PROGRAM_FAILURE) {
    size_t size = 0;
    CHECK(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size));
    char* text = malloc(size);
    check(text ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY, "malloc");
    CHECK(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, text, NULL));
    fprintf(stderr, "%s\n", text);
    free(text);
  }
  check(status, "clBuildProgram");
  return program;
}

int main(void) {
  static cl_float a[COUNT], b[COUNT], sum[COUNT];
  for (int i = 0; i < COUNT; ++i) {
    a[i] = (cl_float)i;
    b[i] = (cl_float)(i % 7 + 1);
  }

  // 1. A device, a context to own memory and code there, and a queue to take commands.
  cl_device_id device = find_device();
  char name[256];
  CHECK(clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, NULL));
  printf("Device: %s\n", name);
  cl_int status;
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  check(status, "clCreateContext");
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
  check(status, "clCreateCommandQueue");

  // 2. The kernel.
  cl_program program = build_program(context, device);
  cl_kernel kernel = clCreateKernel(program, "add", &status);
  check(status, "clCreateKernel");

  // 3. Buffers, since the device cannot see our arrays. READ and WRITE are from the kernel's point of view.
  cl_mem a_buffer = clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, sizeof a, a, &status);
  check(status, "clCreateBuffer");
  cl_mem b_buffer = clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, sizeof b, b, &status);
  check(status, "clCreateBuffer");
  cl_mem sum_buffer = clCreateBuffer(context, CL_MEM_WRITE_ONLY, sizeof sum, NULL, &status);
  check(status, "clCreateBuffer");

  // 4. The launch. The driver picks a work-group's size, which must divide the whole: give it a round number.
  const cl_uint count = COUNT;
  CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &a_buffer));
  CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &b_buffer));
  CHECK(clSetKernelArg(kernel, 2, sizeof(cl_mem), &sum_buffer));
  CHECK(clSetKernelArg(kernel, 3, sizeof count, &count));
  const size_t work_items = (count + 255) / 256 * 256;
  CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &work_items, NULL, 0, NULL, NULL));

  // 5. The result. The launch returned at once; but the queue keeps its order, and CL_TRUE waits for the
  // read.
  CHECK(clEnqueueReadBuffer(queue, sum_buffer, CL_TRUE, 0, sizeof sum, sum, 0, NULL, NULL));
  int right = 0;
  for (int i = 0; i < COUNT; ++i) right += sum[i] == a[i] + b[i];  // exact, for whole numbers this small
  printf("%d of %d sums are right.\n", right, COUNT);

  // 6. A release for everything that was created.
  CHECK(clReleaseMemObject(sum_buffer));
  CHECK(clReleaseMemObject(b_buffer));
  CHECK(clReleaseMemObject(a_buffer));
  CHECK(clReleaseKernel(kernel));
  CHECK(clReleaseProgram(program));
  CHECK(clReleaseCommandQueue(queue));
  CHECK(clReleaseContext(context));
  return right == COUNT ? EXIT_SUCCESS : EXIT_FAILURE;
}
