#include "support/support.h"

namespace ks::test {
namespace {

TEST(Includes, ResolveBesideTheFileFirstAndKeepTheirLines) {
  const Scratch scratch;
  scratch.write("hash.h", "\xEF\xBB\xBF// mine\r\n#include \"sub/b.h\"\r\n");
  const std::string deepest = scratch.write("sub/b.h", "\n\nint b;");
  const SourceText source(SourceFile::fromDisk(
      scratch.write("a.cl", "# include \"hash.h\"\n#include \"view.h\"\n/*\n#include \"absent.h\"\n*/")));
  EXPECT_THAT(source.text(),
              AllOf(::testing::StartsWith("// mine\n\n\nint b;\n"), HasSubstr("sample_position")));
  EXPECT_EQ(source.origin(4, 5), (Location{deepest, 3, 5}));
}

TEST(Includes, MistakesAreNamedAtTheirLine) {
  const Scratch scratch;
  const auto load = [&](const std::string& text) {
    return refusal([&] { loadScene(scratch.write("a.cl", text)); });
  };
  scratch.write("b.h", "#include \"a.cl\"");
  for (int i = 0; i < 40; ++i) scratch.write(fmt::format("{}.h", i), fmt::format("#include \"{}.h\"", i + 1));
  EXPECT_THAT(load("\n#include \"veiw.h\""),
              AllOf(HasSubstr("a.cl:2:"), HasSubstr("did you mean 'view.h'?")));
  EXPECT_THAT(load("#include"), HasSubstr("a file name in quotes"));
  EXPECT_THAT(load("#include \"b.h\""), HasSubstr("form a cycle"));
  EXPECT_THAT(load("#include \"0.h\""), HasSubstr("limit of 32"));
  EXPECT_THAT(load(std::string("a\0b", 3)), HasSubstr("not a text file"));
  EXPECT_THAT(load(std::string(5 << 20, ' ')), HasSubstr("limit of 4.0 MiB"));
}

}  // namespace
}  // namespace ks::test
