// The ways in which a process is ended from outside, or by a fault.
#pragma once

#include <cstdint>
#include <string>

namespace ks {

// A `handler` may run at any moment, so it must not allocate or lock.
using SignalHandler = void (*)();

// Calls `handler` when Ctrl-C, a hang-up or a request to end is about to end the process.
void beforeInterruption(SignalHandler handler);
// The first of those no longer ends it, but shows in interruption(). A second one does.
void deferInterruption();
// The signal's number, or 0.
int interruption();
// Ends the process as the deferred interruption would have.
[[noreturn]] void endByInterruption();

// Runs no destructor and no driver's clean-up, which might wait for a kernel.
[[noreturn]] void endAtOnce(int code);

// Calls `handler` on the thread that has crashed, before that ends the process.
void beforeCrash(SignalHandler handler);
// LLVM puts in a handler of its own when it first compiles. That one fires once, so a second thread that
// crashes would end the process at once.
void reclaimCrashHandler();
// The same as beforeCrash for abort() alone, and before any handler of crashes.
void beforeAbort(SignalHandler handler);

// For a process that its parent answers for: it leaves no core file, and Ctrl-C and hang-ups to the parent.
void answerOnlyToParent();

// The signal that a process's exit code stands for, on a system that ends none by signals; or else 0.
int signalOfExitCode(std::int64_t code);
// "Segmentation fault"
std::string describeSignal(int number);
// Whether it was sent to the process, and is no fault of its own.
bool isFromOutside(int signal);

// For one scope, writing to a pipe that nobody reads fails, where it would end the process.
class BrokenPipeIsAnError {
 public:
  BrokenPipeIsAnError();
  ~BrokenPipeIsAnError();
  BrokenPipeIsAnError(const BrokenPipeIsAnError&) = delete;
  BrokenPipeIsAnError& operator=(const BrokenPipeIsAnError&) = delete;

 private:
  [[maybe_unused]] bool wasBlocked_ = false;
};

}  // namespace ks
