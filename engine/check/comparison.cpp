#include "check/comparison.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "check/data_size.h"

namespace ks {
namespace {

bool sameBytes(const HostArray& a, const HostArray& b, std::size_t start, std::size_t count) {
  return count == 0 || std::memcmp(&a.bytes[start], &b.bytes[start], count) == 0;
}

// A long double holds every 64-bit integer exactly, which a double does not.
long double exactScalar(const HostArray& array, std::size_t index) {
  const auto [scalar, offset] = array.locate(index);
  if (scalar != Scalar::Long && scalar != Scalar::ULong) return array.scalar(index);
  std::uint64_t bits = 0;
  std::memcpy(&bits, &array.bytes[offset], sizeof bits);
  if (scalar == Scalar::Long) return static_cast<std::int64_t>(bits);
  return bits;
}

Shape coordinatesOf(const Shape& shape, std::int64_t index) {
  Shape coordinates;
  for (const std::int64_t extent : shape) {
    coordinates.push_back(index % extent);
    index /= extent;
  }
  return coordinates;
}

template <typename Numbers>
std::string tupleText(const Numbers& numbers) {
  return numbers.size() == 1 ? fmt::format("{}", numbers[0]) : fmt::format("({})", fmt::join(numbers, ", "));
}

}  // namespace

std::optional<Mismatch> compare(const HostArray& expected, const HostArray& actual,
                                const Tolerance& tolerance, const Surroundings& surroundings) {
  if (sameBytes(expected, actual, 0, expected.bytes.size())) return std::nullopt;
  const ElementType& type = expected.type;
  // One lane may be worked out from another, as a height is from a position.
  Surroundings ofLane = surroundings;
  ofLane.operandSize = std::max(surroundings.operandSize, usualSizeOf(expected));
  std::vector<Closeness> lanes;
  lanes.reserve(type.lanes);
  for (int lane = 0; lane < type.lanes; ++lane)
    lanes.emplace_back(expected, actual, lane, tolerance.amountFor(type.typeOfLane(lane).isFloating()),
                       ofLane);
  const std::size_t each = type.bytes();
  const std::size_t length = expected.bytes.size() / each;
  Mismatch mismatch{.isWrong = std::vector<bool>(length)};
  for (std::size_t element = 0; element < length; ++element) {
    if (sameBytes(expected, actual, element * each, each)) continue;
    for (int lane = 0; lane < type.lanes && !mismatch.isWrong[element]; ++lane) {
      const std::size_t at = element * type.lanes + lane;
      if (lanes[lane].holds(exactScalar(expected, at), exactScalar(actual, at))) continue;
      mismatch.isWrong[element] = true;
      if (mismatch.count++ > 0) continue;
      mismatch.first = static_cast<std::int64_t>(element);
      mismatch.lane = lane;
    }
  }
  if (static_cast<double>(mismatch.count) <= tolerance.outliers * static_cast<double>(length))
    return std::nullopt;
  return mismatch;
}

std::optional<std::int64_t> firstChange(const HostArray& before, const HostArray& after) {
  if (sameBytes(before, after, 0, before.bytes.size())) return std::nullopt;
  // Number by number, since the padding of a struct may hold anything.
  for (std::size_t i = 0, end = before.scalarCount(); i < end; ++i) {
    const auto [scalar, offset] = before.locate(i);
    if (!sameBytes(before, after, offset, ElementType{scalar}.bytes())) return i / before.type.lanes;
  }
  return std::nullopt;
}

std::optional<std::int64_t> firstNan(const HostArray& array) {
  const auto search = [&]<typename T>(std::span<const T> numbers) -> std::optional<std::int64_t> {
    for (const T& number : numbers) {
      if (std::isnan(number)) return (&number - numbers.data()) / array.type.lanes;
    }
    return std::nullopt;
  };
  if (!array.type.isPlain()) {
    for (std::size_t i = 0, end = array.scalarCount(); i < end; ++i) {
      if (std::isnan(array.scalar(i))) return i / array.type.lanes;
    }
    return std::nullopt;
  }
  if (array.type.scalar == Scalar::Float) return search(array.as<float>());
  return array.type.scalar == Scalar::Double ? search(array.as<double>()) : std::nullopt;
}

std::string describeLayout(const HostArray& array) {
  return array.type.name() + formatShape(array.shape);
}

std::string describeElement(const std::string& buffer, const Shape& shape, std::int64_t index) {
  if (shape.size() < 2) return fmt::format("{}[{}]", buffer, index);
  std::vector<std::string> parts;
  for (const std::int64_t coordinate : coordinatesOf(shape, index))
    parts.push_back(fmt::format("{}={}", "xyz"[parts.size()], coordinate));
  return fmt::format("{}[{}]", buffer, fmt::join(parts, ", "));
}

std::string describeValue(const HostArray& array, std::int64_t index) {
  std::vector<std::string> lanes;
  for (int lane = 0; lane < array.type.lanes; ++lane) {
    const std::size_t at = index * array.type.lanes + lane;
    const ElementType type = array.type.typeOfLane(lane);
    if (!type.isFloating())
      lanes.push_back(fmt::format("{:.0f}", exactScalar(array, at)));
    else if (std::isnan(array.scalar(at)))
      lanes.emplace_back("NaN");
    else if (type.scalar == Scalar::Double)
      lanes.push_back(fmt::format("{}", array.scalar(at)));
    else
      lanes.push_back(fmt::format("{}", static_cast<float>(array.scalar(at))));
    if (array.type.isStruct()) lanes.back().insert(0, array.type.nameOfLane(lane) + "=");
  }
  return tupleText(lanes);
}

std::string describeAuthor(const Writer& writer, const Shape& shape, std::int64_t index) {
  Shape group = writer.group;
  group.resize(writer.range.size(), 1);
  Shape groups = writer.range;
  for (std::size_t d = 0; d < groups.size(); ++d) groups[d] = (groups[d] + group[d] - 1) / group[d];

  const bool oneEach = !writer.range.empty() && elementCount(writer.range) == elementCount(shape);
  if (!oneEach && !writer.group.empty() && groups == shape)
    return fmt::format("work-group {} of '{}'", tupleText(coordinatesOf(shape, index)), writer.kernel);
  if (!oneEach) return fmt::format("'{}'", writer.kernel);

  const Shape item = coordinatesOf(writer.range, index);
  std::string text = fmt::format("work-item {} of '{}'", tupleText(item), writer.kernel);
  if (writer.group.empty()) return text;
  Shape local = item;
  for (std::size_t d = 0; d < item.size(); ++d) {
    local[d] = item[d] % group[d];
    groups[d] = item[d] / group[d];
  }
  return text + fmt::format(" (local id {} in work-group {})", tupleText(local), tupleText(groups));
}

std::string describeFrame(int frame) {
  return frame == 0 ? "the setup" : fmt::format("frame {}", frame);
}

}  // namespace ks
