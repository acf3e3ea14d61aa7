// The product and the transpose of dense, row-major matrices, for ks::Matrix and the std passes alike.
// They choose a kernel and its tiles; the caller checks the shapes, and owns the queue.
#pragma once

#include <functional>

#include "opencl/compute_context.h"

namespace ks {

// Enqueues a kernel whose arguments are set, after the one before. `range` is a multiple of `group`.
using Launcher = std::function<void(const Kernel& kernel, const Shape& range, const Shape& group)>;

// Kernels count rows and columns in an int, with room to overshoot by a tile.
inline constexpr std::int64_t kLongestMatrixSide = 1 << 30;

inline std::int64_t piecesOf(std::int64_t total, std::int64_t piece) {
  return (total + piece - 1) / piece;
}

// a is m x k, b is k x n, and their product is m x n.
struct ProductShape {
  Scalar real = Scalar::Float;
  std::int64_t m = 0;
  std::int64_t n = 0;
  std::int64_t k = 0;
};

// How many numbers of scratch memory the product needs on this device. May be 0.
std::int64_t productScratchLength(const Device& device, const ProductShape& shape);

// `c` is neither `a` nor `b`.
void multiplyMatrices(ComputeContext& compute, const Launcher& launch, const ProductShape& shape,
                      const cl::Buffer& a, const cl::Buffer& b, const cl::Buffer& c,
                      const cl::Buffer& scratch);

// `from` has `rows` x `columns` elements of any type, and is not `to`.
void transposeMatrix(ComputeContext& compute, const Launcher& launch, const ElementType& type,
                     std::int64_t rows, std::int64_t columns, const cl::Buffer& from, const cl::Buffer& to);

}  // namespace ks
