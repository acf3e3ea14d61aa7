#include <kernelscope/host_array.h>

#include <cmath>
#include <cstring>
#include <glm/gtc/packing.hpp>
#include <limits>

namespace ks {
namespace {

// Calls `visit` with a zero of the C++ type that matches `scalar`.
template <typename Visit>
auto withScalarType(Scalar scalar, Visit visit) {
  switch (scalar) {
    case Scalar::Char:
      return visit(std::int8_t{0});
    case Scalar::UChar:
      return visit(std::uint8_t{0});
    case Scalar::Short:
      return visit(std::int16_t{0});
    case Scalar::UShort:
      return visit(std::uint16_t{0});
    case Scalar::Int:
      return visit(std::int32_t{0});
    case Scalar::UInt:
      return visit(std::uint32_t{0});
    case Scalar::Long:
      return visit(std::int64_t{0});
    case Scalar::ULong:
      return visit(std::uint64_t{0});
    case Scalar::Float:
      return visit(0.0F);
    default:
      return visit(0.0);
  }
}

}  // namespace

HostArray HostArray::zeros(const ElementType& type, const Shape& shape) {
  return {type, shape, std::vector<std::byte>(elementCount(shape) * type.bytes())};
}

ElementType::Lane HostArray::locate(std::size_t index) const {
  if (!type.isStruct()) return {type.scalar, index * type.scalarBytes()};
  const ElementType::Lane lane = type.lane(static_cast<int>(index % type.lanes));
  return {lane.scalar, index / type.lanes * type.bytes() + lane.offset};
}

double HostArray::scalar(std::size_t index) const {
  const ElementType::Lane lane = locate(index);
  const auto read = [&](auto number) -> double {
    std::memcpy(&number, &bytes[lane.offset], sizeof number);  // a packed struct aligns nothing
    return number;
  };
  if (lane.scalar == Scalar::Half) return glm::unpackHalf1x16(read(std::uint16_t{0}));
  return withScalarType(lane.scalar, read);
}

bool HostArray::setScalar(std::size_t index, double value) {
  const ElementType::Lane lane = locate(index);
  const auto write = [&](auto number) { std::memcpy(&bytes[lane.offset], &number, sizeof number); };
  if (lane.scalar == Scalar::Half) {
    write(glm::packHalf1x16(static_cast<float>(value)));
    return true;
  }
  return withScalarType(lane.scalar, [&]<typename T>(T) {
    using Limits = std::numeric_limits<T>;
    const bool whole =
        value == std::floor(value) && value >= Limits::lowest() && value < std::ldexp(1.0, Limits::digits);
    if (Limits::is_integer && !whole) return false;
    write(static_cast<T>(value));
    return true;
  });
}

}  // namespace ks
