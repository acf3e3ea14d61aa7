#include "platform/paths.h"

#include <kernelscope/diagnostic.h>
#include <uv.h>

#include <algorithm>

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

}  // namespace

std::string fullPath(const fs::path& path) {
  return fs::absolute(path).lexically_normal().string();
}

bool isFile(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored) && !fs::is_directory(path, ignored);
}

bool mayWrite(const fs::path& path) {
  return permits(path, W_OK);
}

bool isOnPath(const std::string& program) {
  const std::string folders = environmentVariable("PATH");
  return std::ranges::any_of(split(folders, ':'), [&](std::string_view folder) {
    const fs::path candidate = fs::path(folder) / program;
    return isFile(candidate) && permits(candidate, X_OK);
  });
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

fs::path ensureFolder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) reject({folder.string()}, "cannot create the folder: {}", error.message());
  return folder;
}

}  // namespace ks
