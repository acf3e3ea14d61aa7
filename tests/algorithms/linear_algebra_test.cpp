#include <cmath>
#include <random>

#include "algorithms/linear_algebra.h"
#include "support/simulated_devices.h"

namespace ks::test {
namespace linear_algebra {

class Bench {
 public:
  explicit Bench(const Device& device) : compute_(device) {}

  void expectProduct(Scalar real, std::int64_t m, std::int64_t n, std::int64_t k) {
    SCOPED_TRACE(fmt::format("{} x {} times {} x {}", m, k, k, n));
    const ProductShape shape{real, m, n, k};
    const HostArray a = noise({real}, m * k);
    const HostArray b = noise({real}, k * n);
    const DeviceArray c = compute_.allocate({real}, {m * n});
    const DeviceArray scratch = compute_.allocate({real}, {productScratchLength(compute_.device(), shape)});
    multiplyMatrices(compute_, launch_, shape, upload(a).buffer(), upload(b).buffer(), c.buffer(),
                     scratch.buffer());
    const HostArray product = compute_.read(c);
    const std::vector<double> left = numbers(a);
    const std::vector<double> right = numbers(b);
    for (std::int64_t i = 0; i < m * n; ++i) {
      double sum = 0;
      for (std::int64_t j = 0; j < k; ++j) sum += left[i / n * k + j] * right[j * n + i % n];
      ASSERT_NEAR(product.scalar(i), sum, (real == Scalar::Float ? 3e-3 : 5e-12) * k) << "element " << i;
    }
  }

  void expectTranspose(const ElementType& type, std::int64_t rows, std::int64_t columns) {
    const HostArray values = noise(type, rows * columns);
    const DeviceArray result = compute_.allocate(type, values.shape);
    transposeMatrix(compute_, launch_, type, rows, columns, upload(values).buffer(), result.buffer());
    const HostArray turned = compute_.read(result);
    for (std::int64_t i = 0; i < rows * columns; ++i) {
      for (int lane = 0; lane < type.lanes; ++lane) {
        ASSERT_EQ(turned.scalar((i % columns * rows + i / columns) * type.lanes + lane),
                  values.scalar(i * type.lanes + lane))
            << rows << " x " << columns << ", element " << i;
      }
    }
  }

 private:
  HostArray noise(const ElementType& type, std::int64_t length) {
    HostArray array = HostArray::zeros(type, {length});
    for (std::size_t i = 0; i < array.scalarCount(); ++i) {
      const double number = std::uniform_real_distribution(-100.0, 100.0)(random_);
      array.setScalar(i, type.isFloating() ? number : std::floor(number));
    }
    return array;
  }

  static std::vector<double> numbers(const HostArray& array) {
    std::vector<double> all(array.scalarCount());
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = array.scalar(i);
    return all;
  }

  DeviceArray upload(const HostArray& host) {
    DeviceArray array = compute_.allocate(host.type, host.shape);
    compute_.write(array, host);
    return array;
  }

  ComputeContext compute_;
  std::mt19937 random_{1};
  Launcher launch_ = [this](const Kernel& kernel, const Shape& range, const Shape& group) {
    compute_.launch(kernel.name, kernel, range, group);
  };
};

TEST(MatrixProduct, MatchesTheHostAtSizesThatAreNoMultipleOfATile) {
  Bench bench(testDevice());
  for (const Scalar real : {Scalar::Float, Scalar::Double}) {
    if (real == Scalar::Double && !testDevice().hasFp64()) continue;
    bench.expectProduct(real, 1, 1, 1);
    bench.expectProduct(real, 1, 33, 7);
    bench.expectProduct(real, 53, 1, 300);
    bench.expectProduct(real, 49, 17, 1);
    bench.expectProduct(real, 101, 35, 259);
  }
}

TEST(MatrixProduct, EachGpuTilingMatchesTheHostAtItsEdges) {
  Bench bench(simulatedGpu());
  bench.expectProduct(Scalar::Float, 1, 1, 1);
  bench.expectProduct(Scalar::Float, 33, 7, 19);
  bench.expectProduct(Scalar::Float, 61, 67, 21);
  bench.expectProduct(Scalar::Float, 131, 132, 36);
  if (testDevice().hasFp64()) bench.expectProduct(Scalar::Double, 130, 129, 17);
}

TEST(MatrixProduct, TheCpuKernelMatchesTheHostPastTheEndOfAStripAndOfAPanel) {
  Bench(simulatedCpu()).expectProduct(Scalar::Float, 49, 17, 19);
}

TEST(Transpose, MovesElementsOfAnyTypeOnEitherKindOfDevice) {
  for (const Device& device : {simulatedCpu(), simulatedGpu(64)}) {
    Bench bench(device);
    bench.expectTranspose({Scalar::Float}, 1, 1);
    bench.expectTranspose({Scalar::Float}, 1, 70);
    bench.expectTranspose({Scalar::Float}, 67, 33);
    bench.expectTranspose({Scalar::Int, 4}, 9, 17);
  }
}

}  // namespace linear_algebra
}  // namespace ks::test
