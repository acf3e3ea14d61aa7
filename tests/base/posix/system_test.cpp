#include <csignal>

#include "support/support.h"

namespace ks::test {
namespace {

TEST(Files, ADeviceIsReadUnlessItNeverEnds) {
  EXPECT_THAT(refusal([] { readFile("/dev/zero"); }), AllOf(HasSubstr("a device"), HasSubstr("4.0 MiB")));
  EXPECT_EQ(readFile("/dev/null"), "");
}

TEST(Files, ABackslashIsPartOfANameIfSuchAFileExists) {
  const Scratch scratch;
  const std::string odd = scratch.write("a\\b.png", "");
  EXPECT_EQ(pathFrom(scratch.path(), "a\\b.png"), odd);
}

TEST(Files, WritingThroughALinkKeepsTheLink) {
  const Scratch scratch;
  fs::create_symlink(scratch.write("real", "old"), scratch.path("link"));
  writeFile(scratch.path("link"), "new");
  EXPECT_TRUE(fs::is_symlink(scratch.path("link")));
  EXPECT_EQ(readFile(scratch.path("real")), "new");
}

TEST(Process, QuotedWordsSurviveAShell) {
  for (const std::string word : {"plain", "", "it's", "a b;$(c)`d`\"*\n", "-x=1,2"}) {
    EXPECT_EQ(run({"sh", "-c", "printf %s " + shellQuoted(word)}).out, word);
  }
}

TEST(Process, WritingToADeadChildFailsInsteadOfKillingUs) {
  Process child({"sh", "-c", "kill -9 $$"});
  EXPECT_EQ(child.wait().signal, SIGKILL);
  EXPECT_FALSE(child.write("anyone there?"));
}

}  // namespace
}  // namespace ks::test
