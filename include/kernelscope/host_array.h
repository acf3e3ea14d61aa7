// The contents of a buffer, in host memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ks {

enum class Scalar { Char, UChar, Short, UShort, Int, UInt, Long, ULong, Float, Double };

// What one element of a buffer is: an OpenCL scalar or vector type, or a pixel of an image.
struct ElementType {
  Scalar scalar = Scalar::Float;
  int lanes = 1;
  bool image = false;  // an image2d_t of float4 pixels

  // Three-lane vectors are left out: they take the room of four, which files and hosts get wrong.
  static std::optional<ElementType> parse(std::string_view name);
  static std::vector<std::string> allNames();

  std::string name() const;
  std::size_t scalarBytes() const;
  std::size_t bytes() const { return scalarBytes() * lanes; }
  bool isFloating() const { return scalar == Scalar::Float || scalar == Scalar::Double; }
  bool isSigned() const;
  bool operator==(const ElementType&) const = default;
};

// The extents of a buffer, fastest first: (n), (width, height) or (width, height, depth).
using Shape = std::vector<std::int64_t>;

// Saturates instead of overflowing.
std::int64_t elementCount(const Shape& shape);
std::string formatShape(const Shape& shape);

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
