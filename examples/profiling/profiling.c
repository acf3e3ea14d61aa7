// Chains an upload, a kernel and a download with events, and reads from those events how long each took.
// An enqueue returns before its work is done, so a clock on the host would time only the asking.
//
//   cc -std=c11 profiling.c -o profiling -lOpenCL
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

enum { COUNT = 1 << 22, ROUNDS = 3 };
enum { UPLOAD, KERNEL, DOWNLOAD, STAGES };

static const char* source =
    "kernel void square(global const uint* in, global uint* out) {\n"
    "  const size_t i = get_global_id(0);\n"
    "  out[i] = in[i] * in[i];\n"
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
    NAME(CL_INVALID_OPERATION) NAME(CL_INVALID_EVENT) NAME(CL_INVALID_EVENT_WAIT_LIST)
    NAME(CL_PROFILING_INFO_NOT_AVAILABLE) NAME(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST)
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

// When a command that has ended reached one of its four states, in nanoseconds of the device's clock.
static cl_ulong time_of(cl_event event, cl_profiling_info state) {
  cl_ulong time = 0;
  CHECK(clGetEventProfilingInfo(event, state, sizeof time, &time, NULL));
  return time;
}

static void print_times(const cl_event events[STAGES]) {
  const char* names[STAGES] = {"upload", "kernel", "download"};
  const double bytes_each[STAGES] = {4, 8, 4};  // the kernel both reads and writes
  const cl_profiling_info states[] = {CL_PROFILING_COMMAND_QUEUED, CL_PROFILING_COMMAND_SUBMIT,
                                      CL_PROFILING_COMMAND_START, CL_PROFILING_COMMAND_END};
  const cl_ulong origin = time_of(events[UPLOAD], CL_PROFILING_COMMAND_QUEUED);
  for (int stage = 0; stage < STAGES; ++stage) {
    printf("  %-8s", names[stage]);
    double ms[4];
    for (int i = 0; i < 4; ++i) {
      // Subtract first: the counts may be too large for a double to hold exactly.
      ms[i] = (double)(cl_long)(time_of(events[stage], states[i]) - origin) / 1e6;
      printf(" %9.3f", ms[i]);
    }
    const double took = ms[3] - ms[2];
    printf(" %9.3f %9.1f\n", took, took > 0 ? bytes_each[stage] * COUNT / took / 1e6 : 0);
  }
}

int main(void) {
  static cl_uint numbers[COUNT], squares[COUNT];

  cl_device_id device = find_device();
  char name[256];
  CHECK(clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, NULL));
  printf("Device: %s\n", name);
  cl_int status;
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  check(status, "clCreateContext");

  // Events carry times only if their queue was asked for them. With a queue of their own, copies could run
  // beside other kernels; but between two queues there is no order except what events give.
  cl_command_queue copies = clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, &status);
  check(status, "clCreateCommandQueue");
  cl_command_queue kernels = clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, &status);
  check(status, "clCreateCommandQueue");

  cl_program program = build_program(context, device);
  cl_kernel kernel = clCreateKernel(program, "square", &status);
  check(status, "clCreateKernel");
  cl_mem in = clCreateBuffer(context, CL_MEM_READ_ONLY, sizeof numbers, NULL, &status);
  check(status, "clCreateBuffer");
  cl_mem out = clCreateBuffer(context, CL_MEM_WRITE_ONLY, sizeof squares, NULL, &status);
  check(status, "clCreateBuffer");
  CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &in));
  CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &out));

  // Never trust the first round: drivers put off allocating, and some compiling, until the first use.
  int wrong = 0;
  for (cl_uint round = 1; round <= ROUNDS; ++round) {
    for (cl_uint i = 0; i < COUNT; ++i) numbers[i] = i + round;

    // Each enqueue ends with a list of events to wait for, and a place for its own event. None of these
    // blocks, so the host must leave both arrays alone until it has waited.
    cl_event events[STAGES];
    const size_t work_items = COUNT;
    CHECK(clEnqueueWriteBuffer(copies, in, CL_FALSE, 0, sizeof numbers, numbers, 0, NULL, &events[UPLOAD]));
    CHECK(clFlush(copies));  // or the driver may hold the command back, while the other queue waits for it
    CHECK(clEnqueueNDRangeKernel(kernels, kernel, 1, NULL, &work_items, NULL, 1, &events[UPLOAD],
                                 &events[KERNEL]));
    CHECK(clFlush(kernels));
    CHECK(clEnqueueReadBuffer(copies, out, CL_FALSE, 0, sizeof squares, squares, 1, &events[KERNEL],
                              &events[DOWNLOAD]));
    CHECK(clWaitForEvents(STAGES, events));  // a command that failed as it ran shows here

    printf("\nRound %u, ms  queued submitted   started     ended      took      GB/s\n", round);
    print_times(events);
    for (int stage = 0; stage < STAGES; ++stage) CHECK(clReleaseEvent(events[stage]));
    for (int i = 0; i < COUNT; ++i) wrong += squares[i] != numbers[i] * numbers[i];
  }
  printf("\n%d of %d squares are wrong.\n", wrong, ROUNDS * COUNT);

  CHECK(clReleaseMemObject(out));
  CHECK(clReleaseMemObject(in));
  CHECK(clReleaseKernel(kernel));
  CHECK(clReleaseProgram(program));
  CHECK(clReleaseCommandQueue(kernels));
  CHECK(clReleaseCommandQueue(copies));
  CHECK(clReleaseContext(context));
  return wrong == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
