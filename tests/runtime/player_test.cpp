#include <cmath>
#include <numeric>

#include "runtime/device_fit.h"
#include "runtime/inspection.h"
#include "support/support.h"

namespace ks::test {
namespace {

const std::string kCounterScene = R"(//@ param int n = 3 range=1..2000000000
//@ param int start = 10
//@ param int stride = 1
//@ buffer int cells[n]
//@ setup begin
//@ run add
kernel void begin(global int* cells, int start) { cells[get_global_id(0)] = start; }
kernel void add(global int* cells, int stride) { cells[get_global_id(0)] += stride; }
)";

TEST(PlayerChanges, OnlyWhatTheSetupUsesRunsItAgain) {
  Player player;
  Controls controls = controlsFor(sceneFrom(kCounterScene));
  const auto firstCellAfter = [&](const auto& edit) {
    edit();
    play(player, controls);
    return read<int>(player, "cells")[0];
  };
  EXPECT_EQ(firstCellAfter([] {}), 11);
  EXPECT_EQ(firstCellAfter([&] { controls.set("stride", "5"); }), 16);
  EXPECT_EQ(firstCellAfter([&] { controls.size = {33, 7}; }), 21);
  EXPECT_EQ(firstCellAfter([&] { controls.transport = TransportChoice::Copy; }), 26);
  EXPECT_EQ(firstCellAfter([&] { controls.scene = sceneFrom(kCounterScene); }), 31);
  EXPECT_EQ(player.framesRun(), 5);
  EXPECT_EQ(firstCellAfter([&] { controls.set("start", "100"); }), 105);
  EXPECT_EQ(firstCellAfter([&] { controls.set("n", "2"); }), 105);
  EXPECT_EQ(firstCellAfter([&] { ++controls.restarts; }), 105);
}

TEST(PlayerChanges, EachCostsNoMoreThanItMust) {
  const auto configure = [](const Controls& controls) { return SourceLoader().configure(controls, {}); };
  const Controls before =
      controlsFor(sceneFrom("//@ param int M = 1 define\n//@ param float a = 1\n//@ view plane"));
  const auto costOf = [&](const auto& edit) {
    Controls after = before;
    edit(after);
    return whatChanged(configure(before), configure(after), {});
  };
  EXPECT_EQ(costOf([](Controls& c) { c.pointer.buttons = 1; }), Change{});
  EXPECT_EQ(costOf([](Controls& c) { c.set("a", "1.0"); }), Change{});
  EXPECT_EQ(costOf([](Controls& c) { c.set("view.height", "3"); }), Change{.restartAccumulation = true});
  EXPECT_EQ(costOf([](Controls& c) {
              c.size = {9, 9};
            }),
            (Change{.reallocate = true, .restartAccumulation = true}));
  EXPECT_EQ(costOf([](Controls& c) { c.set("M", "2"); }),
            (Change{.recompile = true, .rerunSetup = true, .restartAccumulation = true}));
}

TEST(PlayerChanges, RefusedControlsLeaveTheOldScenePlaying) {
  Player player;
  const Controls good = controlsFor(sceneFrom(kCounterScene));
  play(player, good);
  Controls broken = good;
  broken.scene = sceneFrom(kCounterScene + "nonsense");
  EXPECT_THAT(refusal([&] { player.apply(broken); }), HasSubstr("test.cl:9:"));
  broken = good;
  broken.size = {1'000'000, 1'000'000};
  EXPECT_THAT(refusal([&] { player.apply(broken); }), HasSubstr("smaller --size"));
  player.renderFrame();
  EXPECT_THAT(read<int>(player, "cells"), ElementsAre(12, 12, 12));
}

TEST(DeviceFit, SaysTheLargestCountThatFitsAndWhatIsLacking) {
  const Device small{.name = "Tiny", .memory = 1 << 30, .largestBuffer = 1 << 20};
  EXPECT_THAT(
      whyUnfit(SourceLoader().configure(controlsFor(sceneFrom(kCounterScene), {{"n", "1000000"}}), {}),
               small),
      AllOf(HasSubstr("3.8 MiB"), HasSubstr("1.0 MiB"), HasSubstr("lower 'n' to 262144 or less")));
  EXPECT_THAT(missingFeature(sceneFrom("//@ buffer double d[1]")->spec, small),
              HasSubstr("double precision"));
  EXPECT_THAT(missingFeature(sceneFrom("//@ buffer image i[1, 1]")->spec, small), HasSubstr("no images"));
}

TEST(Binding, MistakesAreNamedWhereTheyStand) {
  const std::string kernel = "\nkernel void k(global float4* screen, ";
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"//@ param float pull = 1" + kernel + "float pul) {}",
       "test.cl:2:44: error: kernel 'k' takes 'pul', which nothing declares; did you mean 'pull'?"},
      {kernel + "int time) {}", "takes 'time' as int, but it is float"},
      {kernel + "local float* tile) {}", "is a local pointer"},
      {"//@ param file f" + kernel + "int f) {}", "names a file"},
      {"//@ run k(tim=1)" + kernel + "float time) {}", "no argument 'tim'; did you mean 'time'?"},
      {"//@ run k(n=0.5)" + kernel + "int n) {}", "as int, but it is float"},
      {"//@ run k(n=0-1)" + kernel + "uint n) {}", "does not fit the uint"},
      {"//@ run kk" + kernel + "float time) {}", "no kernel 'kk'; did you mean 'k'?"},
      {"//@ run k group=99999" + kernel + "float time) {}", "work-items"},
      {"//@ run std.srot" + kernel + "float time) {}", "did you mean 'std.sort'?"},
      {"//@ buffer int b[3]" + kernel + "global int* b) {}", "whose shapes differ"},
      {"//@ buffer int b[] from=pictur()", "did you mean 'picture'?"},
      {"//@ buffer int b[0-1]", "cannot be negative"},
      {"kernel void k(float time) {}", "writes no buffer"},
      {"kernel void a(float time) {}\nkernel void b(float time) {}", "say which to run"},
      {"", "has no kernel"},
  };
  Player player;
  for (const auto& mistake : mistakes) {
    EXPECT_THAT(refusal([&] { play(player, controlsFor(sceneFrom(mistake.first))); }),
                AllOf(HasSubstr("test.cl"), HasSubstr(mistake.second)));
  }
}

