#include "platform/system.h"

#include <fmt/format.h>
#include <uv.h>

namespace ks {
namespace {

// For a libuv call that fills a buffer, and says how much it needs if that is too small.
template <typename Query>
std::string askForText(const Query& query) {
  std::string text(256, '\0');
  std::size_t size = text.size();
  int status = query(text.data(), &size);
  if (status == UV_ENOBUFS) {
    text.resize(size);
    status = query(text.data(), &size);
  }
  return status == 0 ? text.substr(0, size) : "";
}

}  // namespace

std::string environmentVariable(const char* name) {
  return askForText([&](char* text, std::size_t* size) { return uv_os_getenv(name, text, size); });
}

void setEnvironmentVariable(const std::string& name, const std::string& value) {
  uv_os_setenv(name.c_str(), value.c_str());
}

std::map<std::string, std::string> wholeEnvironment() {
  uv_env_item_t* items = nullptr;
  int count = 0;
  requireSuccess(uv_os_environ(&items, &count));
  std::map<std::string, std::string> all;
  for (const uv_env_item_t& item : std::span(items, count)) all.emplace(item.name, item.value);
  uv_os_free_environ(items, count);
  return all;
}

int thisProcess() {
  return uv_os_getpid();
}

bool isAlive(int process) {
  return uv_kill(process, 0) == 0;
}

std::string describeSystem() {
  uv_utsname_t system{};
  uv_os_uname(&system);
  return fmt::format("{} {} {}", system.sysname, system.release, system.machine);
}

std::uint64_t totalMemory() {
  return uv_get_total_memory();
}

fs::path homeFolder() {
  return askForText(uv_os_homedir);
}

}  // namespace ks
