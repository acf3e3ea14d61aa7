#include "compute/compiler_chatter.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <utility>

#include "base/text.h"

namespace ks {
namespace {

int realErrors = -1;  // while standard error is held back

// From another thread, we would swallow the main thread's messages as well.
bool isMainThread() {
  return gettid() == getpid();
}

void restoreErrors() {
  if (realErrors < 0) return;
  dup2(realErrors, STDERR_FILENO);
  close(std::exchange(realErrors, -1));
}

void showCompilersLastWords() {
  if (realErrors < 0) return;
  std::array<char, 4096> words{};
  const ssize_t count = pread(STDERR_FILENO, words.data(), words.size() - 1, 0);
  restoreErrors();
  std::fputs(fmt::format("kernelscope: error: the driver's compiler gave up: {}\n",
                         count > 0 ? trim(words.data()) : "it did not say why")
                 .c_str(),
             stderr);
}

}  // namespace

CompilerChatterMuted::CompilerChatterMuted() {
  if (!isMainThread()) return;
  [[maybe_unused]] static const int registered = std::atexit(showCompilersLastWords);
  const int sink = memfd_create("compiler", MFD_CLOEXEC);
  if (sink < 0) return;
  realErrors = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
  if (realErrors >= 0) dup2(sink, STDERR_FILENO);
  close(sink);
}

CompilerChatterMuted::~CompilerChatterMuted() {
  if (isMainThread()) restoreErrors();
}

}  // namespace ks
