#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>
#include <random>

#include "support/support.h"

namespace ks::test {
namespace sequences {

// Oclgrind interprets kernels, so it gets only the lengths up to a few tiles.
std::vector<int> lengthsToTry() {
  std::vector<int> lengths{0, 1, 2, 257, 2048, 4097};
  if (testDevice().name.starts_with("Oclgrind")) return lengths;
  lengths.insert(lengths.end(), {15, 4095, 4096, 6144, 8191, 8192, 32768, 32769});
  std::mt19937 random(7);
  for (int i = 0; i < 4; ++i) lengths.push_back(std::uniform_int_distribution(3, 100'000)(random));
  return lengths;
}

// A scene of declarations alone, whose buffers have `n` elements.
class Rig {
 public:
  explicit Rig(const std::string& declarations)
      : scene_(sceneFrom("//@ param int n = 1 range=0..100000000\n" + declarations +
                         "kernel void unused(global int* a) {}\n")) {}

  void resize(int length) { player.apply(controlsFor(scene_, {{"n", std::to_string(length)}}, {1, 1})); }
  void runOnce() { player.renderFrame(1); }

  Player player;

 private:
  ScenePtr scene_;
};

template <typename T>
std::vector<T> anyBits(std::size_t count, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  std::vector<T> values(count);
  for (T& value : values) value = static_cast<T>(random());
  return values;
}

std::vector<float> anyFloats(std::size_t count, unsigned seed) {
  std::mt19937 random(seed);
  std::vector<float> values(count);
  for (float& value : values) value = std::uniform_real_distribution(-1.F, 3.F)(random);
  return values;
}

TEST(Sequences, IntegerReductionsMatchTheStandardLibrary) {
  Rig rig(
      "//@ buffer int a[n]\n//@ buffer int sum[1]\n//@ buffer int product[1]\n//@ buffer int least[1]\n"
      "//@ buffer int most[1]\n//@ run std.sum(values=a, result=sum)\n"
      "//@ run std.product(values=a, result=product)\n//@ run std.min(values=a, result=least)\n"
      "//@ run std.max(values=a, result=most)\n");
  for (const int length : lengthsToTry()) {
    SCOPED_TRACE(length);
    std::vector<int> values = anyBits<int>(length, length);
    for (int& value : values) value |= 1;  // or the product would soon be 0
    rig.resize(length);
    write(rig.player, "a", values);
    rig.runOnce();
    const std::vector<unsigned> wrapping(values.begin(), values.end());
    EXPECT_EQ(read<unsigned>(rig.player, "sum")[0], std::accumulate(wrapping.begin(), wrapping.end(), 0U));
    EXPECT_EQ(read<unsigned>(rig.player, "product")[0],
              std::accumulate(wrapping.begin(), wrapping.end(), 1U, std::multiplies<>()));
    EXPECT_EQ(read<int>(rig.player, "least")[0], length > 0 ? std::ranges::min(values) : INT32_MAX);
    EXPECT_EQ(read<int>(rig.player, "most")[0], length > 0 ? std::ranges::max(values) : INT32_MIN);
  }
}

TEST(Sequences, FloatVectorsAreSummedLaneByLaneToTheSameBytesEachTime) {
  Rig rig("//@ buffer float4 a[n]\n//@ buffer float4 sum[2]\n//@ run std.sum(values=a, result=sum)\n");
  for (const int length : lengthsToTry()) {
    const std::vector<float> values = anyFloats(4UL * length, length);
    rig.resize(length);
    write(rig.player, "a", values);
    rig.runOnce();
    const std::vector<float> sum = read<float>(rig.player, "sum");
    for (std::size_t lane = 0; lane < 4; ++lane) {
      double expected = 0;
      for (std::size_t i = lane; i < values.size(); i += 4) expected += values[i];
      EXPECT_NEAR(sum[lane], expected, 1e-6 * length) << length;
      EXPECT_EQ(sum[4 + lane], 0);
    }
    rig.runOnce();
    EXPECT_EQ(read<float>(rig.player, "sum"), sum);
  }
}

TEST(Sequences, TheLargestFloatPassesOverNanAndIsMinusInfinityOfNothing) {
  Rig rig("//@ buffer float2 a[n]\n//@ buffer float2 most[1]\n//@ run std.max(values=a, result=most)\n");
  const float nan = std::numeric_limits<float>::quiet_NaN();
  const float infinity = std::numeric_limits<float>::infinity();
  rig.resize(3);
  write<float>(rig.player, "a", {nan, -7, -2, -5, -3, nan});
  rig.runOnce();
  EXPECT_THAT(read<float>(rig.player, "most"), ElementsAre(-2, -5));
  rig.resize(0);
  rig.runOnce();
  EXPECT_THAT(read<float>(rig.player, "most"), ElementsAre(-infinity, -infinity));
}

TEST(Sequences, ScansMatchTheStandardLibrary) {
  Rig rig(
      "//@ buffer uint a[n]\n//@ buffer uint starts[n + 1]\n//@ run std.scan(values=a, result=starts)\n"
      "//@ run std.scan(values=a, result=a, inclusive=1)\n");
  for (const int length : lengthsToTry()) {
    std::vector<unsigned> values = anyBits<unsigned>(length, length);
    rig.resize(length);
    write(rig.player, "a", values);
    rig.runOnce();
    std::inclusive_scan(values.begin(), values.end(), values.begin());
    EXPECT_EQ(read<unsigned>(rig.player, "a"), values) << length;
    values.insert(values.begin(), 0);
    EXPECT_EQ(read<unsigned>(rig.player, "starts"), values) << length;
  }
}

TEST(LongSequences, AScanOfThreeLevelsCountsEveryElement) {
  const int length = 4096 * 4096 + 5;
  Rig rig("//@ buffer uchar a[n]\n//@ run std.scan(values=a, result=a)\n");
  std::vector<std::uint8_t> values(length, 1);
  for (int i = 0; i < length; i += 1001) values[i] = 2;
  rig.resize(length);
  write(rig.player, "a", values);
  rig.runOnce();
  std::exclusive_scan(values.begin(), values.end(), values.begin(), std::uint8_t{0});
  EXPECT_TRUE(read<std::uint8_t>(rig.player, "a") == values);
}

// On NVIDIA these look back, over many more tiles than a warp reads at once, and reuse their posts.
TEST(LongSequences, ScansOfWordsAreRightFrameAfterFrame) {
  Rig rig("//@ buffer int a[n]\n//@ run std.scan(values=a, result=a)\n");
  std::vector<unsigned> values = anyBits<unsigned>(1'500'001, 3);
  rig.resize(static_cast<int>(values.size()));
  write(rig.player, "a", values);
  for (int frame = 0; frame < 3; ++frame) {
    rig.runOnce();
    std::exclusive_scan(values.begin(), values.end(), values.begin(), 0U);
  }
  EXPECT_TRUE(read<unsigned>(rig.player, "a") == values);
}

template <typename Key, typename Less>
void expectStableSort(Rig& rig, const std::vector<Key>& keys, Less less) {
  std::vector<unsigned> order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  rig.resize(static_cast<int>(keys.size()));
  write(rig.player, "keys", keys);
  write(rig.player, "order", order);
  rig.runOnce();
  std::stable_sort(order.begin(), order.end(),
                   [&](unsigned a, unsigned b) { return less(keys[a], keys[b]); });
  std::vector<Key> sorted(keys.size());
  std::ranges::transform(order, sorted.begin(), [&](unsigned i) { return keys[i]; });
  EXPECT_EQ(read<unsigned>(rig.player, "order"), order) << keys.size();
  EXPECT_EQ(read<Key>(rig.player, "keys"), sorted) << keys.size();
}

Rig sortRig(const std::string& keyType, const std::string& more = "") {
  return Rig("//@ buffer " + keyType + " keys[n]\n//@ buffer uint order[n]\n" +
             "//@ run std.sort(keys=keys, values=order" + more + ")\n");
}

TEST(Sequences, SortingByTheLowBitsIsStable) {
  Rig rig = sortRig("uint", ", bits=19");
  const auto less = [](unsigned a, unsigned b) { return a % (1 << 19) < b % (1 << 19); };
  for (const int length : lengthsToTry()) expectStableSort(rig, anyBits<unsigned>(length, length), less);
  expectStableSort(rig, std::vector<unsigned>(600, 77), less);
}

TEST(Sequences, FloatKeysSortAcrossZeroAndOutToInfinity) {
  Rig rig = sortRig("float");
  std::vector<float> keys = anyFloats(700, 1);
  const float infinity = std::numeric_limits<float>::infinity();
  keys.insert(keys.end(), {infinity, 0.F, -0.F, -infinity, 1e-42F, -1e-42F, 0.F});
  expectStableSort(rig, keys,
                   [](float a, float b) { return a == b ? std::signbit(a) && !std::signbit(b) : a < b; });
}

TEST(Sequences, SignedLongKeysSortWithoutValues) {
  Rig rig("//@ buffer long keys[n]\n//@ run std.sort(keys=keys)\n");
  std::vector<std::int64_t> keys = anyBits<std::int64_t>(300, 2);
  rig.resize(300);
  write(rig.player, "keys", keys);
  rig.runOnce();
  std::ranges::sort(keys);
  EXPECT_EQ(read<std::int64_t>(rig.player, "keys"), keys);
}

TEST(Sequences, NarrowKeysCarryWideValues) {
  Rig rig("//@ buffer char keys[n]\n//@ buffer uint16 wide[n]\n//@ run std.sort(keys=keys, values=wide)\n");
  std::vector<std::int8_t> keys = anyBits<std::int8_t>(700, 4);
  const auto widened = [&] {
    std::vector<int> wide;
    for (const std::int8_t key : keys) wide.insert(wide.end(), 16, key);
    return wide;
  };
  rig.resize(700);
  write(rig.player, "keys", keys);
  write(rig.player, "wide", widened());
  rig.runOnce();
  std::ranges::sort(keys);
  EXPECT_EQ(read<std::int8_t>(rig.player, "keys"), keys);
  EXPECT_EQ(read<int>(rig.player, "wide"), widened());
}

TEST(SequenceMisuse, IsRefusedAtItsLineWithTheCause) {
  const auto complaint = [](const std::string& pass) {
    return refusal([&] {
      Rig rig(
          "//@ buffer uint a[4]\n//@ buffer uint b[9]\n//@ buffer float f[4]\n//@ buffer uint2 pairs[4]\n"
          "//@ buffer uint none[0]\n//@ buffer image photo[2, 2]\n//@ run " +
          pass + "\n");
      rig.resize(1);
      rig.runOnce();
    });
  };
  EXPECT_THAT(complaint("std.sum(values=a, result=f)"),
              AllOf(HasSubstr("test.cl:8"), HasSubstr("holds float, but must hold uint")));
  EXPECT_THAT(complaint("std.min(values=a, result=none)"), HasSubstr("needs one element"));
  EXPECT_THAT(complaint("std.max(values=photo, result=f)"), HasSubstr("is an image"));
  EXPECT_THAT(complaint("std.scan(values=a, result=b)"), HasSubstr("has 9 elements, but needs 4"));
  EXPECT_THAT(complaint("std.sort(keys=a, values=b)"), HasSubstr("4 keys but 9 values"));
  EXPECT_THAT(complaint("std.sort(keys=a, values=a)"), HasSubstr("one buffer"));
  EXPECT_THAT(complaint("std.sort(keys=pairs)"), HasSubstr("must be scalars"));
  EXPECT_THAT(complaint("std.sort(keys=a, bits=33)"), HasSubstr("from 0 to 32"));
  EXPECT_THAT(complaint("std.sort(keys=f, bits=8)"), HasSubstr("needs unsigned keys"));
}

// Oclgrind counts as a GPU, so this is also the test of the work-group kernels.
TEST(SequencesUnderOclgrind, HaveNoRaceAndNoStrayAccess) {
  if (run({"sh", "-c", "command -v oclgrind"}).code != 0) GTEST_SKIP() << "oclgrind is not installed";
  const Outcome outcome = run({"oclgrind", "--data-races", "--uniform-writes",
                               fs::read_symlink("/proc/self/exe").string(), "--gtest_filter=Sequences.*"},
                              {"KS_DEVICE=Oclgrind"});
  EXPECT_EQ(outcome.code, 0) << outcome.out;
  EXPECT_THAT(outcome.out, HasSubstr("Sequences.ScansMatchTheStandardLibrary"));
  EXPECT_EQ(outcome.err, "");
}

}  // namespace sequences
}  // namespace ks::test
