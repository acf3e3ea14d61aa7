#include "opencl/compiler_chatter.h"

#include <array>
#include <cstdlib>

#include "base/text.h"
#include "platform/signals.h"
#include "platform/system.h"
#include "platform/terminal.h"

namespace ks {
namespace {

struct HeldErrors {
  File sink = File::anonymous();
  Redirection redirection{stderr, sink.descriptor()};
};
HeldErrors* heldErrors = nullptr;

// A signal handler calls this, so it allocates nothing.
void showCompilersLastWords() try {
  if (!heldErrors) return;
  std::array<char, 4096> words{};
  const std::size_t count = heldErrors->sink.read(words, 0);
  for (const std::string_view part :
       std::array<std::string_view, 3>{"kernelscope: error: the driver's compiler gave up: ",
                                       count > 0 ? trim({words.data(), count}) : "it did not say why", "\n"})
    heldErrors->redirection.original().write(part);
} catch (const std::system_error&) {
  // There is nowhere left to say it.
}

}  // namespace

CompilerChatterMuted::CompilerChatterMuted() {
  // From another thread, we would swallow the main thread's messages as well.
  if (!isMainThread()) return;
  // LLVM ends the process with exit() or with abort().
  [[maybe_unused]] static const int listens =
      (beforeAbort(showCompilersLastWords), std::atexit(showCompilersLastWords));
  heldErrors = new HeldErrors;
}

CompilerChatterMuted::~CompilerChatterMuted() {
  if (isMainThread()) delete std::exchange(heldErrors, nullptr);
}

}  // namespace ks
