// The size of a picture, in pixels.
#pragma once

#include <cstddef>

namespace ks {

struct Size {
  int width = 0;
  int height = 0;

  std::size_t pixels() const { return static_cast<std::size_t>(width) * static_cast<std::size_t>(height); }
  bool operator==(const Size&) const = default;
};

}  // namespace ks
