#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "deep_zoom/navigation.h"

namespace ks {
namespace {

constexpr double kDoublingsPerSecond = 1.2;
constexpr double kMostDoublingsUnseen = 2;
constexpr double kRetreatFactor = 16;
constexpr int kSamplesAcrossPatch = 8;
constexpr int kPatchRows = 14;

struct Patch {
  double interest = 0;
  glm::dvec2 peak{0, 0};  // the pixel that took longest to escape, which is the nearest to the boundary
};

// Interesting where the counts go up and down, and the more so with little inside the set and with low
// counts, since a dive into either ends in black.
Patch surveyPatch(std::span<const std::uint32_t> counts, Size size, glm::ivec2 corner, int stride) {
  const auto at = [&](int column, int row) {
    const glm::ivec2 pixel = corner + stride * glm::ivec2(column, row);
    return static_cast<std::int64_t>(counts[static_cast<std::size_t>(pixel.y) * size.width + pixel.x]);
  };
  Patch patch;
  std::int64_t highest = 0;
  double ridges = 0;
  double escaped = 0;
  double total = 0;
  for (int row = 1; row <= kSamplesAcrossPatch; ++row) {
    for (int column = 1; column <= kSamplesAcrossPatch; ++column) {
      const std::int64_t count = at(column, row);
      if (count == 0) continue;
      escaped += 1;
      total += static_cast<double>(count);
      ridges += count > std::max(at(column - 1, row), at(column + 1, row)) ? 1 : 0;
      ridges += count > std::max(at(column, row - 1), at(column, row + 1)) ? 1 : 0;
      if (count <= highest) continue;
      highest = count;
      patch.peak = glm::dvec2(corner + stride * glm::ivec2(column, row)) + 0.5;
    }
  }
  if (escaped > 0)
    patch.interest = std::sqrt(ridges) * std::pow(escaped / (kSamplesAcrossPatch * kSamplesAcrossPatch), 8) /
                     std::sqrt(total / escaped);
  return patch;
}

// Along the plane's axes, in heights of `from`.
glm::dvec2 heightsBetween(const View& from, const View& to) {
  return {((to.centerX - from.centerX) / from.height).toDouble(),
          ((to.centerY - from.centerY) / from.height).toDouble()};
}

void moveByHeights(View& view, glm::dvec2 heights) {
  const long bits = std::max({view.centerX.bits(), view.centerY.bits(), 80 - view.height.exponent()});
  view.centerX = view.centerX.withBits(bits) + view.height * BigReal(heights.x);
  view.centerY = view.centerY.withBits(bits) + view.height * BigReal(heights.y);
}

}  // namespace

void Autopilot::look(const HostArray& escape, const View& shown) {
  if (escape.shape.size() != 2 || escape.type != ElementType{Scalar::UInt, 1}) return;
  const Size size{static_cast<int>(escape.shape[0]), static_cast<int>(escape.shape[1])};
  // It holds its course unless somewhere else is much better, or the user has gone elsewhere.
  glm::dvec2 course = target_ ? heightsBetween(shown, *target_) : glm::dvec2(0);
  if (!(glm::length(course) < 1)) course = {0, 0};

  const int stride = std::max(1, size.height / (kPatchRows * kSamplesAcrossPatch));
  const int reach = stride * (kSamplesAcrossPatch + 1);
  double best = 0;
  glm::dvec2 chosen(0);
  for (int y = 0; y + reach < size.height; y += stride * kSamplesAcrossPatch) {
    for (int x = 0; x + reach < size.width; x += stride * kSamplesAcrossPatch) {
      const Patch patch = surveyPatch(escape.as<std::uint32_t>(), size, {x, y}, stride);
      const glm::dvec2 offset = shown.offsetInPixels(patch.peak, size) / static_cast<double>(size.height);
      const double score = patch.interest / (1 + 30 * glm::dot(offset - course, offset - course));
      if (score <= best) continue;
      best = score;
      chosen = offset;
    }
  }
  target_ = shown;
  moveByHeights(*target_, chosen);
  if (best > 0) return;
  // With nothing to see, it pretends to have dived too far from a picture that was much higher.
  target_->height = shown.height * BigReal(kRetreatFactor * std::exp2(kMostDoublingsUnseen));
  if (shown.height.toDouble() > 1) *target_ = {.height = kRetreatFactor};
}

void Autopilot::fly(View& view, Size canvas, double dt) {
  if (!target_) return;
  constexpr double kLongestStep = 0.1;
  dt = std::min(dt, kLongestStep);

  glm::dvec2 ahead = heightsBetween(view, *target_);
  if (!(glm::length(ahead) < 4)) ahead = {0, 0};
  const double unseen = std::log2((target_->height / view.height).toDouble());
  const double wantedRate = kDoublingsPerSecond * std::clamp(kMostDoublingsUnseen - unseen, -2.0, 1.0) /
                            (1 + 8 * glm::dot(ahead, ahead));
  // Speeds ease towards what is wanted, so that a change of mind does not jolt the picture.
  const double easing = 1 - std::exp(-5 * dt);
  zoomRate_ += (wantedRate - zoomRate_) * easing;
  drift_ += (2.0 * ahead - drift_) * easing;
  moveByHeights(view, drift_ * dt);
  view.zoom(std::exp2(zoomRate_ * dt), glm::dvec2(canvas.width, canvas.height) / 2.0, canvas);
}

}  // namespace ks
