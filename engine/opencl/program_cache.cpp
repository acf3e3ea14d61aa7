#include "opencl/program_cache.h"

#include <algorithm>

#include "base/digest.h"
#include "base/text.h"
#include "platform/system.h"

// An entry is a line with the hash of its key and of all that follows, a line of tab-separated fields for
// each kernel, an empty line, and the binary.

namespace ks {
namespace {

constexpr std::string_view kEntryFormat = "kernelscope program 2";

std::string sealOf(const std::string& key, std::string_view body) {
  return digestOf(key + digestOf(body)) + "\n";
}

}  // namespace

ProgramCache ProgramCache::standard() {
  const bool isOff = !environmentVariable("KS_NO_CACHE").empty();
  return ProgramCache(isOff ? fs::path() : userFolder(UserFolder::Cache) / "programs");
}

std::string ProgramCache::key(const Device& device, std::string_view options, std::string_view text) {
  return digestOf(fmt::format("{}\n{}\n{}\n{}\n{}\n{}\n{}\n{}", kEntryFormat, device.platform,
                              device.platformVersion, device.name, device.version, device.driver, options,
                              text));
}

std::optional<ProgramCache::Entry> ProgramCache::load(const std::string& key) const {
  if (!isEnabled() || !isFile(folder_ / key)) return std::nullopt;
  std::string bytes;
  try {
    bytes = readFile(folder_ / key, capacity_);
  } catch (const InputError&) {
    return std::nullopt;
  }
  std::string_view body = std::string_view(bytes).substr(bytes.find('\n') + 1);
  if (!bytes.starts_with(sealOf(key, body))) return std::nullopt;

  Entry entry;
  while (!body.empty() && !body.starts_with('\n')) {
    const std::string_view line = body.substr(0, body.find('\n'));
    const auto fields = split(line, '\t');
    KernelSignature& signature = entry.signatures.emplace_back(KernelSignature{std::string(fields[0])});
    for (std::size_t i = 1; i + 3 < fields.size(); i += 4) {
      signature.arguments.push_back(
          {std::string(fields[i]), std::string(fields[i + 1]), fields[i + 2] == "true",
           static_cast<KernelArgument::Space>(parseInteger(fields[i + 3]).value_or(0))});
    }
    body.remove_prefix(std::min(body.size(), line.size() + 1));
  }
  if (body.empty()) return std::nullopt;
  entry.binary = body.substr(1);
  std::error_code ignored;
  fs::last_write_time(folder_ / key, fs::file_time_type::clock::now(), ignored);
  return entry;
}

void ProgramCache::store(const std::string& key, const Entry& entry) const {
  if (!isEnabled() || entry.binary.empty()) return;
  std::string body;
  for (const KernelSignature& signature : entry.signatures) {
    body += signature.name;
    for (const KernelArgument& argument : signature.arguments) {
      body += fmt::format("\t{}\t{}\t{}\t{}", argument.name, argument.type, argument.writable,
                          static_cast<int>(argument.space));
    }
    body += '\n';
  }
  body += '\n' + entry.binary;
  try {
    writeFile(ensureFolder(folder_) / key, sealOf(key, body) + body);
    evictLeastRecentlyUsed();
  } catch (const std::runtime_error&) {
    // A read-only or full disk, or another process evicting at the same moment.
  }
}

void ProgramCache::evictLeastRecentlyUsed() const {
  std::vector<std::pair<fs::file_time_type, fs::path>> entries;
  for (const auto& file : fs::directory_iterator(folder_))
    entries.emplace_back(file.last_write_time(), file.path());
  std::ranges::sort(entries, std::greater{});
  std::uintmax_t total = 0;
  for (const auto& [used, path] : entries) {
    total += fs::file_size(path);
    if (total > capacity_) fs::remove(path);
  }
}

}  // namespace ks
