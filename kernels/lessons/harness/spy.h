// Forced into a host lesson's answer and into its harness. The answer's OpenCL calls go to functions named spy_*, with
// their line; those reach the driver by putting the name in brackets, as in (clFinish)(queue).
#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <CL/cl_gl.h>
#include <stdio.h>
#include <stdlib.h>

// Only the symbol is renamed, so that reaching the end of the answer's main still returns 0.
int main() __asm__("spy_answer");

void spy_announce(const char* call, int line);
_Noreturn void spy_refuse(const char* call, int line);
_Noreturn void spy_exit(int code);
int spy_atexit(void (*handler)(void));
FILE* spy_fopen(const char* path, const char* mode);

#define exit(code) spy_exit(code)
#define atexit(handler) spy_atexit(handler)
#define fopen(path, mode) spy_fopen(path, mode)
#ifndef _WIN32
#include <dlfcn.h>
void* spy_dlsym(void* library, const char* name);
#define dlsym(library, name) spy_dlsym(library, name)
#endif

#define SPY_LINE (__INCLUDE_LEVEL__ == 0 ? __LINE__ : 0)  // a header's lines are not the answer's
#define SPY(call, ...) (spy_announce(#call, SPY_LINE), spy_##call(__VA_ARGS__))
#define SPY_REFUSE(call, ...) (spy_refuse(#call, SPY_LINE), call(__VA_ARGS__))

__typeof__(clGetPlatformIDs) spy_clGetPlatformIDs;
__typeof__(clGetDeviceIDs) spy_clGetDeviceIDs;
__typeof__(clCreateContext) spy_clCreateContext;
__typeof__(clCreateContextFromType) spy_clCreateContextFromType;
__typeof__(clCreateCommandQueue) spy_clCreateCommandQueue;
__typeof__(clCreateBuffer) spy_clCreateBuffer;
__typeof__(clCreateProgramWithSource) spy_clCreateProgramWithSource;
__typeof__(clBuildProgram) spy_clBuildProgram;
__typeof__(clGetProgramBuildInfo) spy_clGetProgramBuildInfo;
__typeof__(clCreateKernel) spy_clCreateKernel;
__typeof__(clCreateKernelsInProgram) spy_clCreateKernelsInProgram;
__typeof__(clSetKernelArg) spy_clSetKernelArg;
__typeof__(clRetainContext) spy_clRetainContext;
__typeof__(clRetainCommandQueue) spy_clRetainCommandQueue;
__typeof__(clRetainMemObject) spy_clRetainMemObject;
__typeof__(clRetainProgram) spy_clRetainProgram;
__typeof__(clRetainKernel) spy_clRetainKernel;
__typeof__(clRetainEvent) spy_clRetainEvent;
__typeof__(clReleaseContext) spy_clReleaseContext;
__typeof__(clReleaseCommandQueue) spy_clReleaseCommandQueue;
__typeof__(clReleaseMemObject) spy_clReleaseMemObject;
__typeof__(clReleaseProgram) spy_clReleaseProgram;
__typeof__(clReleaseKernel) spy_clReleaseKernel;
__typeof__(clReleaseEvent) spy_clReleaseEvent;
__typeof__(clEnqueueWriteBuffer) spy_clEnqueueWriteBuffer;
__typeof__(clEnqueueReadBuffer) spy_clEnqueueReadBuffer;
__typeof__(clEnqueueCopyBuffer) spy_clEnqueueCopyBuffer;
__typeof__(clEnqueueFillBuffer) spy_clEnqueueFillBuffer;
__typeof__(clEnqueueMapBuffer) spy_clEnqueueMapBuffer;
__typeof__(clEnqueueUnmapMemObject) spy_clEnqueueUnmapMemObject;
__typeof__(clEnqueueNDRangeKernel) spy_clEnqueueNDRangeKernel;
__typeof__(clEnqueueMarkerWithWaitList) spy_clEnqueueMarkerWithWaitList;
__typeof__(clEnqueueBarrierWithWaitList) spy_clEnqueueBarrierWithWaitList;
__typeof__(clFlush) spy_clFlush;
__typeof__(clFinish) spy_clFinish;
__typeof__(clWaitForEvents) spy_clWaitForEvents;
__typeof__(clGetExtensionFunctionAddressForPlatform) spy_clGetExtensionFunctionAddressForPlatform;
__typeof__(clCreateFromGLBuffer) spy_clCreateFromGLBuffer;
__typeof__(clEnqueueAcquireGLObjects) spy_clEnqueueAcquireGLObjects;
__typeof__(clEnqueueReleaseGLObjects) spy_clEnqueueReleaseGLObjects;

