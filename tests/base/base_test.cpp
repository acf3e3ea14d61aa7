

#include "base/text.h"
#include "platform/atomic_file.h"
#include "support/support.h"

namespace ks::test {
namespace {

TEST(Text, FilesReadAlikeWithAnyLineEndsOrByteOrderMark) {
  using namespace std::string_view_literals;
  for (const std::string_view saved :
       {"a\nπ\n"sv, "a\r\nπ\r\n"sv, "a\rπ\r"sv, "\xEF\xBB\xBF\x61\nπ\n"sv,
        "\xFF\xFE\x61\0\r\0\n\0\xC0\x03\n\0"sv, "\xFE\xFF\0\x61\0\n\x03\xC0\0\n"sv}) {
    EXPECT_EQ(normalizeText(saved), "a\nπ\n");
  }
}

TEST(Text, OnlyWholeFiniteNumbersParse) {
  EXPECT_EQ(parseNumber(" +1.5e2 "), 150);
  EXPECT_EQ(parseInteger("1e6"), 1'000'000);
  for (const char* bad : {"", "1,5", "nan", "inf", "1e999", "2x", "+-1"})
    EXPECT_FALSE(parseNumber(bad)) << bad;
  EXPECT_FALSE(parseInteger("1.5"));
}

TEST(Text, TheNearestNameIsSuggestedOnlyIfItIsClose) {
  EXPECT_EQ(suggestNearest("pul", {"count", "pull"}), "; did you mean 'pull'?");
  EXPECT_EQ(suggestNearest("PULL", {"count", "pull"}), "; did you mean 'pull'?");
  EXPECT_EQ(suggestNearest("zebra", {"count", "pull"}), "");
  EXPECT_EQ(suggestOrList("zebra", {"count", "pull"}), "; choose from count, pull");
}

TEST(Files, AnUncommittedWriteLeavesTheOldFileAndNothingElse) {
  const Scratch scratch;
  const std::string path = scratch.write("keep.txt", "old");
  AtomicFile(path).write("new");
  EXPECT_EQ(readFile(path), "old");
  EXPECT_THAT(scratch.names(), ElementsAre("keep.txt"));
}

TEST(Files, FailuresNameTheFileAndTheCause) {
  const Scratch scratch;
  EXPECT_THAT(refusal([&] { readFile(scratch.path("absent")); }),
              AllOf(HasSubstr("absent"), HasSubstr("No such file")));
  EXPECT_THAT(refusal([&] { readFile(scratch.path()); }), HasSubstr("directory"));
  EXPECT_THAT(refusal([&] { readFile(scratch.write("big", std::string(2048, 'x')), 1024); }),
              HasSubstr("limit of 1.0 KiB"));

  EXPECT_THAT(refusal([&] { writeFile(scratch.path("no/folder"), ""); }), HasSubstr("cannot write"));
  EXPECT_THAT(refusal([&] { writeFile(scratch.path(), ""); }), HasSubstr("not a regular file"));
}

TEST(Files, NamesInAnyScriptReachTheDiskAndComeBack) {
  const Scratch scratch;
  const std::string name = "é ж 日本 😀.txt";
  EXPECT_EQ(readFile(scratch.write(name, "text")), "text");
  EXPECT_THAT(scratch.names(), ElementsAre(name));
  EXPECT_TRUE(isFile(scratch.path(name)));
  EXPECT_TRUE(fs::path(name).u8string() == u8"é ж 日本 😀.txt");
}

TEST(Files, ALockKeepsOutOtherLocksButNoReader) {
  const Scratch scratch;
  const std::string path = scratch.write("draft", "text");
  File holder(path, File::Mode::Update);
  ASSERT_TRUE(holder.lock());
  EXPECT_FALSE(File(path, File::Mode::Update).lock());
  EXPECT_EQ(readFile(path), "text");
  holder = {};
  EXPECT_TRUE(File(path, File::Mode::Update).lock());
}

TEST(Files, AnUnusedPathSkipsNamesThatAreTaken) {
  const Scratch scratch;
  scratch.write("a.png", "");
  scratch.write("a-2.png", "");
  EXPECT_EQ(unusedPath(scratch.path("a.png")), scratch.path("a-3.png"));
  scratch.write("a.f3.toml", "");
  EXPECT_EQ(unusedPath(scratch.path(""), "a", ".f3.toml"), scratch.path("a-2.f3.toml"));
}

}  // namespace
}  // namespace ks::test
