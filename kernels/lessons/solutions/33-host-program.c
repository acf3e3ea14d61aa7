// A host program, solved.
// The queue keeps its order, so the blocking read is the only wait that is needed.

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "host_program.h"
#include "host_field.h"

// Every call gives a status: as its result, or else through its last argument.
static void check(cl_int status, const char* call) {
  if (status == CL_SUCCESS) return;
  fprintf(stderr, "%s failed: %s (%d)\n", call, error_name(status), status);
  exit(1);
}

// The first device of the first platform that has any.
static cl_device_id find_device(void) {
  cl_platform_id platforms[16];
  cl_uint count = 0;
  check(clGetPlatformIDs(16, platforms, &count), "clGetPlatformIDs");
  cl_device_id device = NULL;
  cl_int status = CL_DEVICE_NOT_FOUND;
  for (cl_uint i = 0; i < count && i < 16 && status != CL_SUCCESS; ++i)
    status = clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 1, &device, NULL);
  check(status, "clGetDeviceIDs");
  return device;
}

int main(int argc, char** argv) {
  const cl_int width = argument(argc, argv, 1, 640);
  const cl_int height = argument(argc, argv, 2, 360);
  const cl_int count = argument(argc, argv, 3, 10);
  const cl_float zoom = argument(argc, argv, 4, 1);
  cl_float4* charges = allocate(count, sizeof(cl_float4));
  cl_uchar4* pixels = allocate(width * height, sizeof(cl_uchar4));
  place_charges(charges, count);

  cl_device_id device = find_device();
  char name[256];
  cl_int status = clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, NULL);
  check(status, "clGetDeviceInfo");
  printf("%d charges at zoom %g, on %s\n", count, zoom, name);

  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  check(status, "clCreateContext");
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
  check(status, "clCreateCommandQueue");

  cl_program program =
      clCreateProgramWithSource(context, 1, &field_source, NULL, &status);
  check(status, "clCreateProgramWithSource");
  check(clBuildProgram(program, 1, &device, "", NULL, NULL), "clBuildProgram");
  cl_kernel kernel = clCreateKernel(program, "field", &status);
  check(status, "clCreateKernel");

  const size_t charge_bytes = count * sizeof(cl_float4);
  const size_t image_bytes = width * height * sizeof(cl_uchar4);
  cl_mem sources = clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                                  charge_bytes, charges, &status);
  check(status, "clCreateBuffer");
  cl_mem image = clCreateBuffer(context, CL_MEM_WRITE_ONLY, image_bytes, NULL, &status);
  check(status, "clCreateBuffer");

  check(clSetKernelArg(kernel, 0, sizeof image, &image), "clSetKernelArg");
  check(clSetKernelArg(kernel, 1, sizeof sources, &sources), "clSetKernelArg");
  check(clSetKernelArg(kernel, 2, sizeof count, &count), "clSetKernelArg");
  check(clSetKernelArg(kernel, 3, sizeof width, &width), "clSetKernelArg");
  check(clSetKernelArg(kernel, 4, sizeof height, &height), "clSetKernelArg");
  check(clSetKernelArg(kernel, 5, sizeof zoom, &zoom), "clSetKernelArg");
  const size_t size[2] = {width, height};
  status = clEnqueueNDRangeKernel(queue, kernel, 2, NULL, size, NULL, 0, NULL, NULL);
  check(status, "clEnqueueNDRangeKernel");

  status =
      clEnqueueReadBuffer(queue, image, CL_TRUE, 0, image_bytes, pixels, 0, NULL, NULL);
  check(status, "clEnqueueReadBuffer");
  save_picture(pixels, width, height);

  clReleaseMemObject(image);
  clReleaseMemObject(sources);
  clReleaseKernel(kernel);
  clReleaseProgram(program);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
  free(pixels);
  free(charges);
  return 0;
}
