// A minibrot of period p has a nucleus, whose orbit comes back to 0 after p steps: a root for Newton's
// method.
#include <algorithm>
#include <cmath>

#include "deep_zoom/fractal.h"
#include "deep_zoom/navigation.h"

namespace ks {
namespace {

constexpr long kRoughBits = 64;

struct BigComplex {
  BigReal x = 0;
  BigReal y = 0;

  BigComplex operator+(const BigComplex& z) const { return {x + z.x, y + z.y}; }
  BigComplex operator-(const BigComplex& z) const { return {x - z.x, y - z.y}; }
  BigComplex operator*(const BigComplex& z) const { return {x * z.x - y * z.y, x * z.y + y * z.x}; }
  BigComplex operator/(const BigComplex& z) const {
    const BigReal norm = z.x * z.x + z.y * z.y;
    return {(x * z.x + y * z.y) / norm, (y * z.x - x * z.y) / norm};
  }
  BigComplex twice() const { return *this + *this; }
  BigComplex withBits(long bits) const { return {x.withBits(bits), y.withBits(bits)}; }

  double log2Size() const {
    const BigReal norm =
        x.withBits(kRoughBits) * x.withBits(kRoughBits) + y.withBits(kRoughBits) * y.withBits(kRoughBits);
    return (std::log2(norm.mantissa()) + static_cast<double>(norm.exponent())) / 2;
  }
};

// An orbit, and the derivative of its point with respect to c.
class DerivedOrbit {
 public:
  DerivedOrbit(const BigComplex& c, long bits, long derivativeBits)
      : orbit_(c.x, c.y, bits), derivative_(BigComplex().withBits(derivativeBits)), next_(derivative_) {}

  void step() {
    const long bits = next_.x.bits();
    const BigComplex z = BigComplex{orbit_.x().withBits(bits), orbit_.y().withBits(bits)};
    mpfr_fmms(next_.x.get(), z.x.get(), derivative_.x.get(), z.y.get(), derivative_.y.get(), MPFR_RNDN);
    mpfr_fmma(next_.y.get(), z.x.get(), derivative_.y.get(), z.y.get(), derivative_.x.get(), MPFR_RNDN);
    mpfr_mul_2ui(derivative_.x.get(), next_.x.get(), 1, MPFR_RNDN);
    mpfr_mul_2ui(derivative_.y.get(), next_.y.get(), 1, MPFR_RNDN);
    mpfr_add_ui(derivative_.x.get(), derivative_.x.get(), 1, MPFR_RNDN);
    orbit_.step();
  }

  BigComplex point(long bits) const { return {orbit_.x().withBits(bits), orbit_.y().withBits(bits)}; }
  const BigComplex& derivative() const { return derivative_; }
  bool hasEscaped() const { return std::hypot(orbit_.x().toDouble(), orbit_.y().toDouble()) > 4; }

 private:
  BigOrbit orbit_;
  BigComplex derivative_;
  BigComplex next_;
};

class MinibrotSearch {
 public:
  MinibrotSearch(const View& view, Size canvas, std::int64_t iterations, std::stop_token stop)
      : view_(view),
        center_{view.centerX, view.centerY},
        log2Height_(BigComplex{view.height}.log2Size()),
        bits_(bitsToResolve(view.pixelSize(canvas))),
        iterations_(iterations),
        stop_(std::move(stop)) {}

  // Looks in a disc round a point. Both are measured in heights of the view.
  std::optional<View> lookAround(glm::dvec2 offset, double radius) const {
    const BigComplex seed =
        center_.withBits(bits_) + BigComplex{view_.height * offset.x, view_.height * offset.y};
    const auto period = lowestPeriod(seed, log2Height_ + std::log2(radius));
    const auto nucleus = period ? findNucleus(seed, *period) : std::nullopt;
    const auto log2Size = nucleus ? measureCardioid(*nucleus, *period) : std::nullopt;
    // One that is already large on the screen is where we are, not somewhere to go.
    constexpr double kLog2Frame = 2.25;
    if (!log2Size || !(*log2Size + kLog2Frame < log2Height_ - 1)) return std::nullopt;

    View found = view_;
    const double power = std::floor(*log2Size + kLog2Frame);
    found.height = std::exp2(*log2Size + kLog2Frame - power);
    mpfr_mul_2si(found.height.get(), found.height.get(), static_cast<long>(power), MPFR_RNDN);
    const long bits = bitsToResolve(found.height) + kRoughBits;
    found.centerX = nucleus->x.withBits(bits);
    found.centerY = nucleus->y.withBits(bits);
    return found;
  }

