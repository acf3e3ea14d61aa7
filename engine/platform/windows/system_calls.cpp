// What libuv does not say of the process.

#include "platform/paths.h"
#include "platform/system.h"
#include "platform/windows/win32.h"

namespace ks {
namespace {

const DWORD kMainThread = GetCurrentThreadId();

fs::path appData(const char* variable, const char* usualName) {
  const fs::path given = environmentVariable(variable);
  return (given.empty() ? homeFolder() / "AppData" / usualName : given) / "Kernelscope";
}

}  // namespace

bool isMainThread() {
  return GetCurrentThreadId() == kMainThread;
}

// Windows lets nobody replace a program that is running.
fs::path thisExecutable() {
  return askForPath([](wchar_t* text, DWORD size) { return GetModuleFileNameW(nullptr, text, size); });
}

bool hasDesktop() {
  return true;
}

// GCC's fs::absolute loses the name of a server.
fs::path absolutePath(const fs::path& path) {
  return askForPath(
      [&](wchar_t* text, DWORD size) { return GetFullPathNameW(path.c_str(), size, text, nullptr); });
}

// Windows itself reads ".." before it follows any link.
fs::path realPath(const fs::path& path) {
  return absolutePath(path);
}

fs::path userFolder(UserFolder folder) {
  if (folder == UserFolder::Config || folder == UserFolder::Data) return appData("APPDATA", "Roaming");
  return appData("LOCALAPPDATA", "Local") / (folder == UserFolder::Cache ? "cache" : "state");
}

// Each user has a temporary folder of their own.
fs::path privateTemporaryFolder(const std::string& name) {
  std::error_code error;
  const fs::path folder = fs::temp_directory_path(error) / name;
  if (!error) fs::create_directory(folder, error);
  return error ? fs::path() : folder;
}

void loadLibraryGlobally(const char* /*file*/) {}

void* findLoadedSymbol(const char* file, const char* name) {
  const HMODULE library = file ? GetModuleHandleA(file) : nullptr;
  return library ? reinterpret_cast<void*>(GetProcAddress(library, name)) : nullptr;
}

}  // namespace ks
