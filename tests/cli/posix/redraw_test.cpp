// A picture is drawn again, or a frame kept, only from what really made it.
#include <kernelscope/npy.h>

#include <nlohmann/json.hpp>

#include "scenes/grey_picture.h"
#include "support/support.h"

namespace ks::test {
namespace redraw {

using Words = std::vector<std::string>;

// The red of its one pixel sums `rate` over the frames; the green comes from an include, the blue from a
// file.
constexpr const char* kSummingScene = R"(
//@ param float rate = 0.1
//@ param file picture
//@ buffer float4 photo[] from=photo(picture)
//@ buffer float total[1]
//@ run add over=1
#include "green.h"
kernel void add(global float4* screen, global float* total, global const float4* photo, float rate) {
  *screen = (float4)(*total += rate, GREEN, photo->z, 1);
})";

class Redraw : public ::testing::Test {
 protected:
  Redraw() {
    fs::create_directories(scratch.path("work/out"));
    fs::current_path(scratch.path("work"));
    writeFile("sum.cl", kSummingScene);
    writeFile("green.h", "#define GREEN 0\n");
    writePhoto(50);
    writeTotal(0.5F);
  }
  ~Redraw() override { fs::current_path(fs::temp_directory_path()); }

  // Each is given an old date, as a file out of an archive has.
  static void backdate(const fs::path& path) {
    fs::last_write_time(path, fs::last_write_time(path) - std::chrono::years(9));
  }
  static void writePhoto(int grey) {
    writePng("photo.png", GreyPicture{{1, 1}, {grey}}.bitmap());
    backdate("photo.png");
  }
  static void writeTotal(float value) {
    HostArray total = HostArray::zeros({Scalar::Float}, {1});
    total.as<float>()[0] = value;
    writeNpy("total.npy", total);
    backdate("total.npy");
  }

  static Outcome render(const Words& more, const Words& environment = {}) {
    Words words{"render", "sum.cl", "--size", "1x1", "--set", "picture=photo.png"};
    words.insert(words.end(), more.begin(), more.end());
    Outcome outcome = kernelscope(words, environment);
    EXPECT_EQ(outcome.code, 0) << outcome.err;
    return outcome;
  }