TEST(Passes, LoopsPingPongConditionsAndClearsRunInLineOrder) {
  Player player;
  play(player, controlsFor(sceneFrom(R"(//@ param bool never = false
//@ param float unused = 1
//@ buffer int a[1] pingpong
//@ buffer int more[1]
//@ buffer int turns[1] clear=frame
//@ repeat 3
//@   repeat iteration + 1
//@     run digit
//@   end
//@ end
//@ run digit(iteration=9) if=never
//@ repeat 100 while=more
//@   run countdown(limit=4)
//@ end
kernel void digit(global int* a_next, global const int* a, uint iteration) { *a_next = *a % 100000 * 10 + iteration + 1; }
kernel void countdown(global int* more, global int* turns, int limit) { if (++*turns < limit) *more = 1; }
)")),
       2);
  EXPECT_THAT(read<int>(player, "a"), ElementsAre(112123));
  EXPECT_THAT(read<int>(player, "turns"), ElementsAre(4));
  ASSERT_EQ(player.warnings().size(), 1);
  EXPECT_THAT(player.warnings()[0].text(), HasSubstr("test.cl:2:17: warning: nothing uses 'unused'"));
}

TEST(Passes, GetGlobalSizeIsTheWholePictureAtAnOddSize) {
  Player player;
  play(player, controlsFor(sceneFrom(R"(kernel void k(global float4* screen) {
    screen[get_global_id(1) * get_global_size(0) + get_global_id(0)] += get_global_size(0); })"),
                           {}, {67, 5}));
  EXPECT_THAT(read<float>(player, "screen"), ::testing::Each(67));
}

