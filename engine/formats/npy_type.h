// The 'descr' of a .npy header: '<f4', or a list of fields such as [('mass', '<f4'), ('at', '<f4', (3,))].
#pragma once

#include <kernelscope/diagnostic.h>
#include <kernelscope/host_array.h>

namespace ks {

struct NpyType {
  ElementType type;
  std::vector<std::pair<std::size_t, std::size_t>> bigEndian;  // the offsets and lengths of such numbers
  std::size_t textLength = 0;
};

// Of the one that `text` starts with.
NpyType parseNpyType(std::string_view text, const Location& where);
// Of a vector, that of one lane.
std::string formatNpyType(const ElementType& type);

// "(480, 640)", slowest first.
std::string npyShapeText(const Shape& shape);

}  // namespace ks
