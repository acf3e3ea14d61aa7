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

constexpr std::array<ScalarFacts, 10> kScalars{{{"char", 1},
                                                {"uchar", 1},
                                                {"short", 2},
                                                {"ushort", 2},
                                                {"int", 4},
                                                {"uint", 4},
                                                {"long", 8},
                                                {"ulong", 8},
                                                {"float", 4},
                                                {"double", 8}}};

std::vector<ElementType> allElementTypes() {
  std::vector<ElementType> types{{Scalar::Float, 4, true}};
  for (std::size_t scalar = 0; scalar < kScalars.size(); ++scalar) {
    for (const int lanes : {1, 2, 4, 8, 16}) types.push_back({static_cast<Scalar>(scalar), lanes});
  }
  return types;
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

std::string ElementType::name() const {
  if (image) return "image";
  return kScalars[static_cast<std::size_t>(scalar)].name + (lanes == 1 ? "" : std::to_string(lanes));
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

std::string formatShape(const Shape& shape) {
  return fmt::format("[{}]", fmt::join(shape, ", "));
}

}  // namespace ks
