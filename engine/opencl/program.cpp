#include "opencl/program.h"

#include <algorithm>

#include "base/text.h"
#include "code/glsl_habits.h"
#include "code/kernel_outline.h"
#include "code/tokenizer.h"
#include "opencl/compiler_chatter.h"
#include "opencl/device_observer.h"
#include "opencl/driver_error.h"
#include "opencl/kernel_style.h"
#include "opencl/program_cache.h"
#include "opencl/quirks.h"

namespace ks {
namespace {

constexpr std::size_t kMostCompilerErrors = 10;

// Clang's notes, which would tell a beginner the rest, do not reach us through every driver.
std::string inPlainWords(std::string message) {
  if (const std::string hint = hintForGlslHabit(message); !hint.empty()) return message + hint;
  if (const auto parts = split(message, '\'');
      parts.size() == 3 && parts[1].size() > 1 &&
      std::ranges::none_of(parts[1], [](char c) { return c >= 'a' && c <= 'z'; }) &&
      (message.starts_with("use of undeclared identifier") || message.starts_with("unknown type name")))
    return fmt::format("{}; if a host passed it with -D, write '//@ define {}=...'", message, parts[1]);
  if (message.starts_with("call to") && message.ends_with("is ambiguous"))
    message += "; give its arguments one type, as in 0.0f for 0";
  if (message.starts_with("no matching function for call to 'atom"))
    message += "; it takes the address of an integer in global or local memory, as in &bins[i]";
  if (message.find("changes address space of pointer") != std::string::npos)
    message +=
        "; say 'global' or 'local' before the pointer's type. Leaving it out takes '//@ language 2.0', and a "
        "device with the generic address space";
  return message;
}

KernelArgument describeArgument(const cl::Kernel& kernel, cl_uint index) {
  KernelArgument argument{quirks::withoutPoclPrefix(kernel.getArgInfo<CL_KERNEL_ARG_NAME>(index)),
                          kernel.getArgInfo<CL_KERNEL_ARG_TYPE_NAME>(index)};
  if (argument.type.starts_with("unsigned ")) argument.type.replace(0, 9, "u");
  std::erase(argument.type, '\0');
  argument.type = std::string(trim(argument.baseType())) + (argument.isPointer() ? "*" : "");
  const auto space = kernel.getArgInfo<CL_KERNEL_ARG_ADDRESS_QUALIFIER>(index);
  if (space == CL_KERNEL_ARG_ADDRESS_LOCAL) argument.space = KernelArgument::Space::Local;
  if (space == CL_KERNEL_ARG_ADDRESS_CONSTANT) argument.space = KernelArgument::Space::Constant;
  if (const std::size_t image = argument.type.find("image");
      image != std::string::npos && argument.type.ends_with("d_t")) {
    argument.type.erase(0, image);  // some drivers give its access too
    argument.writable =
        kernel.getArgInfo<CL_KERNEL_ARG_ACCESS_QUALIFIER>(index) != CL_KERNEL_ARG_ACCESS_READ_ONLY;
  } else if (argument.isPointer() && space == CL_KERNEL_ARG_ADDRESS_GLOBAL) {
    argument.writable =
        (kernel.getArgInfo<CL_KERNEL_ARG_TYPE_QUALIFIER>(index) & CL_KERNEL_ARG_TYPE_CONST) == 0;
  }
  return argument;
}

std::vector<KernelSignature> describeKernels(cl::Program& program, const Device& device) {
  std::vector<KernelSignature> signatures;
  for (const cl::Kernel& kernel : quirks::kernelsOf(program, device)) {
    KernelSignature& signature = signatures.emplace_back(
        KernelSignature{quirks::withoutPoclPrefix(kernel.getInfo<CL_KERNEL_FUNCTION_NAME>())});
    const cl_uint count = kernel.getInfo<CL_KERNEL_NUM_ARGS>();
    for (cl_uint i = 0; i < count; ++i) signature.arguments.push_back(describeArgument(kernel, i));
  }
  return signatures;
}

// Macros go in the text, not in -D options, where quoting differs between drivers.
std::string withMacros(const SourceText& source, const Device& device, Macros macros) {
  macros.merge(deviceMacros(device));
  std::string text;
  for (const auto& [name, value] : macros) text += fmt::format("#define {} {}\n", name, value);
  text.append(quirks::kPreludeLines - 1 - macros.size(), '\n');
  return text + "#line 1 \"kernelscope\"\n" + source.text();
}

cl::Program buildFromBinary(const cl::Context& context, const Device& device, const std::string& binary,
                            const std::string& options) {
  try {
    const CompilerChatterMuted muted;
    cl::Program program(context, {device.handle}, cl::Program::Binaries{{binary.begin(), binary.end()}});
    program.build(device.handle, options.c_str());
    return program;
  } catch (const cl::Error&) {
    return {};  // stale in a way that its key does not show
  }
}

// The C call, because the bindings always fetch the log, and a failure to do so would hide the build's own.
void buildFromSource(const cl::Program& program, const Device& device, const SourceText& source,
                     const std::string& options) {
  const cl_int status = clBuildProgram(program(), 1, &device.handle(), options.c_str(), nullptr, nullptr);
  if (status == CL_SUCCESS) return;
  if (status == CL_COMPILER_NOT_AVAILABLE)
    throw DeviceError(fmt::format("{} has no compiler: {}", device.name, describeStatus(status)));
  if (status != CL_BUILD_PROGRAM_FAILURE) throw cl::Error(status, "clBuildProgram");
  const std::string log =
      answerOr([&] { return program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device.handle); }, std::string());
  throw InputError(readBuildLog(log, source));
}

std::string binaryOf(const cl::Program& program) {
  try {
    const auto binaries = program.getInfo<CL_PROGRAM_BINARIES>();
    return binaries.empty() ? "" : std::string(binaries[0].begin(), binaries[0].end());
  } catch (const cl::Error&) {
    return "";
  }
}

}  // namespace

