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

enum class Scalar { Char, UChar, Short, UShort, Int, UInt, Long, ULong, Float, Double, Half };

// The extents of a buffer, fastest first: (n), (width, height) or (width, height, depth).
using Shape = std::vector<std::int64_t>;

// Numbers that lie side by side in a struct. A struct within it is flattened, with names such as
// "arm[1].end".
struct StructField {
  std::string name;
  Scalar scalar = Scalar::Float;
  std::size_t offset = 0;
  Shape shape;  // empty for one number

  bool operator==(const StructField&) const = default;
};

// What one element of a buffer is: an OpenCL scalar or vector type, a pixel of an image, or a struct.
struct ElementType {
  // One number of an element.
  struct Lane {
    Scalar scalar;
    std::size_t offset;
  };

  Scalar scalar = Scalar::Float;  // of a struct, that of its first floating field if it has one
  int lanes = 1;                  // of a struct, all its numbers
  bool image = false;
  std::string ownName;  // what the kernels call a struct, or a type that the compiler is yet to measure
  std::vector<StructField> fields;
  std::size_t structBytes = 0;

  // Three-lane vectors are left out: they take the room of four, which files and hosts get wrong.
  static std::optional<ElementType> parse(std::string_view name);
  static std::vector<std::string> allNames();
  static ElementType ofStruct(std::string name, std::vector<StructField> fields, std::size_t bytes);

  std::string name() const;
  std::size_t scalarBytes() const;
  std::size_t bytes() const { return isStruct() ? structBytes : scalarBytes() * lanes; }
  bool isFloating() const { return scalar >= Scalar::Float; }
  bool isSigned() const;
  bool isStruct() const { return !fields.empty(); }
  bool isUnmeasured() const { return !ownName.empty() && !isStruct(); }
  // Whether every device can do arithmetic on its numbers, and they are all of one kind.
  bool isPlain() const { return ownName.empty() && !isStruct() && scalar != Scalar::Half; }
  // Whether the same bytes mean the same numbers, as they do in an image and in a buffer of its pixels.
  bool isStoredLike(const ElementType& other) const;

  Lane lane(int index) const;
  // The type of that number alone.
  ElementType typeOfLane(int index) const { return {lane(index).scalar}; }
  // "y", "sa", "mass" or "velocity[2]".
  std::string nameOfLane(int index) const;
  bool operator==(const ElementType&) const = default;
};

// Saturates instead of overflowing.
std::int64_t elementCount(const Shape& shape);
std::string formatShape(const Shape& shape);
// "[1][2]", of an element of a C array.
std::string indicesText(const Shape& shape, std::int64_t index);

struct HostArray {
  ElementType type;
  Shape shape;
  std::vector<std::byte> bytes;

  static HostArray zeros(const ElementType& type, const Shape& shape);

  template <typename T>
  std::span<T> as() {
    return {reinterpret_cast<T*>(bytes.data()), bytes.size() / sizeof(T)};
  }
  template <typename T>
  std::span<const T> as() const {
    return {reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)};
  }

  // Single lanes, counted across all elements, whatever their type.
  std::size_t scalarCount() const { return bytes.size() / type.bytes() * type.lanes; }
  // Its `offset` is in `bytes`.
  ElementType::Lane locate(std::size_t index) const;
  double scalar(std::size_t index) const;
  // Returns false, and stores nothing, if an integer type cannot hold the value.
  bool setScalar(std::size_t index, double value);
};

}  // namespace ks
