#include "platform/atomic_file.h"

#include <kernelscope/diagnostic.h>
#include <uv.h>

#include <array>
#include <atomic>

namespace ks {
namespace {

// The names of the files being written, where a signal handler can read them without a lock.
std::array<std::atomic<const char*>, 16> unfinishedFiles;
std::function<void(const std::string&, bool)> unfinishedListener;

void replaceUnfinished(const char* before, const char* after) {
  for (auto& slot : unfinishedFiles) {
    if (const char* expected = before; slot.compare_exchange_strong(expected, after)) return;
  }
}

// With no callback, libuv allocates nothing for this.
void removeFile(const char* name) {
  uv_fs_t request;
  uv_fs_unlink(nullptr, &request, name, nullptr);
}

}  // namespace

AtomicFile::AtomicFile(const fs::path& path) : path_(path) {
  std::error_code error;
  // Renaming would replace a link, or a device such as /dev/null, instead of writing to it.
  if (fs::is_symlink(path, error) && fs::exists(path, error)) path_ = fs::canonical(path, error);
  const fs::file_status existing = fs::status(path_, error);
  if (path_.empty() || (fs::exists(existing) && !fs::is_regular_file(existing)))
    reject({path.string()}, "cannot write the file: it is not a regular file");
  if (fs::exists(existing) && !mayWrite(path_)) fail(std::make_error_code(std::errc::permission_denied));

  try {
    if (fs::exists(existing)) requireReplaceable(path_);
  } catch (const std::system_error& failure) {
    fail(failure.code());
  }
  temporary_ = (path_.parent_path() / (unusualName() + ".part")).string();
  // First, so that no death finds the file unlisted.
  if (unfinishedListener) unfinishedListener(temporary_, true);
  replaceUnfinished(nullptr, temporary_.c_str());
  try {
    file_ = File(temporary_, File::Mode::CreateNew);
  } catch (const std::system_error& failure) {
    forget();
    fail(failure.code());
  }
  if (fs::exists(existing)) fs::permissions(temporary_, existing.permissions(), error);
}

AtomicFile::~AtomicFile() {
  if (std::exchange(file_, {})) removeFile(temporary_.c_str());
  forget();
}

void AtomicFile::write(std::string_view bytes) try {
  constexpr std::size_t kBlock = 1 << 16;
  if (pending_.size() + bytes.size() > kBlock) file_.write(std::exchange(pending_, {}));
  if (bytes.size() > kBlock)
    file_.write(bytes);
  else
    pending_ += bytes;
} catch (const std::system_error& error) {
  fail(error.code());
}

void AtomicFile::commit(Flush flush) try {
  file_.write(std::exchange(pending_, {}));
  if (flush == Flush::ToDisk) file_.syncToDisk();
  replaceFile(temporary_, path_);
  file_ = {};
} catch (const std::system_error& error) {
  fail(error.code());
}

void AtomicFile::removeUnfinished() {
  for (const auto& slot : unfinishedFiles) {
    if (const char* name = slot.load()) removeFile(name);
  }
}

void AtomicFile::listen(std::function<void(const std::string&, bool)> listener) {
  unfinishedListener = std::move(listener);
}

void AtomicFile::forget() {
  replaceUnfinished(temporary_.c_str(), nullptr);
  if (unfinishedListener) unfinishedListener(temporary_, false);
}

void AtomicFile::fail(const std::error_code& cause) const {
  reject({path_.string()}, "cannot write the file: {}", cause.message());
}

}  // namespace ks
