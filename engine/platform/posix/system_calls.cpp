// What libuv does not say of the process.
#include <dlfcn.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>

#include "platform/paths.h"
#include "platform/system.h"

namespace ks {

bool isMainThread() {
  return gettid() == getpid();
}

fs::path thisExecutable() {
  return fmt::format("/proc/{}/exe", getpid());
}

bool hasDesktop() {
  return !(environmentVariable("DISPLAY") + environmentVariable("WAYLAND_DISPLAY")).empty();
}

fs::path absolutePath(const fs::path& path) {
  return fs::absolute(path);
}

fs::path realPath(const fs::path& path) {
  std::error_code unreadable;
  const fs::path real = fs::weakly_canonical(fs::absolute(path), unreadable);
  return unreadable ? fs::absolute(path) : real;
}

fs::path userFolder(UserFolder folder) {
  constexpr std::array<std::pair<const char*, const char*>, 4> kPlaces{{{"XDG_CACHE_HOME", ".cache"},
                                                                        {"XDG_CONFIG_HOME", ".config"},
                                                                        {"XDG_DATA_HOME", ".local/share"},
                                                                        {"XDG_STATE_HOME", ".local/state"}}};
  const auto [variable, underHome] = kPlaces.at(static_cast<std::size_t>(folder));
  if (const fs::path base = environmentVariable(variable); base.is_absolute()) return base / "kernelscope";
  return homeFolder() / underHome / "kernelscope";
}

fs::path privateTemporaryFolder(const std::string& name) {
  std::error_code error;
  const fs::path temporary = fs::temp_directory_path(error);
  std::string folder = (error ? "/tmp" : temporary) / fmt::format("{}-{}", name, geteuid());
  mkdir(folder.c_str(), S_IRWXU);
  struct stat status {};
  const bool isPrivate = lstat(folder.c_str(), &status) == 0 && S_ISDIR(status.st_mode) &&
                         status.st_uid == geteuid() && (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
  return isPrivate || mkdtemp(folder.append("-XXXXXX").data()) ? folder : "";
}

// The program is linked to it.
bool loadOpenCl() {
  return true;
}

void loadLibraryGlobally(const char* file) {
  dlopen(file, RTLD_LAZY | RTLD_GLOBAL);
}

void* findLoadedSymbol(const char* file, const char* name) {
  if (!file) return dlsym(RTLD_DEFAULT, name);
  void* library = dlopen(file, RTLD_LAZY | RTLD_NOLOAD);
  if (!library) return nullptr;
  void* symbol = dlsym(library, name);
  dlclose(library);
  return symbol;
}

}  // namespace ks
