#include "formats/zip_writer.h"
#include "support/support.h"

namespace ks::test {
namespace packed_scene {

TEST(PackedScene, DrawsTheSameWithoutTheSendersFilesOnceItIsTrusted) {
  const Scratch home;
  const Scratch friends;
  useAsHome(home);
  {
    const Scratch mine;
    mine.write("common/half.h", "#define HALF 0.5f\n");
    const std::string scene = mine.write("work/tinted.cl", R"(//@ param file colors
//@ param float green = 0
//@ buffer uchar4 swatches[] from=palette(colors)
#include "../common/half.h"
kernel void draw(global float4* screen, global const uchar4* swatches, float green) {
  screen[0] = (float4)(swatches[0].x / 255.0f, green, HALF, 1);
})");
    const Outcome packing = kernelscope({"render", scene, "--size", "1x1", "--set", "green=0.2", "--set",
                                         "colors=" + mine.write("data/a.map", "10 0 0\n20 0 0\n"), "-o",
                                         friends.path("gift.ksz")});
    ASSERT_EQ(packing.code, 0) << packing.err;
  }
  std::vector<std::string> words{"render", friends.path("gift.ksz"), "-o", friends.path("a.png")};
  EXPECT_THAT(kernelscope(words).err, HasSubstr("holds code"));
  EXPECT_THAT(friends.names(), ElementsAre("gift.ksz"));
  words.emplace_back("--trust");
  const Outcome outcome = kernelscope(words);
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_THAT(readBitmap(friends.path("a.png")).rgba, ElementsAre(10, 51, 128, 255));
}

TEST(PackedScene, ThatNamesAPathOutsideItselfIsRefusedAndWritesNothing) {
  const Scratch home;
  const Scratch scratch;
  useAsHome(home);
  const std::string file = scratch.path("gift.ksz");
  for (const auto& [entry, setting] :
       std::vector<std::pair<std::string, std::string>>{{"../out.txt", ""},
                                                        {"a/../../out.txt", ""},
                                                        {"..\\out.txt", ""},
                                                        {scratch.path("out.txt"), ""},
                                                        {"C:out.txt", ""},
                                                        {"fine.txt", "picture = '../private.png'"},
                                                        {"fine.txt", "[files]\n'../private.png' = '00'"}}) {
    ZipWriter zip(file);
    zip.add("preset.toml", {"version = 1\nscene = \"sobel\"\n[parameters]\n", setting});
    zip.add(entry, {"words"});
    zip.commit();
    const Outcome outcome = kernelscope({"render", file, "--trust", "-o", scratch.path("a.png")});
    EXPECT_EQ(outcome.code, 2) << entry;
    EXPECT_THAT(outcome.err, HasSubstr("outside")) << entry;
    EXPECT_THAT(scratch.names(), ElementsAre("gift.ksz"));
    EXPECT_FALSE(fs::exists(userFolder(UserFolder::Data) / "received"));
  }
}

TEST(PackedScene, WithNoCodeOpensAtOnceAndNoOtherPresetTakesThePlaceOfItsOwn) {
  const Scratch home;
  const Scratch scratch;
  useAsHome(home);
  ZipWriter zip(scratch.path("gift.ksz"));
  zip.add("./preset.toml", {"version = 1\nscene = 'sobel'"});
  zip.add("preset.toml", {"version = 1\nscene = 'life'\n[parameters]\nside = 64\nrule = 'B3/S23:T64,64'"});
  zip.commit();
  const Outcome outcome = kernelscope(
      {"render", scratch.path("gift.ksz"), "--size", "8x8", "--json", "-o", scratch.path("a.png")});
  EXPECT_THAT(outcome.out, HasSubstr("\"life\"")) << outcome.err;
}

}  // namespace packed_scene
}  // namespace ks::test
