// Faults that strike while someone is at work in the window.
#include "drivers/test_layer.h"
#include "viewer/live_window.h"

namespace ks::test {
namespace live_faults {

class FaultsInTheWindow : public LiveWindow {
 protected:
  void SetUp() override {
    if (!usesTestLayer()) GTEST_SKIP() << "KS_TEST_DISPLAY asks for the real driver";
    setLayerModes("share,events");
    open(scratch.write("drift.cl", kDriftScene));
    ASSERT_EQ(playback().status.transport, Transport::Shared);
  }

  void TearDown() override {
    viewer.reset();
    if (usesTestLayer()) setLayerModes("share,events");
  }

  std::vector<std::string> problems() {
    std::vector<std::string> texts;
    for (const Notice& notice : workspace().notices.shown()) {
      if (notice.isProblem) texts.push_back(notice.text);
    }
    return texts;
  }

  void waitForProblem() {
    waitUntil([&] { return !problems().empty() && !playback().renderer.isBusy(); });
  }
};

using SharedWindow = LiveWindow;

TEST_F(SharedWindow, CodeThatTookTheProgramDownIsOfferedBackWithoutRunning) {
  if (!usesTestLayer()) GTEST_SKIP() << "KS_TEST_DISPLAY asks for the real driver";
  const std::string path = scratch.write("flat.cl", kGradientScene);
  {
    Process victim({programPath(), path, "--size", "64x64"});
    const std::string marker = home.path(fmt::format("kernelscope/running/{}", victim.id()));
    while (!isFile(marker)) ASSERT_FALSE(victim.waitFor(0.02)) << victim.errors();
  }
  open(path);
  EXPECT_EQ(workspace().crashedScene, path);
  workspace().editCrashedScene();
  waitFrames(3);
  EXPECT_EQ(workspace().editor.code.documents[0].text, kGradientScene);
  EXPECT_EQ(playback().controls().scene->name, kFirstScene);
  xdotool({"key", "ctrl+s"});
  waitUntil([&] { return playback().controls().scene->name == "flat"; });
}

TEST_F(FaultsInTheWindow, ALostDeviceIsOneMessageAndARestartGetsANewContext) {
  setLayerModes("share,events,lose=drift@1");
  waitForProblem();
  EXPECT_THAT(problems(), ElementsAre(HasSubstr("the device may have been lost")));
  playback().restart();
  waitFrames(3);
  EXPECT_EQ(playback().status.transport, Transport::Shared);
}

TEST_F(FaultsInTheWindow, ALostDeviceCostsNeitherTheRecordingNorTheEdits) {
  workspace().editor.code.documents[0].text += "// unsaved words";
  workspace().exports.toggleRecording();
  waitFrames(4);
  setLayerModes("share,events,lose=drift@1");
  waitForProblem();
  workspace().exports.savePicture();  // it cannot be read now, which must not close the window
  waitUntil([&] { return !playback().renderer.hasSavesPending() && !playback().renderer.isBusy(); });
  EXPECT_FALSE(playback().renderer.hasEnded());
  viewer.reset();
  EXPECT_EQ(run({"ffmpeg", "-v", "error", "-i", "drift.mp4", "-f", "null", "-"}).code, 0);
  EXPECT_THAT(readFile(home.path("kernelscope/unsaved/drift.cl")), HasSubstr("unsaved words"));
}

TEST_F(FaultsInTheWindow, ACountThatCannotBeAllocatedIsTakenBack) {
  setLayerModes("share,events,memory=100000000");
  playback().set("count", "13000000");
  waitUntil([&] { return !problems().empty(); });
  EXPECT_THAT(problems(), ElementsAre(HasSubstr("lower 'count'")));
  EXPECT_FALSE(playback().controls().settings.contains("count"));
  waitFrames(3);
}

TEST_F(FaultsInTheWindow, SharingThatBreaksGivesWayToCopyingAndNoStepIsLost) {
  setLayerModes("share,events,fail=clEnqueueAcquireGLObjects:-9999");
  waitUntil([&] { return playback().status.transport == Transport::Copy; });
  EXPECT_THAT(playback().status.reason, HasSubstr("(-9999)"));
  EXPECT_EQ(ask([](PlayerHost& host) {
              return readFrom<float>(host, "pos").at(0) - host.status().progress.framesRun * 0.0625F;
            }),
            0);
}

TEST_F(FaultsInTheWindow, ABuildThatFailsLeavesTheOldScenePlaying) {
  setLayerModes("share,events,fail=clBuildProgram:-11");
  workspace().open("mandelbrot-textbook");
  waitUntil([&] { return !problems().empty(); });
  EXPECT_THAT(problems(), ElementsAre(HasSubstr("do not compile")));
  waitFrames(3);
  EXPECT_EQ(playback().controls().scene->name, "drift");
}

}  // namespace live_faults
}  // namespace ks::test
