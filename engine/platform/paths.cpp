#include "platform/paths.h"

#include <kernelscope/diagnostic.h>
#include <uv.h>

#include <algorithm>
#include <random>

#include "base/text.h"
#include "platform/system.h"

namespace ks {
namespace {

bool permits(const fs::path& path, int access) {
  uv_fs_t request;
  const int status = uv_fs_access(nullptr, &request, path.string().c_str(), access, nullptr);
  uv_fs_req_cleanup(&request);
  return status == 0;
}

// \\server\share, whose second backslash GCC's library takes for a slip.
bool isOnServer(const fs::path& path) {
  return kIsWindows && portablePath(path).starts_with("//");
}

}  // namespace

std::string normalPath(const fs::path& path) {
  const std::string normal = path.lexically_normal().string();
  return isOnServer(path) && !isOnServer(normal) ? '\\' + normal : normal;
}

std::string fullPath(const fs::path& path) {
  return normalPath(absolutePath(path));
}

std::string portablePath(const fs::path& path) {
  std::string text = path.string();
  std::ranges::replace(text, static_cast<char>(fs::path::preferred_separator), '/');
  return text;
}

fs::path pathFrom(const fs::path& folder, const std::string& name) {
  std::string slashed = name;
  std::ranges::replace(slashed, '\\', '/');
  fs::path path = isOnServer(name) ? fs::path(name) : folder / name;
  // On Linux, a name may also hold a backslash of its own.
  return kIsWindows || slashed == name || isFile(path) ? path : folder / slashed;
}

bool leadsOutside(const fs::path& name) {
  return name.empty() || name.has_root_path() || *name.begin() == "..";
}

bool isFile(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored) && !fs::is_directory(path, ignored);
}

bool mayWrite(const fs::path& path) {
  return permits(path, W_OK);
}

bool canMakeFoldersIn(fs::path folder) {
  std::error_code ignored;
  while (folder.has_relative_path() && !fs::exists(fs::symlink_status(folder, ignored)))
    folder = folder.parent_path();
  const fs::path probe = folder / unusualName();
  return fs::create_directory(probe, ignored) && fs::remove(probe, ignored);
}

std::string findProgram(const std::string& name) {
  const std::string folders = environmentVariable("PATH");
  for (const std::string_view folder : split(folders, kIsWindows ? ';' : ':')) {
    const fs::path candidate = fs::path(folder) / (kIsWindows ? name + ".exe" : name);
    if (isFile(candidate) && permits(candidate, X_OK)) return absolutePath(candidate).string();
  }
  return "";
}

bool hasSuffix(const fs::path& path, std::string_view suffix) {
  return lowercase(path.filename().string()).ends_with(lowercase(suffix));
}

fs::path unusedPath(const fs::path& path) {
  return unusedPath(path.parent_path(), path.stem().string(), path.extension().string());
}

fs::path unusedPath(const fs::path& folder, const std::string& name, const std::string& ending) {
  fs::path candidate = folder / (name + ending);
  std::error_code ignored;
  for (int n = 2; fs::exists(candidate, ignored); ++n)
    candidate = folder / fmt::format("{}-{}{}", name, n, ending);
  return candidate;
}

std::string unusualName() {
  std::random_device random;
  return fmt::format(".kernelscope-{:08x}{:08x}", random(), random());
}

fs::path ensureFolder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) reject({folder.string()}, "cannot create the folder: {}", error.message());
  return folder;
}

}  // namespace ks
