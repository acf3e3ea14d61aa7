#include "check/difference_images.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/vec3.hpp>

namespace ks {
namespace {

constexpr Size kImageSize{384, 240};
constexpr glm::vec3 kGround{0.07, 0.08, 0.11};
constexpr glm::vec3 kBar{0.33, 0.68, 0.95};
constexpr glm::vec3 kWrong{1, 0.25, 0.22};
constexpr glm::vec3 kNotFinite{1, 0, 1};

template <typename ColorAt>
Bitmap paintBitmap(Size size, const ColorAt& colorAt) {
  Bitmap bitmap{size, std::vector<std::uint8_t>(4 * size.pixels(), 255)};
  std::uint8_t* pixel = bitmap.rgba.data();
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x, pixel += 4) {
      const glm::vec3 color = colorAt(x, y);
      for (int i = 0; i < 3; ++i) pixel[i] = std::lround(255 * std::clamp(color[i], 0.0F, 1.0F));
    }
  }
  return bitmap;
}

// The elements that cell `cell` of `cells` covers. There is always one.
std::pair<std::int64_t, std::int64_t> coveredBy(int cell, int cells, std::int64_t elements) {
  const std::int64_t first = cell * elements / cells;
  return {first, std::max(first + 1, (cell + 1) * elements / cells)};
}

// One lane of both buffers, on a scale that they share.
class LaneScale {
 public:
  LaneScale(const HostArray& expected, const HostArray& actual, int lane) : lane_(lane) {
    cover(expected);
    // A wild value must not flatten the expected picture.
    const double reach = high_ > low_ ? high_ - low_ : 1e30;
    const Range allowed{low_ - reach, high_ + reach};
    cover(actual);
    low_ = std::max(low_, allowed.low);
    high_ = std::min(high_, allowed.high);
    if (high_ <= low_) high_ = low_ + 1;
  }

  double valueOf(const HostArray& array, std::int64_t element) const {
    return array.scalar(element * array.type.lanes + lane_);
  }
  // From 0 to 1.
  float level(double value) const { return std::clamp((value - low_) / (high_ - low_), 0.0, 1.0); }

 private:
  void cover(const HostArray& array) {
    for (std::size_t i = lane_; i < array.scalarCount(); i += array.type.lanes) {
      if (!std::isfinite(array.scalar(i))) continue;
      low_ = std::min(low_, array.scalar(i));
      high_ = std::max(high_, array.scalar(i));
    }
  }

  int lane_;
  double low_ = 0;
  double high_ = 0;
};

glm::vec3 colorOfElement(const HostArray& array, std::int64_t element, const LaneScale& scale) {
  const bool isColor = array.type.isPlain() && array.type.lanes == 4 &&
                       (array.type.scalar == Scalar::Float || array.type.scalar == Scalar::UChar);
  if (!isColor) {
    const double value = scale.valueOf(array, element);
    if (!std::isfinite(value)) return kNotFinite;
    const float level = scale.level(value);
    return level < 0.6F ? glm::mix(kGround, kBar, level / 0.6F)
                        : glm::mix(kBar, glm::vec3(1, 0.97, 0.85), (level - 0.6F) / 0.4F);
  }
  const glm::vec3 color(array.scalar(4 * element), array.scalar(4 * element + 1),
                        array.scalar(4 * element + 2));
  if (!std::isfinite(color.r + color.g + color.b)) return kNotFinite;
  return array.type.isFloating() ? color : color / 255.0F;
}

DifferenceImages drawGrids(const HostArray& expected, const HostArray& actual, const Mismatch& mismatch) {
  const std::int64_t columns = expected.shape[0];
  const std::int64_t rows = elementCount(expected.shape) / columns;
  const double zoom = std::min(1.0 * kImageSize.width / columns, 1.0 * kImageSize.height / rows);
  constexpr int kNarrowest = 24;
  const Size size{std::max(kNarrowest, static_cast<int>(columns * zoom)),
                  std::max(kNarrowest, static_cast<int>(rows * zoom))};

  // Where a pixel covers several elements it shows a wrong one, so that none is lost.
  std::vector<std::int64_t> shown;
  shown.reserve(size.pixels());
  for (int y = 0; y < size.height; ++y) {
    const auto [top, bottom] = coveredBy(y, size.height, rows);
    for (int x = 0; x < size.width; ++x) {
      const auto [left, right] = coveredBy(x, size.width, columns);
      shown.push_back(top * columns + left);
      for (std::int64_t row = top; row < bottom; ++row) {
        for (std::int64_t at = row * columns + left; at < row * columns + right; ++at) {
          if (mismatch.isWrong[at]) shown.back() = at;
        }
      }
    }
  }
  const LaneScale scale(expected, actual, mismatch.lane);
  const auto draw = [&](const HostArray& array, bool marksWrong) {
    return paintBitmap(size, [&](int x, int y) {
      const std::int64_t element = shown[y * size.width + x];
      const glm::vec3 color = colorOfElement(array, element, scale);
      if (!marksWrong) return color;
      const float grey = std::clamp((color.r + color.g + color.b) / 3, 0.0F, 1.0F);
      return mismatch.isWrong[element] ? kWrong * (0.6F + 0.4F * grey) : kGround + 0.25F * grey;
    });
  };
  return {draw(expected, false), draw(actual, false), draw(expected, true)};
}

DifferenceImages drawBars(const HostArray& expected, const HostArray& actual, const Mismatch& mismatch) {
  const std::int64_t length = elementCount(expected.shape);
  const auto [width, height] = kImageSize;
  std::vector<std::int64_t> shown;
  for (int x = 0; x < width; ++x) {
    const auto [first, end] = coveredBy(x, width, length);
    shown.push_back(first);
    for (std::int64_t at = first; at < end; ++at) {
      if (mismatch.isWrong[at]) shown.back() = at;
    }
  }
  const LaneScale scale(expected, actual, mismatch.lane);
  constexpr int kMargin = 10;
  const int bottom = height - kMargin;
  const auto rowOf = [&](double value) {
    return bottom - static_cast<int>(scale.level(value) * (bottom - kMargin));
  };
  // Each bar runs from `from`, or from zero, to `to`.
  const auto draw = [&](const HostArray* from, const HostArray& to) {
    return paintBitmap(kImageSize, [&](int x, int y) {
      const std::int64_t element = shown[x];
      const bool isGap = length * 4 <= kImageSize.width && x > 0 && shown[x - 1] != element;
      const double start = from ? scale.valueOf(*from, element) : 0;
      const double end = scale.valueOf(to, element);
      if (isGap) return kGround;
      if (!std::isfinite(start + end)) return kNotFinite;
      const int thickness = from ? 2 : 0;
      const bool inBar = y >= std::min(rowOf(start), rowOf(end)) - thickness &&
                         y <= std::max(rowOf(start), rowOf(end)) + thickness;
      if (!from) return inBar ? kBar : kGround;
      if (mismatch.isWrong[element]) return inBar ? kWrong : glm::mix(kGround, kWrong, 0.12F);
      return inBar ? glm::vec3(0.4) : kGround;
    });
  };
  return {draw(nullptr, expected), draw(nullptr, actual), draw(&expected, actual)};
}

}  // namespace

DifferenceImages drawDifferences(const HostArray& expected, const HostArray& actual,
                                 const Mismatch& mismatch) {
  return expected.shape.size() > 1 ? drawGrids(expected, actual, mismatch)
                                   : drawBars(expected, actual, mismatch);
}

}  // namespace ks
