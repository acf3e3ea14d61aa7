#include "check/scope/cost_pictures.h"

#include <fmt/format.h>

#include <glm/glm.hpp>

#include "check/scope/access_pattern.h"

namespace ks {
namespace {

using Paint = PatternDrawing::Role;

constexpr Size kIllustrationSize{720, 220};
constexpr float kMargin = 10;

class Canvas {
 public:
  Canvas() : bitmap_{kIllustrationSize, std::vector<std::uint8_t>(4 * kIllustrationSize.pixels(), 255)} {
    for (int y = 0; y < bitmap_.size.height; ++y) {
      for (int x = 0; x < bitmap_.size.width; ++x) blend(x, y, {22, 25, 33}, 1);
    }
  }

  // A pixel takes as much of the colour as the box covers of it.
  void box(glm::vec2 low, glm::vec2 high, Paint paint) {
    const std::array<glm::vec3, 5> colors{
        {{96, 176, 255}, {52, 58, 72}, {170, 70, 76}, {110, 214, 160}, {255, 120, 120}}};
    low = pixelOf(low);
    high = pixelOf(high);
    for (int y = static_cast<int>(low.y); static_cast<float>(y) < high.y; ++y) {
      for (int x = static_cast<int>(low.x); static_cast<float>(x) < high.x; ++x) {
        const glm::vec2 covered = glm::min(high, glm::vec2(x + 1, y + 1)) - glm::max(low, glm::vec2(x, y));
        blend(x, y, colors.at(static_cast<std::size_t>(paint)), covered.x * covered.y);
      }
    }
  }

  void wire(glm::vec2 from, glm::vec2 to) {
    from = pixelOf(from);
    to = pixelOf(to);
    const glm::ivec2 low(glm::min(from, to) - 1.0F);
    const glm::ivec2 high(glm::max(from, to) + 1.0F);
    const glm::vec2 across = glm::normalize(glm::vec2(from.y - to.y, to.x - from.x));
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x) {
        const float away = std::abs(glm::dot(glm::vec2(x, y) + 0.5F - from, across));
        if (away < 1) blend(x, y, {200, 208, 224}, 0.7F * (1 - away));
      }
    }
  }

  Bitmap take() { return std::move(bitmap_); }

 private:
  static glm::vec2 pixelOf(glm::vec2 place) {
    return kMargin + glm::clamp(place, 0.0F, 1.0F) *
                         (glm::vec2(kIllustrationSize.width, kIllustrationSize.height) - 2 * kMargin);
  }

  void blend(int x, int y, glm::vec3 color, float share) {
    for (int c = 0; c < 3; ++c) {
      std::uint8_t& byte = bitmap_.rgba[4 * (y * bitmap_.size.width + x) + c];
      byte = static_cast<std::uint8_t>(std::lround(glm::mix<float>(byte, color[c], share)));
    }
  }

  Bitmap bitmap_;
};

}  // namespace

Illustration illustrateRequest(const AccessCounts& access) {
  const PatternDrawing drawing = drawPattern(access);
  Canvas canvas;
  for (const auto& [from, to] : drawing.wires) canvas.wire(from, to);
  for (const PatternDrawing::Box& box : drawing.boxes) canvas.box(box.low, box.high, box.role);
  return {canvas.take(), fmt::format("A warp {}. {}", describeAccess(access), patternLegend(access.space))};
}

Illustration illustrateTimeline(const std::vector<LaneMask>& timeline, int lanes) {
  Canvas canvas;
  const glm::vec2 cells(timeline.size(), lanes);
  for (std::size_t step = 0; step < timeline.size(); ++step) {
    for (int lane = 0; lane < lanes; ++lane) {
      const glm::vec2 cell(step, lane);
      canvas.box(cell / cells, (cell + 0.85F) / cells,
                 (timeline[step] >> lane & 1) != 0 ? Paint::Used : Paint::Idle);
    }
  }
  return {canvas.take(), "A row for each lane of the first warp; time runs to the right. Grey lanes wait."};
}

Illustration illustrateLoad(const GroupLoad& load, double allowed, std::string_view what) {
  Canvas canvas;
  const double tallest = std::max({static_cast<double>(load.most()), allowed, 1.0});
  const auto count = static_cast<double>(load.items.size());
  for (std::size_t item = 0; item < load.items.size(); ++item) {
    const auto bar = [&](double height, Paint paint) {
      canvas.box({item / count, 1 - height / tallest}, {(item + 0.85) / count, 1}, paint);
    };
    const auto done = static_cast<double>(load.items[item]);
    bar(tallest, Paint::Idle);
    bar(done, Paint::Waiting);
    bar(std::min(done, allowed), Paint::Used);
  }
  return {canvas.take(),
          fmt::format("A bar for each work-item of a group: its {}. Red is more than is allowed.", what)};
}

Illustration illustrateTotal(double value, double bound) {
  Canvas canvas;
  const double longest = std::max({value, bound, 1.0});
  canvas.box({0, 0.1}, {1, 0.45}, Paint::Idle);
  canvas.box({0, 0.1}, {value / longest, 0.45}, Paint::Waiting);
  canvas.box({0, 0.55}, {1, 0.9}, Paint::Idle);
  canvas.box({0, 0.55}, {bound / longest, 0.9}, Paint::Used);
  return {canvas.take(),
          fmt::format("Above, the count: {}. Below, the {} that is allowed: {}.", formatCount(value),
                      value > bound ? "most" : "least", formatCount(bound))};
}

}  // namespace ks
