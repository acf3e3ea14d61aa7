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
    ASSERT_EQ(lab().status.transport, Transport::Shared);
  }

  void TearDown() override {
    viewer.reset();
    if (usesTestLayer()) setLayerModes("share,events");
  }

  std::vector<std::string> problems() {
    std::vector<std::string> texts;
    for (const Notice& notice : lab().notices) {
      if (notice.isProblem) texts.push_back(notice.text);
    }
    return texts;
  }

  void waitForProblem() {
    waitUntil([&] { return !problems().empty() && !lab().renderer.isBusy(); });
  }
};

TEST_F(FaultsInTheWindow, ALostDeviceIsOneMessageAndARestartGetsANewContext) {
  setLayerModes("share,events,lose=drift@1");
  waitForProblem();
  EXPECT_THAT(problems(), ElementsAre(HasSubstr("the device may have been lost")));
  lab().restart();
  waitFrames(3);
  EXPECT_EQ(lab().status.transport, Transport::Shared);
}

TEST_F(FaultsInTheWindow, ALostDeviceCostsNeitherTheRecordingNorTheEdits) {
  lab().code.documents[0].text += "// unsaved words";
  lab().toggleRecording();
  waitFrames(4);
  setLayerModes("share,events,lose=drift@1");
  waitForProblem();
  lab().savePicture();  // it cannot be read now, which must not close the window
  waitUntil([&] { return !lab().renderer.hasSavesPending() && !lab().renderer.isBusy(); });
  EXPECT_FALSE(lab().renderer.hasEnded());
  viewer.reset();
  EXPECT_EQ(run({"ffmpeg", "-v", "error", "-i", "drift.mp4", "-f", "null", "-"}).code, 0);
  EXPECT_THAT(readFile(home.path("kernelscope/unsaved/drift.cl")), HasSubstr("unsaved words"));
}

TEST_F(FaultsInTheWindow, ACountThatCannotBeAllocatedIsTakenBack) {
  setLayerModes("share,events,memory=100000000");
  lab().set("count", "13000000");
  waitUntil([&] { return !problems().empty(); });
  EXPECT_THAT(problems(), ElementsAre(HasSubstr("lower 'count'")));
  EXPECT_FALSE(lab().controls().settings.contains("count"));
  waitFrames(3);
}

TEST_F(FaultsInTheWindow, SharingThatBreaksGivesWayToCopyingAndNoStepIsLost) {
  setLayerModes("share,events,fail=clEnqueueAcquireGLObjects:-9999");
  waitUntil([&] { return lab().status.transport == Transport::Copy; });
  EXPECT_THAT(lab().status.reason, HasSubstr("(-9999)"));
  EXPECT_EQ(
      ask([](Player& player) { return read<float>(player, "pos").at(0) - player.framesRun() * 0.0625F; }), 0);
}

TEST_F(FaultsInTheWindow, ABuildThatFailsLeavesTheOldScenePlaying) {
  setLayerModes("share,events,fail=clBuildProgram:-11");
  lab().open("mandelbrot-textbook");
  waitUntil([&] { return !problems().empty(); });
  EXPECT_THAT(problems(), ElementsAre(HasSubstr("do not compile")));
  waitFrames(3);
  EXPECT_EQ(lab().controls().scene->name, "drift");
}

}  // namespace live_faults
}  // namespace ks::test
