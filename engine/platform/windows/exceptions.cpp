// Windows has no signals. A console's events and a fault's exception stand in for them.
#include <atomic>
#include <csignal>
#include <cstdlib>

#include "platform/signals.h"
#include "platform/windows/win32.h"

namespace ks {
namespace {

constexpr DWORD kAborted = 0x40000015;  // STATUS_FATAL_APP_EXIT

std::atomic<SignalHandler> interruptionHandler;
std::atomic<SignalHandler> crashHandler;
std::atomic<SignalHandler> abortHandler;
std::atomic<bool> defersInterruption;
std::atomic<int> deferredSignal;

BOOL WINAPI onConsoleEvent(DWORD event) {
  const bool isKey = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
  if (defersInterruption && deferredSignal.exchange(isKey ? SIGINT : SIGHUP) == 0) {
    if (!isKey) Sleep(INFINITE);  // a console that closes ends the process as soon as this returns
    return TRUE;
  }
  if (const SignalHandler handler = interruptionHandler) handler();
  endByInterruption();
}

// Ending the process here keeps a debugger or an error report from holding it open.
[[noreturn]] void endByCrash(DWORD status) {
  if (const SignalHandler handler = crashHandler) handler();
  endAtOnce(static_cast<int>(status));
}

LONG WINAPI onException(EXCEPTION_POINTERS* exception) {
  endByCrash(exception->ExceptionRecord->ExceptionCode);
}

void onAbort(int /*signal*/) {
  if (const SignalHandler handler = abortHandler) handler();
  endByCrash(kAborted);
}

}  // namespace

void beforeInterruption(SignalHandler handler) {
  interruptionHandler = handler;
  SetConsoleCtrlHandler(onConsoleEvent, TRUE);
}

void deferInterruption() {
  defersInterruption = true;
  SetConsoleCtrlHandler(onConsoleEvent, TRUE);
}

int interruption() {
  return deferredSignal;
}

void endByInterruption() {
  endAtOnce(static_cast<int>(STATUS_CONTROL_C_EXIT));
}

void endAtOnce(int code) {
  TerminateProcess(GetCurrentProcess(), code);
  std::_Exit(code);
}

void beforeCrash(SignalHandler handler) {
  crashHandler = handler;
  reclaimCrashHandler();
  std::signal(SIGABRT, onAbort);
}

void reclaimCrashHandler() {
  SetUnhandledExceptionFilter(onException);
}

void beforeAbort(SignalHandler handler) {
  abortHandler = handler;
  std::signal(SIGABRT, onAbort);
}

void answerOnlyToParent() {
  SetConsoleCtrlHandler([](DWORD) -> BOOL { return TRUE; }, TRUE);
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
}

int signalOfExitCode(std::int64_t code) {
  switch (static_cast<DWORD>(code)) {
    case STATUS_ACCESS_VIOLATION:
    case STATUS_STACK_OVERFLOW:
      return SIGSEGV;
    case STATUS_ILLEGAL_INSTRUCTION:
    case STATUS_BREAKPOINT:
      return SIGILL;
    case STATUS_INTEGER_DIVIDE_BY_ZERO:
    case STATUS_INTEGER_OVERFLOW:
      return SIGFPE;
    case STATUS_STACK_BUFFER_OVERRUN:  // as a driver's own C runtime aborts
    case kAborted:
      return SIGABRT;
    default:
      return 0;
  }
}

std::string describeSignal(int number) {
  switch (number) {
    case SIGSEGV:
      return "Access violation";
    case SIGILL:
      return "Illegal instruction";
    case SIGFPE:
      return "Arithmetic exception";
    case SIGABRT:
      return "Aborted";
    default:
      return "Killed";
  }
}

bool isFromOutside(int signal) {
  return signal == SIGKILL || signal == SIGTERM;
}

// Here it always is.
BrokenPipeIsAnError::BrokenPipeIsAnError() = default;
BrokenPipeIsAnError::~BrokenPipeIsAnError() {}

}  // namespace ks
