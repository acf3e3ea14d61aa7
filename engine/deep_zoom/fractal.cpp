#include "deep_zoom/fractal.h"

#include <algorithm>
#include <cmath>

namespace ks {

Fractal Fractal::of(const Parameters& parameters) {
  const auto isOn = [&](const char* name) { return parameters.contains(name) && parameters.at(name).isOn(); };
  Fractal fractal{.burningShip = isOn("formula")};
  if (isOn("julia")) {
    // As kernels see it, so that the picture does not jump where the method changes.
    const std::vector<double>& point = parameters.at("julia_point").numbers;
    fractal.juliaPoint = glm::vec2(point.at(0), point.at(1));
  }
  return fractal;
}

std::int64_t iterationsForDepth(const View& view) {
  constexpr double kAtTheTop = 1000;
  constexpr double kPerHalving = 250;
  const double wanted = kAtTheTop + kPerHalving * static_cast<double>(std::max(0L, -view.height.exponent()));
  const double rung = std::ceil(2 * std::log2(wanted / kAtTheTop)) / 2;
  return std::min<std::int64_t>(kMostIterations, std::llround(kAtTheTop * std::exp2(rung) / 100) * 100);
}

long bitsToResolve(const BigReal& spacing) {
  constexpr long kGuard = 48;
  return ((std::max(0L, -spacing.exponent()) + kGuard) / GMP_NUMB_BITS + 1) * GMP_NUMB_BITS;
}

BigOrbit::BigOrbit(const BigReal& cx, const BigReal& cy, long bits, bool burningShip)
    : cx_(cx.withBits(bits)),
      cy_(cy.withBits(bits)),
      x_(0, bits),
      y_(0, bits),
      sum_(0, bits),
      difference_(0, bits),
      product_(0, bits),
      burningShip_(burningShip) {}

void BigOrbit::startAt(const BigReal& x, const BigReal& y) {
  mpfr_set(x_.get(), x.get(), MPFR_RNDN);
  mpfr_set(y_.get(), y.get(), MPFR_RNDN);
}

void BigOrbit::setBits(long bits) {
  if (bits == sum_.bits()) return;
  // The present z must not be rounded, so it changes precision only as the next one replaces it.
  for (BigReal* scratch : {&sum_, &difference_, &product_}) mpfr_set_prec(scratch->get(), bits);
}

// Two multiplications, as x^2 - y^2 = (x + y)(x - y).
void BigOrbit::step() {
  mpfr_add(sum_.get(), x_.get(), y_.get(), MPFR_RNDN);
  mpfr_sub(difference_.get(), x_.get(), y_.get(), MPFR_RNDN);
  mpfr_mul(product_.get(), x_.get(), y_.get(), MPFR_RNDN);
  if (x_.bits() != sum_.bits()) {
    mpfr_set_prec(x_.get(), sum_.bits());
    mpfr_set_prec(y_.get(), sum_.bits());
  }
  mpfr_mul_2ui(product_.get(), product_.get(), 1, MPFR_RNDN);
  if (burningShip_) mpfr_abs(product_.get(), product_.get(), MPFR_RNDN);
  mpfr_add(y_.get(), product_.get(), cy_.get(), MPFR_RNDN);
  mpfr_mul(product_.get(), sum_.get(), difference_.get(), MPFR_RNDN);
  mpfr_add(x_.get(), product_.get(), cx_.get(), MPFR_RNDN);
}

}  // namespace ks
