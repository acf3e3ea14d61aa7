#include <fcntl.h>
#include <unistd.h>

#include "platform/terminal.h"

namespace ks {

void prepareStandardStreams() {
  // Only for reading, so that writing to a stream that was closed still fails.
  for (int descriptor = 0; descriptor <= STDERR_FILENO; ++descriptor) {
    if (fcntl(descriptor, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
}

void leaveOwnConsole() {}

bool hasConsole() {
  return static_cast<bool>(File(open("/dev/tty", O_RDONLY | O_CLOEXEC)));
}

// A desktop keeps them in its log.
bool errorsGoUnseen() {
  return false;
}

void showErrorDialog(const std::string& /*message*/) {}

Redirection::Redirection(std::FILE* stream, int target)
    : stream_(stream), original_(fcntl(fileno(stream), F_DUPFD_CLOEXEC, 3)) {
  std::fflush(stream_);
  dup2(target, fileno(stream_));
}

void Redirection::end() {
  std::fflush(stream_);
  if (dup2(original_.descriptor(), fileno(stream_)) < 0) close(fileno(stream_));
}

}  // namespace ks
