// Sharing, from the host's side
//
// In lesson 9 your kernel wrote straight into a buffer of OpenGL's. Now you arrange
// that yourself, with the extension `cl_khr_gl_sharing`. OpenGL makes the buffer,
// OpenCL wraps it, and the two take turns; the points never visit the host.
//
// A context can share only if it is made knowing OpenGL's. That goes in its properties,
// a list of keys and values that ends with 0. Each window system has a key for its
// display: `CL_GLX_DISPLAY_KHR`, `CL_WGL_HDC_KHR` or, as here, `CL_EGL_DISPLAY_KHR`.
//
// Both libraries only queue their work, and neither sees the other's queue. So each
// must finish before the other starts. A driver with `cl_khr_gl_event` does that
// waiting for you, but a portable program does not count on it.
//
// Figure: who holds the buffer, in one frame.
//
//   OpenGL | (finish) . . . . (draw)
//   OpenCL | . [acquire] [kernel] [release] [finish] .
//
// Your task: let the kernel blow a loop of points about, while OpenGL draws its trail.
//
// 1. Add `eglGetCurrentContext()` and `eglGetCurrentDisplay()` to the properties.
// 2. Wrap OpenGL's buffer, once. The kernel both reads and writes it.
// 3. Before the launch, wait for OpenGL with `glFinish()`, and acquire the buffer.
// 4. After it, release the buffer, and wait for OpenCL.
// 5. Drop the wrapper while OpenGL's buffer still exists.
//
// The check runs with emulated sharing, so it needs no GPU. The emulation is stricter
// than a real driver, where a missing acquire may work until the day that it does not.
// Alone, the program needs a driver that shares through EGL. For a window, and a copy
// to fall back on, see `examples/particles`.
//
// Hint: Each value follows its key, and is cast as the platform is.
//
// Hint: There are two kinds of release. `clEnqueueReleaseGLObjects` ends OpenCL's turn,
// in every frame. `clReleaseMemObject` drops the wrapper, once.
//
// Hint: A frame is `glFinish()`, the acquire, the launch, the release,
// `clFinish(queue)` and the draw. The release takes the same arguments as this:
//
//   clEnqueueAcquireGLObjects(queue, 1, &points,
//       0, NULL, NULL);

//@ needs sharing

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <CL/cl_gl.h>

#include "host_program.h"
#include "host_setup.h"
#include "host_gl.h"
#include "host_silk.h"

typedef cl_int (*GetGlInfo)(const cl_context_properties*, cl_gl_context_info, size_t,
                            void*, size_t*);

// A context on the device that runs OpenGL, or NULL if this platform does not have it.
static cl_context share_with_gl(cl_platform_id platform, cl_device_id* device) {
  // clang-format off
  const cl_context_properties properties[] = {
      CL_CONTEXT_PLATFORM, (cl_context_properties)platform,
      // TODO: 1. Add CL_GL_CONTEXT_KHR and CL_EGL_DISPLAY_KHR, each with its value.
      0};
  // clang-format on

  // The driver knows which of its devices, if any, runs that OpenGL context.
  const GetGlInfo ask = (GetGlInfo)clGetExtensionFunctionAddressForPlatform(
      platform, "clGetGLContextInfoKHR");
  *device = NULL;
  if (!ask || !may_share(platform)) return NULL;
  cl_int status = ask(properties, CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR,
                      sizeof(cl_device_id), device, NULL);
  if (status != CL_SUCCESS || !*device) return NULL;
  cl_context context = clCreateContext(properties, 1, device, NULL, NULL, &status);
  check(status, "clCreateContext");
  return context;
}

int main(int argc, char** argv) {
  const int width = argument(argc, argv, 1, 640);
  const int height = argument(argc, argv, 2, 360);
  const size_t count = argument(argc, argv, 3, 5000);
  const int frames = argument(argc, argv, 4, 110);
  open_gl();
  make_canvas(width, height);
  const GLuint vertices = make_points(count);

  cl_platform_id platforms[16];
  cl_uint platform_count = 0;
  check(clGetPlatformIDs(16, platforms, &platform_count), "clGetPlatformIDs");
  cl_device_id device = NULL;
  cl_context context = NULL;
  for (cl_uint i = 0; i < platform_count && i < 16 && !context; ++i)
    context = share_with_gl(platforms[i], &device);
  if (!context) {
    fputs("no OpenCL device can share with this OpenGL context\n", stderr);
    return 1;
  }
  cl_int status;
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
  check(status, "clCreateCommandQueue");
  cl_kernel kernel = build_kernel(context, device, silk_source, "drift");

  // TODO: 2. Wrap `vertices`.
  //   cl_mem clCreateFromGLBuffer(context, flags, gl_buffer, &status)
  cl_mem points = NULL;
  check(clSetKernelArg(kernel, 0, sizeof points, &points), "clSetKernelArg");

  for (int frame = 0; frame < frames; ++frame) {
    const cl_float time = 0.01f * frame;
    check(clSetKernelArg(kernel, 1, sizeof time, &time), "clSetKernelArg");

    // TODO: 3. Take the buffer from OpenGL.
    //   cl_int clEnqueueAcquireGLObjects(queue, how_many, buffers, 0, NULL, NULL)

    status =
        clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &count, NULL, 0, NULL, NULL);
    check(status, "clEnqueueNDRangeKernel");

    // TODO: 4. Give it back, with clEnqueueReleaseGLObjects.

    glDrawArrays(GL_POINTS, 0, count);
  }
  save_canvas(width, height);

  // TODO: 5. Drop the wrapper.
  clReleaseKernel(kernel);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
  glDeleteBuffers(1, &vertices);
  close_gl();
  return 0;
}
