#include "runtime/resample.h"

#include <algorithm>

namespace ks {
namespace {

// Where the centre of a new element falls among the old ones.
struct Tap {
  std::int64_t low = 0;
  std::int64_t high = 0;
  double share = 0;  // of the high one
};

std::vector<Tap> tapsAlong(std::int64_t from, std::int64_t to) {
  std::vector<Tap> taps(to);
  for (std::int64_t i = 0; i < to; ++i) {
    const double at = std::clamp((i + 0.5) * from / to - 0.5, 0.0, from - 1.0);
    const auto low = static_cast<std::int64_t>(at);
    taps[i] = {low, std::min(low + 1, from - 1), at - low};
  }
  return taps;
}

template <typename Real>
void interpolateField(const HostArray& from, HostArray& to) {
  const auto blend = [](Real a, Real b, double share) {
    return a == b || share == 0 ? a : a + (b - a) * static_cast<Real>(share);  // infinities stay
  };
  const std::int64_t lanes = from.type.lanes;
  const std::vector<Tap> columns = tapsAlong(from.shape[0], to.shape[0]);
  Real* next = to.as<Real>().data();
  for (const Tap& row : tapsAlong(from.shape[1], to.shape[1])) {
    const Real* above = from.as<Real>().data() + row.low * from.shape[0] * lanes;
    const Real* below = from.as<Real>().data() + row.high * from.shape[0] * lanes;
    for (const Tap& column : columns) {
      for (std::int64_t lane = 0; lane < lanes; ++lane) {
        const std::int64_t left = column.low * lanes + lane;
        const std::int64_t right = column.high * lanes + lane;
        *next++ = blend(blend(above[left], above[right], column.share),
                        blend(below[left], below[right], column.share), row.share);
      }
    }
  }
}

}  // namespace

bool canResample(const ElementType& type, const Shape& shape) {
  return type.isPlain() && type.isFloating() && shape.size() == 2 && elementCount(shape) > 0;
}

HostArray resampleField(const HostArray& field, const Shape& shape) {
  HostArray result = HostArray::zeros(field.type, shape);
  if (field.type.scalar == Scalar::Double)
    interpolateField<double>(field, result);
  else
    interpolateField<float>(field, result);
  return result;
}

}  // namespace ks
