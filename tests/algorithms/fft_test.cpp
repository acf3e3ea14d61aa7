#include <complex>
#include <numbers>
#include <numeric>
#include <random>

#include "algorithms/fft.h"
#include "opencl/kernel_style.h"
#include "support/simulated_devices.h"

namespace ks::test {
namespace fft {

using Signal = std::vector<std::complex<double>>;

// The definition, for one output, in long double.
std::complex<double> byDefinition(const Signal& signal, const Shape& shape, std::size_t dimensions,
                                  bool inverse, std::int64_t output) {
  const std::int64_t points = elementCount({shape.begin(), shape.begin() + dimensions});
  std::complex<long double> sum = 0;
  for (std::int64_t input = 0; input < points; ++input) {
    long double turns = 0;
    for (std::int64_t d = 0, j = input, k = output; d < std::int64_t(dimensions);
         j /= shape[d], k /= shape[d], ++d)
      turns += static_cast<long double>(j % shape[d] * (k % shape[d]) % shape[d]) / shape[d];
    const auto angle = static_cast<double>((inverse ? 2 : -2) * std::numbers::pi_v<long double> * turns);
    sum += signal[output / points * points + input] * std::polar(1.0, angle);
  }
  return std::complex<double>(sum) / (inverse ? static_cast<double>(points) : 1);
}

// Forwards into another buffer and backwards in place, each against the definition, and then the round trip.
void expectMatchesDefinition(ComputeContext& compute, Scalar real, const Shape& shape,
                             std::size_t dimensions = 0) {
  constexpr std::int64_t kTermsToSum = 100'000;  // a long transform is checked at some of its outputs
  if (dimensions == 0) dimensions = shape.size();
  SCOPED_TRACE(formatShape(shape) + " in " + std::to_string(dimensions) + "D");
  const double tolerance = real == Scalar::Float ? 3e-6 : 1e-14;
  const std::int64_t points = elementCount({shape.begin(), shape.begin() + dimensions});
  std::mt19937 random(elementCount(shape));
  HostArray host = HostArray::zeros({real, 2}, shape);
  for (std::size_t i = 0; i < host.scalarCount(); ++i) host.setScalar(i, std::normal_distribution()(random));
  const auto signalOf = [](const HostArray& array) {
    Signal signal;
    for (std::size_t i = 0; i < array.scalarCount(); i += 2)
      signal.emplace_back(array.scalar(i), array.scalar(i + 1));
    return signal;
  };
  const Signal signal = signalOf(host);
  const DeviceArray values = compute.allocate(host.type, shape);
  const DeviceArray result = compute.allocate(host.type, shape);
  compute.write(values, host);

  Fft fft;
  fft.transform(compute, "fft", values, result, dimensions, false);
  const Signal forward = signalOf(compute.read(result));
  fft.transform(compute, "fft", values, values, dimensions, true);
  const Signal backward = signalOf(compute.read(values));
  const std::int64_t checks = std::max<std::int64_t>(4, kTermsToSum / points);
  for (std::int64_t i = 0; i < std::min(checks, values.length()); ++i) {
    const std::int64_t at = checks >= values.length() ? i : random() % values.length();
    ASSERT_LE(std::abs(forward[at] - byDefinition(signal, shape, dimensions, false, at)),
              tolerance * std::sqrt(points))
        << "output " << at;
    ASSERT_LE(std::abs(backward[at] - byDefinition(signal, shape, dimensions, true, at)),
              tolerance / std::sqrt(points))
        << "output " << at;
  }
  fft.transform(compute, "fft", result, result, dimensions, true);
  const Signal again = signalOf(compute.read(result));
  for (std::size_t i = 0; i < signal.size(); ++i)
    ASSERT_LE(std::abs(again[i] - signal[i]), 2 * tolerance) << i;
}

TEST(Fft, MatchesTheDefinitionAtEveryShortLength) {
  ComputeContext compute(testDevice());
  // A GPU compiles each length anew.
  const std::int64_t longest = usesCpuKernels(testDevice()) ? 64 : 11;
  for (std::int64_t length = 1; length <= longest; ++length)
    expectMatchesDefinition(compute, Scalar::Float, {length});
}

TEST(Fft, MatchesTheDefinitionAtLongAndPrimeLengths) {
  ComputeContext compute(testDevice());
  for (const std::int64_t length : {1000, 1458, 2048, 2401, 4099, 30030, 131072})
    expectMatchesDefinition(compute, Scalar::Float, {length});
}

TEST(Fft, TransformsPlanesRowsAndVolumes) {
  ComputeContext compute(testDevice());
  for (const Shape& shape :
       {Shape{1, 1}, {1, 9}, {9, 1}, {37, 20}, {20, 37}, {2048, 9}, {3, 4200}, {6, 11, 4}})
    expectMatchesDefinition(compute, Scalar::Float, shape);
  expectMatchesDefinition(compute, Scalar::Float, {37, 20}, 1);
  expectMatchesDefinition(compute, Scalar::Float, {6, 11, 4}, 2);
}

TEST(Fft, DoublesAreAccurateToDoublePrecision) {
  if (!testDevice().hasFp64()) GTEST_SKIP() << "no cl_khr_fp64";
  ComputeContext compute(testDevice());
  for (const Shape& shape : {Shape{1}, {210}, {4099}, {37, 64}})
    expectMatchesDefinition(compute, Scalar::Double, shape);
}

TEST(Fft, TheGpuKernelMatchesTheDefinitionAlongAndAcrossAndInSeveralPasses) {
  ComputeContext compute(simulatedGpu(64));
  expectMatchesDefinition(compute, Scalar::Float, {105, 11});
  expectMatchesDefinition(compute, Scalar::Float, {2048});
}

TEST(Fft, TheCpuKernelMatchesTheDefinitionWithLanesToSpareAndInSeveralPasses) {
  ComputeContext compute(simulatedCpu());
  expectMatchesDefinition(compute, Scalar::Float, {11, 3});
  expectMatchesDefinition(compute, Scalar::Float, {420});
}

TEST(FftPlan, EverySmoothLengthFitsTheWorkGroupsAndLocalMemoryOfItsDevice) {
  for (const std::size_t largestGroup : {1, 6, 64, 1024}) {
    for (const std::uint64_t localMemory : {16 << 10, 48 << 10}) {
      const Device gpu{.type = CL_DEVICE_TYPE_GPU, .localMemory = localMemory, .largestGroup = largestGroup};
      for (std::int64_t length = 2; length < 20'000; ++length) {
        if (!isSmoothLength(length)) continue;
        std::int64_t product = 1;
        for (const FftPass& pass : planFftPasses(gpu, Scalar::Double, {1, length, 1 + length % 3})) {
          ASSERT_EQ(std::accumulate(pass.radices.begin(), pass.radices.end(), 1, std::multiplies()),
                    pass.points);
          ASSERT_GE(pass.workers, 1) << length;
          ASSERT_LE(pass.lanes * pass.workers, largestGroup) << length;
          ASSERT_LE(pass.lanes * (pass.points + pass.points / 16) * 16, localMemory) << length;
          product *= pass.points;
        }
        ASSERT_EQ(product, length);
      }
    }
  }
}

}  // namespace fft
}  // namespace ks::test
