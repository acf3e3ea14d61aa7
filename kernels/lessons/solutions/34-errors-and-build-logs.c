// Errors and build logs, solved.
// The log showed a cast of a vector, and CL_INVALID_ARG_SIZE a size_t given for an int.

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
    "  pixels[y * width + x] = convert_uchar4_sat_rte(255 * color);\n"
    "}\n";

static void check(cl_int status, const char* call) {
  if (status == CL_SUCCESS) return;
  fprintf(stderr, "%s failed: %s (%d)\n", call, error_name(status), status);
  exit(1);
}

static void print_build_log(cl_program program, cl_device_id device) {
  size_t size = 0;
  cl_int status =
      clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
  check(status, "clGetProgramBuildInfo");
  char* text = allocate(size + 1, 1);
  status =
      clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, text, NULL);
  check(status, "clGetProgramBuildInfo");
  fprintf(stderr, "%s\n", text);
  free(text);
}

int main(int argc, char** argv) {
  const size_t width = argument(argc, argv, 1, 640);
  const size_t height = argument(argc, argv, 2, 360);
  const cl_int waves = argument(argc, argv, 3, 7);
  const cl_float scale = argument(argc, argv, 4, 110);
  const size_t bytes = width * height * sizeof(cl_uchar4);
  cl_uchar4* pixels = allocate(bytes, 1);

  cl_platform_id platforms[16];
  cl_uint count = 0;
  check(clGetPlatformIDs(16, platforms, &count), "clGetPlatformIDs");
  // A platform with no device is no error, so long as a later one has some.
  cl_device_id device = NULL;
  cl_int status = CL_DEVICE_NOT_FOUND;
  for (cl_uint i = 0; i < count && i < 16 && status != CL_SUCCESS; ++i)
    status = clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 1, &device, NULL);
  check(status, "clGetDeviceIDs");

  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  check(status, "clCreateContext");
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
  check(status, "clCreateCommandQueue");
  cl_mem image = clCreateBuffer(context, CL_MEM_WRITE_ONLY, bytes, NULL, &status);
  check(status, "clCreateBuffer");

  const char* sources[] = {crystal_source, kernel_source};
  cl_program program = clCreateProgramWithSource(context, 2, sources, NULL, &status);
  check(status, "clCreateProgramWithSource");
  status = clBuildProgram(program, 1, &device, "", NULL, NULL);
  if (status == CL_BUILD_PROGRAM_FAILURE) print_build_log(program, device);
  check(status, "clBuildProgram");
  cl_kernel kernel = clCreateKernel(program, "crystal", &status);
  check(status, "clCreateKernel");

  check(clSetKernelArg(kernel, 0, sizeof image, &image), "clSetKernelArg");
  check(clSetKernelArg(kernel, 1, sizeof waves, &waves), "clSetKernelArg");
  check(clSetKernelArg(kernel, 2, sizeof scale, &scale), "clSetKernelArg");
  const size_t size[2] = {width, height};
  status = clEnqueueNDRangeKernel(queue, kernel, 2, NULL, size, NULL, 0, NULL, NULL);
  check(status, "clEnqueueNDRangeKernel");
  status = clEnqueueReadBuffer(queue, image, CL_TRUE, 0, bytes, pixels, 0, NULL, NULL);
  check(status, "clEnqueueReadBuffer");
  save_picture(pixels, width, height);

  clReleaseKernel(kernel);
  clReleaseProgram(program);
  clReleaseMemObject(image);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
  free(pixels);
  return 0;
}
