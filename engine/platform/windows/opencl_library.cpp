// OpenCL.dll comes with a driver, so it may be missing. The program binds to it only at the first call, and
// can then still start and say what to install.
#include "platform/system.h"
#include "platform/windows/win32.h"
// It needs windows.h first.
#include <delayimp.h>

namespace ks {
namespace {

HMODULE openClLibrary() {
  static const HMODULE library = [] {
    const fs::path chosen = environmentVariable("KS_OPENCL_DLL");
    // Never from the current folder, which may hold anybody's files.
    return chosen.empty() ? LoadLibraryExW(L"OpenCL.dll", nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS)
                          : LoadLibraryExW(chosen.c_str(), nullptr, LOAD_WITH_ALTERED_SEARCH_PATH);
  }();
  return library;
}

FARPROC WINAPI supplyLibrary(unsigned step, DelayLoadInfo* /*import*/) {
  return step == dliNotePreLoadLibrary ? reinterpret_cast<FARPROC>(openClLibrary()) : nullptr;
}

}  // namespace

bool loadOpenCl() {
  __pfnDliNotifyHook2 = supplyLibrary;
  return openClLibrary() != nullptr;
}

}  // namespace ks
