#include <kernelscope/matrix.h>

#include <cmath>
#include <numeric>
#include <random>
#include <thread>

#include "algorithms/matrix_queue.h"
#include "support/support.h"

namespace ks::test {
namespace matrix {

using ::testing::Each;
using ::testing::ThrowsMessage;

template <typename T>
std::vector<T> noise(std::mt19937& random, std::size_t count, double low = -1, double high = 1) {
  std::vector<T> values(count);
  for (T& value : values) value = static_cast<T>(std::uniform_real_distribution(low, high)(random));
  return values;
}

auto refusedWith(const std::string& words) {
  return ThrowsMessage<MatrixError>(HasSubstr(words));
}

template <typename T>
class MatrixOf : public ::testing::Test {
 protected:
  void SetUp() override {
    if (std::is_same_v<T, double> && !testDevice().hasFp64()) GTEST_SKIP() << "no cl_khr_fp64";
  }
};
using Reals = ::testing::Types<float, double>;
struct RealName {
  template <typename T>
  static std::string GetName(int /*index*/) {
    return std::is_same_v<T, float> ? "Float" : "Double";
  }
};
TYPED_TEST_SUITE(MatrixOf, Reals, RealName);

TYPED_TEST(MatrixOf, TheTwelveFunctionsMatchTheHostInsideAndOutsideTheirDomains) {
  using M = Matrix<TypeParam>;
  struct Twin {
    const char* name;
    M (M::*onDevice)() const;
    double (*onHost)(double);
  };
  std::mt19937 random(1);
  std::vector<TypeParam> values = noise<TypeParam>(random, 7 * 43, -3, 3);
  // Each among ordinary numbers, in the same vector of the device.
  const std::vector<TypeParam> odd{0, 1, -1, 1e-20, 80, 1e10, -1e30, INFINITY, NAN};
  for (std::size_t i = 0; i < odd.size(); ++i) values[33 * i] = odd[i];
  const M matrix(7, 43, values);
  for (const Twin& twin : {Twin{"sin", &M::sin, std::sin},
                           {"cos", &M::cos, std::cos},
                           {"tan", &M::tan, std::tan},
                           {"asin", &M::asin, std::asin},
                           {"acos", &M::acos, std::acos},
                           {"atan", &M::atan, std::atan},
                           {"sinh", &M::sinh, std::sinh},
                           {"cosh", &M::cosh, std::cosh},
                           {"tanh", &M::tanh, std::tanh},
                           {"asinh", &M::asinh, std::asinh},
                           {"acosh", &M::acosh, std::acosh},
                           {"atanh", &M::atanh, std::atanh}}) {
    const std::vector<TypeParam> results = (matrix.*twin.onDevice)().read();
    for (std::size_t i = 0; i < values.size(); ++i) {
      const double expected = twin.onHost(values[i]);
      const bool agrees = std::isnan(expected) ? std::isnan(results[i])
                          : std::isinf(expected)
                              ? results[i] == expected
                              : std::abs(results[i] - expected) <=
                                    8 * std::numeric_limits<TypeParam>::epsilon() * std::abs(expected);
      EXPECT_TRUE(agrees) << twin.name << "(" << values[i] << ") is " << results[i] << ", not " << expected;
    }
  }
}

// A matrix, and what it should hold. Small whole numbers keep every step exact in either precision.
template <typename T>
struct Shadowed {
  Matrix<T> device;
  std::vector<T> host;
};

template <typename T>
class RandomChain {
 public:
  RandomChain(unsigned seed, std::size_t side) : random_(seed), side_(side) {
    for (int i = 0; i < 5; ++i) {
      const std::vector<T> values = fresh();
      pool_.push_back({Matrix<T>(side, side, values), values});
    }
  }

  void step() {
    Shadowed<T>& to = pick();
    const Shadowed<T>& a = pick();
    const Shadowed<T>& b = pick();
    const auto each = [&](auto operation) {
      std::vector<T> values(a.host.size());
      std::ranges::transform(a.host, b.host, values.begin(), operation);
      return values;
    };
    switch (random_() % 11) {
      case 0:
        to = {a.device * b.device, product(a.host, b.host)};
        break;
      case 1:
        to = {a.device.transpose(), transposed(a.host)};
        break;
      case 2:
        to = {a.device + b.device, each(std::plus())};
        break;
      case 3:
        to = {a.device.times(b.device) - 1, each([](T x, T y) { return x * y - 1; })};
        break;
      case 4:
        to = a;
        break;
      case 5:
        to.device -= a.device;
        std::ranges::transform(to.host, a.host, to.host.begin(), std::minus());
        break;
      case 6:
        to.device += 2;
        for (T& value : to.host) value += 2;
        break;
      case 7:
        to.device.clear();
        std::ranges::fill(to.host, 0);
        break;
      case 8:
        extremes_.emplace_back(a.device.min(), std::ranges::min(a.host));
        break;
      case 9:
        extremes_.emplace_back(a.device.max(), std::ranges::max(a.host));
        break;
      default:
        searches_.emplace_back(a.device.contains(3), std::ranges::count(a.host, 3) > 0);
    }
    if (std::ranges::all_of(to.host, [](T value) { return std::abs(value) < 500; })) return;
    extremes_.emplace_back(to.device.max(), std::ranges::max(to.host));
    to.device.write(to.host = fresh());
  }

