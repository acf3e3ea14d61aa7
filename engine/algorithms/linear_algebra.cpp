#include "algorithms/linear_algebra.h"

#include <algorithm>
#include <array>
#include <bit>

#include "opencl/kernel_style.h"
#include "opencl/launch_plan.h"
#include "opencl/precision.h"

namespace ks {
namespace {

// See matmul.cl.
struct ProductTiling {
  int rows, columns, depth, itemRows, itemColumns;

  std::size_t items() const { return static_cast<std::size_t>(rows / itemRows) * (columns / itemColumns); }
  std::size_t localNumbers() const { return static_cast<std::size_t>(2) * depth * (rows + 4 + columns); }
};

// The fastest first.
constexpr std::array<ProductTiling, 5> kProductTilings{
    {{256, 128, 8, 16, 8}, {128, 128, 16, 8, 8}, {128, 128, 8, 8, 8}, {64, 64, 16, 8, 4}, {32, 32, 8, 4, 4}}};

void multiplyOnGpu(ComputeContext& compute, const Launcher& launch, const ProductShape& shape,
                   const cl::Buffer& a, const cl::Buffer& b, const cl::Buffer& c) {
  const Device& device = compute.device();
  const std::size_t numberBytes = ElementType{shape.real}.bytes();
  // NVIDIA gives a work-item up to 255 registers; others may spill long before that.
  const std::size_t mostSumBytes = device.isNvidia() ? 512 : 256;
  for (const ProductTiling& tiling : kProductTilings) {
    const std::int64_t tiles = piecesOf(shape.m, tiling.rows) * piecesOf(shape.n, tiling.columns);
    const std::size_t sumBytes = tiling.itemRows * tiling.itemColumns * numberBytes;
    const bool fits = sumBytes <= mostSumBytes && tiling.items() <= device.largestGroup &&
                      tiling.localNumbers() * numberBytes <= device.localMemory;
    const bool fillsDevice =
        tiles >= device.computeUnits && 2 * shape.m > tiling.rows && 2 * shape.n > tiling.columns;
    if (!fits || (!fillsDevice && &tiling != &kProductTilings.back())) continue;

    Macros macros{{"KS_TILE_ROWS", std::to_string(tiling.rows)},
                  {"KS_TILE_COLUMNS", std::to_string(tiling.columns)},
                  {"KS_DEPTH", std::to_string(tiling.depth)},
                  {"KS_ITEM_ROWS", std::to_string(tiling.itemRows)},
                  {"KS_ITEM_COLUMNS", std::to_string(tiling.itemColumns)}};
    if (shape.k % 4 == 0 && shape.n % 4 == 0) macros["KS_ALIGNED"] = "1";
    Kernel& kernel = compute.standardKernel("matmul.cl", "multiply", withPrecision(shape.real, macros));
    if (kernel.largestGroup < tiling.items()) continue;  // too few registers
    const auto items = static_cast<std::int64_t>(tiling.items());
    return launch(kernel.with(a, b, c, cl_int(shape.m), cl_int(shape.n), cl_int(shape.k)), {tiles * items},
                  {items});
  }
  // No tiling fits the device's work-groups or its local memory.
  Kernel& kernel = compute.standardKernel("matmul_plain.cl", "multiply", withPrecision(shape.real));
  const std::int64_t items = usualGroup(device, kernel, 1)[0];
  launch(kernel.with(a, b, c, cl_int(shape.m), cl_int(shape.n), cl_int(shape.k)),
         {piecesOf(shape.m * shape.n, items) * items}, {items});
}

void multiplyOnCpu(ComputeContext& compute, const Launcher& launch, const ProductShape& shape,
                   const cl::Buffer& a, const cl::Buffer& b, const cl::Buffer& c, const cl::Buffer& panels) {
  constexpr int kPackedRows = 16;
  constexpr int kStripRows = 48;  // of a; they stay in the second-level cache while the panels pass by
  const Macros macros = withPrecision(shape.real, {{"KS_PACKED_ROWS", std::to_string(kPackedRows)},
                                                   {"KS_STRIP_ROWS", std::to_string(kStripRows)}});
  const std::int64_t panelCount = piecesOf(shape.n, realsInLine(shape.real));
  launch(
      compute.standardKernel("matmul.cl", "pack", macros).with(b, panels, cl_int(shape.n), cl_int(shape.k)),
      {panelCount, piecesOf(shape.k, kPackedRows)}, {1, 1});
  launch(compute.standardKernel("matmul.cl", "multiply", macros)
             .with(a, panels, c, cl_int(shape.m), cl_int(shape.n), cl_int(shape.k)),
         {panelCount, piecesOf(shape.m, kStripRows)}, {1, 1});
}

}  // namespace

std::int64_t productScratchLength(const Device& device, const ProductShape& shape) {
  const std::int64_t line = realsInLine(shape.real);
  return usesCpuKernels(device) ? piecesOf(shape.n, line) * line * shape.k : 0;
}

void multiplyMatrices(ComputeContext& compute, const Launcher& launch, const ProductShape& shape,
                      const cl::Buffer& a, const cl::Buffer& b, const cl::Buffer& c,
                      const cl::Buffer& scratch) {
  if (usesCpuKernels(compute.device()))
    multiplyOnCpu(compute, launch, shape, a, b, c, scratch);
  else
    multiplyOnGpu(compute, launch, shape, a, b, c);
}

void transposeMatrix(ComputeContext& compute, const Launcher& launch, const ElementType& type,
                     std::int64_t rows, std::int64_t columns, const cl::Buffer& from, const cl::Buffer& to) {
  for (Device device = compute.device();;) {
    const bool onCpu = usesCpuKernels(device);
    const auto largestGroup = static_cast<std::int64_t>(std::bit_floor(device.largestGroup));
    const std::int64_t widest = type.bytes() <= 8 ? 32 : 8;
    const std::int64_t tile = onCpu ? widest : std::min(widest, largestGroup);
    const std::int64_t lines = std::clamp<std::int64_t>(largestGroup / tile, 1, 8);
    const std::int64_t items = onCpu ? 1 : tile * lines;
    Kernel& kernel = compute.standardKernel("transpose.cl", "transpose",
                                            {{"KS_ELEMENT", type.name()},
                                             {"KS_TILE", std::to_string(tile)},
                                             {"KS_LINES", std::to_string(lines)}});
    if (lowerGroupLimit(device, kernel, {items})) continue;
    return launch(kernel.with(from, to, cl_int(rows), cl_int(columns)),
                  {piecesOf(rows, tile) * piecesOf(columns, tile) * items}, {items});
  }
}

}  // namespace ks
