#include "algorithms/radix_sorter.h"

#include <utility>

#include "algorithms/tiling.h"

namespace ks {

void RadixSorter::sort(ComputeContext& compute, const std::string& label, const DeviceArray& keys,
                       const DeviceArray* values, int bits) {
  constexpr int kDigitBits = 8;
  const std::int64_t length = keys.length();
  if (length < 2) return;

  Macros macros;
  macros["KS_KEY"] = unsignedTwin(keys.type).name();
  if (keys.type.isSigned()) macros[keys.type.isFloating() ? "KS_FLOAT_KEYS" : "KS_SIGNED_KEYS"] = "1";
  if (values) macros["KS_VALUE"] = unsignedTwin(values->type).name();
  // A work-item stages its elements, or else its share of the rolls, and has as large a share of the counts.
  constexpr std::size_t kShareOfTable = (1 << kDigitBits) * sizeof(cl_uint) / 32;
  const std::size_t elementBytes = std::max(keys.type.bytes(), values ? values->type.bytes() : 0);
  // A larger tile writes longer runs. Intel's GPUs have no registers for more than 16.
  const std::int64_t perItem = Tiling::perItemFor(elementBytes, compute.device().isNvidia() ? 24 : 16);
  const Tiling tiling = Tiling::fitting(
      compute, "sort.cl", {"count_digits", "move_keys"}, macros,
      {32768, perItem, std::max<std::size_t>(perItem * elementBytes, kShareOfTable) + kShareOfTable});
  Kernel& countDigits = compute.standardKernel("sort.cl", "count_digits", tiling.with(macros));
  Kernel& moveKeys = compute.standardKernel("sort.cl", "move_keys", tiling.with(macros));

  compute.ensure(counts_, {Scalar::UInt}, {tiling.tilesIn(length) << kDigitBits});
  compute.ensure(spareKeys_, keys.type, keys.shape);
  if (values) compute.ensure(spareValues_, values->type, values->shape);

  struct Side {
    const DeviceArray* keys;
    const DeviceArray* values;  // the keys again if there are none, since a kernel needs some buffer
  };
  Side from{&keys, values ? values : &keys};
  Side to{&spareKeys_, values ? &spareValues_ : &spareKeys_};
  const auto count = static_cast<cl_ulong>(length);
  for (int shift = 0; shift < bits; shift += kDigitBits) {
    const cl_uint mask = (1U << std::min(kDigitBits, bits - shift)) - 1;
    countDigits.with(counts_.buffer(), from.keys->buffer(), count, static_cast<cl_uint>(shift), mask);
    tiling.launch(compute, label, countDigits, length);
    reducer_.scan(compute, label, counts_, counts_, false);
    moveKeys.with(to.keys->buffer(), to.values->buffer(), from.keys->buffer(), from.values->buffer(),
                  counts_.buffer(), count, static_cast<cl_uint>(shift), mask);
    tiling.launch(compute, label, moveKeys, length);
    std::swap(from, to);
  }
  if (from.keys == &keys) return;
  compute.copy(spareKeys_, keys);
  if (values) compute.copy(spareValues_, *values);
}

}  // namespace ks
