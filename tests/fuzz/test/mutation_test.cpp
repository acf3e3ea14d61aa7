#include <random>

#include "base/text.h"
#include "fuzz/parsers.h"
#include "support/support.h"

namespace ks::test {
namespace mutation {

std::vector<std::string> seedsOf(const fuzz::Parser& parser) {
  std::vector<std::string> seeds;
  for (const auto& file : fs::directory_iterator(fixture("../fuzz/seeds") / fs::path(parser.name)))
    seeds.push_back(readFile(file.path()));
  std::ranges::sort(seeds);
  return seeds;
}

// Up to three edits, each of which replaces a few bytes, or all the rest, by a troublesome word or by a piece
// of another seed.
std::string mutated(const std::vector<std::string>& seeds, std::mt19937& random) {
  static const std::vector<std::string_view> kWords = split(
      "|\n|\r| |\t|,|;|.|..|-|=|:|\"|'|(|)|[|]|#|\\|/*|\xFF|0|-1|nan|inf|1e39|1e999|2147483648|"
      "9223372036854775807",
      '|');
  std::string text = seeds[random() % seeds.size()];
  for (int edits = 1 + random() % 3; edits > 0; --edits) {
    const std::string& other = seeds[random() % seeds.size()];
    const std::size_t from = random() % (other.size() + 1);
    const std::size_t at = random() % (text.size() + 1);
    const std::size_t removed = random() % 20 == 0 ? text.size() : random() % 4;
    const std::string piece = random() % 4 == 0    ? other.substr(from, random() % 40)
                              : random() % 10 == 0 ? std::string(1, static_cast<char>(random()))
                                                   : std::string(kWords[random() % kWords.size()]);
    text.replace(at, removed, piece);
  }
  return text;
}

TEST(Parsers, ReadOrRefuseDamagedInputAndKeepTheirPromises) {
  for (const fuzz::Parser& parser : fuzz::parsers()) {
    SCOPED_TRACE(parser.name);
    const std::vector<std::string> seeds = seedsOf(parser);
    ASSERT_THAT(seeds, Not(IsEmpty()));
    for (const std::string& seed : seeds) EXPECT_EQ(refusal([&] { parser.read(seed); }), "") << seed;

    std::mt19937 random(8);
    int taken = 0;
    for (int trial = 0; trial < 500; ++trial) {
      const std::string text = mutated(seeds, random);
      ASSERT_NO_THROW(taken += fuzz::feed(parser, text)) << ::testing::PrintToString(text);
    }
    EXPECT_GT(taken, 0) << "no damaged input got as far as the promises";
  }
}

// Each once cast a float that does not fit to an integer, inside toml++.
TEST(Parsers, RefuseHugeFloatsWhereIntegersBelong) {
  const auto all = fuzz::parsers();
  for (const char* name : {"preset", "settings", "progress"})
    EXPECT_FALSE(fuzz::feed(*findNamed(all, name), "version = 1e52")) << name;
  EXPECT_FALSE(
      fuzz::feed(*findNamed(all, "progress"), "version = 1\nlessons.a = { passed = true, hints = 1e52 }"));
}

}  // namespace mutation
}  // namespace ks::test
