// std.sum, std.product, std.min, std.max, std.scan and std.sort: passes that see a buffer as one sequence.
#include <cmath>

#include "algorithms/radix_sorter.h"
#include "algorithms/reducer.h"
#include "runtime/std_pass.h"

namespace ks::std_passes {
namespace {

const DeviceArray& sequenceIn(const StdCall& call, const char* slot) {
  const DeviceArray& array = call.buffers.at(slot);
  if (array.type.image)
    reject(call.pass.location, "'{}' of {} is an image; use a float4 buffer", slot, call.pass.kernel);
  return array;
}

const DeviceArray& resultLike(const StdCall& call, const DeviceArray& values) {
  const DeviceArray& result = sequenceIn(call, "result");
  if (result.type != values.type) {
    reject(call.pass.location, "'result' of {} holds {}, but must hold {} as 'values' does", call.pass.kernel,
           result.type.name(), values.type.name());
  }
  if (values.type.scalar == Scalar::Double && !call.compute.device().hasFp64()) {
    reject(call.pass.location, "{} of {} needs fp64, which {} lacks", call.pass.kernel, values.type.name(),
           call.compute.device().name);
  }
  return result;
}

StdPassKind reductionPass(const std::string& name, Reduction reduction) {
  return {name,
          {{"values"}, {"result", StdSlot::Kind::Writes}},
          [reduction, reducer = Reducer()](const StdCall& call) mutable {
            const DeviceArray& values = sequenceIn(call, "values");
            const DeviceArray& result = resultLike(call, values);
            if (result.length() == 0)
              reject(call.pass.location, "'result' of {} is empty, but needs one element", call.pass.kernel);
            reducer.reduce(call.compute, call.pass.kernel, reduction, values, result);
          }};
}

void runScan(Reducer& reducer, const StdCall& call) {
  const DeviceArray& values = sequenceIn(call, "values");
  const DeviceArray& result = resultLike(call, values);
  if (result.length() != values.length() && result.length() != values.length() + 1) {
    reject(call.pass.location,
           "'result' of std.scan has {} elements, but needs {} as 'values' has, or one more for the total",
           result.length(), values.length());
  }
  const bool inclusive = call.numbers.contains("inclusive") && call.numbers.at("inclusive") != 0;
  reducer.scan(call.compute, call.pass.kernel, values, result, inclusive);
}

int keyBitsToSort(const StdCall& call, const ElementType& key) {
  const auto all = static_cast<int>(8 * key.bytes());
  if (!call.numbers.contains("bits")) return all;
  const double bits = call.numbers.at("bits");
  if (key.isSigned())
    reject(call.pass.location, "'bits' of std.sort needs unsigned keys, but these are {}", key.name());
  if (bits < 0 || bits > all || bits != std::floor(bits)) {
    reject(call.pass.location, "'bits' of std.sort is {}, but must be a whole number from 0 to {}", bits,
           all);
  }
  return static_cast<int>(bits);
}

void runSort(RadixSorter& sorter, const StdCall& call) {
  const Location& where = call.pass.location;
  const DeviceArray& keys = sequenceIn(call, "keys");
  const DeviceArray* values = call.buffers.contains("values") ? &sequenceIn(call, "values") : nullptr;
  if (keys.type.lanes != 1) reject(where, "'keys' of std.sort must be scalars, not {}", keys.type.name());
  if (keys.length() > RadixSorter::kMostKeys)
    reject(where, "std.sort takes at most {} keys, not {}", RadixSorter::kMostKeys, keys.length());
  if (values && values->length() != keys.length())
    reject(where, "std.sort has {} keys but {} values", keys.length(), values->length());
  if (values && values->handle() == keys.handle())
    reject(where, "'keys' and 'values' of std.sort are one buffer; leave 'values' out to sort keys alone");
  sorter.sort(call.compute, call.pass.kernel, keys, values, keyBitsToSort(call, keys.type));
}

}  // namespace

std::vector<StdPassKind> sequences() {
  using enum StdSlot::Kind;
  return {reductionPass("std.sum", Reduction::Sum),
          reductionPass("std.product", Reduction::Product),
          reductionPass("std.min", Reduction::Min),
          reductionPass("std.max", Reduction::Max),
          {"std.scan",
           {{"values"}, {"result", Writes}, {"inclusive", Number, true}},
           [reducer = Reducer()](const StdCall& call) mutable { runScan(reducer, call); }},
          {"std.sort",
           {{"keys", Writes}, {"values", Writes, true}, {"bits", Number, true}},
           [sorter = RadixSorter()](const StdCall& call) mutable { runSort(sorter, call); }}};
}

}  // namespace ks::std_passes
