#include <support/support.h>

#include "base/text.h"
#include "formats/life_pattern.h"

namespace ks::test {
namespace life_patterns {

// Rows of . and O, with / between them.
std::string drawn(const std::string& text) {
  const LifePattern pattern = parseLifePattern(normalizeText(text), "a.rle");
  std::vector<std::string> rows(pattern.size.height, std::string(pattern.size.width, '.'));
  for (const LifeRun& run : pattern.runs) rows.at(run.y).replace(run.x, run.length, run.length, 'O');
  return join(rows, "/");
}

std::string complaint(const std::string& text) {
  return refusal([&] { drawn(text); });
}

TEST(LifeRule, EverySpellingMeansTheSame) {
  for (const char* text : {"B36/S23", "b63s32", "S23/B36", "23/36", " B36 / S23 ", "B36_S23", "HighLife"})
    EXPECT_EQ(parseLifeRule(text, {}).text(), "B36/S23") << text;
  EXPECT_EQ(parseLifeRule("/2", {}).text(), "B2/S");
  EXPECT_EQ(parseLifeRule("B08/S08", {}).fates, 1U | 1U << 8 | 1U << 9 | 1U << 17);
  EXPECT_EQ(parseLifeRule("B3/S23:T72,48", {}).torus, (Size{72, 48}));
}

TEST(LifeRule, RulesThatWeLackAreRefusedByName) {
  for (const char* text : {"B2/S/C3", "345/2/4", "B2-a/S12", "B2/S34H", "B9/S2", "WireWorld", "B3",
                           "B3/S23:P9,9", "B3/S23:T9+1,9", "B3/S23:", ""})
    EXPECT_THAT(refusal([&] { parseLifeRule(text, {}); }),
                HasSubstr(fmt::format("'{}' is not supported", text)));
}

TEST(LifePattern, AGliderReadsTheSameHoweverItIsSaved) {
  for (const char* text : {
           "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
           "\xEF\xBB\xBF#N Glider\r\n\r\nX=3,Y=3\r\nbob$2\r\nbo$ooo!\r\nfree text, with $ and 9o",
           "x = 3, y = 3\nBO$2BO$3O!",
           "x = 0, y = 0\n.A$2.A$3A!",
           "x = 3, y = 3, rule = B3/S23,\nbx$2by$o2p!",
           "bo$2bo$3o!",
           "!Name: Glider\r\n.O.  \r\n..O\r\nOOO\r\n\r\n",
           ".*\n..*\n***",
       })
    EXPECT_EQ(drawn(text), ".O./..O/OOO") << text;
}

TEST(LifePattern, SkippedAndEmptyRowsAreDead) {
  EXPECT_EQ(drawn("x = 2, y = 5\no3$bo!"), "O./../../.O/..");
  EXPECT_EQ(drawn("O\n\n.O\n"), "O./../.O");
}

TEST(LifePattern, TheRuleComesFromTheHeaderOrAnOldComment) {
  EXPECT_EQ(parseLifePattern("x = 1, y = 1, rule = 23/36\no!", "").rule->text(), "B36/S23");
  EXPECT_EQ(parseLifePattern("#r 23/36\nx = 1, y = 1\no!", "").rule->text(), "B36/S23");
  EXPECT_EQ(parseLifePattern("x = 1, y = 1, rule = 23/36, h = 1\no!", "").rule->text(), "B36/S23");
  EXPECT_EQ(parseLifePattern("x = 1, y = 1, rule = B3/S23:T9,8,\no!", "").rule->text(), "B3/S23:T9,8");
  EXPECT_FALSE(parseLifePattern("x = 1, y = 1\no!", "").rule);
}

TEST(LifePattern, MistakesNameTheLineAndTheCause) {
  EXPECT_THAT(complaint("x = 3, y = 3\nbo$2bo$"), AllOf(HasSubstr("a.rle:2"), HasSubstr("cut short")));
  EXPECT_THAT(complaint("x = 3, y = 3\nbo$2qA!"), AllOf(HasSubstr("a.rle:2:5"), HasSubstr("'q'")));
  EXPECT_THAT(complaint("#C\nx = three, y = 3\no!"), AllOf(HasSubstr("a.rle:2"), HasSubstr("header")));
  EXPECT_THAT(complaint("x = 1, y = 1, rule = WireWorld\no!"),
              AllOf(HasSubstr("a.rle:1"), HasSubstr("WireWorld")));
  EXPECT_THAT(complaint(".O\n.X"), HasSubstr("a.rle:2:2"));
  EXPECT_THAT(complaint("#C nothing\n"), HasSubstr("no pattern"));
  EXPECT_THAT(complaint("#Life 1.06\n0 0"), HasSubstr("Life 1.0x"));
}

TEST(LifePattern, HugeCountsAreRefusedAtOnce) {
  for (const char* text :
       {"x = 4000000000, y = 1\no!", "x = 1, y = 1\n99999999999999999999o!", "x=1,y=1\n99999$o!"})
    EXPECT_THAT(complaint(text), HasSubstr("the limit is 32768"));
}

}  // namespace life_patterns
}  // namespace ks::test
