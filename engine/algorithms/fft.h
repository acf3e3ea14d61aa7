// Discrete Fourier transforms of float2 or double2 buffers, of any length, with NumPy's conventions: the
// forward transform has exp(-2 pi i j k / n), and the inverse divides by n. An object keeps its tables and
// scratch memory from call to call, for one ComputeContext.
#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "algorithms/fft_plan.h"
#include "opencl/compute_context.h"

namespace ks {

class Fft {
 public:
  // Kernels count elements in 32 bits.
  static constexpr std::int64_t kMostElements = std::int64_t{1} << 31;

  // The most elements that one buffer, scratch included, has while this shape is transformed.
  static std::int64_t workingElements(const Shape& shape, std::size_t dimensions);

  // Along the first `dimensions` of the shape; the others count separate transforms. `result` has the type
  // and shape of `values`, and may be `values`.
  void transform(ComputeContext& compute, const std::string& label, const DeviceArray& values,
                 const DeviceArray& result, std::size_t dimensions, bool inverse);

 private:
  struct Job;

  struct ReadyPass {
    FftPass plan;
    Kernel kernel;
    DeviceArray roots;
    DeviceArray turns;
  };
  struct Chirp {
    DeviceArray factors;
    DeviceArray spectrum;
  };

  void transformSmooth(const Job& job, const FftAxis& axis, const DeviceArray& in, const DeviceArray& out);
  void transformByChirp(const Job& job, const FftAxis& axis, const DeviceArray& in, const DeviceArray& out);
  std::vector<ReadyPass>& passesFor(const Job& job, const FftAxis& axis);
  const Chirp& chirpFor(const Job& job, std::int64_t length);
  const DeviceArray& scratch(const Job& job, std::size_t which, std::int64_t elements);

  ElementType type_;
  Shape shape_;
  std::map<Shape, std::vector<ReadyPass>> passes_;  // by the axis's three extents
  std::map<std::int64_t, Chirp> chirps_;
  std::array<DeviceArray, 3> scratch_;  // two that passes alternate between, and one for padded lines
};

}  // namespace ks
