// The contents of a buffer, in host memory.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "scene/element_type.h"

namespace ks {

struct HostArray {
  ElementType type;
  Shape shape;
  std::vector<std::byte> bytes;

  static HostArray zeros(ElementType type, const Shape& shape);

  template <typename T>
  std::span<T> as() {
    return {reinterpret_cast<T*>(bytes.data()), bytes.size() / sizeof(T)};
  }
  template <typename T>
  std::span<const T> as() const {
    return {reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)};
  }

  // Single lanes, counted across all elements, whatever their type.
  std::size_t scalarCount() const { return bytes.size() / type.scalarBytes(); }
  double scalar(std::size_t index) const;
  // Returns false, and stores nothing, if an integer type cannot hold the value.
  bool setScalar(std::size_t index, double value);
};

}  // namespace ks
