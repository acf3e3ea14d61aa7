#include "opencl/quirks.h"

#include <CL/cl_icd.h>
#include <fmt/format.h>

#include <kernelscope/diagnostic.h>

#include <array>

#include "base/digest.h"
#include "base/text.h"
#include "code/tokenizer.h"
#include "opencl/kernel_style.h"
#include "platform/files.h"
#include "platform/system.h"

namespace ks::quirks {
namespace {

constexpr std::string_view kPoclPrefix = "_cl_";

struct GlLibrary {
  const char* file;
  const char* lookUpFunction;
};
constexpr std::array<GlLibrary, 2> kGlLibraries{
    {{"libGL.so.1", "glXGetProcAddress"}, {"libEGL.so.1", "eglGetProcAddress"}}};

fs::path poclCacheFolder() {
  const fs::path chosen = environmentVariable("POCL_CACHE_DIR");
  return chosen.empty() ? userFolder(UserFolder::Cache).parent_path() / "pocl/kcache" : chosen;
}

bool isPocl(const Device& device) {
  return device.platform == "Portable Computing Language";
}

}  // namespace

void givePoclWritableCache() {
  if (canMakeFoldersIn(poclCacheFolder())) return;
  // PoCL runs the code that it finds in its cache, so nobody else may be able to write there.
  if (const fs::path folder = privateTemporaryFolder("kernelscope-pocl"); !folder.empty())
    setEnvironmentVariable("POCL_CACHE_DIR", folder.string());
}

EnvironmentKept::EnvironmentKept() : variables_(wholeEnvironment()) {}

EnvironmentKept::~EnvironmentKept() {
  for (const auto& [name, value] : variables_) {
    if (environmentVariable(name.c_str()) != value) setEnvironmentVariable(name, value);
  }
}

std::vector<cl_device_id> deviceIdsOf(cl_platform_id platform) {
  cl_uint count = 0;
  if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count) != CL_SUCCESS || count == 0) return {};
  std::vector<cl_device_id> ids(count);
  if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, ids.data(), nullptr) != CL_SUCCESS) return {};
  return ids;
}

std::string unpadded(const std::string& text) {
  return std::string(trim(text.substr(0, text.find('\0'))));
}

std::string whyTooOld(const Device& device) {
  const std::string version = device.version.substr(0, device.version.find(' ', std::size("OpenCL")));
  if (version != "OpenCL 1.0" && version != "OpenCL 1.1") return "";
  const std::string problem = fmt::format("its driver has only {}, and Kernelscope needs 1.2", version);
  if (device.platform != "Clover") return problem + "; install a newer driver, or PoCL for the CPU";
  return problem +
         fmt::format(
             "; set RUSTICL_ENABLE={} for Mesa's newer driver (AMD GPUs need Mesa 23.1), or install "
             "PoCL for the CPU",
             imitatesGpu(device) ? "llvmpipe" : "radeonsi");
}

bool imitatesGpu(const Device& device) {
  return device.name.starts_with("llvmpipe");
}

std::string withPoclPrefix(const std::string& name) {
  return std::string(kPoclPrefix) + name;
}

std::string withoutPoclPrefix(std::string text) {
  const std::size_t at = text.find(kPoclPrefix);
  if (at != std::string::npos && (at == 0 || text[at - 1] == '\'')) text.erase(at, kPoclPrefix.size());
  return text;
}

void keepPoclFromAddingBarriers() {
  setEnvironmentVariable("POCL_FORCE_PARALLEL_OUTER_LOOP", "0");
}

std::string extraBuildOptions(const Device& device) {
  const bool addsBarriers =
      isPocl(device) && parseInteger(device.driver.substr(0, device.driver.find('.'))).value_or(0) >= 7;
  return addsBarriers ? " -DKS_NO_ADDED_BARRIERS" : "";
}