Macros deviceMacros(const Device& device) {
  Macros macros{{"KS_MAX_GROUP", std::to_string(device.largestGroup)},
                {"KS_LOCAL_BYTES", std::to_string(device.localMemory)}};
  if (usesCpuKernels(device)) macros["KS_CPU"] = "1";
  if (device.isGpu() || quirks::imitatesGpu(device)) macros["KS_GPU"] = "1";
  if (device.isNvidia()) macros["KS_NVIDIA"] = "1";
  if (device.hasFp64()) macros["KS_FP64"] = "1";
  if (device.hasFastFp64()) macros["KS_FAST_FP64"] = "1";
  if (device.hasImages) macros["KS_IMAGES"] = "1";
  if (device.has("cl_khr_fp16")) macros["KS_FP16"] = "1";
  if (device.has("cl_khr_int64_base_atomics")) macros["KS_ATOMICS64"] = "1";
  macros.merge(quirks::mendedBuiltins(device));
  return macros;
}

std::vector<Diagnostic> readBuildLog(std::string_view log, const SourceText& source) {
  // Clang writes "FILE:LINE:COLUMN: error: TEXT"; PoCL writes "error: FILE:LINE:COLUMN: TEXT".
  std::string_view fileName = "kernelscope:";
  int linesBefore = 0;
  for (const std::string_view own : quirks::kFilesWithoutLineDirective) {
    if (log.find(own) != std::string_view::npos)
      std::tie(fileName, linesBefore) = std::pair(own, quirks::kPreludeLines);
  }
  std::vector<Diagnostic> errors;
  for (const std::string_view line : split(log, '\n')) {
    // Some compilers only warn of an unknown function, and then fail to link it, with no line.
    const std::string_view label =
        line.find("warning: implicit declaration of function") == std::string_view::npos ? "error: "
                                                                                         : "warning: ";
    const std::size_t file = line.find(fileName);
    const std::size_t error = line.find(label);
    if (file == std::string_view::npos || error == std::string_view::npos) continue;
    const std::string_view place = line.substr(file + fileName.size());
    const auto numbers = split(place.substr(0, place.find(' ')), ':');
    const std::size_t text = error > file ? error + label.size() : line.find(": ", file);
    if (numbers.size() < 2 || text == std::string_view::npos) continue;
    const Diagnostic found{
        source.origin(static_cast<int>(parseInteger(numbers[0]).value_or(0)) - linesBefore,
                      static_cast<int>(parseInteger(numbers[1]).value_or(0))),
        inPlainWords(quirks::withoutPoclPrefix(std::string(line.substr(error > file ? text : text + 2))))};
    if (errors.size() < kMostCompilerErrors && std::ranges::count(errors, found) == 0)
      errors.push_back(found);
  }
  if (errors.empty())
    errors.push_back(
        {source.origin(0, 0), fmt::format("the kernels do not compile: {}",
                                          trim(log).empty() ? "the driver gave no reason" : trim(log))});
  return errors;
}

Program::Program(const cl::Context& context, const Device& device, const SourceText& source,
                 const Macros& macros, const ProgramCache& cache, const std::string& extraOptions)
    : device_(device.handle), groupBlindKernels_(groupBlindKernels(source.text())) {
  const std::string text = withMacros(source, device, macros);
  asksForGlobalSize_ = namesAny(source.text(), {"get_global_size", "get_num_groups", "get_group_id",
                                                "get_global_offset", "get_global_linear_id"});
  const File turn = quirks::takeTurnToBuild(device, source.text());
  const DriverCall call("clBuildProgram");
  const std::string options = "-cl-kernel-arg-info" + quirks::extraBuildOptions(device) + extraOptions;
  const std::string key = ProgramCache::key(device, options, text);
  if (auto entry = cache.load(key)) {
    handle_ = buildFromBinary(context, device, entry->binary, options);
    signatures_ = std::move(entry->signatures);
    cameFromCache_ = handle_() != nullptr;
    if (cameFromCache_) return;
  }

  handle_ = cl::Program(context, text);
  const CompilerChatterMuted muted;
  buildFromSource(handle_, device, source, options);
  signatures_ = describeKernels(handle_, device);
  if (cache.isEnabled()) cache.store(key, {binaryOf(handle_), signatures_});
}

Kernel Program::kernel(const std::string& name) const {
  Kernel kernel{.name = name,
                .asksForGlobalSize = asksForGlobalSize_,
                .isGroupBlind = groupBlindKernels_.contains(name)};
  try {
    kernel.handle = cl::Kernel(handle_, name.c_str());
  } catch (const cl::Error& error) {
    if (error.err() != CL_INVALID_KERNEL_NAME) throw;
    kernel.handle = cl::Kernel(handle_, quirks::withPoclPrefix(name).c_str());
  }
  kernel.largestGroup = quirks::largestGroupOf(kernel.handle, device_);
  kernel.localBytes = kernel.handle.getWorkGroupInfo<CL_KERNEL_LOCAL_MEM_SIZE>(device_);
  kernel.privateBytes = answerOr(
      [&] { return kernel.handle.getWorkGroupInfo<CL_KERNEL_PRIVATE_MEM_SIZE>(device_); }, cl_ulong{0});
  const auto required = kernel.handle.getWorkGroupInfo<CL_KERNEL_COMPILE_WORK_GROUP_SIZE>(device_);
  if (required[0] > 0) kernel.requiredGroup.assign(required.begin(), required.end());
  return kernel;
}

}  // namespace ks
