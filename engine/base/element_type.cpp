#include <fmt/format.h>
#include <kernelscope/host_array.h>

#include <array>
#include <limits>

namespace ks {
namespace {

struct ScalarFacts {
  const char* name;
  std::size_t bytes;
};

constexpr std::array<ScalarFacts, 11> kScalars{{{"char", 1},
                                                {"uchar", 1},
                                                {"short", 2},
                                                {"ushort", 2},
                                                {"int", 4},
                                                {"uint", 4},
                                                {"long", 8},
                                                {"ulong", 8},
                                                {"float", 4},
                                                {"double", 8},
                                                {"half", 2}}};

std::vector<ElementType> allElementTypes() {
  std::vector<ElementType> types{{Scalar::Float, 4, true}};
  for (std::size_t scalar = 0; scalar < kScalars.size(); ++scalar) {
    for (const int lanes : {1, 2, 4, 8, 16}) types.push_back({static_cast<Scalar>(scalar), lanes});
  }
  return types;
}

// The field that holds a lane, and the lane's place in it.
std::pair<const StructField*, std::int64_t> fieldOfLane(const ElementType& type, std::int64_t lane) {
  const StructField* field = type.fields.data();
  for (; lane >= elementCount(field->shape); ++field) lane -= elementCount(field->shape);
  return {field, lane};
}

}  // namespace

std::optional<ElementType> ElementType::parse(std::string_view name) {
  for (const ElementType& type : allElementTypes()) {
    if (type.name() == name) return type;
  }
  return std::nullopt;
}

std::vector<std::string> ElementType::allNames() {
  std::vector<std::string> names;
  for (const ElementType& type : allElementTypes()) names.push_back(type.name());
  return names;
}

ElementType ElementType::ofStruct(std::string name, std::vector<StructField> fields, std::size_t bytes) {
  ElementType type{fields.at(0).scalar, 0, false, std::move(name), std::move(fields), bytes};
  for (const StructField& field : type.fields) {
    type.lanes += static_cast<int>(elementCount(field.shape));
    if (!type.isFloating()) type.scalar = field.scalar;
  }
  return type;
}

std::string ElementType::name() const {
  if (!ownName.empty()) return ownName;
  if (isStruct()) return "struct";
  const std::string numbers =
      kScalars[static_cast<std::size_t>(scalar)].name + (lanes == 1 ? "" : std::to_string(lanes));
  return !image ? numbers : numbers == "float4" ? "image" : "image of " + numbers;
}

bool ElementType::isStoredLike(const ElementType& other) const {
  return scalar == other.scalar && lanes == other.lanes && fields == other.fields && bytes() == other.bytes();
}

ElementType::Lane ElementType::lane(int index) const {
  if (!isStruct()) return {scalar, index * scalarBytes()};
  const auto [field, place] = fieldOfLane(*this, index);
  return {field->scalar, field->offset + place * kScalars[static_cast<std::size_t>(field->scalar)].bytes};
}

std::string ElementType::nameOfLane(int index) const {
  if (!isStruct())
    return lanes == 1 ? "value" : lanes <= 4 ? std::string(1, "xyzw"[index]) : fmt::format("s{:x}", index);
  const auto [field, place] = fieldOfLane(*this, index);
  return field->name + indicesText(field->shape, place);
}

std::size_t ElementType::scalarBytes() const {
  return kScalars[static_cast<std::size_t>(scalar)].bytes;
}

bool ElementType::isSigned() const {
  return kScalars[static_cast<std::size_t>(scalar)].name[0] != 'u';
}

std::int64_t elementCount(const Shape& shape) {
  std::int64_t count = 1;
  for (const std::int64_t extent : shape) {
    if (__builtin_mul_overflow(count, extent, &count)) return std::numeric_limits<std::int64_t>::max();
  }
  return count;
}

std::string indicesText(const Shape& shape, std::int64_t index) {
  std::string text;
  for (const std::int64_t extent : shape) {
    text.insert(0, fmt::format("[{}]", index % extent));
    index /= extent;
  }
  return text;
}

std::string formatShape(const Shape& shape) {
  return fmt::format("[{}]", fmt::join(shape, ", "));
}

}  // namespace ks
