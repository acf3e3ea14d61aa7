#include <kernelscope/npy.h>
#include <kernelscope/preset.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "base/text.h"
#include "runtime/presets.h"
#include "support/support.h"

namespace ks::test {
namespace command_line {

using nlohmann::json;

constexpr const char* kGreyScene = R"(//@ param float grey = 0 range=0..1
//@ buffer float sum[2]
//@ run draw
//@ run add
kernel void draw(global float4* screen, int2 resolution, float grey) { screen[get_global_id(1) * resolution.x + get_global_id(0)] = grey; }
kernel void add(global float* sum, float2 mouse, int mouse_down) {
  if (get_global_id(0) == 0) printf("hello from a kernel\n");
  sum[get_global_id(0)] += mouse_down * (get_global_id(0) ? mouse.y : mouse.x);
})";

TEST(Render, WritesAPictureAndOneJsonObjectWithNoDisplay) {
  const Scratch scratch;
  const Outcome outcome =
      kernelscope({"render", scratch.write("it's <grey>.cl", kGreyScene), "--set", "grey=0.2", "--size",
                   "5x3", "--frames", "2", "--json", "-o", scratch.path("x.PNG")});
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  const json report = json::parse(outcome.out);
  EXPECT_EQ(report["scene"], "it's <grey>");
  EXPECT_EQ(report["transport"], "none");
  EXPECT_EQ(report["frames"], 2);
  EXPECT_GT(report["ms_per_frame"], 0);
  EXPECT_THAT(outcome.err, HasSubstr("hello from a kernel"));
  EXPECT_EQ(readBitmap(scratch.path("x.PNG")).size, (Size{5, 3}));
  EXPECT_EQ(readBitmap(scratch.path("x.PNG")).rgba[0], 51);
}

TEST(Render, ReportsTheTimeOfAReferenceOrbitAsBenchDoes) {
  for (const char* command : {"render", "bench"}) {
    const Outcome outcome = kernelscope({command, "mandelbrot", "--set", "view.center=0,1", "--set",
                                         "view.height=1e-30", "--size", "5x3", "--frames", "2", "--json"});
    ASSERT_EQ(outcome.code, 0) << outcome.err;
    EXPECT_GT(json::parse(outcome.out).at("source_ms").at("reference orbit"), 0) << command;
  }
}

TEST(Render, LoadsABufferHoldsThePointerAndDumpsTheResult) {
  const Scratch scratch;
  HostArray start = HostArray::zeros({Scalar::Double}, {2});
  start.setScalar(0, 100);
  writeNpy(scratch.path("in.npy"), start);
  const Outcome outcome =
      kernelscope({"render", scratch.write("g.cl", kGreyScene), "--size", "9x9", "--mouse", "3,4", "--frames",
                   "2", "--load", "sum=" + scratch.path("in.npy"), "--dump", "sum=" + scratch.path("out.npy"),
                   "--trace", scratch.path("t.json")});
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  const HostArray sum = readNpyAs(scratch.path("out.npy"), {Scalar::Float}, {2});
  EXPECT_EQ(std::pair(sum.scalar(0), sum.scalar(1)), std::pair(107.0, 9.0));
  const json events = json::parse(readFile(scratch.path("t.json")))["traceEvents"];
  EXPECT_EQ(std::count_if(events.begin(), events.end(),
                          [](const json& event) { return event["name"] == "add" && event["ph"] == "X"; }),
            2);
}

TEST(Render, APartOfAFilmSweepsAcrossTheWholeLength) {
  const Scratch scratch;
  const Outcome outcome =
      kernelscope({"render", scratch.write("g.cl", kGreyScene), "--size", "5x3", "--set", "grey=0..1",
                   "--frames", "1:3", "--length", "6", "-o", scratch.path("f%03d.png")});
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_THAT(scratch.names(), ElementsAre("f001.png", "f002.png", "g.cl"));
  EXPECT_EQ(readBitmap(scratch.path("f002.png")).rgba[0], 102);
}

TEST(Render, OurPictureAndItsCommandEachDrawItAgainExactly) {
  const Scratch scratch;
  ASSERT_EQ(kernelscope({"render", "particles", "--set", "count=5000", "--set", "view.rotate=12.3", "--seed",
                         "9", "--frames", "7", "--size", "97x61", "-o", scratch.path("x.png")})
                .code,
            0);
  ASSERT_EQ(kernelscope({"render", scratch.path("x.png"), "-o", scratch.path("y.png")}).code, 0);
  EXPECT_EQ(readFile(scratch.path("x.png")), readFile(scratch.path("y.png")));

  const std::string command = commandLineFor(
      parsePreset(findPngPreset(readFile(scratch.path("x.png"))).value(), ""), *loadScene("particles"));
  ASSERT_EQ(run({"sh", "-c",
                 fmt::format("cd {} && {}/{}", shellQuoted(scratch.path()),
                             shellQuoted(fs::path(programPath()).parent_path().string()), command)})
                .code,
            0);
  EXPECT_EQ(readBitmap(scratch.path("x.png")), readBitmap(scratch.path("particles.png")));
}

TEST(Render, AVideoWithAnAwkwardNameAndOddSizeHasEveryFrame) {
  const Scratch scratch;
  const std::string video = scratch.path("-it's a \"film\":1.mp4");
  const Outcome outcome = kernelscope({"render", scratch.write("g.cl", kGreyScene), "--size", "33x17",
                                       "--set", "grey=0..1", "--frames", "6", "-o", video});
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  const std::string greys = run({"ffmpeg", "-loglevel", "error", "-i", "file:" + video, "-vf", "crop=2:2:8:8",
                                 "-pix_fmt", "gray", "-f", "rawvideo", "-"})
                                .out;
  ASSERT_EQ(greys.size(), 6 * 4);
  for (int frame = 0; frame < 6; ++frame)
    EXPECT_NEAR(static_cast<unsigned char>(greys[4 * frame]), 51 * frame, 6);
}

TEST(Render, AMissingOrDyingFfmpegLeavesNoFile) {
  const Scratch scratch;
  const Scratch programs;
  const std::vector<std::string> film{
      "render", programs.write("g.cl", kGreyScene), "--size", "5x3", "-o", scratch.path("x.mp4")};
  const Outcome missing = kernelscope(film, {"PATH=" + programs.path()});
  EXPECT_EQ(missing.code, 2);
  EXPECT_THAT(missing.err, HasSubstr("needs the ffmpeg program"));
  EXPECT_THAT(missing.out, IsEmpty());
  fs::permissions(programs.write("ffmpeg", "#!/bin/sh\necho no codec >&2\nexit 1"), fs::perms::owner_all);
  const Outcome dying = kernelscope(film, {"PATH=" + programs.path() + ":" + std::getenv("PATH")});
  EXPECT_EQ(dying.code, 1);
  EXPECT_THAT(dying.err, HasSubstr("no codec"));
  EXPECT_THAT(scratch.names(), IsEmpty());
}

TEST(Render, BeingInterruptedLeavesNothingBehind) {
  const Scratch inputs;
  const Scratch scratch;
  Process film({programPath(), "render", inputs.write("g.cl", kGreyScene), "--size", "5x3", "--frames", "1e9",
                "-o", scratch.path("x.mp4")});
  const auto isEncoding = [&] {
    return !scratch.names().empty() && fs::file_size(scratch.path(scratch.names()[0])) > 0;
  };
  while (film.output().empty() || !isEncoding()) ASSERT_FALSE(film.waitFor(0.02)) << film.errors();
  film.signal(SIGTERM);
  EXPECT_EQ(film.wait().signal, SIGTERM);
  EXPECT_THAT(scratch.names(), IsEmpty());
}

TEST(BadInput, GetsOneMessageItsExitCodeAndNoFile) {
  struct Case {
    std::vector<std::string> arguments;
    int code;
    std::string message;
  };
  const Scratch inputs;
  const Scratch scratch;
  const std::string grey = inputs.write("g.cl", kGreyScene);
  const std::vector<Case> cases{
      {{"partcles"}, 2, "did you mean 'particles'?"},
      {{"absent.cl"}, 2, "absent.cl: error: cannot read"},
      {{"particles", "--set", "pul=1"}, 2, "did you mean 'pull'?"},
      {{"particles", "--set", "pull=-1"}, 2, "from 0 to 20"},
      {{"particles", "--set", "pull=0,5"}, 2, "with a point"},
      {{"particles", "--set", "count=many"}, 2, "a whole number"},
      {{"particles", "--set", "count=0"}, 2, "from 1 to"},
      {{"particles", "--set", "count=2000000000"}, 2, "lower 'count' to"},
      {{"particles", "--set", "pull"}, 2, "NAME=VALUE"},
      {{"particles", "--set", "view.centre=0,0"}, 2, "did you mean 'center'?"},
      {{"particles", "--set", "pull=0..1"}, 2, "add --frames"},
      {{"particles", "--set", "palette=ember..ocean", "--frames", "3"}, 2, "cannot be swept"},
      {{"particles", "--set", "picture=" + grey}, 2, "g.cl: error"},
      {{"particles", "--size", "0x10"}, 2, "at least 1"},
      {{"particles", "--size", "200000x200000"}, 2, "16 gigapixels"},
      {{"particles", "--frames", "5:2"}, 2, "A below B"},
      {{"particles", "--samples", "0"}, 2, "--samples"},
      {{"particles", "--transport", "shard"}, 2, "did you mean 'shared'?"},
      {{"particles", "--sise=3x3"}, 2, "did you mean '--size'?"},
      {{"particles", "--device", "no such thing"}, 3, "The devices are 0: "},
      {{"particles", "--transport", "shared"}, 3, "needs a window"},
      {{grey, "--dump", "sun=" + scratch.path("d.npy")}, 2, "did you mean 'sum'?"},
      {{grey, "--dump", "sum=" + scratch.path("no/d.npy")}, 2, "cannot write"},
      {{grey, "-o", scratch.path("no/x.png")}, 2, "cannot write"},
      {{grey, "-o", scratch.path("x.avi")}, 2, ".png"},
      {{inputs.write("bad.cl", "kernel void k() {\n  oops = 1;\n}")},
       2,
       "bad.cl:2:3: error: use of undeclared identifier 'oops'"},
  };
  for (Case mistake : cases) {
    mistake.arguments.insert(mistake.arguments.begin(), {"render", "-o", scratch.path("x.png")});
    const Outcome outcome = kernelscope(mistake.arguments, {"POCL_MEMORY_LIMIT=1"});
    EXPECT_EQ(outcome.code, mistake.code) << mistake.message;
    EXPECT_THAT(outcome.err, HasSubstr(mistake.message));
    EXPECT_EQ(split(trim(outcome.err), '\n').size(), 1) << outcome.err;
    EXPECT_THAT(scratch.names(), IsEmpty());
  }
}

TEST(NoOpenCl, SaysWhatToInstall) {
  const Scratch noDrivers;
  const Outcome outcome =
      kernelscope({"render", "particles", "--json"}, {"OCL_ICD_VENDORS=" + noDrivers.path()});
  EXPECT_EQ(outcome.code, 3);
  EXPECT_THAT(outcome.err, HasSubstr("pocl-opencl-icd"));
  EXPECT_EQ(kernelscope({"scenes"}, {"OCL_ICD_VENDORS=" + noDrivers.path()}).code, 0);
}

TEST(NoDisplay, TheWindowPointsToRender) {
  const Outcome outcome = kernelscope({});
  EXPECT_EQ(outcome.code, 3);
  EXPECT_THAT(outcome.err, HasSubstr("kernelscope render"));
}

TEST(Bench, GivesEachSettingToTheScenesThatHaveIt) {
  const Scratch scratch;
  const Outcome outcome =
      kernelscope({"bench", "particles", scratch.write("g.cl", kGreyScene), "--set", "count=100", "--set",
                   "grey=1", "--size", "64x48", "--frames", "3", "--json"});
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  const json results = json::parse(outcome.out)["results"];
  EXPECT_GT(results.at(0)["rates"]["particles"], 0);
  EXPECT_EQ(results.at(1)["passes"].at(0)["name"], "draw");
}

TEST(Scenes, ListsEveryShippedOneWithItsParameters) {
  const json scenes = json::parse(kernelscope({"scenes", "--json"}).out)["scenes"];
  ASSERT_EQ(scenes.size(), shippedSceneNames().size());
  const auto particles = std::find_if(scenes.begin(), scenes.end(),
                                      [](const json& scene) { return scene["name"] == "particles"; });
  EXPECT_EQ(particles->at("parameters").at(0)["name"], "count");
}

TEST(New, WritesScenesThatRunAndNeverOverwrites) {
  const Scratch scratch;
  for (const std::vector<std::string>& arguments : {std::vector<std::string>{"new", scratch.path("a")},
                                                    {"new", scratch.path("b"), "--from", "particles"}}) {
    ASSERT_EQ(kernelscope(arguments).code, 0);
    const Outcome rendered = kernelscope({"render", arguments[1] + ".cl", "--size", "64x48", "--json"});
    EXPECT_EQ(rendered.code, 0);
    EXPECT_THAT(rendered.err, IsEmpty());
  }
  scratch.write("a.cl", "mine");
  EXPECT_EQ(kernelscope({"new", scratch.path("a.cl")}).code, 2);
  EXPECT_EQ(readFile(scratch.path("a.cl")), "mine");
}

}  // namespace command_line
}  // namespace ks::test
