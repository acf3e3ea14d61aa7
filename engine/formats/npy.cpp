#include <kernelscope/diagnostic.h>
#include <kernelscope/npy.h>

#include <algorithm>
#include <cstring>
#include <map>

#include "base/text.h"
#include "formats/npy_type.h"
#include "platform/atomic_file.h"

namespace ks {
namespace {

constexpr std::string_view kNpyMagic = "\x93NUMPY";

// A struct's numbers are fields, and a vector's are a last extent.
Shape withLanes(Shape shape, const ElementType& type) {
  if (type.lanes > 1 && !type.isStruct()) shape.insert(shape.begin(), type.lanes);
  return shape;
}

// For each lane of a struct, the lane of that name in the file's.
std::vector<int> lanesByName(const ElementType& wanted, const ElementType& found, const Location& where) {
  std::map<std::string, int> named;
  for (int lane = 0; lane < found.lanes; ++lane) named[found.nameOfLane(lane)] = lane;
  for (const StructField& field : wanted.fields) {
    const StructField* stored = findNamed(found.fields, field.name);
    const bool isPadded = stored && field.shape == Shape{3} && stored->shape == Shape{4};
    if (stored && stored->shape != field.shape && !isPadded)
      reject(where, "the array's '{}' has shape {}, but in {} it has {}", field.name,
             npyShapeText(stored->shape), wanted.name(), npyShapeText(field.shape));
  }
  std::vector<int> lanes;
  for (int lane = 0; lane < wanted.lanes; ++lane) {
    const auto match = named.find(wanted.nameOfLane(lane));
    if (match == named.end())
      reject(where, "the array has no '{}', which {} has; its fields are {}", wanted.nameOfLane(lane),
             wanted.name(), excerpt(join(namesOf(found.fields), ", ")));
    lanes.push_back(match->second);
  }
  return lanes;
}

// The header is a Python dictionary. Returns what follows "'key':", up to the first of `ends`.
std::string_view npyField(std::string_view header, std::string_view key, std::string_view ends,
                          const Location& where) {
  const std::size_t colon = header.find(':', header.find(key));
  const std::size_t end = header.find_first_of(ends, colon);
  if (end == std::string_view::npos) reject(where, "the .npy header has no '{}'", key);
  return trim(header.substr(colon + 1, end - colon - 1));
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
  std::string_view header = bytes.substr(headerStart, headerLength);
  const std::string_view data = bytes.substr(headerStart + headerLength);

  const std::string_view rest = npyField(header, "descr", "}", where);
  const NpyType stored = parseNpyType(rest, where);
  const ElementType& type = stored.type;
  // A field may be called "shape".
  const std::string others = std::string(header).erase(rest.data() - header.data(), stored.textLength);
  header = others;
  const bool fortran = npyField(header, "fortran_order", ",}", where) == "True";
  const Shape shape = npyShape(npyField(header, "shape", ")", where), where);
  const std::size_t count = elementCount(shape);
  const std::size_t width = type.bytes();
  if (count > data.size() / width)
    reject(where, "the file is cut short: its shape is {} but it holds {} numbers", npyShapeText(shape),
           data.size() / width);

  HostArray array = HostArray::zeros(type, shape);
  if (!fortran)
    std::ranges::copy(std::as_bytes(std::span(data)).first(array.bytes.size()), array.bytes.begin());
  for (std::size_t i = 0; fortran && i < count; ++i)
    std::memcpy(&array.bytes[i * width], &data[fortranIndex(i, shape) * width], width);
  for (std::size_t i = 0; !stored.bigEndian.empty() && i < count; ++i) {
    for (const auto& [offset, length] : stored.bigEndian) {
      std::byte* number = &array.bytes[i * width + offset];
      std::reverse(number, number + length);
    }
  }
  return array;
}

HostArray asElementsOf(HostArray found, const ElementType& type, const std::string& file) {
  const Location where{file};
  const bool hasFields = found.type.isStruct();
  if (hasFields && !type.isStruct())
    reject(where, "the array has fields, but the buffer holds {}; save one field of it", type.name());
  Shape shape = found.shape;
  if (!hasFields && type.lanes > 1) {
    if (shape.empty() || shape[0] != type.lanes)
      reject(where, "the array has shape {}, but for {} its last extent must be {}", npyShapeText(shape),
             type.name(), type.lanes);
    shape.erase(shape.begin());
  }
  if (found.type.isStoredLike(type.isStruct() ? type : ElementType{type.scalar}))
    return {type, shape, std::move(found.bytes)};

  const std::vector<int> lanes = hasFields ? lanesByName(type, found.type, where) : std::vector<int>();
  HostArray converted = HostArray::zeros(type, shape);
  for (std::size_t i = 0, end = converted.scalarCount(); i < end; ++i) {
    const std::size_t from = hasFields ? i / type.lanes * found.type.lanes + lanes[i % type.lanes] : i;
    const auto [scalar, offset] = converted.locate(i);
    if (found.locate(from).scalar == scalar)  // a double would round a long
      std::memcpy(&converted.bytes[offset], &found.bytes[found.locate(from).offset],
                  ElementType{scalar}.bytes());
    else if (!converted.setScalar(i, found.scalar(from)))
      reject(where, "number {} is {}, which does not fit a buffer of {}", from, found.scalar(from),
             type.name());
  }
  return converted;
}

HostArray readNpyAs(const fs::path& path, const ElementType& type, const Shape& shape) {
  const Location where{path.string()};
  HostArray found = parseNpy(readFile(path), where.file);
  const Shape wanted = found.type.isStruct() ? shape : withLanes(shape, {type.scalar, type.lanes});
  if (found.shape != wanted) {
    reject(where, "the array has shape {}, but the buffer has shape {}", npyShapeText(found.shape),
           npyShapeText(wanted));
  }
  return asElementsOf(std::move(found), type, where.file);
}

std::string npyHeader(const HostArray& array) {
  std::string header =
      fmt::format("{{'descr': {}, 'fortran_order': False, 'shape': {}, }}", formatNpyType(array.type),
                  npyShapeText(withLanes(array.shape, array.type)));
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