  // The first time that anything waits for the device.
  void check() {
    for (const Shadowed<T>& matrix : pool_) ASSERT_EQ(matrix.device.read(), matrix.host);
    for (const auto& [pending, expected] : extremes_) ASSERT_EQ(pending.get(), expected);
    for (const auto& [pending, expected] : searches_) ASSERT_EQ(pending.get(), expected);
  }

 private:
  Shadowed<T>& pick() { return pool_[random_() % pool_.size()]; }

  std::vector<T> fresh() {
    std::vector<T> values(side_ * side_);
    for (T& value : values) value = static_cast<T>(random_() % 5) - 2;
    return values;
  }

  std::vector<T> product(const std::vector<T>& a, const std::vector<T>& b) const {
    std::vector<T> c(a.size());
    for (std::size_t i = 0; i < c.size(); ++i) {
      for (std::size_t j = 0; j < side_; ++j) c[i] += a[i / side_ * side_ + j] * b[j * side_ + i % side_];
    }
    return c;
  }

  std::vector<T> transposed(const std::vector<T>& a) const {
    std::vector<T> turned(a.size());
    for (std::size_t i = 0; i < a.size(); ++i) turned[i % side_ * side_ + i / side_] = a[i];
    return turned;
  }

  std::mt19937 random_;
  std::size_t side_;
  std::vector<Shadowed<T>> pool_;
  std::vector<std::pair<Pending<T>, T>> extremes_;
  std::vector<std::pair<Pending<bool>, bool>> searches_;
};

TYPED_TEST(MatrixOf, RandomChainsOfCallsMatchTheHost) {
  for (const std::size_t side : {1, 7, 19, 37}) {
    SCOPED_TRACE(side);
    RandomChain<TypeParam> chain(side, side);
    for (int i = 0; i < 300; ++i) chain.step();
    chain.check();
  }
}

TYPED_TEST(MatrixOf, ArithmeticTakesAMatrixOrAScalar) {
  const Matrix<TypeParam> a{{1, 2, 3}, {4, 5, 6}};
  const Matrix<TypeParam> b{{2, 4, 8}, {-1, -2, -4}};
  EXPECT_THAT(a.plus(b).read(), ElementsAre(3, 6, 11, 3, 3, 2));
  EXPECT_THAT(a.minus(b).read(), ElementsAre(-1, -2, -5, 5, 7, 10));
  EXPECT_THAT(a.times(b).read(), ElementsAre(2, 8, 24, -4, -10, -24));
  EXPECT_THAT(a.divide(b).read(), ElementsAre(0.5, 0.5, 0.375, -4, -2.5, -1.5));
  EXPECT_THAT(((3 * (a + 1) - 2) / 2).read(), ElementsAre(2, 3.5, 5, 6.5, 8, 9.5));
  EXPECT_THAT((a * b.transpose()).read(), ElementsAre(34, -17, 76, -38));
  Matrix<TypeParam> c = a.copy();
  (((c += c) *= 3) -= 2) /= 2;
  EXPECT_THAT(c.read(), ElementsAre(2, 5, 8, 11, 14, 17));
  EXPECT_THAT(a.read(), ElementsAre(1, 2, 3, 4, 5, 6));
}

TEST(Matrix, DoublesAccumulateInDouble) {
  if (!testDevice().hasFp64()) GTEST_SKIP() << "no cl_khr_fp64";
  const Matrix<double> row{{1e12, 1, 0x1p-10, -1e12}};
  EXPECT_THAT((row * (Matrix<double>(4, 1) + 1)).read(), ElementsAre(1 + 0x1p-10));
}

TEST(Matrix, SearchesPassOverNaNAndOverThePaddingAfterTheLastElement) {
  const Matrix<float> a{{NAN, 5, 3}};
  EXPECT_EQ(a.min().get(), 3);
  EXPECT_EQ((a * -1).max().get(), -3);
  EXPECT_TRUE(a.contains(3));
  EXPECT_FALSE(a.contains(0));
  EXPECT_FALSE(a.contains(NAN));
}

bool canHoldCommandsBack() {
  return MatrixDevice::standard().isOutOfOrder() && testDevice().platform != "Oclgrind";
}

TEST(Matrix, CallsReturnWhileTheDeviceIsHeldUp) {
  if (!canHoldCommandsBack()) GTEST_SKIP() << "this driver runs commands as they come";
  const MatrixQueue& queue = *MatrixDevice::standard().queue();
  cl::UserEvent gate(queue.handle().getInfo<CL_QUEUE_CONTEXT>());
  const std::vector<cl::Event> held{gate};
  queue.handle().enqueueBarrierWithWaitList(&held);

  Matrix<float> a{{1, 2}, {3, 4}};
  const Pending<float> largest = (a * a.transpose()).max();
  const Pending<bool> hadFour = a.contains(4);
  a.clear();
  EXPECT_FALSE(largest.isReady());
  gate.setStatus(CL_COMPLETE);
  EXPECT_EQ(largest.get(), 25);
  EXPECT_TRUE(hadFour.get());
  EXPECT_THAT(a.read(), Each(0));
}

TEST(MatrixQueue, AWriteWaitsForEveryEarlierReadWhileOtherWorkOvertakes) {
  if (!canHoldCommandsBack()) GTEST_SKIP() << "this driver runs commands as they come";
  MatrixQueue& queue = *MatrixDevice::standard().queue();
  const auto storage = queue.allocate(4);
  const auto touch = [&](const MatrixQueue::Events& after) {
    cl::Event done;
    queue.handle().enqueueMarkerWithWaitList(&after, &done);
    return done;
  };
  queue.submit({}, {storage.get()}, touch);
  cl::UserEvent slowRead(queue.handle().getInfo<CL_QUEUE_CONTEXT>());
  queue.submit({storage.get()}, {}, [&](const MatrixQueue::Events&) { return cl::Event(slowRead); });
  for (int i = 0; i < 100; ++i) queue.submit({storage.get()}, {}, touch);
  EXPECT_LT(storage->readsSince.size(), 100U);

  const cl::Event write = queue.submit({}, {storage.get()}, touch);
  // A driver may let commands overtake, but need not: NVIDIA's would wait here for ever.
  if (testDevice().version.find("PoCL") != std::string::npos) {
    EXPECT_THAT(Matrix<float>(1, 2).read(), Each(0));
  }
  EXPECT_FALSE(MatrixQueue::isOver(write));
  slowRead.setStatus(CL_COMPLETE);
  write.wait();
}

TEST(Matrix, ThreadsMayShareADeviceAndAMatrixThatTheyRead) {
  const Matrix<float> one{{1}};
  std::vector<float> totals(3);
  std::vector<std::thread> threads;
  threads.reserve(totals.size());
  for (float& total : totals) {
    threads.emplace_back([&] {
      Matrix<float> sum(1, 1);
      for (int i = 0; i < 100; ++i) sum = sum + one;
      total = sum.read()[0];
    });
  }
  for (std::thread& thread : threads) thread.join();
  EXPECT_THAT(totals, Each(100));
}

TEST(Matrix, ShapesThatDoNotFitAreRefusedWithBothShapes) {
  const Matrix<float> a(2, 3);
  EXPECT_THAT([&] { a.product(a); }, refusedWith("cannot multiply 2 x 3 by 2 x 3"));
  EXPECT_THAT([&] { a.minus(Matrix<float>(3, 2)); }, refusedWith("not 2 x 3 and 3 x 2"));
  EXPECT_THAT([] { Matrix<float>(2, 3, std::vector<float>(5)).size(); },
              refusedWith("takes 6 numbers, not 5"));
  EXPECT_THAT([] { Matrix<float>({{1, 2}, {3}, {4, 5}}).size(); }, refusedWith("row 1 has 1 numbers"));
  EXPECT_THAT([] { Matrix<float>(0, 3).size(); }, refusedWith("not 0 x 3"));
  EXPECT_THAT([] { Matrix<float>(-1, 3).size(); }, refusedWith("a matrix has 1 to"));
  EXPECT_THAT([] { Matrix<float>(1 << 30, 1 << 30).size(); }, refusedWith("in one buffer"));
}

TEST(Matrix, DevicesThatDoNotSuitAreRefusedWithTheCause) {
  Device plain = testDevice();
  plain.extensions.clear();
  const MatrixDevice withoutDoubles(std::make_shared<MatrixQueue>(plain));
  EXPECT_THAT([&] { Matrix<double>(1, 1, withoutDoubles).size(); }, refusedWith("no double precision"));
  EXPECT_THAT([&] { Matrix<float>(1, 1, withoutDoubles).plus(Matrix<float>(1, 1)); },
              refusedWith("two MatrixDevice objects"));
  EXPECT_THAT([] { MatrixDevice("abacus").name(); }, refusedWith("no device matches 'abacus'"));
}

}  // namespace matrix
}  // namespace ks::test