 private:
  // The first step at which the image of the disc, taken to be a disc too, covers 0.
  std::optional<std::int64_t> lowestPeriod(const BigComplex& seed, double log2Radius) const {
    DerivedOrbit orbit(seed, bits_, kRoughBits);
    for (std::int64_t n = 1; n <= iterations_ && !orbit.hasEscaped() && !stop_.stop_requested(); ++n) {
      orbit.step();
      if (orbit.point(kRoughBits).log2Size() < orbit.derivative().log2Size() + log2Radius) return n;
    }
    return std::nullopt;
  }

  std::optional<BigComplex> findNucleus(BigComplex c, std::int64_t period) const {
    constexpr int kMostNewtonSteps = 64;
    long bits = bits_;
    for (int i = 0; i < kMostNewtonSteps; ++i) {
      DerivedOrbit orbit(c, bits, bits / 2 + kRoughBits);
      for (std::int64_t n = 0; n < period; ++n) {
        if (stop_.stop_requested() || orbit.point(kRoughBits).log2Size() > 64) return std::nullopt;
        orbit.step();
      }
      const BigComplex correction = orbit.point(bits) / orbit.derivative();
      c = c.withBits(bits) - correction;
      if (!((c - center_).log2Size() < log2Height_ + 1)) return std::nullopt;
      // The minibrot's size is about the inverse square of the derivative, and the nucleus must be far finer.
      const long needed = std::lround(2 * std::max(0.0, orbit.derivative().log2Size())) + 3 * kRoughBits;
      if (bits >= needed && correction.log2Size() < static_cast<double>(kRoughBits - needed)) return c;
      if (bits < needed) bits = needed + kRoughBits;
    }
    return std::nullopt;
  }

  // Its size beside the whole set's, or nothing if the nucleus is that of a disc on the side of something
  // else. Both follow from derivatives along the cycle, with respect to c and to the first z.
  std::optional<double> measureCardioid(const BigComplex& nucleus, std::int64_t period) const {
    BigOrbit orbit(nucleus.x, nucleus.y, nucleus.x.bits());
    BigComplex byC{1};
    BigComplex byZ{1};
    BigComplex byCC;
    BigComplex byCZ;
    for (std::int64_t n = 1; n < period && !stop_.stop_requested(); ++n) {
      orbit.step();
      const BigComplex z{orbit.x().withBits(kRoughBits), orbit.y().withBits(kRoughBits)};
      byCC = (z * byCC + byC * byC).twice();
      byCZ = (z * byCZ + byC * byZ).twice();
      byC = (z * byC).twice() + BigComplex{1};
      byZ = (z * byZ).twice();
    }
    const BigComplex scale = byC * byZ;
    const BigComplex shape =
        (byCC / byC.twice() + byCZ / byZ) / scale;  // near 0 for a cardioid, and -1 for a disc
    if (stop_.stop_requested() || !(shape.log2Size() < -1)) return std::nullopt;
    return -scale.log2Size();
  }

  const View& view_;
  BigComplex center_;
  double log2Height_;
  long bits_;
  std::int64_t iterations_;
  std::stop_token stop_;
};

}  // namespace

std::optional<View> findMinibrot(const View& view, Size canvas, const Parameters& parameters,
                                 std::stop_token stop) {
  if (Fractal::of(parameters) != Fractal()) return std::nullopt;
  const std::int64_t iterations =
      parameters.contains("iterations") ? parameters.at("iterations").integer() : iterationsForDepth(view);
  const MinibrotSearch search(view, canvas, iterations, std::move(stop));
  if (auto found = search.lookAround({0, 0}, 0.25)) return found;

  // Then smaller discs, outwards along a sunflower's spiral.
  constexpr int kSeeds = 200;
  constexpr double kGoldenAngle = 2.399963229728653;
  for (int i = 0; i < kSeeds; ++i) {
    const double distance = 0.5 * std::sqrt(static_cast<double>(i) / kSeeds);
    const glm::dvec2 offset = distance * glm::dvec2(std::cos(i * kGoldenAngle), std::sin(i * kGoldenAngle));
    if (auto found = search.lookAround(offset, 0.03)) return found;
  }
  return std::nullopt;
}

}  // namespace ks
