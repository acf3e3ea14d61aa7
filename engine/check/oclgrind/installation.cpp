#include "check/oclgrind/installation.h"

#include "platform/bundle.h"
#include "platform/paths.h"

namespace ks {

std::optional<WorkerOptions> workerOnOclgrind() {
  // As a driver: its launcher's LD_PRELOAD cannot name a folder with a space.
  if (const fs::path bundle = bundleFolder(); !bundle.empty()) {
    return WorkerOptions{
        .environment = {"OCL_ICD_VENDORS=" + (bundle / "lib/ks-liboclgrind-rt-icd.so").string(),
                        "OCLGRIND_PCH_DIR=" + (bundle / "share/oclgrind").string()}};
  }
  const fs::path launcher = findProgram("oclgrind");
  if (launcher.empty()) return std::nullopt;
  if (!kIsWindows) return WorkerOptions{.launcher = launcher.string()};
  // There the launcher would not pass our pipes on, so the worker loads what it would have injected.
  const fs::path library = launcher.parent_path().parent_path() / "lib" / "oclgrind-rt.dll";
  return WorkerOptions{.environment = {"KS_OPENCL_DLL=" + library.string()}};
}

}  // namespace ks
