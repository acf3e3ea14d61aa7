// Rules of Life's family: two states, eight neighbours, and a fate that depends only on how many are alive.
#pragma once

#include <kernelscope/bitmap.h>
#include <kernelscope/diagnostic.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace ks {

inline constexpr int kLargestLifeSide = 32768;

struct LifeRule {
  std::uint32_t fates = 0;  // bit n: born with n neighbours. Bit 9 + n: survives with n
  Size torus{0, 0};         // from a suffix such as :T72,48. An extent of 0 is left open

  // "B3/S23", with the suffix if there is one.
  std::string text() const;
};

// Takes B3/S23 in any letter case, order and punctuation, and the older survival/birth form, 23/3.
LifeRule parseLifeRule(std::string_view text, const Location& where);

}  // namespace ks