std::map<std::string, std::string> mendedBuiltins(const Device& device) {
  if (!isOclgrind(device)) return {};
  return {{"KS_SPREAD(x, a)", "__builtin_choose_expr(vec_step(x) > 1, (__typeof__(+(x)))(a), (a))"},
          {"min(x, a)", "min(x, KS_SPREAD(x, a))"},
          {"max(x, a)", "max(x, KS_SPREAD(x, a))"},
          {"clamp(x, a, b)", "clamp(x, KS_SPREAD(x, a), KS_SPREAD(x, b))"}};
}

File takeTurnToBuild(const Device& device, std::string_view text) try {
  constexpr double kPatienceSeconds = 60;  // the holder may have been stopped, as by Ctrl-Z
  if (!isPocl(device)) return {};
  // PoCL files a program under its preprocessed text, which comments, spaces and unused macros do not change.
  Digest code;
  for (const Token& token : codeTokens(text)) {
    if (token.kind != Token::Kind::LineEnd) code.add(token.text);
  }
  const fs::path folder = poclCacheFolder() / "kernelscope-locks";
  fs::create_directories(folder);
  File turn(folder / code.text().substr(0, 2), File::Mode::Create);
  turn.lock(kPatienceSeconds);
  return turn;
} catch (const std::system_error&) {
  return {};
}

cl::Context loadCompiler(const Device& device) {
  if (!isPocl(device)) return {};
  cl::Context context(device.handle);
  // It fails at linking, so it is never cached.
  const cl::Program program(context, "void absent(void); kernel void k(void) { absent(); }");
  clBuildProgram(program(), 0, nullptr, "", nullptr, nullptr);
  return context;
}

bool crashesUnannounced(const Device& device) {
  static const bool isWine = kIsWindows && findLoadedSymbol("ntdll.dll", "wine_get_version");
  return isWine && device.isCpu();
}

bool compilesAtLaunch(const Device& device) {
  return isPocl(device);
}

std::vector<cl::Kernel> kernelsOf(cl::Program& program, const Device& device) {
  std::vector<cl::Kernel> kernels;
  if (program.getInfo<CL_PROGRAM_NUM_KERNELS>() == 0) return kernels;
  if (!isOclgrind(device)) {
    program.createKernels(&kernels);
    return kernels;
  }
  const std::string names = program.getInfo<CL_PROGRAM_KERNEL_NAMES>();
  for (const std::string_view name : split(names, ';')) {
    cl_kernel kernel = clCreateKernel(program(), std::string(name).c_str(), nullptr);
    if (!kernel)
      throw DeviceError(fmt::format("'{}' has an instruction or a function that Oclgrind lacks", name));
    kernels.emplace_back(kernel);
  }
  return kernels;
}

bool compilesForEachGroupSize(const Device& device) {
  return device.isCpu();
}

std::size_t largestGroupOf(const cl::Kernel& kernel, const cl::Device& device) {
  if (imitatesGpu({.name = device.getInfo<CL_DEVICE_NAME>()}))
    return device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>();
  return kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device);
}

bool hasStandInTimes(const cl::Event& event) {
  cl_ulong end = 0;
  return clGetEventProfilingInfo(event(), CL_PROFILING_COMMAND_END, sizeof end, &end, nullptr) ==
             CL_SUCCESS &&
         end == 3;
}

void makeGlSymbolsGlobal() {
  for (const GlLibrary& library : kGlLibraries) loadLibraryGlobally(library.file);
}

std::string glLibraryMissedBy(const Device& device) {
  if (!device.isGpu() || !device.vendor.starts_with("Intel(R)")) return "";
  for (const GlLibrary& library : kGlLibraries) {
    if (!findLoadedSymbol(nullptr, library.lookUpFunction)) return library.file;
  }
  return "";
}

bool leavesGlQueryNull(const Device& device) {
  const auto* table = *reinterpret_cast<const cl_icd_dispatch* const*>(device.platformHandle());
  return table->clGetGLContextInfoKHR == nullptr;
}

bool swapStallsWhileHidden(std::string_view windowSystem) {
  return windowSystem.find("Wayland") != std::string_view::npos;
}

}  // namespace ks::quirks
