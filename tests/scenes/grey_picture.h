// Pictures for the tests of filters and of segment to open.
#pragma once

#include <support/support.h>

#include <random>

namespace ks::test {

struct GreyPicture {
  Size size;
  std::vector<int> values = std::vector<int>(size.pixels());

  int& at(int x, int y) { return values[y * size.width + x]; }
  int at(int x, int y) const { return values[y * size.width + x]; }
  bool holds(int x, int y) const { return x >= 0 && y >= 0 && x < size.width && y < size.height; }

  Bitmap bitmap() const {
    Bitmap bitmap{size};
    for (const int value : values) bitmap.rgba.insert(bitmap.rgba.end(), 4, value);
    return bitmap;
  }
};

inline Bitmap colorNoise(Size size) {
  std::mt19937 random(size.pixels());
  Bitmap bitmap{size};
  for (std::size_t i = 0; i < 4 * size.pixels(); ++i)
    bitmap.rgba.push_back(i % 4 == 3 ? 255 : random() % 256);
  return bitmap;
}

// Under a new name each time, since a Player reads a file again only when its name changes.
inline std::string savedIn(const Scratch& scratch, const Bitmap& bitmap) {
  const fs::path path = unusedPath(scratch.path("picture.png"));
  writePng(path, bitmap);
  return path.string();
}

}  // namespace ks::test
