#include "algorithms/reducer.h"

#include <fmt/format.h>

#include <vector>

#include "algorithms/tiling.h"

namespace ks {
namespace {

Tiling reductionTiling(ComputeContext& compute, const Macros& macros, const ElementType& type) {
  const std::int64_t perItem = Tiling::perItemFor(type.bytes(), 16);
  return Tiling::fitting(compute, "reduce.cl", {"reduce_tiles", "scan_tiles"}, macros,
                         {4096, perItem, static_cast<std::size_t>(perItem + 2) * type.bytes()});
}

// scan_look_back.cl says why only these.
bool mayLookBack(const Device& device, const ElementType& type) {
  return device.isNvidia() && !type.isFloating() && unsignedTwin(type) == ElementType{Scalar::UInt};
}

// The value that loses every comparison, as OpenCL C.
std::string weakestValue(Reduction reduction, const ElementType& type) {
  const bool largest = reduction == Reduction::Min;
  if (type.isFloating()) return largest ? "INFINITY" : "-INFINITY";
  const std::uint64_t most = ~std::uint64_t{0} >> (64 - 8 * type.scalarBytes() + (type.isSigned() ? 1 : 0));
  const std::string scalar = ElementType{type.scalar}.name();
  if (largest) return fmt::format("({}){}UL", scalar, most);
  return type.isSigned() ? fmt::format("({})(-{}L - 1)", scalar, most) : "0";
}

Macros reductionMacros(Reduction reduction, const ElementType& type) {
  Macros macros;
  if (reduction == Reduction::Min || reduction == Reduction::Max) {
    macros["KS_T"] = type.name();
    macros["KS_IDENTITY"] = weakestValue(reduction, type);
    macros["KS_COMBINE"] = reduction == Reduction::Min ? "b < a ? b : a" : "b > a ? b : a";
  } else {
    // Signed overflow is undefined, and unsigned arithmetic gives the bits of wrapping round.
    macros["KS_T"] = (type.isFloating() ? type : unsignedTwin(type)).name();
    macros["KS_IDENTITY"] = reduction == Reduction::Sum ? "0" : "1";
    macros["KS_COMBINE"] = reduction == Reduction::Sum ? "a + b" : "a * b";
  }
  return macros;
}

}  // namespace

void Reducer::reduce(ComputeContext& compute, const std::string& label, Reduction reduction,
                     const DeviceArray& values, const DeviceArray& result) {
  const Macros macros = reductionMacros(reduction, values.type);
  const Tiling tiling = reductionTiling(compute, macros, values.type);
  Kernel& kernel = compute.standardKernel("reduce.cl", "reduce_tiles", tiling.with(macros));
  const DeviceArray* from = &values;
  for (std::size_t level = 0;; ++level) {
    const std::int64_t tiles = tiling.tilesIn(from->length());
    const DeviceArray& to = tiles == 1 ? result : totalsAt(compute, level, values.type, tiles);
    kernel.with(to.buffer(), from->buffer(), static_cast<cl_ulong>(from->length()));
    tiling.launch(compute, label, kernel, from->length());
    if (tiles == 1) return;
    from = &to;
  }
}

void Reducer::scan(ComputeContext& compute, const std::string& label, const DeviceArray& values,
                   const DeviceArray& result, bool inclusive) {
  if (mayLookBack(compute.device(), values.type))
    scanLookingBack(compute, label, values, result, inclusive);
  else
    scanByTree(compute, label, values, result, inclusive);
}

void Reducer::scanLookingBack(ComputeContext& compute, const std::string& label, const DeviceArray& values,
                              const DeviceArray& result, bool inclusive) {
  constexpr Tiling kTiling{256, 8192};
  compute.ensure(posts_, {Scalar::ULong}, {kTiling.tilesIn(result.length()) + 1});
  // Each launch overwrites every post, so its number need only differ from the last one's, and from zero.
  launch_ = launch_ % 2 + 1;
  Kernel& kernel = compute.standardKernel("scan_look_back.cl", "scan", kTiling.with({}));
  kernel.with(result.buffer(), static_cast<cl_ulong>(result.length()), values.buffer(),
              static_cast<cl_ulong>(values.length()), posts_.buffer(), launch_, cl_int{inclusive});
  kTiling.launch(compute, label, kernel, result.length());
}

void Reducer::scanByTree(ComputeContext& compute, const std::string& label, const DeviceArray& values,
                         const DeviceArray& result, bool inclusive) {
  const Macros macros = reductionMacros(Reduction::Sum, values.type);
  const Tiling tiling = reductionTiling(compute, macros, values.type);

  // Up the tree, totalling tiles until one tile holds all the totals.
  std::vector<const DeviceArray*> levels{&values};
  for (std::int64_t length = result.length(); length > tiling.tile; length = levels.back()->length()) {
    const DeviceArray& totals = totalsAt(compute, levels.size() - 1, values.type, tiling.tilesIn(length));
    Kernel& kernel = compute.standardKernel("reduce.cl", "reduce_tiles", tiling.with(macros));
    kernel.with(totals.buffer(), levels.back()->buffer(), static_cast<cl_ulong>(levels.back()->length()));
    tiling.launch(compute, label, kernel, length);
    levels.push_back(&totals);
  }

  // And down again: each level, once scanned, says where the tiles of the one below it start.
  Kernel& kernel = compute.standardKernel("reduce.cl", "scan_tiles", tiling.with(macros));
  for (std::size_t level = levels.size(); level-- > 0;) {
    const DeviceArray& from = *levels[level];
    const DeviceArray& to = level == 0 ? result : from;
    const DeviceArray& above = *levels[std::min(level + 1, levels.size() - 1)];
    kernel.with(to.buffer(), static_cast<cl_ulong>(to.length()), from.buffer(),
                static_cast<cl_ulong>(from.length()), above.buffer(), cl_int{inclusive && level == 0});
    tiling.launch(compute, label, kernel, to.length());
  }
}

const DeviceArray& Reducer::totalsAt(ComputeContext& compute, std::size_t level, const ElementType& type,
                                     std::int64_t tiles) {
  if (level == totals_.size()) totals_.emplace_back();
  compute.ensure(totals_[level], type, {tiles});
  return totals_[level];
}

}  // namespace ks
