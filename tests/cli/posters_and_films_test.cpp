#include "support/support.h"

namespace ks::test {
namespace posters_and_films {

using Words = std::vector<std::string>;

// A view that needs perturbation, unless `more` says otherwise.
Outcome renderDeep(const Words& more) {
  Words words{"render", "mandelbrot",       "--set",  "view.center=0,1",
              "--set",  "view.height=1e-9", "--size", "67x45"};
  words.insert(words.end(), more.begin(), more.end());
  return kernelscope(words);
}

void expectRefusal(const Outcome& outcome, const std::string& cause) {
  EXPECT_EQ(outcome.code, 2);
  EXPECT_THAT(outcome.err, HasSubstr(cause));
}

TEST(Poster, TilesGiveTheVerySameFile) {
  const Scratch scratch;
  for (const char* height : {"view.height=1e-9", "view.height=2"}) {
    ASSERT_EQ(renderDeep({"--set", height, "-o", scratch.path("whole.png")}).code, 0);
    ASSERT_EQ(renderDeep({"--set", height, "--tile-rows", "7", "-o", scratch.path("tiled.png")}).code, 0);
    EXPECT_TRUE(readFile(scratch.path("whole.png")) == readFile(scratch.path("tiled.png"))) << height;
  }
}

TEST(Poster, ASceneThatCannotBeTiledIsRefused) {
  const Scratch scratch;
  const std::string scene = scratch.write("a.cl", "kernel void draw(global float4* screen) {}");
  expectRefusal(kernelscope({"render", scene, "--tile-rows", "8", "-o", scratch.path("a.png")}), "'origin'");
  expectRefusal(renderDeep({"--tile-rows", "8", "-o", scratch.path("a%d.png")}), "one frame");
  EXPECT_THAT(scratch.names(), ElementsAre("a.cl"));
}

TEST(Film, PartsEqualOneRunAndAnInterruptedSequenceResumes) {
  for (const Words& kind : {Words{"--zoom-video"}, Words{"--set", "view.height=1e-3..1e-40"}}) {
    SCOPED_TRACE(kind[0]);
    const Scratch scratch;
    const auto film = [&](const std::string& name, const std::string& frames,
                          const std::string& palette = "dusk") {
      Words words{"--length", "10",
                  "--frames", frames,
                  "--set",    "palette=" + palette,
                  "-o",       scratch.path(name + "%d.png")};
      words.insert(words.end(), kind.begin(), kind.end());
      const Outcome outcome = renderDeep(words);
      EXPECT_EQ(outcome.code, 0) << outcome.err;
      return outcome.err;
    };
    film("whole", "0:10");
    film("part", "5:10");
    film("part", "0:5");
    fs::remove(scratch.path("part7.png"));
    EXPECT_THAT(film("part", "0:10"), HasSubstr("kept 9 "));
    for (int frame = 0; frame < 10; ++frame) {
      EXPECT_TRUE(readFile(scratch.path(fmt::format("whole{}.png", frame))) ==
                  readFile(scratch.path(fmt::format("part{}.png", frame))))
          << frame;
    }
    EXPECT_THAT(film("part", "0:2", "ember"), Not(HasSubstr("kept")));
  }
}

TEST(Film, FramesOfASceneThatWasEditedSinceAreDrawnAgain) {
  const Scratch scratch;
  for (const int shade : {0, 1}) {
    const std::string scene = scratch.write(
        "a.cl",
        fmt::format("kernel void draw(global float4* screen) {{ screen[get_global_id(0)] = {}; }}", shade));
    ASSERT_EQ(kernelscope({"render", scene, "--size", "1x1", "-o", scratch.path("a%d.png")}).code, 0);
    EXPECT_EQ(readBitmap(scratch.path("a0.png")).rgba[0], 255 * shade);
  }
}

TEST(ZoomVideo, FramesCutFromAFewKeyframesLookLikeTheirOwnViews) {
  const Scratch scratch;
  const Outcome outcome = renderDeep({"--set", "view.height=0.5", "--set", "outline=0", "--zoom-video",
                                      "--frames", "20", "--json", "-o", scratch.path("%d.png")});
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("\"frames\": 5,"));
  for (const char* frame : {"0.png", "9.png", "19.png"}) {
    ASSERT_EQ(kernelscope({"render", scratch.path(frame), "-o", scratch.path("again.png")}).code, 0);
    EXPECT_TRUE(readBitmap(scratch.path(frame)) == readBitmap(scratch.path("again.png"))) << frame;
    // Asked for another picture, it draws the frame's own view.
    ASSERT_EQ(
        kernelscope({"render", scratch.path(frame), "--samples", "8", "-o", scratch.path("own.png")}).code,
        0);
    EXPECT_LT(meanDifference(readBitmap(scratch.path(frame)), readBitmap(scratch.path("own.png"))), 5)
        << frame;
  }
  EXPECT_GT(meanDifference(readBitmap(scratch.path("9.png")), readBitmap(scratch.path("own.png"))), 10);
}

TEST(ZoomVideo, WhatItCannotDoIsRefusedRatherThanGuessed) {
  const Scratch scratch;
  const std::string frames = scratch.path("%d.png");
  expectRefusal(renderDeep({"--zoom-video", "-o", scratch.path("a.png")}), "FILE.mp4");
  expectRefusal(renderDeep({"--zoom-video", "--frames", "0:50", "-o", frames}), "--length");
  expectRefusal(renderDeep({"--zoom-video", "--frames", "5:50", "--length", "9", "-o", frames}), "runs past");
  expectRefusal(renderDeep({"--zoom-video", "--frames", "9", "--set", "shift=0..1", "-o", frames}), "sweep");
  expectRefusal(renderDeep({"--zoom-video", "--set", "view.height=9", "-o", frames}), "view.height");
  EXPECT_THAT(scratch.names(), IsEmpty());
}

TEST(SavedLocation, OpensAsTheSamePicture) {
  const Scratch scratch;
  ASSERT_EQ(renderDeep({"--set", "view.rotate=30", "--frames", "2", "-o", scratch.path("a.png")}).code, 0);
  for (const char* name : {"a.kfr", "a.f3.toml"}) {
    ASSERT_EQ(kernelscope({"render", scratch.path("a.png"), "-o", scratch.path(name)}).code, 0);
    ASSERT_EQ(
        kernelscope({"render", scratch.path(name), "--size", "67x45", "-o", scratch.path("b.png")}).code, 0);
    EXPECT_TRUE(readBitmap(scratch.path("a.png")) == readBitmap(scratch.path("b.png"))) << name;
  }
}

TEST(PaletteFile, OpensTheMandelbrotSetInItsColours) {
  const Scratch scratch;
  const std::string palette = scratch.write("green.map", "0 200 0\n");
  ASSERT_EQ(kernelscope({"render", palette, "--size", "67x45", "--set", "relief=0", "--set", "outline=0",
                         "-o", scratch.path("a.png")})
                .code,
            0);
  const Bitmap picture = readBitmap(scratch.path("a.png"));
  EXPECT_THAT(std::vector(picture.rgba.begin(), picture.rgba.begin() + 3), ElementsAre(0, 200, 0));
}

}  // namespace posters_and_films
}  // namespace ks::test
