// A host program
//
// Chapter: The host
//
// Until now Kernelscope has been your host: the program on the CPU that finds a device,
// gives it memory and starts kernels. Now you write that yourself, in C. This file is a
// whole program. It also runs alone, and leaves its picture in `out.ppm`:
//
//   cc 33-host-program.c -o field -lOpenCL -lm
//   ./field 1280 720 24
//
// A platform is one vendor's driver, and offers devices. A context owns memory and code
// on a device. The device cannot see your arrays, so data crosses in buffers. And you
// never call a kernel: you put a command in a queue, which returns at once, and the
// device takes the commands in order when it can.
//
// Figure: the charges go out, and the pixels come back.
//
//   host   | (charges) . [pixels]
//   device | (charges) kernel [pixels]
//
// Your task: draw the electric field of some charges. The kernel is written, in the
// string `field_source`. The device is found, and each step's calls are listed below.
//
// 1. Make a context and a queue.
// 2. Build the source into a program, and take the kernel `field` from it.
// 3. Make a buffer that holds the charges, and one for the pixels.
// 4. Set the six arguments, and launch a work-item for each pixel.
// 5. Read the pixels back.
// 6. Release all that you made.
//
// The check runs your program with several command lines. It watches each OpenCL call,
// names any that fails, and compares the picture.
//
// Hint: Sizes are in bytes, so the charges take `count * sizeof(cl_float4)`. A buffer's
// flags say what the kernel may do with it; add `CL_MEM_COPY_HOST_PTR` to fill it as it
// is made.
//
// Hint: `clSetKernelArg` takes the size and the address of a variable. For a buffer
// that variable is the `cl_mem`, not your array:
//
//   clSetKernelArg(kernel, 0, sizeof image, &image);
//
// Hint: With `const size_t size[2] = {width, height};` the launch and the read are:
//
//   clEnqueueNDRangeKernel(queue, kernel, 2, NULL,
//       size, NULL, 0, NULL, NULL);
//   clEnqueueReadBuffer(queue, image, CL_TRUE, 0,
//       bytes, pixels, 0, NULL, NULL);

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

  // TODO: 1. Make a context and a queue. Give each status to `check`.
  //   cl_context       clCreateContext(NULL, 1, &device, NULL, NULL, &status)
  //   cl_command_queue clCreateCommandQueue(context, device, 0, &status)

  // TODO: 2. Compile `field_source` for the device, and take its kernel.
  //   cl_program clCreateProgramWithSource(context, 1, &text, NULL, &status)
  //   cl_int     clBuildProgram(program, 1, &device, "", NULL, NULL)
  //   cl_kernel  clCreateKernel(program, kernel_name, &status)
  (void)field_source;  // quiets the compiler until you use it

  // TODO: 3. Make the two buffers. The flags are CL_MEM_READ_ONLY or CL_MEM_WRITE_ONLY,
  // with `| CL_MEM_COPY_HOST_PTR` if there is an array to copy.
  //   cl_mem clCreateBuffer(context, flags, bytes, array_or_null, &status)

  // TODO: 4. Set the arguments, counted from 0, and launch in two dimensions.
  //   kernel void field(global uchar4* pixels, global const float4* charges,
  //                     int count, int width, int height, float zoom)
  //   cl_int clSetKernelArg(kernel, index, sizeof value, &value)
  //   cl_int clEnqueueNDRangeKernel(queue, kernel, dimensions, NULL, array_of_size_t,
  //                                 NULL, 0, NULL, NULL)

  // TODO: 5. Read into `pixels`. With CL_TRUE, the call waits until they are in.
  //   cl_int clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, bytes, array,
  //                              0, NULL, NULL)

  save_picture(pixels, width, height);

  // TODO: 6. Release it all: clReleaseMemObject, clReleaseKernel, clReleaseProgram,
  // clReleaseCommandQueue and clReleaseContext.

  free(pixels);
  free(charges);
  return 0;
}
