#include <csignal>

#include "session/unattended.h"

namespace ks::test {
namespace {

int workerProcess() {
  for (const auto& thread : fs::directory_iterator("/proc/self/task")) {
    if (const auto child = parseInteger(readFile(thread.path() / "children")))
      return static_cast<int>(*child);
  }
  throw std::runtime_error("there is no worker");
}

TEST_F(Unattended, AShippedSceneWhoseWorkerIsKilledGoesOnFromItsSnapshot) {
  ASSERT_EQ(
      kernelscope({"render", "life", "--size=32x24", "--set=side=64", "--frames=5000", "--save-state=s.npz"})
          .code,
      0);
  open(countingScene(""));
  session->open("s.npz");
  waitUntil([&] { return frames() >= 5000; });
  kill(workerProcess(), SIGKILL);
  EXPECT_THAT(waitForProblem(), HasSubstr("goes on from frame 5000"));
}

TEST_F(Unattended, AWorkerThatIsKilledFromOutsideIsAMessageAndAnotherStarts) {
  for (const bool isIdle : {false, true}) {
    open(countingScene(""));
    waitFrames(5);
    playback().request.paused = isIdle;
    waitUntil([&] { return !isIdle || !playback().renderer.isBusy(); });
    const int killed = workerProcess();
    kill(killed, SIGKILL);
    EXPECT_THAT(waitForProblem(), HasSubstr("ended from outside (Killed)"));
    playback().request.paused = false;
    waitFrames(5);
    EXPECT_NE(workerProcess(), killed);
    EXPECT_TRUE(isConsistent());
  }
}

}  // namespace
}  // namespace ks::test