TEST(MovingScenes, KeepWhatACachedPassPaintedUnlessPointsAreAddedToIt) {
  for (const std::string show : {"", "//@ show points pos"}) {
    Player player;
    play(player, controlsFor(sceneFrom(R"(//@ buffer float2 pos[1]
//@ run wait
//@ run paint cached
kernel void wait(global float2* pos, float time) {}
kernel void paint(global float4* screen) { screen[get_global_id(1) * 64 + get_global_id(0)] = 0.25f; }
)" + show)));
    const auto first = read<float>(player, "screen");
    player.renderFrame();
    EXPECT_EQ(std::ranges::count(player.lastFrame().spans, "paint", &Span::name) > 0, !show.empty());
    player.advance(kFixedDt);
    EXPECT_EQ(read<float>(player, "screen"), first);
  }
}

TEST(StillScenes, AverageTheirSamplesThenIdleAndSkipCachedPasses) {
  Player player;
  Controls controls = controlsFor(sceneFrom(R"(//@ param float gain = 1
//@ buffer int runs[1]
//@ run slow cached
//@ run draw
//@ samples 4
kernel void slow(global int* runs) { ++*runs; }
kernel void draw(global float4* screen, uint sample, float gain) { *screen = gain * sample / 10; })"),
                                  {}, {1, 1});
  for (const char* gain : {"1", "2"}) {
    controls.set("gain", gain);
    player.apply(controls);
    for (int i = 0; i < 10 && hasWork(player, false); ++i) player.advance(kFixedDt);
    EXPECT_EQ(player.samplesTaken(), 4);
  }
  EXPECT_NEAR(read<float>(player, "screen")[0], 2 * 0.15, 1e-6);
  EXPECT_THAT(read<int>(player, "runs"), ElementsAre(1));
  player.renderFrame();
  EXPECT_THAT(read<int>(player, "runs"), ElementsAre(2));
}

TEST(Pausing, RedrawsThePictureWithoutMovingTheSimulation) {
  Player player;
  Controls controls = controlsFor(
      sceneFrom(kCounterScene +
                "//@ run draw\nkernel void draw(global float4* screen, int stride) { *screen = stride; }"),
      {}, {1, 1});
  play(player, controls);
  EXPECT_FALSE(hasWork(player, true));
  controls.set("stride", "7");
  player.apply(controls);
  ASSERT_TRUE(hasWork(player, true));
  player.advance(0);
  EXPECT_EQ(read<float>(player, "screen")[0], 7);
  EXPECT_EQ(read<int>(player, "cells")[0], 11);
}

TEST(ToneMapping, ClampsDisplayValuesAndKeepsNanFromSpreading) {
  Player player;
  play(player,
       controlsFor(sceneFrom("kernel void k(global float4* screen) { *screen = (float4)(NAN, 0.5f, 7, 0); }"),
                   {}, {1, 1}));
  EXPECT_THAT(player.readPicture().rgba, ElementsAre(0, 128, 255, 255));
}

TEST(ToneMapping, ATileOnAnOddRowIsDitheredAsInTheWholePicture) {
  Controls controls =
      controlsFor(sceneFrom("//@ show screen tonemap=filmic\nkernel void k(global float4* screen) { "
                            "screen[get_global_id(1)] = (float4)(0.1f, 0.2f, 0.3f, 1); }"),
                  {}, {1, 2});
  Player player;
  play(player, controls);
  const std::vector<std::uint8_t> whole = player.readPicture().rgba;
  controls.tile = Tile{{0, 1}, {1, 1}};
  play(player, controls);
  EXPECT_EQ(player.readPicture().rgba, std::vector(whole.begin() + 4, whole.end()));
  EXPECT_NE(player.readPicture().rgba, std::vector(whole.begin(), whole.begin() + 4));
}

TEST(ToneMapping, APictureIsReadAsItWasShownUntilItsLightOrExposureChanges) {
  const ScenePtr scene = sceneFrom(
      "//@ param float gain = 1\n//@ show screen exposure=gain\n"
      "kernel void k(global float4* screen, float time) { *screen = 0.2f; }");
  Player player;
  play(player, controlsFor(scene, {}, {1, 1}));
  EXPECT_EQ(player.readPicture().rgba[0], 51);
  player.renderFrame();
  player.apply(controlsFor(scene, {{"gain", "2"}}, {1, 1}));
  EXPECT_EQ(player.readPicture().rgba[0], 102);
  player.renderFrame();
  write<float>(player, "screen", {0.4F, 0, 0, 1});
  EXPECT_EQ(player.readPicture().rgba[0], 204);
}

TEST(Inspector, ReducesOnTheDeviceAndCountsWhatIsNotFinite) {
  ComputeContext compute(testDevice());
  HostArray values = HostArray::zeros({Scalar::Float, 2}, {5000});
  for (int i = 0; i < 10000; ++i) values.as<float>()[i] = i % 2 == 0 ? i : -1;
  values.as<float>()[2] = values.as<float>()[4] = NAN;
  values.as<float>()[6] = INFINITY;
  const DeviceArray array = compute.allocate(values.type, values.shape);
  compute.write(array, values);
  compute.timeline().collect();

  const Statistics x = summarize(compute, array, 0);
  EXPECT_EQ(std::tuple(x.minimum, x.maximum, x.nans, x.infinities), std::tuple(0, 9998, 2, 1));
  EXPECT_EQ(std::accumulate(x.histogram.begin(), x.histogram.end(), 0U), 4997);
  EXPECT_NEAR(x.histogram[30], 5000.0 / Statistics::kBins, 1);
  for (const Span& span : compute.timeline().collect()) EXPECT_LE(span.hostBytes, 256);
  EXPECT_EQ(summarize(compute, array, std::nullopt).minimum, -1);

  const Overview overview = overviewOf(compute, array, 36);
  EXPECT_EQ(Shape({overview.width, overview.skip}), Shape({71, 2}));
  EXPECT_EQ(overview.elements.scalar(2 * (36 + 5)), 2 * (2 * 71 + 10));
}

}  // namespace
}  // namespace ks::test
