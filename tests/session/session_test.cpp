// The window's logic, with no display: frames come from a real worker to a surface that keeps the last.
#include <csignal>

#include "support/support.h"
#include "viewer/session/session.h"

namespace ks::test {
namespace {

class MemorySurface final : public Surface {
 public:
  void wake() override {}
  bool hasUnshownPicture() const override { return false; }
  void attach() override {}
  void detach() override {}
  std::string whyNotOffered(const Device& /*device*/) override { return "there is no OpenGL"; }
  Backend share(const Device& /*device*/) override { throw SharingError("there is no OpenGL"); }
  std::vector<Span> upload(const HostFrame& /*frame*/, std::span<const std::byte> bytes) override {
    if (refusesOnce.exchange(false)) throw std::runtime_error("no room for the texture");
    green = static_cast<int>(bytes[1]);
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
    return {};
  }

  std::atomic<bool> refusesOnce = false;
  std::atomic<int> green = -1;  // of the first pixel
};

// It counts its frames in `count`. Line 6 is the head of `draw`, which ends with `body`.
std::string countingScene(const std::string& body, const std::string& green = "0") {
  return R"(//@ param int n = 4 range=1..100
//@ buffer int count[1]
//@ run tick
//@ run draw
kernel void tick(global int* count) { ++*count; }
kernel void draw(global float4* screen, int2 resolution, uint frame, int n) {
  const long i = get_global_id(1) * resolution.x + get_global_id(0);
  screen[i] = (float4)(0, )" +
         green + ", 0, 1);\n" + body + "\n}\n";
}

std::string crashIf(const std::string& condition) {
  return "if (" + condition + ") screen[i + (1L << 40)] = 1;";
}

class Unattended : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!testDevice().isCpu()) GTEST_SKIP() << "crashing and endless kernels are not for a GPU";
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"})
      setenv(variable, home.path().c_str(), 1);
    fs::current_path(scratch.path());
  }
  void TearDown() override {
    session.reset();
    fs::current_path(fs::temp_directory_path());
  }

  void open(const std::string& text, double timeout = 60) {
    WindowRequest request{.timeout = timeout};
    request.plan.controls = controlsFor(save(text));
    session.emplace(request, request.plan.controls, surface, programPath());
  }
  std::string save(const std::string& text) const { return scratch.write("mine.cl", text); }
  Playback& playback() { return session->playback; }

  // The limit only keeps a failure from hanging; it is no test of speed.
  void waitUntil(const std::function<bool()>& holds) {
    for (const Stopwatch waited; !holds(); std::this_thread::sleep_for(std::chrono::milliseconds(2))) {
      if (playback().renderer.hasEnded()) playback().renderer.result();
      if (waited.elapsedMs() > 120'000) throw std::runtime_error("waited in vain");
      session->update();
      session->submit();
    }
  }
  void waitFrames(std::uint32_t count) {
    const std::uint32_t until = frames() + count;
    waitUntil([&] { return frames() >= until; });
  }
  std::uint32_t frames() { return playback().status.progress.framesRun; }
  std::string waitForProblem() {
    const auto& shown = session->notices.shown();
    waitUntil([&] { return !shown.empty() && shown.back().isProblem; });
    return std::exchange(session->notices, {}).shown().back().text;
  }
  template <typename Work>
  auto ask(Work work) {
    auto answer = playback().renderer.ask(work);
    waitUntil([&] { return isReady(answer); });
    return answer.get();
  }
  // Whether the buffer has had one step for each frame on the clock, as it has if they were restored
  // together.
  bool isConsistent() {
    return ask([](PlayerHost& host) {
      return host.call(ReadBuffer{"count"}).scalar(0) == host.status().progress.framesRun;
    });
  }
  static int workerProcess() {
    for (const auto& thread : fs::directory_iterator("/proc/self/task")) {
      if (const auto child = parseInteger(readFile(thread.path() / "children")))
        return static_cast<int>(*child);
    }
    throw std::runtime_error("there is no worker");
  }

  Scratch home;
  Scratch scratch;
  MemorySurface surface;
  std::optional<Session> session;
};

TEST_F(Unattended, ALateCrashIsNamedAndMendedCodeGoesOnFromTheCheckpoint) {
  open(countingScene(crashIf("frame > 200")));
  EXPECT_THAT(waitForProblem(), HasSubstr("mine.cl:6:13: error: 'draw' crashed (Segmentation fault)"));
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
