// A compiled OpenCL program, and the signature of each of its kernels.
#pragma once

#include <kernelscope/device.h>
#include <kernelscope/host_array.h>

#include <map>
#include <set>
#include <string>
#include <vector>

#include "code/source_text.h"

namespace ks {

class ProgramCache;

struct KernelArgument {
  enum class Space { Other, Local, Constant };

  std::string name;
  std::string type;  // as written, without qualifiers: "float4*", "real", "struct node*", "image2d_t"
  bool writable = false;
  Space space = Space::Other;

  bool isPointer() const { return type.ends_with('*'); }
  bool isImage() const { return type.starts_with("image") && type.ends_with("_t"); }
  // Without its star.
  std::string baseType() const { return type.substr(0, type.size() - (isPointer() ? 1 : 0)); }
};

struct KernelSignature {
  std::string name;
  std::vector<KernelArgument> arguments;
};

struct Kernel {
  std::string name;
  cl::Kernel handle;
  std::size_t largestGroup = 0;
  Shape requiredGroup;  // from reqd_work_group_size, or empty
  std::uint64_t localBytes = 0;
  std::uint64_t privateBytes = 0;
  bool asksForGlobalSize = false;
  bool isGroupBlind = false;  // it gives the same results in work-groups of any size

  // Sets every argument, in order.
  template <typename... Arguments>
  Kernel& with(const Arguments&... arguments) {
    cl_uint index = 0;
    (handle.setArg(index++, arguments), ...);
    return *this;
  }
};

using Macros = std::map<std::string, std::string>;

class Program {
 public:
  // Compiler errors become an InputError, at the lines of the files that the user wrote.
  Program(const cl::Context& context, const Device& device, const SourceText& source, const Macros& macros,
          const ProgramCache& cache, const std::string& extraOptions = "");

  // A new kernel object, with its own arguments.
  Kernel kernel(const std::string& name) const;
  const std::vector<KernelSignature>& signatures() const { return signatures_; }
  bool cameFromCache() const { return cameFromCache_; }

 private:
  cl::Device device_;
  cl::Program handle_;
  std::vector<KernelSignature> signatures_;
  std::set<std::string> groupBlindKernels_;
  bool asksForGlobalSize_ = false;
  bool cameFromCache_ = false;
};

// KS_CPU, KS_FP64 and the others that every kernel sees.
Macros deviceMacros(const Device& device);

// The errors in a compiler's log.
std::vector<Diagnostic> readBuildLog(std::string_view log, const SourceText& source);

}  // namespace ks
