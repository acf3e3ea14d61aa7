// The Windows API, and what the files of this folder share.
#pragma once

#include <io.h>
#include <uv.h>
#include <windows.h>

#include <memory>

#include "platform/file.h"

namespace ks {

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

inline HANDLE handleOf(int descriptor) {
  return uv_get_osfhandle(descriptor);
}

// For a call that fills a buffer and returns the length of the path, or 0.
template <typename Query>
fs::path askForPath(const Query& query) {
  constexpr DWORD kLongestPath = 32768;
  std::wstring text(kLongestPath, L'\0');
  text.resize(std::min(query(text.data(), kLongestPath), kLongestPath));
  return text;
}

}  // namespace ks
