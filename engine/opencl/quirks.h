// Where drivers depart from the specification or from each other, and what we do about it. The tests are in
// tests/opencl/posix/quirks_test.cpp and tests/drivers.
//
// Some quirks need no special case, only a way of working that suits every driver:
// - Extension strings say nothing of sharing, so the driver is asked and tested (gl/context_properties.h).
// - A query about an extension that the device lacks stops Oclgrind, so none is made (device_report.cpp).
// - Drivers quote -D and -I differently, so macros and includes are pasted into the text (program.cpp).
// - Compilers print to standard error, and may end the process (compiler_chatter.h).
// - CL_MEM_COPY_HOST_PTR makes NVIDIA's driver wait for all earlier work (matrix_queue.cpp).
// - Where a compiler gets one form of a kernel wrong, the kernel takes another, and a comment there says why.
#pragma once

#include <kernelscope/device.h>

#include <array>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "platform/file.h"

namespace ks::quirks {

// ---- Finding devices

// PoCL offers no device if it cannot write its cache. This then points it, and that of our children, to a
// folder among the temporary files. Call it before any driver is loaded.
void givePoclWritableCache();

// Some ICD loaders cut up the variables that they read, in place, so our children would see fewer drivers.
// This puts them back at the end of its scope.
class EnvironmentKept {
 public:
  EnvironmentKept();
  ~EnvironmentKept();

 private:
  std::map<std::string, std::string> variables_;
};

// A platform with no device may succeed and leave the count unwritten, which the C++ bindings do not expect.
std::vector<cl_device_id> deviceIdsOf(cl_platform_id platform);

// Some drivers pad their strings with spaces or NULs.
std::string unpadded(const std::string& text);

// Mesa's Clover offers GPUs with OpenCL 1.1, which neither builds our kernels nor names their arguments.
// Says so, and what to do; "" for a device of 1.2 or later.
std::string whyTooOld(const Device& device);

// Mesa's llvmpipe is a CPU that imitates a GPU. It vectorises across work-items itself, and silently ends a
// work-item's loops after 65,535 turns in all, which the CPU versions of our kernels exceed.
bool imitatesGpu(const Device& device);

// ---- Compiling

// PoCL renames whatever is called like a built-in function: `step` becomes `_cl_step`.
std::string withPoclPrefix(const std::string& name);
// For a name, or for a message that quotes one.
std::string withoutPoclPrefix(std::string text);

// PoCL 7 puts barriers of its own into loops. Where a branch leads to one, it runs the first work-item twice
// if the work-group is one wide, as ours are on a CPU for all that is left over. This turns those barriers
// off, as they were before 7. Call it before any kernel is built.
void keepPoclFromAddingBarriers();
// Options to add to every build. PoCL's cache does not know of the setting above, so one of them stands for
// it.
std::string extraBuildOptions(const Device& device);

// Two processes that build one program at once share a folder of PoCL's cache, where the slower removes a
// file that the faster is reading: that one then crashes, or stores a damaged binary. Hold this lock while
// building.
File takeTurnToBuild(const Device& device, std::string_view text);

// PoCL takes a second to load its library of built-in functions, at the first build that misses its cache.
// This has that done now. The library stays for as long as the context does.
cl::Context loadCompiler(const Device& device);

// NVIDIA's compiler ignores #line, so our macros always take this many lines: more than a scene can declare.
inline constexpr int kPreludeLines = 2000;
// What it and Oclgrind call the file in their logs, where others use the name that #line gave.
inline constexpr std::array<std::string_view, 2> kFilesWithoutLineDirective{"<kernel>:", "input.cl:"};

// Macros that stand in for the built-in functions that this driver gets wrong. Oclgrind 21.10 does so with
// min, max and clamp of an integer vector and a scalar, and then blames the kernel.
std::map<std::string, std::string> mendedBuiltins(const Device& device);

// Asked for all the kernels at once, Oclgrind hands out an empty one for any that it cannot run.
std::vector<cl::Kernel> kernelsOf(cl::Program& program, const Device& device);

// ---- Launching

// Under Wine a CPU driver runs outside the Windows process, whose handlers never hear of a crash.
bool crashesUnannounced(const Device& device);

// PoCL finishes compiling a kernel once it is enqueued, and says truly when it runs.
bool compilesAtLaunch(const Device& device);
// PoCL compiles a kernel again for each new size of work-group, which takes up to a third of a second.
bool compilesForEachGroupSize(const Device& device);
// With this in its environment it compiles once, to slower code.
inline constexpr const char* kPoclCompilesOnce = "POCL_WORK_GROUP_SPECIALIZATION=0";

// CL_KERNEL_WORK_GROUP_SIZE. rusticl 22.3 answers 32 for every kernel, though on llvmpipe any kernel runs in
// groups as large as the device's.
std::size_t largestGroupOf(const cl::Kernel& kernel, const cl::Device& device);

// rusticl 22.3 says that every command was queued at 0 ns, submitted at 1, started at 2 and ended at 3.
bool hasStandInTimes(const cl::Event& event);

// NVIDIA's own error code, after a kernel has gone outside its buffers.
inline constexpr cl_int kNvidiaIllegalAccess = -9999;

// ---- Sharing with OpenGL

// Intel's GPU driver, rusticl and ROCm look for OpenGL's functions among the global symbols of the process,
// and GLFW loads them privately. Call this before making a GL context. A library that is absent is passed
// over.
void makeGlSymbolsGlobal();

// Intel's GPU driver calls what it finds there without checking. The library without which any sharing call
// would crash it, or "".
std::string glLibraryMissedBy(const Device& device);

// The ICD loader hands out clGetGLContextInfoKHR for every platform, and then jumps through the driver's
// table without looking. rusticl leaves that entry null.
bool leavesGlQueryNull(const Device& device);

// Under Wayland, a swap that waits for the display may wait until the window is seen again, and a recording
// would stall with it (GLFW issues 1350 and 2640). Its compositors never tear, so a timer does as well.
bool swapStallsWhileHidden(std::string_view windowSystem);

}  // namespace ks::quirks
