// Sharing, from the host's side, solved.
// Each library finishes before the other's turn, and OpenCL's objects go first.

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
      CL_GL_CONTEXT_KHR, (cl_context_properties)eglGetCurrentContext(),
      CL_EGL_DISPLAY_KHR, (cl_context_properties)eglGetCurrentDisplay(),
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

  cl_mem points = clCreateFromGLBuffer(context, CL_MEM_READ_WRITE, vertices, &status);
  check(status, "clCreateFromGLBuffer");
  check(clSetKernelArg(kernel, 0, sizeof points, &points), "clSetKernelArg");

  for (int frame = 0; frame < frames; ++frame) {
    const cl_float time = 0.01f * frame;
    check(clSetKernelArg(kernel, 1, sizeof time, &time), "clSetKernelArg");

    glFinish();
    status = clEnqueueAcquireGLObjects(queue, 1, &points, 0, NULL, NULL);
    check(status, "clEnqueueAcquireGLObjects");
    status =
        clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &count, NULL, 0, NULL, NULL);
    check(status, "clEnqueueNDRangeKernel");
    status = clEnqueueReleaseGLObjects(queue, 1, &points, 0, NULL, NULL);
    check(status, "clEnqueueReleaseGLObjects");
    check(clFinish(queue), "clFinish");

    glDrawArrays(GL_POINTS, 0, count);
  }
  save_canvas(width, height);

  clReleaseMemObject(points);
  clReleaseKernel(kernel);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
  glDeleteBuffers(1, &vertices);
  close_gl();
  return 0;
}