#define clGetPlatformIDs(...) SPY(clGetPlatformIDs, __VA_ARGS__)
#define clGetDeviceIDs(...) SPY(clGetDeviceIDs, __VA_ARGS__)
#define clCreateContext(...) SPY(clCreateContext, __VA_ARGS__)
#define clCreateContextFromType(...) SPY(clCreateContextFromType, __VA_ARGS__)
#define clCreateCommandQueue(...) SPY(clCreateCommandQueue, __VA_ARGS__)
#define clCreateBuffer(...) SPY(clCreateBuffer, __VA_ARGS__)
#define clCreateProgramWithSource(...) SPY(clCreateProgramWithSource, __VA_ARGS__)
#define clBuildProgram(...) SPY(clBuildProgram, __VA_ARGS__)
#define clGetProgramBuildInfo(...) SPY(clGetProgramBuildInfo, __VA_ARGS__)
#define clCreateKernel(...) SPY(clCreateKernel, __VA_ARGS__)
#define clCreateKernelsInProgram(...) SPY(clCreateKernelsInProgram, __VA_ARGS__)
#define clSetKernelArg(...) SPY(clSetKernelArg, __VA_ARGS__)
#define clRetainContext(...) SPY(clRetainContext, __VA_ARGS__)
#define clRetainCommandQueue(...) SPY(clRetainCommandQueue, __VA_ARGS__)
#define clRetainMemObject(...) SPY(clRetainMemObject, __VA_ARGS__)
#define clRetainProgram(...) SPY(clRetainProgram, __VA_ARGS__)
#define clRetainKernel(...) SPY(clRetainKernel, __VA_ARGS__)
#define clRetainEvent(...) SPY(clRetainEvent, __VA_ARGS__)
#define clReleaseContext(...) SPY(clReleaseContext, __VA_ARGS__)
#define clReleaseCommandQueue(...) SPY(clReleaseCommandQueue, __VA_ARGS__)
#define clReleaseMemObject(...) SPY(clReleaseMemObject, __VA_ARGS__)
#define clReleaseProgram(...) SPY(clReleaseProgram, __VA_ARGS__)
#define clReleaseKernel(...) SPY(clReleaseKernel, __VA_ARGS__)
#define clReleaseEvent(...) SPY(clReleaseEvent, __VA_ARGS__)
#define clEnqueueWriteBuffer(...) SPY(clEnqueueWriteBuffer, __VA_ARGS__)
#define clEnqueueReadBuffer(...) SPY(clEnqueueReadBuffer, __VA_ARGS__)
#define clEnqueueCopyBuffer(...) SPY(clEnqueueCopyBuffer, __VA_ARGS__)
#define clEnqueueFillBuffer(...) SPY(clEnqueueFillBuffer, __VA_ARGS__)
#define clEnqueueMapBuffer(...) SPY(clEnqueueMapBuffer, __VA_ARGS__)
#define clEnqueueUnmapMemObject(...) SPY(clEnqueueUnmapMemObject, __VA_ARGS__)
#define clEnqueueNDRangeKernel(...) SPY(clEnqueueNDRangeKernel, __VA_ARGS__)
#define clEnqueueMarkerWithWaitList(...) SPY(clEnqueueMarkerWithWaitList, __VA_ARGS__)
#define clEnqueueBarrierWithWaitList(...) SPY(clEnqueueBarrierWithWaitList, __VA_ARGS__)
#define clFlush(...) SPY(clFlush, __VA_ARGS__)
#define clFinish(...) SPY(clFinish, __VA_ARGS__)
#define clWaitForEvents(...) SPY(clWaitForEvents, __VA_ARGS__)
#define clGetExtensionFunctionAddressForPlatform(...) SPY(clGetExtensionFunctionAddressForPlatform, __VA_ARGS__)
#define clCreateFromGLBuffer(...) SPY(clCreateFromGLBuffer, __VA_ARGS__)
#define clEnqueueAcquireGLObjects(...) SPY(clEnqueueAcquireGLObjects, __VA_ARGS__)
#define clEnqueueReleaseGLObjects(...) SPY(clEnqueueReleaseGLObjects, __VA_ARGS__)

// No lesson needs these, and the spy would lose track of what they do.
#define clCreateSubBuffer(...) SPY_REFUSE(clCreateSubBuffer, __VA_ARGS__)
#define clCreateImage(...) SPY_REFUSE(clCreateImage, __VA_ARGS__)
#define clCreateFromGLTexture(...) SPY_REFUSE(clCreateFromGLTexture, __VA_ARGS__)
#define clCreateProgramWithBinary(...) SPY_REFUSE(clCreateProgramWithBinary, __VA_ARGS__)
#define clLinkProgram(...) SPY_REFUSE(clLinkProgram, __VA_ARGS__)
#define clCreateUserEvent(...) SPY_REFUSE(clCreateUserEvent, __VA_ARGS__)
#define clSetEventCallback(...) SPY_REFUSE(clSetEventCallback, __VA_ARGS__)
#define clEnqueueReadBufferRect(...) SPY_REFUSE(clEnqueueReadBufferRect, __VA_ARGS__)
#define clEnqueueWriteBufferRect(...) SPY_REFUSE(clEnqueueWriteBufferRect, __VA_ARGS__)
#define clEnqueueCopyBufferRect(...) SPY_REFUSE(clEnqueueCopyBufferRect, __VA_ARGS__)
#define clEnqueueMigrateMemObjects(...) SPY_REFUSE(clEnqueueMigrateMemObjects, __VA_ARGS__)
#define clEnqueueTask(...) SPY_REFUSE(clEnqueueTask, __VA_ARGS__)
