#include "check/oclgrind/plugin.h"

#include <kernelscope/diagnostic.h>

#include "platform/bundle.h"
#include "platform/system.h"

namespace ks {

Exchange& attachPlugin(Exchange::Task task) {
  if (kIsWindows)
    throw DeviceError("our plugin for Oclgrind is built only for Linux; under WSL, use our portable archive");
  constexpr const char* kFile = "kernelscope-oclgrind.so";
  const std::string path = findOwnLibrary(kFile).string();
  if (path.empty()) {
    throw DeviceError(
        "this build has no plugin for Oclgrind; install liboclgrind-dev and the llvm-N-dev of its LLVM and "
        "build again, or use our portable archive");
  }
  loadLibraryGlobally(path.c_str());
  const auto find = reinterpret_cast<Exchange* (*)()>(findLoadedSymbol(path.c_str(), kExchangeFunction));
  Exchange* exchange = find ? find() : nullptr;
  if (!exchange)
    throw DeviceError(fmt::format(
        "{} was built for another Oclgrind; build Kernelscope here, or use our portable archive", path));
  setEnvironmentVariable("OCLGRIND_PLUGINS", path);
  // Its compiler finds a library that is loaded by its name alone, which needs no quotes.
  if (const std::string options = environmentVariable("OCLGRIND_BUILD_OPTIONS");
      options.find("-cl-opt-disable") != std::string::npos)
    setEnvironmentVariable("OCLGRIND_BUILD_OPTIONS",
                           fmt::format("{} -fpreserve-vec3-type -fpass-plugin={}", options, kFile));
  exchange->task = task;
  return *exchange;
}

}  // namespace ks
