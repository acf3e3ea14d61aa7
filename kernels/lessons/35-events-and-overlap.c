// Events and overlap
//
// Data that does not fit on the device goes through in strips: upload, compute,
// download. Taken in turn, those leave the kernel idle during every copy. Yet most GPUs
// can copy both ways while they compute. One queue keeps its commands in order, so give
// each stage a queue of its own.
//
// Figure: the strips in each queue, as time runs right. They take turns at two slots.
//
//   upload   | [0] (1) [2] (3) . .
//   compute  | . [0] (1) [2] (3) .
//   download | . . [0] (1) [2] (3)
//
// Between queues there is no order but what you ask for. Every enqueue ends with three
// arguments: how many events to wait for, an array of them, and where to store a new
// event, which stands for this command. An empty list must be `0, NULL`.
//
// Here the device has room for two slots, each an input and an output buffer. The
// strips take them in turn, so a strip must also wait until the one two before is out
// of its way. The picture is a soap film: its thickness goes up, and its colours come
// down.
//
// Your task: enqueue every strip without making the host wait.
//
// 1. Upload, once the kernel that last read this input has ended.
// 2. Launch, once the upload has ended, and the download that last read this output.
// 3. Download, once the kernel has ended.
// 4. Call `clFlush` on each queue. A driver may hold commands back until then, and
//    another queue would wait for them for ever.
// 5. After the last strip, wait for the downloads. Release every event.
//
// The check times nothing, since a CPU gains little here. It works out from your calls
// what could run at once: copies must be free to overlap kernels, and no two commands
// to collide in a buffer. Events can also time commands; see `examples/profiling`.
//
// Hint: The copies take `CL_FALSE`, so as not to block. Each command stores its event
// in its own array, as in `&uploaded[s]`. The first two strips find their slots free.
//
// Hint: The upload's list is `s < SLOTS ? 0 : 1` long, and is `NULL` or
// `&computed[s - SLOTS]`. The download's is `1, &computed[s]`.
//
// Hint: The launch waits for one event or two:
//
//   cl_event ready[2] = {uploaded[s]};
//   if (s >= SLOTS) ready[1] = downloaded[s - SLOTS];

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

    // TODO: 1. This upload blocks, waits for nothing, and leaves no event.
    status =
        clEnqueueWriteBuffer(upload, input, CL_TRUE, 0, bytes, strip, 0, NULL, NULL);
    check(status, "clEnqueueWriteBuffer");

    // TODO: 2. Launch `size` work-items in one dimension, on `compute`.

    // TODO: 3. Read `output` back over `strip`, on `download`.

    // TODO: 4. Flush the queues.
  }
  // TODO: 5. Wait, with clWaitForEvents(count, events) or clFinish(queue). Then give
  // each event to clReleaseEvent.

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
