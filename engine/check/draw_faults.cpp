#include "check/draw_faults.h"

#include <cmath>

#include "check/comparison.h"

namespace ks {
namespace {

class DrawInspector {
 public:
  DrawInspector(const DrawSpec& draw, const Buffers& buffers, int frame)
      : draw_(draw), buffers_(buffers), frame_(frame), positions_(buffers.at(draw.positions())) {}

  std::optional<Finding> inspect() const {
    const std::string& counted = draw_.indices.empty() ? draw_.positions() : draw_.indices;
    std::int64_t count = elementCount(buffers_.at(counted).shape);
    if (!draw_.count.empty() && buffers_.at(draw_.count).scalarCount() > 0) {
      const auto given = static_cast<std::int64_t>(buffers_.at(draw_.count).scalar(0));
      if (given < 0 || given > count) return outOfBounds(draw_.count, 0, given, counted);
      count = given;
    }
    if (!draw_.indices.empty()) return inspectIndices(count);
    for (std::int64_t vertex = 0; vertex < count; ++vertex) {
      if (auto fault = inspectPosition(vertex)) return fault;
    }
    return std::nullopt;
  }

 private:
  std::optional<Finding> inspectIndices(std::int64_t count) const {
    const HostArray& indices = buffers_.at(draw_.indices);
    const int lanes = indices.type.lanes;
    for (std::int64_t i = 0; i < count * lanes; ++i) {
      if (i % lanes >= draw_.corners()) continue;
      const auto vertex = static_cast<std::int64_t>(indices.scalar(i));
      if (vertex < 0 || vertex >= elementCount(positions_.shape))
        return outOfBounds(draw_.indices, i / lanes, vertex, draw_.positions());
      if (auto fault = inspectPosition(vertex)) return fault;
    }
    return std::nullopt;
  }

  std::optional<Finding> inspectPosition(std::int64_t vertex) const {
    const int lanes = positions_.type.lanes;
    for (int lane = 0; lane < std::min(lanes, 3); ++lane) {
      const double coordinate = positions_.scalar(vertex * lanes + lane);
      if (std::isfinite(coordinate)) continue;
      return Finding{
          Finding::Kind::NotANumber,
          {draw_.location, fmt::format("'{}' cannot draw {}, which is {} in {}", draw_.verb(),
                                       describeElement(draw_.positions(), positions_.shape, vertex),
                                       std::isnan(coordinate) ? "NaN" : "infinite", describeFrame(frame_))}};
    }
    return std::nullopt;
  }

  Finding outOfBounds(const std::string& name, std::int64_t element, std::int64_t value,
                      const std::string& limit) const {
    return {
        Finding::Kind::OutOfBounds,
        {draw_.location, fmt::format("out of bounds: the {} {} is {} in {}, but '{}' has {} elements",
                                     name == draw_.count ? "count" : "index",
                                     describeElement(name, buffers_.at(name).shape, element), value,
                                     describeFrame(frame_), limit, elementCount(buffers_.at(limit).shape))}};
  }

  const DrawSpec& draw_;
  const Buffers& buffers_;
  int frame_;
  const HostArray& positions_;
};

}  // namespace

std::optional<Finding> findDrawFault(const Configuration& configuration, const Buffers& buffers, int frame) {
  for (const DrawSpec& draw : configuration.spec().draws) {
    if (!configuration.shows(draw)) continue;
    if (auto fault = DrawInspector(draw, buffers, frame).inspect()) return fault;
  }
  return std::nullopt;
}

}  // namespace ks
