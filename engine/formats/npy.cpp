#include <kernelscope/diagnostic.h>
#include <kernelscope/npy.h>

#include <algorithm>
#include <cstring>

#include "base/text.h"
#include "platform/atomic_file.h"

namespace ks {
namespace {

constexpr std::string_view kNpyMagic = "\x93NUMPY";

// "f4", "u1" and so on.
std::string npyTypeCode(ElementType type) {
  return fmt::format("{}{}", type.isFloating() ? 'f' : type.isSigned() ? 'i' : 'u', type.scalarBytes());
}

std::string npyShapeText(const Shape& shape) {
  return fmt::format("({}{})", fmt::join(shape.rbegin(), shape.rend(), ", "), shape.size() == 1 ? "," : "");
}

Shape withLanes(Shape shape, int lanes) {
  if (lanes > 1) shape.insert(shape.begin(), lanes);
  return shape;
}

// The header is a Python dictionary. Returns what follows "'key':", up to the first of `ends`.
std::string_view npyField(std::string_view header, std::string_view key, std::string_view ends,
                          const Location& where) {
  const std::size_t colon = header.find(':', header.find(key));
  const std::size_t end = header.find_first_of(ends, colon);
  if (end == std::string_view::npos) reject(where, "the .npy header has no '{}'", key);
  return trim(header.substr(colon + 1, end - colon - 1));
}

ElementType npyElementType(std::string_view description, const Location& where) {
  std::string_view code = description.size() == 5 ? description.substr(2, 2) : "";  // from '<f4'
  if (code == "b1") code = "u1";
  for (int scalar = 0; scalar <= static_cast<int>(Scalar::Double); ++scalar) {
    if (const ElementType type{static_cast<Scalar>(scalar)}; npyTypeCode(type) == code) return type;
  }
  reject(where, "the array's type is {}; save it as integers, float32 or float64", excerpt(description));
}

Shape npyShape(std::string_view tuple, const Location& where) {
  if (!tuple.starts_with('(')) reject(where, "the .npy header has a damaged shape");
  Shape shape;
  for (const std::string_view part : split(tuple.substr(1), ',')) {
    if (trim(part).empty()) continue;
    const auto extent = parseInteger(part);
    if (!extent || *extent < 0) reject(where, "the .npy header has a damaged shape");
    shape.insert(shape.begin(), *extent);
  }
  return shape;
}

// Where element `index` of a C-ordered array lies in Fortran order.
std::size_t fortranIndex(std::size_t index, const Shape& shape) {
  std::size_t transposed = 0;
  for (const std::int64_t extent : shape) {
    transposed = transposed * extent + index % extent;
    index /= extent;
  }
  return transposed;
}

}  // namespace

bool looksLikeNpy(std::string_view bytes) {
  return bytes.starts_with(kNpyMagic);
}

HostArray parseNpy(std::string_view bytes, const std::string& file) {
  const Location where{file};
  if (!looksLikeNpy(bytes) || bytes.size() < 12)
    reject(where, "this is not a .npy file; write it with numpy.save");
  const std::size_t headerStart = bytes[6] == 1 ? 10 : 12;
  std::uint32_t headerLength = 0;
  std::memcpy(&headerLength, bytes.data() + 8, headerStart - 8);
  if (headerLength > bytes.size() - headerStart) reject(where, "the file ends inside its header");
  const std::string_view header = bytes.substr(headerStart, headerLength);
  const std::string_view data = bytes.substr(headerStart + headerLength);

  const std::string_view description = npyField(header, "descr", ",}", where);
  const ElementType type = npyElementType(description, where);
  const bool fortran = npyField(header, "fortran_order", ",}", where) == "True";
  const Shape shape = npyShape(npyField(header, "shape", ")", where), where);
  const std::size_t count = elementCount(shape);
  const std::size_t width = type.bytes();
  if (count > data.size() / width)
    reject(where, "the file is cut short: its shape is {} but it holds {} numbers", npyShapeText(shape),
           data.size() / width);

  HostArray array = HostArray::zeros(type, shape);
  if (!fortran && description[1] != '>') {
    std::ranges::copy(std::as_bytes(std::span(data)).first(array.bytes.size()), array.bytes.begin());
    return array;
  }
  for (std::size_t i = 0; i < count; ++i) {
    std::byte* number = &array.bytes[i * width];
    std::memcpy(number, &data[(fortran ? fortranIndex(i, shape) : i) * width], width);
    if (description[1] == '>') std::reverse(number, number + width);
  }
  return array;
}

HostArray readNpyAs(const fs::path& path, ElementType type, const Shape& shape) {
  const Location where{path.string()};
  HostArray found = parseNpy(readFile(path), where.file);
  if (const Shape wanted = withLanes(shape, type.lanes); found.shape != wanted) {
    reject(where, "the array has shape {}, but the buffer has shape {}", npyShapeText(found.shape),
           npyShapeText(wanted));
  }
  if (found.type.scalar == type.scalar) return {type, shape, std::move(found.bytes)};
  HostArray converted = HostArray::zeros(type, shape);
  for (std::size_t i = 0; i < found.scalarCount(); ++i) {
    if (!converted.setScalar(i, found.scalar(i)))
      reject(where, "number {} is {}, which does not fit a buffer of {}", i, found.scalar(i), type.name());
  }
  return converted;
}

std::string npyHeader(const HostArray& array) {
  std::string header = fmt::format("{{'descr': '{}{}', 'fortran_order': False, 'shape': {}, }}",
                                   array.type.scalarBytes() == 1 ? '|' : '<', npyTypeCode(array.type),
                                   npyShapeText(withLanes(array.shape, array.type.lanes)));
  constexpr std::size_t kPreamble = 10;
  constexpr std::size_t kAlignment = 64;
  header.append(kAlignment - 1 - (kPreamble + header.size()) % kAlignment, ' ').append("\n");
  return std::string(kNpyMagic) +
         std::string{1, 0, static_cast<char>(header.size() & 255), static_cast<char>(header.size() >> 8)} +
         header;
}

void writeNpy(const fs::path& path, const HostArray& array) {
  AtomicFile file(path);
  file.write(npyHeader(array));
  file.write({reinterpret_cast<const char*>(array.bytes.data()), array.bytes.size()});
  file.commit();
}

}  // namespace ks
