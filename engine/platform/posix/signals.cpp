#include <sys/prctl.h>
#include <sys/resource.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <cstring>

#include "platform/signals.h"

namespace ks {
namespace {

std::atomic<SignalHandler> interruptionHandler;
std::atomic<SignalHandler> crashHandler;
std::atomic<SignalHandler> abortHandler;
std::atomic<bool> defersInterruption;
std::atomic<int> deferredSignal;

void endBy(int number) {
  std::signal(number, SIG_DFL);
  std::raise(number);
}

void onInterruption(int number) {
  if (defersInterruption && deferredSignal.exchange(number) == 0) return;
  if (const SignalHandler handler = interruptionHandler) handler();
  endBy(number);
}

void listenForInterruption() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(number, onInterruption) == SIG_IGN) std::signal(number, SIG_IGN);  // as under nohup
  }
}

void onCrash(int number) {
  if (const SignalHandler handler = abortHandler; handler && number == SIGABRT) handler();
  if (const SignalHandler handler = crashHandler) handler();
  endBy(number);
}

sigset_t onlyBrokenPipe() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGPIPE);
  return signals;
}

}  // namespace

void beforeInterruption(SignalHandler handler) {
  interruptionHandler = handler;
  listenForInterruption();
  std::signal(SIGXFSZ, SIG_IGN);  // a write past `ulimit -f` then fails as on a full disk
}

void deferInterruption() {
  defersInterruption = true;
  listenForInterruption();
}

int interruption() {
  return deferredSignal;
}

void endByInterruption() {
  endBy(deferredSignal);
  std::_Exit(128 + deferredSignal);
}

void endAtOnce(int code) {
  std::_Exit(code);
}

void beforeCrash(SignalHandler handler) {
  crashHandler = handler;
  for (const int number : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT}) std::signal(number, onCrash);
}

void reclaimCrashHandler() {
  for (const int number : {SIGSEGV, SIGBUS}) std::signal(number, onCrash);
}

void beforeAbort(SignalHandler handler) {
  abortHandler = handler;
  // A program that embeds us may have a handler of its own.
  if (const auto before = std::signal(SIGABRT, onCrash); before != SIG_DFL) std::signal(SIGABRT, before);
}

void answerOnlyToParent() {
  for (const int number : {SIGINT, SIGHUP}) std::signal(number, SIG_IGN);
  const rlimit noCoreFile{0, 0};
  setrlimit(RLIMIT_CORE, &noCoreFile);
  prctl(PR_SET_NAME, "kernelscope");
}

int signalOfExitCode(std::int64_t /*code*/) {
  return 0;
}

std::string describeSignal(int number) {
  return strsignal(number);
}

bool isFromOutside(int signal) {
  return signal == SIGKILL || signal == SIGTERM || signal == SIGQUIT;
}

BrokenPipeIsAnError::BrokenPipeIsAnError() {
  const sigset_t signals = onlyBrokenPipe();
  sigset_t before;
  pthread_sigmask(SIG_BLOCK, &signals, &before);
  wasBlocked_ = sigismember(&before, SIGPIPE) == 1;
}

BrokenPipeIsAnError::~BrokenPipeIsAnError() {
  if (wasBlocked_) return;
  const sigset_t signals = onlyBrokenPipe();
  const timespec noWait{};
  sigtimedwait(&signals, nullptr, &noWait);
  pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
}

}  // namespace ks
