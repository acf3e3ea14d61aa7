#include <kernelscope/preset.h>

#include "formats/picture.h"
#include "support/support.h"

namespace ks::test {
namespace animation {

class Animated : public ::testing::Test {
 protected:
  Animated() {
    scratch.write("flat.cl", R"(//@ param float red = 0 range=0..1
//@ param float green = 0.01 range=0.01..1 log
//@ param color tint = #000000
//@ param file data
kernel void draw(global float4* screen, int2 resolution, float red, float green, float3 tint) {
  screen[get_global_id(1) * resolution.x + get_global_id(0)] = (float4)(red, green, tint.z, 1);
})");
  }

  // `keys` start at line 4.
  Outcome render(const std::string& keys, std::vector<std::string> words) {
    const std::string preset = "version = 1\nscene = \"flat.cl\"\n[animation]\n" + keys;
    words.insert(words.begin(), {"render", scratch.write("show.toml", preset), "--size", "2x2"});
    return kernelscope(words);
  }
  std::vector<int> channelOfFrames(int channel) const {
    std::vector<int> values;
    for (int frame = 0; isFile(scratch.path(fmt::format("f{}.png", frame))); ++frame)
      values.push_back(readBitmap(scratch.path(fmt::format("f{}.png", frame))).rgba.at(channel));
    return values;
  }

  Scratch scratch;
};

TEST_F(Animated, FrameNIsAtNOverTheRateAndAPartEqualsTheWhole) {
  const std::string keys = R"(seconds = 1.5
red = [{ time = 0, value = 0 }, { time = 1, value = 0.8, ease = "smooth" }]
green = [{ time = 0, value = 0.05 }, { time = 1, value = 0.8 }]
tint = [{ time = 0.25, value = "#000000" }, { time = 0.75, value = "#000064" },
        { time = 1.25, value = "#0000ff", ease = "hold" }])";
  ASSERT_EQ(render(keys, {"--fps", "4", "-o", scratch.path("f%d.png")}).code, 0);
  EXPECT_THAT(channelOfFrames(0), ElementsAre(0, 32, 102, 172, 204, 204));
  EXPECT_THAT(channelOfFrames(1), ElementsAre(13, ::testing::AnyOf(25, 26), 51, 102, 204, 204));
  EXPECT_THAT(channelOfFrames(2), ElementsAre(0, 0, 50, 100, 100, 255));

  ASSERT_EQ(render(keys, {"--fps", "4", "--frames", "2:3", "-o", scratch.path("part%d.png")}).code, 0);
  EXPECT_TRUE(readFile(scratch.path("part2.png")) == readFile(scratch.path("f2.png")));
  ASSERT_EQ(kernelscope({"render", scratch.path("f2.png"), "-o", scratch.path("again.png")}).code, 0);
  EXPECT_TRUE(readBitmap(scratch.path("again.png")) == readBitmap(scratch.path("f2.png")));
}

TEST_F(Animated, BadKeysAreRefusedAtTheirLine) {
  for (const auto& [keys, cause] :
       {std::pair{"red = [{ time = 2, value = 0 }, { time = 1, value = 1 }]", "out of order"},
        {"red = [{ time = 0, value = \"high\" }]", "red"},
        {"red = [{ time = \"0\", value = 1 }]", "'time' must be a number"},
        {"red = [{ time = 0, value = 1, ease = \"smoth\" }]", "smooth"},
        {"red = 1", "list of keys"},
        {"redd = [{ time = 0, value = 1 }]", "did you mean 'red'"},
        {"data = [{ time = 0, value = \"a.txt\" }]", "cannot have keys"},
        {"seconds = -1", "'seconds'"}}) {
    const Outcome outcome = render(keys, {"-o", scratch.path("f%d.png")});
    EXPECT_EQ(outcome.code, 2) << keys;
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("show.toml:4"), HasSubstr(cause)));
  }
}

TEST(AnimatedPreset, IsWrittenAsItWasReadAtVersion1) {
  const Preset preset = parsePreset(R"(version = 1
scene = "mandelbrot"
[animation]
view.height = [{ time = 0, value = 2 }, { time = 10, value = "1e-400", ease = "smooth" }])",
                                    "show.toml");
  const std::string text = formatPreset(preset);
  EXPECT_THAT(text, AllOf(HasSubstr("version = 1"), HasSubstr("seconds = 10"),
                          HasSubstr("{ time = 10, value = \"1e-400\", ease = \"smooth\" }")));
  EXPECT_EQ(formatPreset(parsePreset(text, "show.toml")), text);
}

TEST_F(Animated, AJpegIsTheSameWholeOrInBandsAndAGradientColoursIt) {
  for (const auto& [rows, name] : {std::pair{"45", "whole.jpg"}, {"7", "bands.jpg"}}) {
    ASSERT_EQ(kernelscope({"render", "mandelbrot", "--size", "67x45", "--set", "colors=#00ff00,0.3:#00c000",
                           "--tile-rows", rows, "-o", scratch.path(name)})
                  .code,
              0);
  }
  EXPECT_TRUE(readFile(scratch.path("whole.jpg")) == readFile(scratch.path("bands.jpg")));
  const Picture picture = readPicture(scratch.path("whole.jpg"));
  EXPECT_EQ(picture.size, (Size{67, 45}));
  EXPECT_GT(picture.rgba.at(1), 4 * (picture.rgba.at(0) + picture.rgba.at(2)) + 1000);
}

#ifndef _WIN32  // it needs ffmpeg
TEST_F(Animated, EachKindOfVideoHasItsLengthAndRate) {
  for (const auto& [name, facts] :
       {std::pair{"a.mp4", "h264,10/1,5"}, {"a.webm", "vp9,10/1,5"}, {"a.gif", "gif,10/1,5"}}) {
    const Outcome outcome = render("red = [{ time = 0, value = 0 }, { time = 0.5, value = 1 }]",
                                   {"--fps", "10", "-o", scratch.path(name)});
    ASSERT_EQ(outcome.code, 0) << outcome.err;
    EXPECT_EQ(
        trim(run({"ffprobe", "-v", "error", "-count_frames", "-show_entries",
                  "stream=codec_name,r_frame_rate,nb_read_frames", "-of", "csv=p=0", scratch.path(name)})
                 .out),
        facts);
  }
}
#endif

}  // namespace animation
}  // namespace ks::test
