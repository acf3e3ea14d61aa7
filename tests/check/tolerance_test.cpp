#include <cfloat>
#include <cmath>
#include <random>

#include "check/buffer_checks.h"
#include "support/support.h"

namespace ks::test {
namespace tolerance {

using Formula = std::function<double(int)>;

HostArray arrayOf(const std::vector<Formula>& lanes) {
  HostArray array = HostArray::zeros({Scalar::Float, static_cast<int>(lanes.size())}, {64});
  for (std::size_t i = 0; i < array.scalarCount(); ++i)
    array.setScalar(i, lanes[i % lanes.size()](static_cast<int>(i / lanes.size())));
  return array;
}

bool matches(const std::vector<Formula>& expected, const std::vector<Formula>& actual,
             const Surroundings& surroundings = {}) {
  return !compare(arrayOf(expected), arrayOf(actual), {}, surroundings);
}

Formula wave(double height) {
  return [=](int i) { return height * std::sin(i); };
}

// With an error of up to `size` in each element.
Formula scattered(const Formula& exact, double size, unsigned seed = 1) {
  return [=](int i) { return exact(i) + size * (std::mt19937(seed * 64 + i)() * 0x1p-31 - 1); };
}

Formula butFor(const Formula& rest, int every, double value) {
  return [=](int i) { return i % every == 5 % every ? value : rest(i); };
}

TEST(Tolerance, FollowsTheSizeOfTheData) {
  for (const double size : {1e-30, 1e-9, 1e-6, 1e-3, 1.0, 1e6, 1e30}) {
    EXPECT_FALSE(matches({wave(size)}, {wave(1.02 * size)})) << size;
    EXPECT_TRUE(matches({wave(size)}, {scattered(wave(size), 1e-6 * size)})) << size;
  }
  for (const double size : {1e-12, 1e-7, 1e-6, 1e-3, 1e6}) {
    EXPECT_FALSE(matches({wave(size)}, {butFor(wave(size), 64, size * (std::sin(5) + 0.02))})) << size;
    EXPECT_FALSE(matches({wave(size)}, {wave(0)})) << size;
  }
}

TEST(Tolerance, AnOutlierOrASentinelHidesNothing) {
  for (const double huge : {10.0, 1e6, double{FLT_MAX}, double{INFINITY}}) {
    for (const int every : {64, 2}) {
      const Formula expected = butFor(wave(1e-3), every, huge);
      EXPECT_FALSE(matches({expected}, {butFor(scattered(wave(1e-3), 2e-5), every, huge)})) << huge;
      EXPECT_TRUE(matches({expected}, {butFor(scattered(wave(1e-3), 1e-9), every, huge)})) << huge;
    }
  }
  EXPECT_FALSE(matches({butFor(wave(0), 2, FLT_MAX)}, {butFor(wave(1), 2, FLT_MAX)}));
}

TEST(Tolerance, EachLaneHasItsOwnSize) {
  EXPECT_FALSE(matches({wave(1000), wave(1e-3)}, {wave(1000), wave(1.02e-3)}));
  EXPECT_TRUE(matches({wave(20), scattered(wave(0), 1e-5)}, {wave(20), scattered(wave(0), 1e-5, 2)}));
}

TEST(Tolerance, WhatRoundingLeavesIsNoMistake) {
  const Formula residue = [](int i) { return static_cast<float>(1 + scattered(wave(0), 2e-7)(i)) - 1.0; };
  EXPECT_TRUE(matches({wave(0)}, {residue}));
  EXPECT_TRUE(matches({residue}, {wave(0)}));
  EXPECT_TRUE(matches({residue}, {scattered(wave(0), 2e-7, 2)}));
  // Beside the peak of a spectrum.
  EXPECT_TRUE(
      matches({butFor(scattered(wave(0), 3e-5), 64, 512)}, {butFor(scattered(wave(0), 3e-5, 2), 64, 512)}));
  // Spread over a few elements.
  const auto spread = [](double value) -> Formula {
    return [=](int i) { return i < 10 ? value / (i + 1) : 0; };
  };
  EXPECT_TRUE(matches({spread(1.24e-5)}, {spread(1.25e-5)}));
  // Small differences of large numbers.
  EXPECT_TRUE(matches({wave(1e-3)}, {scattered(wave(1e-3), 1e-5)}, {.operandSize = 100}));
  EXPECT_FALSE(matches({wave(1e-3)}, {scattered(wave(1e-3), 1e-5)}, {.operandSize = 1}));
  EXPECT_FALSE(matches({wave(1e-3)}, {wave(1.02e-3)}, {.operandSize = 100}));
}

TEST(Tolerance, ADimPictureIsHeldAgainstWhiteAndZeroStaysExact) {
  EXPECT_TRUE(matches({wave(0.05)}, {scattered(wave(0.05), 5e-5)}, {.isLight = true}));
  EXPECT_FALSE(matches({wave(1e-4)}, {wave(1.02e-4)}, {.isLight = true}));
  EXPECT_TRUE(compare(arrayOf({wave(0)}), arrayOf({scattered(wave(0), 2e-7)}), {.amount = 0}));
}

TEST(Tolerance, ASmallSumMustBeConservedToo) {
  const auto isConserved = [](const std::vector<Formula>& first, const std::vector<Formula>& last) {
    RunResult results;
    results.buffers[1]["mass"] = arrayOf(first);
    results.buffers[2]["mass"] = arrayOf(last);
    BufferCheck line{.kind = BufferCheck::Kind::Conserved};
    line.buffer = "mass";
    return !judgeLine(line, 2, results, nullptr, {});
  };
  EXPECT_FALSE(isConserved({[](int) { return 1e-8; }}, {[](int) { return 0.98e-8; }}));
  EXPECT_TRUE(isConserved({wave(1), wave(0)}, {wave(1), scattered(wave(0), 1e-7)}));
}

}  // namespace tolerance
}  // namespace ks::test
