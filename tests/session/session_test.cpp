#include "session/unattended.h"

namespace ks::test {
namespace {

TEST_F(Unattended, ALateCrashIsNamedAndMendedCodeGoesOnFromTheCheckpoint) {
  open(countingScene(crashIf("frame > 200")));
  EXPECT_THAT(waitForProblem(), HasSubstr(std::string("mine.cl:6:13: error: 'draw' crashed (") +
                                          (kIsWindows ? "" : "Segmentation fault)")));
  EXPECT_TRUE(playback().isHalted());
  const std::uint32_t kept = frames();
  EXPECT_THAT(kept, AllOf(::testing::Ge(3), ::testing::Le(201)));

  save(countingScene("", "1"));
  waitUntil([&] {
    EXPECT_GE(frames(), kept);
    return frames() > 210 && surface.green == 255;
  });
  EXPECT_TRUE(isConsistent());
  EXPECT_THAT(session->editor.code.problems, IsEmpty());
}

TEST_F(Unattended, ASettingThatCrashesOrHangsIsTakenBackAndTheRecordingIsKept) {
  open(countingScene(crashIf("n == 5") + "for (volatile int k = n; k == 6;) {}"), 1);
  waitFrames(5);
  session->exports.toggleRecording();
  for (const auto& [value, problem] :
       {std::pair{"5", "'draw' crashed"}, {"6", "'draw' did not finish in 1 s"}}) {
    waitFrames(5);
    playback().set("n", value);
    EXPECT_THAT(waitForProblem(), HasSubstr(problem));
    EXPECT_THAT(playback().controls().settings, IsEmpty());
    waitFrames(5);
    EXPECT_TRUE(isConsistent());
  }
  session->exports.toggleRecording();
  waitUntil([&] { return isFile("mine.mp4"); });
  const Outcome counted = run({"ffprobe", "-v", "error", "-count_frames", "-show_entries",
                               "stream=nb_read_frames", "-of", "csv=p=0", "mine.mp4"});
  EXPECT_GE(parseInteger(counted.out).value_or(0), 10);
}

TEST_F(Unattended, ASliderThatIsHeldAtACrashIsTakenBackWhenItIsLetGo) {
  open(countingScene(crashIf("n == 5")));
  waitFrames(5);
  int ticksSinceProblem = 0;
  waitUntil([&] {
    playback().set("n", "5");
    session->submit();
    return !session->notices.shown().empty() && ++ticksSinceProblem > 5;
  });
  waitUntil([&] { return playback().controls().settings.empty(); });
  waitFrames(5);
}

// Any device reaches such a rate.
TEST_F(Unattended, AFittedSceneKeepsItsFitAndItsStateWhenAnotherFailsToOpen) {
  open("//@ param int size = 64 cpu=2 fit\n//@ buffer int filled[size]\n//@ setup fill\n" +
           countingScene("") + "kernel void fill(global int* filled) { filled[get_global_id(0)] = 1; }",
       60, {.framesPerSecond = 0.001});
  const auto size = [&] { return playback().status.configuration->parameters.at("size").integer(); };
  waitUntil([&] { return playback().playing() && size() == 64 && frames() > 200; });
  const ScenePtr playing = playback().controls().scene;
  const std::uint32_t before = frames();
  session->open(scratch.write("broken.cl", "kernel void k(global float4* screen) { nonsense }"));
  waitUntil([&] { return playback().controls().scene == playing; });
  const std::uint32_t until = frames() + 50;
  waitUntil([&] { return frames() >= until || frames() < before; });
  EXPECT_GT(frames(), before);
  EXPECT_EQ(size(), 64);
}

// No device reaches such a rate.
TEST_F(Unattended, AStillSceneThatWasDrawnCoarselyComesToRestAtItsFullSize) {
  open(R"(//@ view plane
//@ show screen fit
kernel void draw(global float4* screen, int2 resolution) {
  screen[get_global_id(1) * resolution.x + get_global_id(0)] = 1;
})",
       60, {.framesPerSecond = 1e6});
  const Size full = playback().controls().size = {400, 300};
  waitUntil([&] {
    playback().controls().view.drag({1, 0}, full);
    return playback().playing() && playback().playing()->fit.scale < 1;
  });
  waitUntil([&] { return !playback().renderer.isBusy() && playback().canvas() == full; });
  EXPECT_EQ(ask([](PlayerHost& host) { return host.call(ReadPicture{}); }).rgba.back(), 255);
}

TEST_F(Unattended, ARestartAfterALateCrashClearsItsMark) {
  open(countingScene(crashIf("frame > 200")));
  waitForProblem();
  playback().restart();
  session->update();
  EXPECT_THAT(session->editor.code.problems, IsEmpty());
}

TEST_F(Unattended, AnUploadThatFailsStopsTheSceneOnlyUntilItIsToldToGoOn) {
  open(countingScene(""));
  waitFrames(3);
  surface.refusesOnce = true;
  EXPECT_THAT(waitForProblem(), HasSubstr("no room for the texture"));
  playback().step();
  playback().togglePause();
  waitFrames(5);
  EXPECT_TRUE(isConsistent());
}

TEST_F(Unattended, AnEditThatCrashesGivesWayToTheLastGoodCodeAndItsIncludesAsTheyWere) {
  scratch.write("end.h", "");
  open(countingScene("#include \"end.h\"", "1"));
  waitFrames(5);
  const std::uint32_t before = frames();
  scratch.write("end.h", crashIf("n > 0"));
  EXPECT_THAT(waitForProblem(), HasSubstr("'draw' crashed"));
  EXPECT_GE(frames(), before);
  waitFrames(5);
  EXPECT_TRUE(isConsistent());
}

TEST_F(Unattended, CodeThatCrashesFromTheStartWaitsToBeMended) {
  open(countingScene(crashIf("n > 0")));
  EXPECT_THAT(waitForProblem(), HasSubstr("'draw' crashed"));
  save(countingScene("", "1"));
  waitUntil([&] { return surface.green == 255; });
  waitFrames(3);
}

TEST_F(Unattended, AnotherSceneNeedNotWaitForAKernelThatHangs) {
  open(countingScene("for (volatile int k = n; k == 6;) {}"), 1000);
  waitFrames(5);
  playback().set("n", "6");
  waitUntil([&] {
    return playback().playing()->settings.contains("n") || (playback().renderer.isBusy() && frames() > 0);
  });
  session->open(scratch.write("other.cl", countingScene("", "1")));
  waitUntil([&] { return surface.green == 255; });
  EXPECT_THAT(session->notices.shown(), IsEmpty());
}

TEST_F(Unattended, ADroppedSnapshotGoesOnAtTheWindowsOwnSize) {
  save(countingScene(""));
  ASSERT_EQ(kernelscope({"render", "mine.cl", "--size=9x7", "--frames=5000", "--save-state=s.npz"}).code, 0);
  open(countingScene(""));
  waitFrames(1);
  session->open("s.npz");
  waitUntil([&] { return frames() >= 5000; });
  EXPECT_LT(frames(), 5500);
  EXPECT_EQ(playback().canvas(), (Size{64, 48}));
  EXPECT_TRUE(isConsistent());
}

}  // namespace
}  // namespace ks::test
