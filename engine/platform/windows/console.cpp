// The program is one for the console, so that a shell waits for it and sees its exit code.
#include <fcntl.h>

#include <array>
#include <cstdlib>

#include "platform/terminal.h"
#include "platform/windows/win32.h"

// Has the C runtime expand *.cl, which no shell of Windows does.
extern "C" {
int _dowildcard = -1;
}

namespace ks {
namespace {

bool hasLostErrors = false;
UINT shellsCodePage = 0;

bool leadsNowhere(int descriptor) {
  return uv_guess_handle(descriptor) == UV_UNKNOWN_HANDLE;
}

DWORD processesOnConsole() {
  std::array<DWORD, 1> room{};
  return GetConsoleProcessList(room.data(), room.size());
}

void openMissingStreams() {
  hasLostErrors |= leadsNowhere(kStandardError);
  int descriptor = 0;
  for (std::FILE* stream : {stdin, stdout, stderr}) {
    if (leadsNowhere(descriptor)) {
      // Without a console, the stream may have no descriptor at all.
      if (_fileno(stream) != descriptor) std::freopen("NUL", "r+", stream);
      const int nowhere = _open("NUL", _O_RDWR);
      if (nowhere != descriptor && _dup2(nowhere, descriptor) == 0) _close(nowhere);
    }
    _setmode(descriptor++, _O_BINARY);
  }
  std::setvbuf(stderr, nullptr, _IONBF, 0);
}

void teachConsoleOurText() {
  shellsCodePage = GetConsoleOutputCP();
  if (shellsCodePage != CP_UTF8 && SetConsoleOutputCP(CP_UTF8))
    std::atexit([] { SetConsoleOutputCP(shellsCodePage); });
  if (DWORD mode = 0; GetConsoleMode(handleOf(kStandardError), &mode))
    SetConsoleMode(handleOf(kStandardError), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

}  // namespace

void prepareStandardStreams() {
  openMissingStreams();
  if (hasConsole()) teachConsoleOurText();
}

// From Windows 11 24H2 on, the manifest keeps such a console from opening at all.
void leaveOwnConsole() {
  if (processesOnConsole() != 1) return;
  // In this order: FreeConsole closes these handles again, whatever has got their numbers since.
  for (const int descriptor : {0, kStandardOutput, kStandardError}) {
    if (isTerminal(descriptor)) _close(descriptor);
  }
  FreeConsole();
  openMissingStreams();
}

bool hasConsole() {
  return processesOnConsole() > 0;
}

bool errorsGoUnseen() {
  return hasLostErrors;
}

void showErrorDialog(const std::string& message) {
  // The manifest makes this process's code page UTF-8.
  MessageBoxA(nullptr, message.c_str(), "Kernelscope", MB_OK | MB_ICONERROR | MB_SETFOREGROUND);
}

Redirection::Redirection(std::FILE* stream, int target)
    : stream_(stream), original_(File::inherited(_dup(_fileno(stream)))) {
  std::fflush(stream_);
  _dup2(target, _fileno(stream_));
  _setmode(_fileno(stream_), _O_BINARY);
}

void Redirection::end() {
  std::fflush(stream_);
  _dup2(original_.descriptor(), _fileno(stream_));
}

}  // namespace ks
