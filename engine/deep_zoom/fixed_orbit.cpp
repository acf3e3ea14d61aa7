#include "deep_zoom/fixed_orbit.h"

#include <cmath>

namespace ks {
namespace {

#ifdef __SIZEOF_INT128__
using ColumnSum = __int128_t;
constexpr int kDigitBits = 60;
#else
using ColumnSum = std::int64_t;
constexpr int kDigitBits = 28;
#endif
// From about here GMP's long multiplication is as quick. Up to 120, the products of a column fit in its sum.
constexpr std::size_t kMostFixedDigits = 80;
constexpr double kDigitUnit = 1.0 / (std::int64_t{1} << kDigitBits);

// One for the whole part, and a last one that gathers the error of the products that are left out.
std::size_t digitsForBits(long bits) {
  constexpr long kErrorBits = 6;
  return (bits + kErrorBits + kDigitBits - 1) / kDigitBits + 2;
}

// Leaves the carry in `column`.
std::int64_t takeDigit(ColumnSum& column) {
  constexpr int kSpareBits = 64 - kDigitBits;
  const auto digit =
      static_cast<std::int64_t>(static_cast<std::uint64_t>(column) << kSpareBits) >> kSpareBits;
  column = (column - digit) >> kDigitBits;
  return digit;
}

}  // namespace

bool FixedOrbit::canHold(const BigReal& x, const BigReal& y, long bits) {
  return digitsForBits(bits) <= kMostFixedDigits && std::hypot(x.toDouble(), y.toDouble()) < 256;
}

FixedOrbit::FixedOrbit(const BigReal& cx, const BigReal& cy, long bits, bool burningShip)
    : c_(digitsOf(cx, cy, digitsForBits(bits))), z_(c_.size()), burningShip_(burningShip) {}

void FixedOrbit::startAt(const BigReal& x, const BigReal& y) {
  z_ = digitsOf(x, y, c_.size());
}

void FixedOrbit::setBits(long bits) {
  z_.resize(digitsForBits(bits));
}

// Three squares, as 2xy = (x + y)^2 - x^2 - y^2, a column at a time. A column needs no digit that comes after
// it, so going from the last to the first, z is replaced where it lies.
void FixedOrbit::step() {
  const bool folds = burningShip_ && (x().mantissa < 0) != (y().mantissa < 0);
  ColumnSum nextX = 0;
  ColumnSum nextY = 0;
  for (std::size_t column = z_.size(); column-- > 0;) {
    ColumnSum xx = 0;
    ColumnSum yy = 0;
    ColumnSum ss = 0;
    const auto addProducts = [&](const Digit& a, const Digit& b) {
      xx += ColumnSum{a.x} * b.x;
      yy += ColumnSum{a.y} * b.y;
      ss += ColumnSum{a.sum} * b.sum;
    };
    const Digit* low = z_.data();
    const Digit* high = low + column;
    for (; low < high; ++low, --high) addProducts(*low, *high);
    xx *= 2, yy *= 2, ss *= 2;
    if (low == high) addProducts(*low, *low);

    nextX += xx - yy + c_[column].x;
    nextY += (folds ? xx + yy - ss : ss - xx - yy) + c_[column].y;
    Digit& digit = z_[column];
    digit.x = takeDigit(nextX);
    digit.y = takeDigit(nextY);
    digit.sum = digit.x + digit.y;
  }
}

std::vector<FixedOrbit::Digit> FixedOrbit::digitsOf(const BigReal& x, const BigReal& y, std::size_t count) {
  std::vector<Digit> digits(count);
  for (const auto& [number, part] : {std::pair{&x, &Digit::x}, {&y, &Digit::y}}) {
    BigReal rest = *number;
    BigReal whole(0, 64);
    for (Digit& digit : digits) {
      mpfr_rint(whole.get(), rest.get(), MPFR_RNDN);
      const double high = whole.toDouble();  // a digit is too long for one double, or for Windows' long
      digit.*part = static_cast<std::int64_t>(high) + static_cast<std::int64_t>((whole - high).toDouble());
      digit.sum += digit.*part;
      mpfr_sub(rest.get(), rest.get(), whole.get(), MPFR_RNDN);
      mpfr_mul_2ui(rest.get(), rest.get(), kDigitBits, MPFR_RNDN);
    }
  }
  return digits;
}

WideReal FixedOrbit::leadingDigits(std::int64_t Digit::*part) const {
  const auto digit = [&](std::size_t i) { return i < z_.size() ? z_[i].*part : 0; };
  std::size_t first = 0;
  while (first < z_.size() && digit(first) == 0) ++first;
  const auto high = static_cast<double>(digit(first));
  const auto lost = static_cast<double>(digit(first) - static_cast<std::int64_t>(high));
  const double low =
      static_cast<double>(digit(first + 1)) + static_cast<double>(digit(first + 2)) * kDigitUnit;
  int exponent = 0;
  const double mantissa = std::frexp(high + (lost + low * kDigitUnit), &exponent);
  return {mantissa, exponent - kDigitBits * static_cast<long>(first)};
}

}  // namespace ks
