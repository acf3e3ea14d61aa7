#include "deep_zoom/reference_orbit.h"

#include <algorithm>
#include <cmath>

#include "deep_zoom/fixed_orbit.h"
#include "deep_zoom/power_of_two.h"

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

// Returns the part's exponent.
long storeOrbitPart(WideReal part, double& value, int& power) {
  const bool vanishes = part.mantissa == 0 || part.exponent < kStoredPowerOfZero;
  const long kept = std::max(part.exponent, kSmallestStoredPower);
  value = vanishes ? 0 : timesPowerOfTwo(part.mantissa, static_cast<double>(kept));
  power = vanishes ? kStoredPowerOfZero : static_cast<int>(part.exponent - kept);
  return vanishes ? kStoredPowerOfZero : part.exponent;
}

long storeOrbitPart(const BigReal& part, double& value, int& power) {
  return storeOrbitPart(WideReal{part.mantissa(), part.exponent()}, value, power);
}

// The derivative of Z with respect to C, which soon outgrows a double.
class OrbitDerivative {
 public:
  // d -> 2 Z d + 1
  void step(glm::dvec2 point, glm::ivec2 powers) {
    const int power = std::max(powers.x, powers.y);
    const int next = std::max(0, power_ + power);
    const double x = timesPowerOfTwo(2 * point.x, powers.x + power_ - next);
    const double y = timesPowerOfTwo(2 * point.y, powers.y + power_ - next);
    value_ = {x * value_.x - y * value_.y + timesPowerOfTwo(1, -next), x * value_.y + y * value_.x};
    int excess = 0;
    std::frexp(std::abs(value_.x) + std::abs(value_.y), &excess);
    value_ *= timesPowerOfTwo(1, -excess);
    power_ = next + excess;
  }

  int power() const { return power_; }

 private:
  glm::dvec2 value_{0, 0};
  int power_ = 0;
};

}  // namespace

ReferenceOrbit::ReferenceOrbit(const Fractal& fractal, const View& view, Size canvas, std::int64_t iterations,
                               const std::stop_token& stop)
    : fractal_(fractal),
      x_(view.centerX),
      y_(view.centerY),
      bits_(referenceBits(fractal, view, canvas)),
      steps_(std::min(iterations, kMostSteps)) {
  const auto& julia = fractal.juliaPoint;
  const BigReal cx = julia ? BigReal(julia->x) : x_;
  const BigReal cy = julia ? BigReal(julia->y) : y_;
  if (FixedOrbit::canHold(cx, cy, bits_) && FixedOrbit::canHold(x_, y_, bits_))
    follow(FixedOrbit(cx, cy, bits_, fractal.burningShip), stop);
  else
    follow(BigOrbit(cx, cy, bits_, fractal.burningShip), stop);
}

template <typename Orbit>
void ReferenceOrbit::follow(Orbit orbit, const std::stop_token& stop) {
  record(orbit, stop);
  firstEnd_ = points_.size() - 1;
  if (!fractal_.juliaPoint) return;
  orbit.startAt(x_, y_);
  record(orbit, stop);
}

template <typename Orbit>
void ReferenceOrbit::record(Orbit& orbit, const std::stop_token& stop) {
  constexpr std::int64_t kStepsBetweenLooks = 256;
  const bool hasNuclei = fractal_ == Fractal();
  OrbitDerivative derivative;
  for (std::int64_t n = 0;; ++n) {
    glm::dvec2& point = points_.emplace_back();
    glm::ivec2& power = powers_.emplace_back();
    const long exponent =
        std::max(storeOrbitPart(orbit.x(), point.x, power.x), storeOrbitPart(orbit.y(), point.y, power.y));
    if (n > 0 && point.x * point.x + point.y * point.y >= kReferenceBailout * kReferenceBailout) return;
    // Once a step from C far finer than any pixel would bring Z to 0, the orbit has as good as closed: every
    // pixel that gets this far is rebased, so the rest would never be read.
    if (hasNuclei && n > 0 && exponent < derivative.power() - bits_ + kClosingMarginBits) {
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
