#include "check/closeness.h"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "check/data_size.h"

namespace ks {
namespace {

constexpr std::int64_t kFewestToTell = 8;

// Rounding scatters. Numbers that are all off by one factor are wrong, however small they are.
// A few prove nothing: they may all be one rounded number times some weights.
bool differsByAFactor(const HostArray& expected, const HostArray& actual, int lane, const DataSize& size) {
  if (size.values < std::max(kFewestToTell, elementCount(expected.shape) / 4)) return false;
  long double expectedSquares = 0;
  long double actualSquares = 0;
  long double products = 0;
  long double errorSquares = 0;
  for (std::size_t i = lane, end = expected.scalarCount(); i < end; i += expected.type.lanes) {
    const long double wanted = expected.scalar(i);
    const long double found = actual.scalar(i);
    if (!std::isfinite(wanted + found) || std::abs(wanted) > size.usual) continue;
    expectedSquares += wanted * wanted;
    actualSquares += found * found;
    products += wanted * found;
    errorSquares += (found - wanted) * (found - wanted);
  }
  // What is left about the least-squares line through the origin.
  const long double scatter = actualSquares - products * products / expectedSquares;
  return scatter < 0.01 * std::min(errorSquares, actualSquares);
}

// When larger numbers cancel, what is left has few digits. Numbers that use all of theirs are data.
bool usesAllItsDigits(const HostArray& array, int lane, const DataSize& size) {
  constexpr int kLastBits = 6;
  const int bits = array.type.lane(lane).scalar == Scalar::Double ? DBL_MANT_DIG : FLT_MANT_DIG;
  std::int64_t full = 0;
  for (std::size_t i = lane, end = array.scalarCount(); i < end; i += array.type.lanes) {
    int exponent = 0;
    const double leading = std::ldexp(std::frexp(array.scalar(i), &exponent), bits - kLastBits);
    if (std::isfinite(leading) && leading != std::trunc(leading)) ++full;
  }
  return size.values >= kFewestToTell && 4 * full > 3 * elementCount(array.shape);
}

double leastScaleOf(const DataSize& size, bool isLight) {
  // A picture's errors are seen against white, unless it is all but black.
  if (isLight) return std::min(1.0, 100 * size.usual);
  // Among large numbers, a small one is still held closely: it may be a count, or the start of a running sum.
  return std::max(std::min(1.0, size.usual), size.median / 10);
}

}  // namespace

double roundingOf(double size, Scalar scalar) {
  constexpr double kUnitsInTheLastPlace = 16;
  return kUnitsInTheLastPlace * (scalar == Scalar::Double ? DBL_EPSILON : FLT_EPSILON) * size;
}

Closeness::Closeness(const HostArray& expected, const HostArray& actual, int lane, double amount,
                     const Surroundings& surroundings)
    : amount_(amount), floating_(expected.type.typeOfLane(lane).isFloating()) {
  if (!floating_) return;
  const DataSize size = sizeOfLane(expected, lane);
  leastScale_ = leastScaleOf(size, surroundings.isLight);
  if (differsByAFactor(expected, actual, lane, size)) return;

  const Scalar scalar = expected.type.lane(lane).scalar;
  // A kernel's own constants are taken to be about 1, unless these numbers are too small, or too
  // precise, to be what is left of them.
  const bool mayComeFromOne =
      std::max(size.largest, sizeOfLane(actual, lane).largest) > roundingOf(1, scalar) / 200 &&
      !usesAllItsDigits(expected, lane, size);
  const double operandSize = std::max(surroundings.operandSize, mayComeFromOne ? 1.0 : 0.0);
  rounding_ = std::min(amount, roundingOf(operandSize, scalar));
  // As beside the one peak of a spectrum.
  residue_ = std::min(amount, roundingOf(size.largest, scalar));
}

bool Closeness::holds(long double expected, long double actual) const {
  if (expected == actual || (std::isnan(expected) && std::isnan(actual))) return true;
  if (!std::isfinite(expected) || !std::isfinite(actual)) return false;
  const long double error = std::abs(actual - expected);
  if (!floating_) return error <= amount_;
  return error <= amount_ * std::max<long double>(leastScale_, std::abs(expected)) || error <= rounding_ ||
         std::max(std::abs(expected), std::abs(actual)) <= residue_;
}

}  // namespace ks
