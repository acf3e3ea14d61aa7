// std.fft
#include "algorithms/fft.h"
#include "base/text.h"
#include "runtime/std_pass.h"

namespace ks {
namespace {

std::size_t fourierDimensions(const StdCall& call, const Shape& shape) {
  const auto given = call.numbers.find("dimensions");
  if (given == call.numbers.end()) return shape.size();
  for (std::size_t count = 1; count <= shape.size(); ++count) {
    if (given->second == static_cast<double>(count)) return count;
  }
  reject(call.pass.location, "'dimensions' of std.fft is {}, but 'values' is {}, so it must be from 1 to {}",
         given->second, formatShape(shape), shape.size());
}

void runFourier(const StdCall& call, Fft& fft) {
  const Location& where = call.pass.location;
  const DeviceArray& values = call.buffers.at("values");
  const DeviceArray& result = call.buffers.at("result");
  if (!values.type.isFloating() || values.type.lanes != 2 || values.type.image)
    reject(where, "std.fft takes complex numbers, as float2 or double2, but 'values' holds {}",
           values.type.name());
  if (result.type != values.type || result.shape != values.shape) {
    reject(where, "'result' of std.fft must be {}{} like 'values', but it is {}{}", values.type.name(),
           formatShape(values.shape), result.type.name(), formatShape(result.shape));
  }
  const std::size_t dimensions = fourierDimensions(call, values.shape);
  const Device& device = call.compute.device();
  const std::int64_t elements = Fft::workingElements(values.shape, dimensions);
  const auto most = std::min<std::int64_t>(Fft::kMostElements, device.largestBuffer / values.type.bytes());
  if (elements > most) {
    reject(
        where,
        "std.fft of {} works on {} numbers, but the most on {} is {}; lengths with no prime factor above 7 "
        "need the fewest",
        formatShape(values.shape), elements, device.name, most);
  }
  const bool inverse = call.numbers.contains("inverse") && call.numbers.at("inverse") != 0;
  fft.transform(call.compute, call.pass.kernel, values, result, dimensions, inverse);
}

}  // namespace

std::vector<StdPassKind> std_passes::fourier() {
  using Kind = StdSlot::Kind;
  return {{"std.fft",
           {{"values"},
            {"result", Kind::Writes},
            {"inverse", Kind::Number, true},
            {"dimensions", Kind::Number, true}},
           [fft = Fft()](const StdCall& call) mutable { runFourier(call, fft); }}};
}

}  // namespace ks
