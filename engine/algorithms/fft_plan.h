// How a Fourier transform is cut into passes, stages and work-groups. Pure arithmetic; see
// kernels/std/fft.cl.
#pragma once

#include <kernelscope/device.h>
#include <kernelscope/host_array.h>

#include <cstdint>
#include <vector>

namespace ks {

// The lines to transform, in an array laid out as [outer][length][inner].
struct FftAxis {
  std::int64_t outer = 1;
  std::int64_t length = 1;
  std::int64_t inner = 1;

  std::int64_t elements() const { return outer * length * inner; }
};

struct FftPass {
  std::int64_t points = 1;
  std::vector<int> radices;  // of its stages; their product is `points`
  std::int64_t lanes = 1;    // transforms in a work-group
  std::int64_t workers = 1;  // work-items on each, on a GPU
  bool along = false;        // the points of a transform lie side by side
};

// Whether 2, 3, 5 and 7 are its only prime factors.
bool isSmoothLength(std::int64_t length);

// The length itself if it is smooth; otherwise a smooth one that can hold Bluestein's convolution.
std::int64_t workingLength(std::int64_t length);

// For a smooth length. The passes' points multiply to it.
std::vector<FftPass> planFftPasses(const Device& device, Scalar real, const FftAxis& axis);

}  // namespace ks