  Scratch scratch;
};

TEST_F(Redraw, AFrameIsKeptOnlyIfAllThatMadeItIsTheSame) {
  const auto keeps = [](Words more, const Words& environment = {}) {
    more.insert(more.end(), {"--frames", "2:3", "-o", "out/%d.png"});
    return render(more, environment).err.find("kept 1 ") != std::string::npos;
  };
  const Words load{"--load", "total=total.npy"};
  EXPECT_FALSE(keeps(load));
  EXPECT_TRUE(keeps(load));
  fs::resize_file("out/2.png", fs::file_size("out/2.png") - 9);
  EXPECT_FALSE(keeps(load));
  writeTotal(0.25F);
  EXPECT_FALSE(keeps(load));
  EXPECT_FALSE(keeps({}));
  writePhoto(60);
  EXPECT_FALSE(keeps({}));
  writeFile("green.h", "#define GREEN 1\n");
  backdate("green.h");
  EXPECT_FALSE(keeps({}));
  EXPECT_THAT(readBitmap("out/2.png").rgba, ElementsAre(77, 255, 60, 255));
  writeFile("green.h", "#define GREEN 1\r\n");
  EXPECT_TRUE(keeps({}));
  // Both end at the same rate, by different ways.
  EXPECT_FALSE(keeps({"--set", "rate=0..0.1", "--length", "3"}));
  EXPECT_FALSE(keeps({"--set", "rate=0.2..0.1", "--length", "3"}));
  EXPECT_FALSE(keeps({"--device", "cpu"}, {"POCL_DEVICES=pthread"}));
  EXPECT_FALSE(keeps({"--device", "cpu"}, {"POCL_DEVICES=basic"}));
}

TEST_F(Redraw, APictureMovesWithItsFolderAndRemembersItsLoadsAndSweeps) {
  render({"--load", "total=total.npy", "--set", "rate=0..0.2", "--frames", "3", "-o", "out/a.png"});
  EXPECT_THAT(findPngPreset(readFile("out/a.png")).value_or(scratch.path()), Not(HasSubstr(scratch.path())));
  fs::current_path(scratch.path());
  fs::rename("work", "moved");
  fs::create_directory_symlink("moved/out", "shortcut");
  fs::create_symlink("shortcut/a.png", "latest.png");
  const Outcome outcome = kernelscope({"render", "latest.png", "-o", "b.png"});
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_THAT(readBitmap("b.png").rgba, ElementsAre(204, 0, 50, 255));
}

TEST_F(Redraw, AFileThatChangedSinceThePictureIsNamed) {
  render({"--load", "total=total.npy", "-o", "a.png"});
  const auto complaint = [](const Words& more = {}) {
    Words words{"render", "a.png", "-o", "b.png"};
    words.insert(words.end(), more.begin(), more.end());
    const Outcome outcome = kernelscope(words);
    EXPECT_EQ(outcome.code, outcome.err.empty() ? 0 : 2);
    return outcome.err;
  };
  writePhoto(60);
  EXPECT_THAT(complaint(), HasSubstr("photo.png: error: the file has changed since a.png"));
  EXPECT_FALSE(isFile("b.png"));
  EXPECT_EQ(complaint({"--set", "picture=photo.png"}), "");
  writePhoto(50);
  writeTotal(0);
  writeFile("green.h", "#define GREEN 1\n");
  EXPECT_THAT(complaint(),
              AllOf(HasSubstr("total.npy: error"), HasSubstr("green.h: error"), Not(HasSubstr("photo.png:")),
                    HasSubstr("kernelscope render sum.cl --set picture=photo.png")));
}

TEST_F(Redraw, AStillIsDrawnOnceHoweverManyFramesItLasts) {
  writeFile("still.cl", R"(kernel void draw(global float4* screen) { *screen = 1; printf("drawn\n"); })");
  for (const auto& [frames, output] : {std::pair{"1000", "a.png"}, {"3", "out/%d.png"}})
    EXPECT_EQ(kernelscope({"render", "still.cl", "--size", "1x1", "--frames", frames, "-o", output}).out,
              "drawn\n");
  EXPECT_EQ(readBitmap("out/2.png").rgba[0], 255);
}

class Video : public Redraw {
 protected:
  void SetUp() override {
    if (findProgram("ffmpeg").empty()) GTEST_SKIP() << "ffmpeg is not installed";
    writeFile("orange.cl", R"(kernel void draw(global float4* screen, int2 resolution) {
      screen[get_global_id(1) * resolution.x + get_global_id(0)] = (float4)(1, 0.5f, 0.2f, 1); })");
  }
};

TEST_F(Video, PlaysInRealTimeWithItsColoursTaggedAndNoBlackEdge) {
  ASSERT_EQ(
      kernelscope({"render", "orange.cl", "--size", "65x33", "--dt", "0.04", "--frames", "5", "-o", "a.mp4"})
          .code,
      0);
  const auto stream = nlohmann::json::parse(run({"ffprobe", "-show_streams", "-of", "json", "a.mp4"}).out)
                          .at("streams")
                          .at(0);
  EXPECT_EQ(stream.at("codec_name"), "h264");
  EXPECT_EQ(stream.at("r_frame_rate"), "25/1");
  EXPECT_EQ(stream.at("color_primaries"), "bt709");
  EXPECT_EQ(stream.at("color_transfer"), "iec61966-2-1");
  const std::string rgb =
      run({"ffmpeg", "-i", "a.mp4", "-frames", "1", "-f", "rawvideo", "-pix_fmt", "rgb24", "-"}).out;
  ASSERT_EQ(rgb.size(), 3 * 66 * 34);
  for (std::size_t i = 0; i < rgb.size(); ++i)
    ASSERT_NEAR(static_cast<std::uint8_t>(rgb[i]), (std::array{255, 128, 51}[i % 3]), 4) << i;
}

TEST_F(Video, AnFfmpegWithoutTheEncoderIsRefused) {
  writeFile("out/ffmpeg", "#!/bin/sh\necho ' V....D mpeg4  MPEG-4 part 2'\n");
  fs::permissions("out/ffmpeg", fs::perms::owner_all);
  const Outcome outcome =
      kernelscope({"render", "orange.cl", "-o", "a.mp4"},
                  {fmt::format("PATH={}:{}", scratch.path("work/out"), std::getenv("PATH"))});
  EXPECT_EQ(outcome.code, 2);
  EXPECT_THAT(outcome.err, HasSubstr("without libx264"));
}

}  // namespace redraw
}  // namespace ks::test
