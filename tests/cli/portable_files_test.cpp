// What one system stores, the other opens.
#include "support/support.h"

namespace ks::test {
namespace {

TEST(PortableFiles, APresetAndItsSceneMayBeWrittenWithBackslashesAndCrlf) {
  const Scratch scratch;
  scratch.write("my scenes/parts/green.h", "#define GREEN (float4)(0, 1, 0, 1)\r\n");
  scratch.write(
      "my scenes/é.cl",
      "#include \"parts\\green.h\"\r\nkernel void k(global float4* screen) {\r\n  *screen = GREEN;\r\n}\r\n");
  const std::string preset =
      scratch.write("presets/é.toml", "version = 1\r\nscene = '..\\my scenes\\é.cl'\r\n");
  const Outcome outcome = kernelscope({"render", preset, "--size=1x1", "-o", scratch.path("out.png")});
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_THAT(readBitmap(scratch.path("out.png")).rgba, ElementsAre(0, 255, 0, 255));
}

TEST(PortableFiles, AFullPathOfAnotherMachineMeansTheFileBesideThePreset) {
  const Scratch scratch;
  const std::string beside = scratch.write("moved/é.cl", "");
  const std::string elsewhere = scratch.write("work/é.cl", "");
  const auto sceneFor = [&](const std::string& path) {
    const std::string preset = scratch.write("moved/p.toml", "version = 1\nscene = '" + path + "'\n");
    return fullPath(openInput(preset).scenePath());
  };
  EXPECT_EQ(sceneFor(R"(C:\Users\someone\é.cl)"), fullPath(beside));
  EXPECT_EQ(sceneFor("/home/someone/é.cl"), fullPath(beside));
  EXPECT_EQ(sceneFor(elsewhere), fullPath(elsewhere));
  EXPECT_NE(sceneFor("misspelt/é.cl"), fullPath(beside));
}

TEST(PortableFiles, PicturesAndSnapshotsNameTheirFilesFromTheirOwnFolderWithForwardSlashes) {
  const Scratch scratch;
  const std::string scene =
      scratch.write("work/scenes/é.cl", "kernel void k(global float4* screen) { *screen = 1; }");
  ASSERT_EQ(kernelscope({"render", scene, "--size=1x1", "-o", scratch.path("work/é.png"), "--save-state",
                         scratch.path("work/é.npz")})
                .code,
            0);
  fs::rename(scratch.path("work"), scratch.path("moved"));
  for (const char* name : {"moved/é.png", "moved/é.npz"}) {
    EXPECT_EQ(openInput(scratch.path(name)).scene, "scenes/é.cl");
    EXPECT_EQ(kernelscope({"render", scratch.path(name), "--json"}).code, 0);
  }
}

}  // namespace
}  // namespace ks::test
