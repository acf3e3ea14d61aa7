#include "viewer/session/crash_marker.h"

#include <kernelscope/diagnostic.h>

#include "base/text.h"
#include "platform/files.h"
#include "platform/system.h"

namespace ks {
namespace {

fs::path markerFolder() {
  return userFolder(UserFolder::State) / "running";
}

}  // namespace

void CrashMarker::set(const std::string& scenePath) {
  if (std::exchange(marked_, scenePath) == scenePath) return;
  const std::string name = std::to_string(thisProcess());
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
      if (!process || isAlive(static_cast<int>(*process))) continue;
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
