#include <kernelscope/host_array.h>

#include <cmath>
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

HostArray HostArray::zeros(ElementType type, const Shape& shape) {
  return {type, shape, std::vector<std::byte>(elementCount(shape) * type.bytes())};
}

double HostArray::scalar(std::size_t index) const {
  return withScalarType(type.scalar, [&]<typename T>(T) { return static_cast<double>(as<T>()[index]); });
}

bool HostArray::setScalar(std::size_t index, double value) {
  return withScalarType(type.scalar, [&]<typename T>(T) {
    using Limits = std::numeric_limits<T>;
    const bool whole =
        value == std::floor(value) && value >= Limits::lowest() && value < std::ldexp(1.0, Limits::digits);
    if (Limits::is_integer && !whole) return false;
    as<T>()[index] = static_cast<T>(value);
    return true;
  });
}

}  // namespace ks
