#include "deep_zoom/reference_orbit.h"

#include <algorithm>
#include <cmath>
#include <complex>

namespace ks {
namespace {

// Too small to matter beside any difference that the kernel handles without an exponent.
constexpr long kSmallestStoredPower = -600;
constexpr int kStoredPowerOfZero = -(1 << 28);
// Any bailout is at least 2, and from 4 an orbit never returns. The kernel counts on |Z| < 4 before the end.
constexpr double kReferenceBailout = 4;
// Each doubling of the distance to the reference costs the pixels a bit of precision.
constexpr double kFarthestInHeights = 8;
// Less than the guard bits of bitsToResolve, and more than rounding can reach.
constexpr long kClosingMarginBits = 36;

// Near the middle of a Julia set the first step squares the distance between pixels.
long referenceBits(const Fractal& fractal, const View& view, Size canvas) {
  return bitsToResolve(view.pixelSize(canvas)) * (fractal.juliaPoint ? 2 : 1);
}

void storeOrbitPart(const BigReal& part, double& value, int& power) {
  long exponent = 0;
  const double mantissa = mpfr_get_d_2exp(&exponent, part.get(), MPFR_RNDN);
  const bool vanishes = mantissa == 0 || exponent < kStoredPowerOfZero;
  const long kept = std::max(exponent, kSmallestStoredPower);
  value = vanishes ? 0 : std::ldexp(mantissa, static_cast<int>(kept));
  power = vanishes ? kStoredPowerOfZero : static_cast<int>(exponent - kept);
}

// The derivative of Z with respect to C, which soon outgrows a double.
class OrbitDerivative {
 public:
  // d -> 2 Z d + 1
  void step(glm::dvec2 point, glm::ivec2 powers) {
    const int power = std::max(powers.x, powers.y);
    value_ *=
        2.0 * std::complex(std::ldexp(point.x, powers.x - power), std::ldexp(point.y, powers.y - power));
    const int next = std::max(0, power_ + power);
    value_ = value_ * std::ldexp(1.0, power_ + power - next) + std::ldexp(1.0, -next);
    int excess = 0;
    std::frexp(std::abs(value_.real()) + std::abs(value_.imag()), &excess);
    value_ *= std::ldexp(1.0, -excess);
    power_ = next + excess;
  }

  int power() const { return power_; }

 private:
  std::complex<double> value_;
  int power_ = 0;
};

long powerOfPoint(const BigOrbit& orbit) {
  const auto power = [](const BigReal& part) -> long {
    return mpfr_zero_p(part.get()) ? kStoredPowerOfZero : mpfr_get_exp(part.get());
  };
  return std::max(power(orbit.x()), power(orbit.y()));
}

}  // namespace

ReferenceOrbit::ReferenceOrbit(const Fractal& fractal, const View& view, Size canvas, std::int64_t iterations,
                               const std::stop_token& stop)
    : fractal_(fractal),
      x_(view.centerX),
      y_(view.centerY),
      bits_(referenceBits(fractal, view, canvas)),
      steps_(std::min(iterations, kMostSteps)) {
  const auto& julia = fractal.juliaPoint;
  BigOrbit orbit(julia ? BigReal(julia->x) : x_, julia ? BigReal(julia->y) : y_, bits_, fractal.burningShip);
  record(orbit, stop);
  firstEnd_ = points_.size() - 1;
  if (!julia) return;
  orbit.startAt(x_, y_);
  record(orbit, stop);
}

void ReferenceOrbit::record(BigOrbit& orbit, const std::stop_token& stop) {
  constexpr std::int64_t kStepsBetweenLooks = 256;
  const bool hasNuclei = fractal_ == Fractal();
  OrbitDerivative derivative;
  for (std::int64_t n = 0;; ++n) {
    glm::dvec2& point = points_.emplace_back();
    glm::ivec2& power = powers_.emplace_back();
    storeOrbitPart(orbit.x(), point.x, power.x);
    storeOrbitPart(orbit.y(), point.y, power.y);
    if (n > 0 && point.x * point.x + point.y * point.y >= kReferenceBailout * kReferenceBailout) return;
    // Once a step from C far finer than any pixel would bring Z to 0, the orbit has as good as closed: every
    // pixel that gets this far is rebased, so the rest would never be read.
    if (hasNuclei && n > 0 && powerOfPoint(orbit) < derivative.power() - bits_ + kClosingMarginBits) {
      log2MinibrotSize_ = -2.0 * derivative.power();
      return;
    }
    if (hasNuclei) {
      // An error in Z is worth an error in C that is smaller by the derivative, so later steps need fewer
      // digits.
      derivative.step(point, power);
      const long spareLimbs = std::max(0L, std::min<long>(derivative.power(), bits_) / GMP_NUMB_BITS - 2);
      orbit.setBits(bits_ - spareLimbs * GMP_NUMB_BITS);
    }
    if (n == steps_) break;
    if (n % kStepsBetweenLooks == 0 && stop.stop_requested()) throw Cancelled();
    orbit.step();
  }
  complete_ = false;
}

bool ReferenceOrbit::serves(const Fractal& fractal, const View& view, Size canvas,
                            std::int64_t iterations) const {
  const glm::dvec2 offset = offsetTo(view, view.height);
  return fractal == fractal_ && bits_ >= referenceBits(fractal, view, canvas) &&
         (complete_ || steps_ >= std::min(iterations, kMostSteps)) &&
         std::hypot(offset.x, offset.y) <= kFarthestInHeights;
}

std::int64_t ReferenceOrbit::periodInSight(const BigReal& pixel) const {
  constexpr double kLog2Slack = 12;  // the size is a low estimate
  const bool inSight =
      log2MinibrotSize_ && *log2MinibrotSize_ + kLog2Slack > static_cast<double>(pixel.exponent());
  return inSight ? static_cast<std::int64_t>(firstEnd_) : 0;
}

glm::dvec2 ReferenceOrbit::offsetTo(const View& view, const BigReal& unit) const {
  return {((view.centerX - x_).withBits(64) / unit).toDouble(),
          ((view.centerY - y_).withBits(64) / unit).toDouble()};
}

}  // namespace ks
