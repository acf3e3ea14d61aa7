// GCC 12's fs::path gives UTF-8 but reads a char string as Latin-1, through std::codecvt<wchar_t, char>. The
// linker sends that facet's do_in() here instead; see cmake/windows/Windows.cmake.
#include <locale>

#include "platform/windows/win32.h"

namespace ks {

std::codecvt_base::result widenUtf8(const void* facet, std::mbstate_t& state, const char* from,
                                    const char* fromEnd, const char*& fromNext, wchar_t* to, wchar_t* toEnd,
                                    wchar_t*& toNext) __asm__("__wrap_" KS_CODECVT_IN);

std::codecvt_base::result widenUtf8(const void* /*facet*/, std::mbstate_t& /*state*/, const char* from,
                                    const char* fromEnd, const char*& fromNext, wchar_t* to, wchar_t* toEnd,
                                    wchar_t*& toNext) {
  const int count = MultiByteToWideChar(CP_UTF8, 0, from, static_cast<int>(fromEnd - from), to,
                                        static_cast<int>(toEnd - to));
  const bool fits = count > 0 || from == fromEnd;
  fromNext = fits ? fromEnd : from;
  toNext = to + count;
  return fits ? std::codecvt_base::ok : std::codecvt_base::partial;
}

}  // namespace ks
