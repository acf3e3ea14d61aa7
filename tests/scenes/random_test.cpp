#include <array>
#include <cmath>
#include <numeric>

#include "support/support.h"

namespace ks::test {
namespace random_numbers {

constexpr int kItems = 16384;

// `expression` for each item `i`.
template <typename T>
std::vector<T> drawn(const std::string& type, const std::string& expression) {
  Player player;
  play(player, controlsFor(sceneFrom(fmt::format(R"(//@ buffer {0} out[{1}]
    #include "random.h"
    kernel void fill(global {0}* out) {{ const uint i = get_global_id(0); out[i] = {2}; }})",
                                                 type, kItems, expression))));
  return read<T>(player, "out");
}

double moment(const std::vector<float>& values, int power) {
  double sum = 0;
  for (const float value : values) sum += std::pow(value, power);
  return sum / static_cast<double>(values.size());
}

// From kat_vectors in the Random123 library.
TEST(Random, PhiloxGivesThePublishedAnswers) {
  auto words = drawn<std::uint32_t>("uint4", R"(i < 2 ? philox((uint4)(-i), (uint2)(-i))
    : philox((uint4)(0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344), (uint2)(0xa4093822, 0x299f31d0)))");
  words.resize(12);
  EXPECT_THAT(words, ElementsAre(0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8, 0x408f276d, 0x41c83b0e,
                                 0xa20bc7c6, 0x6d5451fd, 0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1));
}

TEST(Random, UniformNumbersFillTheOpenIntervalEvenly) {
  const auto values = drawn<float>("float4", "random_uniform(7, i, 0)");
  std::array<double, 64> bins{};
  for (const float value : values) {
    ASSERT_TRUE(value > 0 && value < 1);
    ++bins.at(static_cast<std::size_t>(value * bins.size()));
  }
  const double expected = static_cast<double>(values.size()) / bins.size();
  double chiSquared = 0;
  for (const double bin : bins) chiSquared += (bin - expected) * (bin - expected) / expected;
  EXPECT_LT(chiSquared, 104);  // exceeded once in a thousand, with 63 degrees of freedom
}

TEST(Random, NormalNumbersHaveTheMomentsOfAGaussian) {
  const auto values = drawn<float>("float4", "random_normal(7, i, 3)");
  EXPECT_NEAR(moment(values, 1), 0, 0.015);
  EXPECT_NEAR(moment(values, 2), 1, 0.02);
  EXPECT_NEAR(moment(values, 4), 3, 0.15);
}

}  // namespace random_numbers
}  // namespace ks::test
