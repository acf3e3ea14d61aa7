#include "platform/bundle.h"

#include <fmt/format.h>

#include <map>

#include "base/digest.h"
#include "platform/files.h"
#include "platform/system.h"

namespace ks {
namespace {

// As scripts/portable.sh lays it out.
constexpr const char* kPocl = "lib/ks-libpocl.so.2";

// The contents of the .icd files that the loader would read, by their names.
std::map<std::string, std::string> systemDrivers() {
  const std::string chosen = environmentVariable("OPENCL_VENDOR_PATH");
  std::map<std::string, std::string> drivers;
  std::error_code missing;
  for (const auto& entry : fs::directory_iterator(chosen.empty() ? "/etc/OpenCL/vendors" : chosen, missing)) {
    if (hasSuffix(entry, ".icd")) drivers[entry.path().filename().string()] = readFileStart(entry);
  }
  return drivers;
}

}  // namespace

fs::path bundleFolder() {
  static const fs::path folder =
      realPath(thisExecutable()).parent_path().parent_path() / "lib" / "kernelscope";
  return isFile(folder / kPocl) ? folder : fs::path();
}

fs::path findOwnLibrary(const char* file, const fs::path& program) {
  const fs::path home = realPath(program.empty() ? thisExecutable() : program).parent_path();
  for (const fs::path& folder : {home, home.parent_path() / "lib" / "kernelscope"}) {
    if (isFile(folder / file)) return folder / file;
  }
  return {};
}

void offerBundledDriver() {
  const fs::path bundle = bundleFolder();
  if (bundle.empty()) return;
  setEnvironmentVariable("COMPILER_PATH", (bundle / "bin").string());  // where PoCL's Clang looks for ld
  if (!environmentVariable("OCL_ICD_VENDORS").empty()) return;         // by the user, or by our parent

  // The loader reads one folder, so we make one that names them all. It sorts those with GPUs to the front.
  std::map<std::string, std::string> drivers = systemDrivers();
  drivers["zz-kernelscope.icd"] = (bundle / kPocl).string();
  Digest digest;
  for (const auto& [name, library] : drivers) digest.add(name + library);
  const fs::path temporary = privateTemporaryFolder("kernelscope");
  const fs::path folder =
      (temporary.empty() ? userFolder(UserFolder::Cache) : temporary) / ("drivers-" + digest.text());
  try {
    for (const auto& [name, library] : drivers) {
      if (!isFile(folder / name)) writeFile(ensureFolder(folder) / name, library, Flush::ToSystem);
    }
    setEnvironmentVariable("OCL_ICD_VENDORS", folder.string());
  } catch (const std::runtime_error&) {
    // With nowhere to write, PoCL could not compile either.
  }
}

}  // namespace ks
