// Events and overlap, solved.
// A command waits for what fills the buffer it reads, and for what last read the buffer
// it fills. The host waits once.

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "host_program.h"
#include "host_setup.h"
#include "host_film.h"

enum { SLOTS = 2 };

static cl_command_queue make_queue(cl_context context, cl_device_id device) {
  cl_int status;
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
  check(status, "clCreateCommandQueue");
  return queue;
}

int main(int argc, char** argv) {
  const int width = argument(argc, argv, 1, 640);
  const int rows = argument(argc, argv, 2, 30);  // in each strip
  const int strips = argument(argc, argv, 3, 12);
  const cl_float depth = argument(argc, argv, 4, 620);
  const size_t size = width * rows, bytes = size * sizeof(cl_uchar4);  // of a strip
  cl_uchar4* pixels = allocate(strips, bytes);
  pour_film(pixels, width, rows * strips);

  cl_int status;
  cl_device_id device = find_device();
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  check(status, "clCreateContext");
  cl_command_queue upload = make_queue(context, device);
  cl_command_queue compute = make_queue(context, device);
  cl_command_queue download = make_queue(context, device);
  cl_kernel kernel = build_kernel(context, device, film_source, "shine");
  check(clSetKernelArg(kernel, 2, sizeof depth, &depth), "clSetKernelArg");
  cl_mem inputs[SLOTS], outputs[SLOTS];
  for (int i = 0; i < SLOTS; ++i) {
    inputs[i] = clCreateBuffer(context, CL_MEM_READ_ONLY, bytes, NULL, &status);
    check(status, "clCreateBuffer");
    outputs[i] = clCreateBuffer(context, CL_MEM_WRITE_ONLY, bytes, NULL, &status);
    check(status, "clCreateBuffer");
  }

  cl_event* uploaded = allocate(strips, sizeof(cl_event));
  cl_event* computed = allocate(strips, sizeof(cl_event));
  cl_event* downloaded = allocate(strips, sizeof(cl_event));
  for (int s = 0; s < strips; ++s) {
    cl_uchar4* strip = pixels + s * size;
    cl_mem input = inputs[s % SLOTS], output = outputs[s % SLOTS];
    // A launch takes the arguments as they are when it is enqueued.
    check(clSetKernelArg(kernel, 0, sizeof input, &input), "clSetKernelArg");
    check(clSetKernelArg(kernel, 1, sizeof output, &output), "clSetKernelArg");

    const cl_uint reused = s >= SLOTS;  // 1 if the slot has had a strip before
    status = clEnqueueWriteBuffer(upload, input, CL_FALSE, 0, bytes, strip, reused,
                                  reused ? &computed[s - SLOTS] : NULL, &uploaded[s]);
    check(status, "clEnqueueWriteBuffer");

    const cl_event ready[2] = {uploaded[s], reused ? downloaded[s - SLOTS] : NULL};
    status = clEnqueueNDRangeKernel(compute, kernel, 1, NULL, &size, NULL, 1 + reused,
                                    ready, &computed[s]);
    check(status, "clEnqueueNDRangeKernel");

    status = clEnqueueReadBuffer(download, output, CL_FALSE, 0, bytes, strip, 1,
                                 &computed[s], &downloaded[s]);
    check(status, "clEnqueueReadBuffer");

    check(clFlush(upload), "clFlush");
    check(clFlush(compute), "clFlush");
    check(clFlush(download), "clFlush");
  }
  check(clWaitForEvents(strips, downloaded), "clWaitForEvents");
  for (int s = 0; s < strips; ++s) {
    clReleaseEvent(uploaded[s]);
    clReleaseEvent(computed[s]);
    clReleaseEvent(downloaded[s]);
  }
  save_picture(pixels, width, rows * strips);

  for (int i = 0; i < SLOTS; ++i) {
    clReleaseMemObject(inputs[i]);
    clReleaseMemObject(outputs[i]);
  }
  clReleaseKernel(kernel);
  clReleaseCommandQueue(upload);
  clReleaseCommandQueue(compute);
  clReleaseCommandQueue(download);
  clReleaseContext(context);
  free(uploaded);
  free(computed);
  free(downloaded);
  free(pixels);
  return 0;
}
