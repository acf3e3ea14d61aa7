// Errors and build logs
//
// OpenCL never throws and seldom prints. A call that fails gives a negative status, and
// a program that does not look carries on, to a black picture or a crash far from the
// cause. A call that makes an object stores its status through its last argument. Any
// other returns it.
//
// The kernel is compiled only as your program runs, by a driver that you may never have
// seen. When `clBuildProgram` gives `CL_BUILD_PROGRAM_FAILURE`, the compiler's messages
// wait in a log. Like most of OpenCL's answers it may have any length, so ask twice:
// for the size, and then for the text.
//
//   clGetProgramBuildInfo(program, device,
//       CL_PROGRAM_BUILD_LOG, room, text, &size)
//
// With a `room` of 0 and a `text` of `NULL`, it only stores the size. Given too little
// room, it fails and fetches nothing.
//
// This program should draw a quasicrystal. It has two mistakes, and looks at no status.
// Your task: make it tell you what they are.
//
// 1. Finish `check`. On an error it prints the call's name and the error, and exits
//    with 1. `error_name(status)` turns -5 into `"CL_OUT_OF_RESOURCES"`.
// 2. Check every call. Only the releases may go unchecked.
// 3. When the build fails, print its whole log before you stop.
// 4. Read what your program now says, and mend the two mistakes.
//
// Once the picture is right, the check runs your `main` again and again, and makes each
// call fail in turn. One of those times, the build has a very long log.
//
// Hint: Where a call's last argument is the `NULL` that throws its status away, pass
// `&status`, and then call `check(status, "clCreateBuffer")`. Wrap the others, as in
// `check(clFinish(queue), "clFinish")`.
//
// Hint: Keep the status of the build, and print the log before you give it to `check`.
// Get the size, `malloc` that much, fetch the text, and print it with `"%s"`.
//
// Hint: Vectors cannot be cast, so the kernel needs `convert_uchar4_sat_rte`. And a
// kernel's `int` is the host's `cl_int`, which has 4 bytes.

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "host_program.h"
#include "host_crystal.h"

static const char* kernel_source =
    "kernel void crystal(global uchar4* pixels, int waves, float scale) {\n"
    "  const int x = get_global_id(0), y = get_global_id(1);\n"
    "  const int width = get_global_size(0), height = get_global_size(1);\n"
    "  const float2 place = (float2)(x, y) + 0.5f - (float2)(width, height) / 2;\n"
    "  const float4 color = crystal_color(place / height, waves, scale);\n"
    "  pixels[y * width + x] = (uchar4)(255 * color);\n"
    "}\n";

void check(cl_int status, const char* call) {
  // TODO: 1. Unless the status is CL_SUCCESS, say what failed and how, and exit.
}

int main(int argc, char** argv) {
  const size_t width = argument(argc, argv, 1, 640);
  const size_t height = argument(argc, argv, 2, 360);
  const size_t waves = argument(argc, argv, 3, 7);
  const cl_float scale = argument(argc, argv, 4, 110);
  const size_t bytes = width * height * sizeof(cl_uchar4);
  cl_uchar4* pixels = allocate(bytes, 1);

  // TODO: 2. Check each of the calls from here to the read.
  cl_platform_id platforms[16];
  cl_uint count = 0;
  clGetPlatformIDs(16, platforms, &count);
  // A platform with no device is no error, so long as a later one has some.
  cl_device_id device = NULL;
  cl_int status = CL_DEVICE_NOT_FOUND;
  for (cl_uint i = 0; i < count && i < 16 && status != CL_SUCCESS; ++i)
    status = clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 1, &device, NULL);

  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
  cl_mem image = clCreateBuffer(context, CL_MEM_WRITE_ONLY, bytes, NULL, NULL);

  const char* sources[] = {crystal_source, kernel_source};
  cl_program program = clCreateProgramWithSource(context, 2, sources, NULL, NULL);
  // TODO: 3. If this fails, print its log.
  clBuildProgram(program, 1, &device, "", NULL, NULL);
  cl_kernel kernel = clCreateKernel(program, "crystal", NULL);

  clSetKernelArg(kernel, 0, sizeof image, &image);
  clSetKernelArg(kernel, 1, sizeof waves, &waves);
  clSetKernelArg(kernel, 2, sizeof scale, &scale);
  const size_t size[2] = {width, height};
  clEnqueueNDRangeKernel(queue, kernel, 2, NULL, size, NULL, 0, NULL, NULL);
  clEnqueueReadBuffer(queue, image, CL_TRUE, 0, bytes, pixels, 0, NULL, NULL);
  save_picture(pixels, width, height);

  clReleaseKernel(kernel);
  clReleaseProgram(program);
  clReleaseMemObject(image);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
  free(pixels);
  return 0;
}
