#include "debug_types.h"

#include <llvm/ADT/APFloat.h>
#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/IR/Constants.h>

#include <array>
#include <charconv>
#include <cmath>
#include <cstring>

namespace ks::plugin {
namespace {

namespace dwarf = llvm::dwarf;

constexpr std::int64_t kLongestList = 64;

// Without typedefs and qualifiers.
const llvm::DIType* bare(const llvm::DIType* type) {
  while (const auto* derived = llvm::dyn_cast_or_null<llvm::DIDerivedType>(type)) {
    if (derived->getTag() == dwarf::DW_TAG_pointer_type) break;
    type = derived->getBaseType();
  }
  return type;
}

// Slowest first.
std::vector<std::int64_t> extentsOf(const llvm::DICompositeType& array) {
  std::vector<std::int64_t> extents;
  for (const llvm::DINode* node : array.getElements()) {
    const auto* count = llvm::cast<llvm::DISubrange>(node)->getCount().dyn_cast<llvm::ConstantInt*>();
    extents.push_back(count ? std::max<std::int64_t>(count->getSExtValue(), 0) : 0);
  }
  return extents;
}

template <typename Real>
std::string formatReal(Real number) {
  if (!std::isfinite(number)) return std::isnan(number) ? "\"nan\"" : number > 0 ? "\"inf\"" : "\"-inf\"";
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr};
}

std::string formatNumber(const llvm::DIBasicType& type, const unsigned char* data) {
  const auto bits = static_cast<unsigned>(type.getSizeInBits());
  if (bits == 0 || bits > 64) return "null";
  std::uint64_t raw = 0;
  std::memcpy(&raw, data, bits / 8);
  const llvm::APInt number(bits, raw);
  switch (type.getEncoding()) {
    case dwarf::DW_ATE_boolean:
      return raw != 0 ? "true" : "false";
    case dwarf::DW_ATE_float:
      if (bits == 64) return formatReal(number.bitsToDouble());
      return formatReal(bits == 32 ? number.bitsToFloat()
                                   : llvm::APFloat(llvm::APFloat::IEEEhalf(), number).convertToFloat());
    case dwarf::DW_ATE_signed:
    case dwarf::DW_ATE_signed_char:
      return std::to_string(number.getSExtValue());
    default:
      return std::to_string(raw);
  }
}

// `room` is how many more numbers may be shown.
std::string format(const llvm::DIType* type, const unsigned char* data, std::int64_t& room);

std::string formatList(const llvm::DIType* element, llvm::ArrayRef<std::int64_t> extents,
                       const unsigned char* data, std::int64_t& room) {
  if (extents.empty()) return format(element, data, room);
  std::int64_t stride = bytesOf(element);
  for (const std::int64_t extent : extents.drop_front()) stride *= extent;
  std::string text = "[";
  for (std::int64_t i = 0; i < extents.front(); ++i) {
    if (i > 0) text += ", ";
    if (room <= 0) return text + "\"...\"]";
    text += formatList(element, extents.drop_front(), data + i * stride, room);
  }
  return text + "]";
}

std::string format(const llvm::DIType* type, const unsigned char* data, std::int64_t& room) {
  type = bare(type);
  const auto* composite = llvm::dyn_cast_or_null<llvm::DICompositeType>(type);
  if (!composite) {
    --room;
    const auto* number = llvm::dyn_cast_or_null<llvm::DIBasicType>(type);
    return number ? formatNumber(*number, data) : "null";
  }
  if (composite->getTag() == dwarf::DW_TAG_enumeration_type)
    return format(composite->getBaseType(), data, room);
  if (composite->getTag() == dwarf::DW_TAG_array_type)
    return formatList(composite->getBaseType(), extentsOf(*composite), data, room);
  std::string text;
  for (const llvm::DINode* node : composite->getElements()) {
    const auto* member = llvm::dyn_cast<llvm::DIDerivedType>(node);
    if (!member) continue;
    text += (text.empty() ? "\"" : ", \"") + member->getName().str() + "\": ";
    text += format(member->getBaseType(), data + member->getOffsetInBits() / 8, room);
  }
  return "{" + text + "}";
}

}  // namespace

const llvm::DIType* pointeeOf(const llvm::DIType* type) {
  const auto* pointer = llvm::dyn_cast_or_null<llvm::DIDerivedType>(bare(type));
  return pointer ? pointer->getBaseType() : nullptr;
}

const llvm::DIType* elementOf(const llvm::DIType* type, std::vector<std::int64_t>& shape) {
  const auto* array = llvm::dyn_cast_or_null<llvm::DICompositeType>(bare(type));
  if (!array || array->getTag() != dwarf::DW_TAG_array_type || array->isVector()) return bare(type);
  for (const std::int64_t extent : extentsOf(*array))
    shape.insert(shape.begin(), std::max<std::int64_t>(1, extent));
  return elementOf(array->getBaseType(), shape);
}

std::int64_t bytesOf(const llvm::DIType* type) {
  return bare(type) ? static_cast<std::int64_t>(bare(type)->getSizeInBits() / 8) : 0;
}

std::string formatValue(const llvm::DIType* type, const unsigned char* data) {
  std::int64_t room = kLongestList;
  return format(type, data, room);
}

}  // namespace ks::plugin
