#include "viewer/crash_marker.h"

#include <unistd.h>

#include <csignal>

#include "base/diagnostic.h"
#include "base/files.h"
#include "base/text.h"

namespace ks {
namespace {

fs::path markerFolder() {
  return userFolder(UserFolder::State) / "running";
}

}  // namespace

void CrashMarker::set(const std::string& scenePath) {
  if (std::exchange(marked_, scenePath) == scenePath) return;
  const std::string name = std::to_string(getpid());
  try {
    if (scenePath.empty())
      fs::remove(markerFolder() / name);
    else
      writeFile(ensureFolder(markerFolder()) / name, scenePath);
  } catch (const std::runtime_error&) {
    // With no home to write to, scenes still run; there is only no offer after a crash.
  }
}

std::optional<std::string> CrashMarker::takeLeftover() {
  try {
    for (const auto& marker : fs::directory_iterator(markerFolder())) {
      const auto process = parseInteger(marker.path().filename().string());
      if (!process || kill(static_cast<pid_t>(*process), 0) == 0) continue;
      std::string scenePath = readFile(marker.path(), kSceneFileLimit);
      fs::remove(marker.path());
      if (isFile(scenePath)) return scenePath;
    }
  } catch (const std::runtime_error&) {
    // No folder yet, or another start took the note first.
  }
  return std::nullopt;
}

}  // namespace ks
